// Continued lines and indentation.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <compare>
#include <optional>
#include <utility>

#include "syntax/lexer.hpp"

namespace shoal::syntax {
namespace {

constexpr auto continuers = std::to_array<std::string_view>(
    {"then", "else", "and", "or", "in", "+", "-", "*", "/", "%", "=", "!=", "<", "<=", ">", ">="});

int width_of(const std::string& indent, int tab) {
    int width = 0;
    for (const char c : indent) width = c == '\t' ? (width / tab + 1) * tab : width + 1;
    return width;
}

// Unordered when the answer depends on how wide an editor draws a tab.
std::partial_ordering compare_indents(const Line& a, const Line& b) {
    const auto narrow = width_of(a.indent, 4) <=> width_of(b.indent, 4);
    const auto wide = width_of(a.indent, 8) <=> width_of(b.indent, 8);
    if (narrow != wide) return std::partial_ordering::unordered;
    return narrow;
}

// For each line, whether a bracket that is closed later is open at its start.
std::vector<bool> match_brackets(std::vector<Line>& lines, std::vector<Problem>& problems) {
    std::vector<std::pair<std::size_t, const Token*>> open;
    std::vector<std::size_t> closed_on(lines.size());
    const auto report = [&](std::size_t line, Problem problem) {
        if (!std::exchange(lines[line].broken, true)) problems.push_back(std::move(problem));
    };
    for (std::size_t i = 0; i < lines.size(); ++i) {
        for (const Token& token : lines[i].tokens) {
            if (token.is("(") || token.is("[")) open.emplace_back(i, &token);
            if (!token.is(")") && !token.is("]")) continue;
            if (open.empty()) {
                report(i, {token.where, fmt::format("this `{}` closes nothing", token.text), "remove it"});
                continue;
            }
            closed_on[open.back().first] = i;
            open.pop_back();
        }
    }
    for (const auto& [line, token] : open) {
        report(line, {token->where, fmt::format("this `{}` is never closed", token->text),
                      fmt::format("add a `{}`", token->is("(") ? ")" : "]")});
    }
    std::vector<bool> inside(lines.size());
    std::size_t open_until = 0;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        open_until = std::max(open_until, closed_on[i - 1]);
        inside[i] = i <= open_until;
    }
    return inside;
}

bool continues(const Line& line, const Line& previous) {
    const Token& first = line.tokens.front();
    const bool is_joined = previous.tokens.back().is(",") ||
                           std::ranges::any_of(continuers, [&](auto word) { return first.is(word); });
    return is_joined && !previous.tokens.back().is(":") && std::is_gt(compare_indents(line, previous));
}

std::vector<Line> join_continued(std::vector<Line> lines, std::vector<Problem>& problems) {
    const std::vector<bool> in_brackets = match_brackets(lines, problems);
    std::vector<Line> joined;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i > 0 && (in_brackets[i] || continues(lines[i], joined.back()))) {
            std::ranges::move(lines[i].tokens, std::back_inserter(joined.back().tokens));
            joined.back().broken |= lines[i].broken;
        } else {
            joined.push_back(std::move(lines[i]));
        }
    }
    return joined;
}

// Moves `open`, the lists of siblings from the outermost in, to the list that the line belongs in.
std::optional<Problem> find_siblings(const Line& line, std::vector<std::vector<Line>*>& open) {
    const Location where = line.tokens.front().where;
    bool stepped_out = false;
    for (;;) {
        const std::partial_ordering order = compare_indents(line, open.back()->front());
        if (std::is_eq(order)) return std::nullopt;
        if (order == std::partial_ordering::unordered) {
            return Problem{where, "this line mixes tabs and spaces differently from the lines above it",
                           "indent with spaces alone, or with tabs alone"};
        }
        if (std::is_gt(order) && !stepped_out) {
            open.push_back(&open.back()->back().children);
            return std::nullopt;
        }
        if (std::is_gt(order) || open.size() == 1) {
            return Problem{where, "this line's indent matches no line above it",
                           "indent it exactly as far as the other lines of its block"};
        }
        open.pop_back();
        stepped_out = true;
    }
}

}  // namespace

std::vector<Line> outline(std::vector<Line> lines, std::vector<Problem>& problems) {
    std::vector<Line> top;
    std::vector<std::vector<Line>*> open{&top};
    for (Line& line : join_continued(std::move(lines), problems)) {
        if (open.size() > deepest_nesting && std::is_gt(compare_indents(line, open.back()->front()))) {
            // Lines that are too deep are dropped, with one report for each parent.
            if (!std::exchange(open.back()->back().broken, true)) {
                problems.push_back({line.tokens.front().where,
                                    fmt::format("blocks are nested more than {} deep", deepest_nesting),
                                    "move the inner part into an action"});
            }
            continue;
        }
        if (!top.empty()) {
            std::vector<std::vector<Line>*> moved = open;
            if (const std::optional<Problem> problem = find_siblings(line, moved)) {
                problems.push_back(*problem);
                line.broken = true;
            } else {
                open = std::move(moved);
            }
        }
        open.back()->push_back(std::move(line));
    }
    return top;
}

}  // namespace shoal::syntax
