// The entries of `plots:`.
#include "syntax/reader.hpp"

namespace shoal::syntax {
namespace {

using Tokens = std::span<const Token>;

int depth_change(const Token& token) {
    if (token.is("(") || token.is("[")) return 1;
    return token.is(")") || token.is("]") ? -1 : 0;
}

// What follows the last `report` outside any brackets, if there is one.
Tokens reported_part(Tokens tokens) {
    Tokens part = tokens;
    int depth = 0;
    for (std::size_t n = 0; n < tokens.size(); ++n) {
        depth += depth_change(tokens[n]);
        if (depth == 0 && tokens[n].is("report")) part = tokens.subspan(n + 1);
    }
    const bool is_bracketed = part.size() < tokens.size() && part.front().is("(") && part.back().is(")");
    return is_bracketed ? part.subspan(1, part.size() - 2) : part;
}

}  // namespace

Plot parse_plot(Reader& in) {
    constexpr std::string_view hint =
        "write a name and a plot, as in `numbers: lines(sheep-count, wolf-count)`";
    Plot made{.name = in.name("a plot's name"), .help = in.line().comment};
    in.expect(":", hint);
    if (in.peek().kind != Token::Kind::word) in.unexpected("a kind of plot", hint);
    made.kind = in.name("a kind of plot");
    in.expect("(", hint);

    const Tokens line = in.line().tokens;
    const auto place = [&] {
        return in.at_end() ? line.size() : static_cast<std::size_t>(&in.peek() - line.data());
    };
    while (!in.accept(")")) {
        const std::size_t first = place();
        made.args.push_back(parse_expression(in));
        made.captions.push_back(as_written(reported_part(line.subspan(first, place() - first))));
        if (!in.at(")")) in.expect(",");
    }
    in.expect_no_block();
    return made;
}

}  // namespace shoal::syntax
