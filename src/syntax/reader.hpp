// A cursor over the tokens of one line.
#pragma once

#include <span>

#include "syntax/lexer.hpp"
#include "syntax/tree.hpp"

namespace shoal::syntax {

class Reader {
public:
    explicit Reader(const Line& line);

    [[nodiscard]] const Line& line() const { return line_; }
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool at(std::string_view spelling) const { return peek().is(spelling); }
    [[nodiscard]] bool at_assignment() const { return at(":=") || at("+=") || at("-="); }
    [[nodiscard]] bool at_end() const { return peek().kind == Token::Kind::end; }

    const Token& next();
    bool accept(std::string_view spelling);

    // These throw a Problem that says what was wanted.
    void expect(std::string_view spelling, std::string_view hint = "");
    Name name(std::string_view wanted);
    TypeName type();
    void expect_end() const;       // of the line
    void expect_no_block() const;  // the end of the line, with nothing indented under it
    [[noreturn]] void unexpected(std::string_view wanted, std::string_view hint = "") const;

private:
    std::vector<Name> type_names();
    [[nodiscard]] std::string_view hint_for_bare_argument() const;

    const Line& line_;
    Token end_;
    std::size_t at_ = 0;
};

Expr parse_expression(Reader& reader);

// A value tighter than arithmetic: a literal, name, call, field or parenthesised expression.
Expr parse_operand(Reader& reader);

// An entry of `plots:`.
Plot parse_plot(Reader& in);

// A line that does not parse becomes a problem, and the rest go on.
Statements parse_statements(std::span<const Line> lines, std::vector<Problem>& problems);

// Whether the line starts with the statement `var`, and not with a name that is spelt so.
bool starts_a_variable(const Reader& reader);

// The statements after a `:`, on the rest of the line or indented under it.
Statements parse_block(Reader& reader, std::vector<Problem>& problems);

// Calls parse(reader) for each line, and collects what it throws.
template <class Parse>
void for_each_line(const std::vector<Line>& lines, std::vector<Problem>& problems, Parse parse) {
    for (const Line& line : lines) {
        if (line.broken) continue;
        try {
            Reader reader(line);
            parse(reader);
        } catch (const Problem& problem) {
            problems.push_back(problem);
        }
    }
}

}  // namespace shoal::syntax
