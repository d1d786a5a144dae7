// Text to tokens, line by line.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/source.hpp"

namespace shoal::syntax {

inline constexpr int deepest_nesting = 100;

struct Token {
    enum class Kind : std::uint8_t { word, number, string, symbol, end };

    Kind kind = Kind::end;
    std::string text;
    Location where;
    double number = 0;
    bool is_declared = false;  // see mark_declared_words()

    [[nodiscard]] bool is(std::string_view spelling) const {
        return (kind == Kind::word || kind == Kind::symbol) && text == spelling;
    }
};

// Some tokens as text, with one space wherever the source has any gap. There must be at least one.
std::string as_written(std::span<const Token> tokens);

struct Line {
    std::string indent;
    std::vector<Token> tokens;
    std::string comment;  // the comment directly above
    bool broken = false;  // its problem is already reported
    std::vector<Line> children;
};

struct Lines {
    std::string first_comment;
    std::vector<Line> lines;
};

// The lines that hold tokens, as they stand in the file.
Lines lex(const Source& source, std::vector<Problem>& problems);

// Joins continued lines, and makes each indented line a child of the line that it belongs to.
std::vector<Line> outline(std::vector<Line> lines, std::vector<Problem>& problems);

// `list (a)` calls the model's def if it has one of that name, and is otherwise a query. So this marks those
// words wherever they stand, if any line may declare them.
void mark_declared_words(std::vector<Line>& lines);

}  // namespace shoal::syntax
