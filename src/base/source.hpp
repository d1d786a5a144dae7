// Places in a text, and the problems found at them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shoal/error.hpp"

namespace shoal {

struct Location {
    int line = 0;  // from 1; 0 is nowhere
    int column = 0;
    int length = 1;

    bool operator==(const Location&) const = default;
};

// Thrown inside a parser or checker, and caught where it can carry on with the next statement.
struct Problem {
    Location where;
    std::string message;
    std::string hint;
};

// A named text, as UTF-8 with "\n" line ends.
struct Source {
    std::string name;
    std::string text;

    [[nodiscard]] std::string_view line(int number) const;
    [[nodiscard]] Location locate(std::size_t offset) const;
    [[nodiscard]] Diagnostic diagnose(const Problem& problem) const;
};

// A named text that something else holds.
struct SourceView {
    SourceView(std::string its_name, std::string_view its_text) : name(std::move(its_name)), text(its_text) {}
    SourceView(const Source& source) : name(source.name), text(source.text) {}

    std::string name;
    std::string_view text;
};

// The problems in source order, one for each place, and no more than are worth reading.
std::vector<Diagnostic> diagnose_all(const std::vector<Problem>& problems, const Source& source);

// Throws CompileError with those, if there are any.
void refuse_if_any(const std::vector<Problem>& problems, const Source& source);

}  // namespace shoal
