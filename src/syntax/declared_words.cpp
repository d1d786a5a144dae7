// The words that start a query, unless the model has a use of its own for them.
#include <algorithm>
#include <array>

#include "syntax/lexer.hpp"

namespace shoal::syntax {
namespace {

bool may_declare(const std::vector<Token>& tokens, std::size_t n) {
    const auto is_before = [&](std::string_view spelling) { return n > 0 && tokens[n - 1].is(spelling); };
    const auto is_after = [&](std::string_view spelling) {
        return n + 1 < tokens.size() && tokens[n + 1].is(spelling);
    };
    if (is_before("|") || is_after("|")) return true;
    if (std::ranges::any_of(std::array{"let", "var", "repeat", "each", "pet"}, is_before)) return true;
    if (n > 0) return is_after(":") && (is_before("(") || is_before(","));

    // A line may also start with a query, such as `voronoi (birds where ill):`. In a declaration, the bracket
    // is empty or holds a name and its type.
    const bool has_parameters =
        is_after("(") && tokens.size() > 3 && (tokens[2].is(")") || tokens[3].is(":"));
    return tokens.size() == 1 || is_after(":") || has_parameters;
}

template <class Visit>
void for_each_use(std::vector<Line>& lines, std::string_view word, const Visit& visit) {
    for (Line& line : lines) {
        for (std::size_t n = 0; n < line.tokens.size(); ++n) {
            if (line.tokens[n].is(word)) visit(line.tokens, n);
        }
        for_each_use(line.children, word, visit);
    }
}

}  // namespace

void mark_declared_words(std::vector<Line>& lines) {
    for (const std::string_view word : {"list", "all", "voronoi"}) {
        bool is_declared = false;
        for_each_use(lines, word,
                     [&](auto& tokens, std::size_t n) { is_declared |= may_declare(tokens, n); });
        for_each_use(lines, word, [&](auto& tokens, std::size_t n) { tokens[n].is_declared = is_declared; });
    }
}

}  // namespace shoal::syntax
