#include "syntax/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "syntax/foreign_idioms.hpp"
#include "syntax/parse.hpp"

namespace shoal::syntax {
namespace {

constexpr auto keywords = std::to_array<std::string_view>({
    // statements
    "let",
    "where",
    "otherwise",
    "match",
    "repeat",
    "while",
    "create",
    "hatch",
    "sprout",
    "die",
    "kill",
    "diffuse",
    "return",
    // expressions
    "if",
    "then",
    "else",
    "and",
    "or",
    "not",
    "in",
    "true",
    "false",
    "patch",
    "self",
    "mine",
    "nobody",
    // queries
    "random",
    "nearest",
    "other",
    "pets",
    "patches",
    "neighbors4",
    "neighbors8",
    "neighbors-at",
    "here",
    "in-cone",
    "in-radius",
    "in-square",
    "around",
    "count",
    "any",
    "one-of",
    "sum",
    "mean",
    "min",
    "max",
    "median",
    "stdev",
    "min-one-of",
    "max-one-of",
    "report",
});

std::string_view hint_for_leftover(const Token& token) {
    if (token.is("with")) return "filter a set with `where (condition)`";
    if (token.is("of")) return "read a field as `agent.field`, or a set's as `mean birds report (field)`";
    if (token.is("mod")) return "write `mod(a, b)`";
    if (token.is("for")) return "write `list each v in values where (condition) report (value)`";
    if (token.is("not")) return "write `not (value in values)`";
    if (token.is("if")) return "a choice is written `if (c) then a else b`";
    if (token.is(":=")) return "compare with `=`; `:=` changes a field, on a line of its own";
    if (token.is(",")) return "decimals are written with a point, as in `0.5`";
    if (token.is("report")) return "`report` goes with `sum`, `mean`, `min`, `list`, `all` and their like";
    return "";
}

}  // namespace

bool is_keyword(std::string_view word) {
    return std::ranges::find(keywords, word) != keywords.end();
}

Reader::Reader(const Line& line) : line_(line) {
    const Location last = line.tokens.back().where;
    end_.where = {last.line, last.column + last.length, 1};
}

const Token& Reader::peek(std::size_t ahead) const {
    return at_ + ahead < line_.tokens.size() ? line_.tokens[at_ + ahead] : end_;
}

const Token& Reader::next() {
    const Token& token = peek();
    ++at_;
    return token;
}

bool Reader::accept(std::string_view spelling) {
    if (!at(spelling)) return false;
    ++at_;
    return true;
}

void Reader::expect(std::string_view spelling, std::string_view hint) {
    if (!accept(spelling)) unexpected(fmt::format("`{}`", spelling), hint);
}

Name Reader::name(std::string_view wanted) {
    if (peek().kind != Token::Kind::word) unexpected(wanted);
    const Token& token = next();
    return {token.text, token.where};
}

std::vector<Name> Reader::type_names() {
    const bool is_bracketed = accept("(");
    if (peek().kind != Token::Kind::word) {
        unexpected("a type",
                   at("[") ? "write `list of number`, or `number[3]` for an array"
                           : "write `name: number = 1`; other types are `boolean`, `vector` and `a | b | c`");
    }
    std::vector<Name> names{name("a type")};
    while (accept("|")) names.push_back(name("another value's name"));
    if (is_bracketed) expect(")");
    return names;
}

TypeName Reader::type() {
    const auto at_list = [&] { return at("list") && peek(1).is("of"); };
    const auto nested = [&] {
        return Problem{
            peek().where, "there are no lists of lists, or of arrays",
            "use an array of two dimensions, such as `number[rows, columns]`, or give each pet a list"};
    };
    TypeName type{.is_list = at_list()};
    if (type.is_list) at_ += 2;
    if (at_list()) throw nested();
    type.names = type_names();
    if (!at("[")) return type;
    if (type.is_list) throw nested();
    next();
    do {
        if (at("]")) unexpected("the array's size", "for one that grows, write `list of number`");
        type.sizes.push_back(parse_expression(*this));
    } while (accept(","));
    if (type.sizes.size() > 2) throw Problem{type.sizes[2].where, "an array has one or two dimensions"};
    expect("]");
    if (at("[")) unexpected("the end of the type", "write `number[rows, columns]`");
    return type;
}

void Reader::expect_end() const {
    if (!at_end()) unexpected("the end of the line");
}

void Reader::expect_no_block() const {
    expect_end();
    if (line_.children.empty() || line_.children.front().broken) return;
    throw Problem{line_.children.front().tokens.front().where,
                  "this line is indented, but the line above does not open a block",
                  "line it up with the line above, or end that line with `:`"};
}

// NetLogo writes `lput 3 history` and `sort-on [wealth] people`, where a name is followed by a value.
std::string_view Reader::hint_for_bare_argument() const {
    const bool is_value = peek().kind == Token::Kind::word || peek().kind == Token::Kind::number;
    if (!is_value || at_ == 0) return "";
    std::size_t before = at_ - 1;
    if (line_.tokens[before].is("]")) {
        while (before > 1 && !line_.tokens[before].is("[")) --before;
        before -= before > 0 ? 1 : 0;
    }
    const ForeignIdiom* idiom = foreign_name(line_.tokens[before].text);
    return idiom != nullptr ? idiom->hint : "";
}

void Reader::unexpected(std::string_view wanted, std::string_view hint) const {
    const Token& token = peek();
    const std::string found = at_end() ? "the line ends" : fmt::format("found `{}`", token.text);
    if (const std::string_view call = hint_for_bare_argument(); !call.empty()) hint = call;
    const std::string_view idiom = hint_for_leftover(token);
    const bool idiom_fits = !idiom.empty() && (hint.empty() || token.is("with"));
    throw Problem{token.where, fmt::format("expected {} here, but {}", wanted, found),
                  std::string(idiom_fits ? idiom : hint)};
}

}  // namespace shoal::syntax
