#include "shoal/error.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/text.hpp"

namespace shoal {
namespace {

constexpr int widest_excerpt = 160;

struct Excerpt {
    std::string text;
    std::string marks;
};

// The part of the line around the place, and the carets that go under it on a terminal.
Excerpt excerpt_of(const Diagnostic& diagnostic) {
    const std::u32string line = code_points(diagnostic.line_text);
    const int size = static_cast<int>(line.size());
    const int start = std::min(diagnostic.column - 1, size);
    const int first = size > widest_excerpt ? std::max(0, start - widest_excerpt / 2) : 0;
    const int last = std::min(size, first + widest_excerpt);

    Excerpt excerpt;
    if (first > 0) excerpt = {"...", "   "};
    for (int i = first; i < last; ++i) {
        const bool is_tab = line[i] == U'\t';
        const auto character = static_cast<utf8proc_int32_t>(line[i]);
        // A control character could drive the reader's terminal.
        const bool is_control = !is_tab && utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
        excerpt.text += is_control ? "?" : to_utf8(line.substr(i, 1));
        const int width = is_control ? 1 : utf8proc_charwidth(character);
        if (i < start) excerpt.marks += is_tab ? "\t" : std::string(width, ' ');
        if (i >= start && i < start + diagnostic.length) excerpt.marks += std::string(width, '^');
    }
    if (last < size) excerpt.text += "...";
    if (!excerpt.marks.ends_with('^')) excerpt.marks += '^';
    return excerpt;
}

std::string text_of(const std::vector<Diagnostic>& diagnostics) {
    std::string all;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!all.empty()) all += "\n\n";
        all += diagnostic.text();
    }
    return all;
}

}  // namespace

std::string Diagnostic::text() const {
    const Excerpt excerpt = excerpt_of(*this);
    std::string all =
        fmt::format("{}:{}:{}: {}: {}\n{:>5} | {}\n      | {}", file, line, column,
                    is_warning ? "warning" : "error", message, line, excerpt.text, excerpt.marks);
    if (!hint.empty()) all += "\n      = " + hint;
    return all;
}

CompileError::CompileError(std::vector<Diagnostic> diagnostics)
    : InputError(text_of(diagnostics)), diagnostics_(std::move(diagnostics)) {}

RunError::RunError(Diagnostic diagnostic) : Error(diagnostic.text()), diagnostic_(std::move(diagnostic)) {}

}  // namespace shoal
