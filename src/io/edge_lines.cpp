#include "io/edge_lines.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/csv.hpp"

namespace shoal::io {
namespace {

// Without a remark at its end, and in two parts: its cells, and the inside of its dict.
std::pair<std::string_view, std::string_view> cells_and_dict(std::string_view line) {
    line = trim(line.substr(0, line.find(" # ")));
    const std::size_t brace = line.find('{');
    if (brace == std::string_view::npos || brace == 0 || !line.ends_with('}')) return {line, {}};
    return {line.substr(0, brace - 1), line.substr(brace + 1, line.size() - brace - 2)};
}

// The first of those characters that is outside Python's quotes and brackets, or else the text's size.
std::size_t find_outermost(std::string_view text, char wanted) {
    int depth = 0;
    char quote = 0;
    for (std::size_t n = 0; n < text.size(); ++n) {
        const char character = text[n];
        if (quote != 0) {
            if (character == '\\') ++n;
            if (character == quote) quote = 0;
            continue;
        }
        if (character == wanted && depth == 0) return n;
        if (character == '\'' || character == '"') quote = character;
        if (character == '(' || character == '[' || character == '{') ++depth;
        if (character == ')' || character == ']' || character == '}') --depth;
    }
    return text.size();
}

// `'calm'` is `calm`, and `np.float64(0.5)` is `0.5`.
std::string python_value(std::string_view text) {
    text = trim(text);
    if (const std::size_t open = text.find('(');
        text.starts_with("np.") && text.ends_with(')') && open < text.size())
        text = text.substr(open + 1, text.size() - open - 2);
    if (text == "np.True_" || text == "np.False_") text = text.substr(3, text.size() - 4);
    const bool is_quoted = text.size() >= 2 && (text.front() == '\'' || text.front() == '"');
    return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

std::vector<std::string> words_or_quoted(std::string_view text) {
    std::vector<std::string> cells;
    for (text = trim(text); !text.empty();) {
        const std::size_t closing = text.starts_with('"') ? text.find('"', 1) : std::string_view::npos;
        const bool is_quoted = closing != std::string_view::npos;
        const std::size_t end = is_quoted ? closing + 1 : std::min(text.find_first_of(" \t"), text.size());
        cells.emplace_back(is_quoted ? text.substr(1, closing - 1) : text.substr(0, end));
        text = trim(text.substr(end));
    }
    return cells;
}

}  // namespace

EdgeLine split_edge_line(std::string_view line, char delimiter) {
    auto [cells, dict] = cells_and_dict(line);
    EdgeLine split;
    if (delimiter == ' ') {
        split.cells = words_or_quoted(cells);
    } else {
        // An empty first cell must keep its place.
        if (delimiter == '\t' && line.starts_with('\t')) cells = line;
        CsvReader(cells, delimiter).read(split.cells);
    }
    while (!dict.empty()) {
        const std::string_view item = dict.substr(0, find_outermost(dict, ','));
        const std::size_t colon = find_outermost(item, ':');
        split.attributes.emplace_back(python_value(item.substr(0, colon)),
                                      python_value(item.substr(std::min(colon + 1, item.size()))));
        dict.remove_prefix(std::min(item.size() + 1, dict.size()));
    }
    return split;
}

char delimiter_of_edge_line(std::string_view line) {
    std::string unquoted;
    bool is_in_quotes = false;
    for (const char character : line) {
        if (character == '"') is_in_quotes = !is_in_quotes;
        if (character == '"' || !is_in_quotes) unquoted += character;
    }
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        if (split_edge_line(unquoted, delimiter).cells.size() > 1) return delimiter;
    }
    return ' ';
}

}  // namespace shoal::io
