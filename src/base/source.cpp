#include "base/source.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace shoal {

std::string_view Source::line(int number) const {
    std::string_view rest = text;
    for (int skipped = 1; skipped < number; ++skipped) {
        const std::size_t end = rest.find('\n');
        if (end == std::string_view::npos) return {};
        rest.remove_prefix(end + 1);
    }
    return rest.substr(0, rest.find('\n'));
}

Location Source::locate(std::size_t offset) const {
    const std::string_view before = std::string_view(text).substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;
    return {.line = 1 + static_cast<int>(std::ranges::count(before, '\n')),
            .column = 1 + static_cast<int>(code_points(before.substr(line_start)).size())};
}

Diagnostic Source::diagnose(const Problem& problem) const {
    const int number = std::max(problem.where.line, 1);
    return {.file = name,
            .line = number,
            .column = std::max(problem.where.column, 1),
            .length = problem.where.length,
            .message = problem.message,
            .hint = problem.hint,
            .line_text = std::string(line(number))};
}

std::vector<Diagnostic> diagnose_all(const std::vector<Problem>& problems, const Source& source) {
    std::map<std::pair<int, int>, const Problem*> first_at;
    for (const Problem& problem : problems) {
        first_at.emplace(std::pair(problem.where.line, problem.where.column), &problem);
    }
    constexpr std::size_t most_worth_reading = 20;
    std::vector<Diagnostic> diagnostics;
    for (const auto& [place, problem] : first_at) {
        if (diagnostics.size() < most_worth_reading) diagnostics.push_back(source.diagnose(*problem));
    }
    return diagnostics;
}

void refuse_if_any(const std::vector<Problem>& problems, const Source& source) {
    if (!problems.empty()) throw CompileError(diagnose_all(problems, source));
}

}  // namespace shoal
