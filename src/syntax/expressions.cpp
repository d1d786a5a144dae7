// Expressions and queries, from the loosest operator to the tightest.
#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "syntax/reader.hpp"

namespace shoal::syntax {
namespace {

using Kind = Expr::Kind;
using Words = std::initializer_list<std::string_view>;

constexpr int deepest_expression = 1000;

bool is_any(const Token& token, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

bool starts_filter(const Token& token) {
    return is_any(token, {"here", "where", "in-radius", "in-square", "in-cone"});
}

// These are no keywords. They have a meaning only after a value, where no name could stand.
bool is_contextual(const Token& token) {
    return is_any(token, {"on", "by", "weighted", "first", "from"});
}

bool starts_few(const Token& token) {
    return is_any(token, {"random", "nearest", "first"});
}

bool is_joint(const Token& token) {
    return is_any(token, {"then", "else", "and", "or", "not", "in", "report", "around"});
}

Problem too_deep(Location where) {
    return {where, "this expression is more than 1,000 operations deep", "name its parts with `let`"};
}

void add_argument(Expr& expr, Expr argument) {
    expr.depth = std::max(expr.depth, argument.depth + 1);
    if (expr.depth > deepest_expression) throw too_deep(expr.where);
    expr.args.push_back(std::move(argument));
}

template <class... Args>
Expr node(Kind kind, const Token& token, Args... args) {
    Expr expr{.kind = kind, .where = token.where, .text = token.text, .number = token.number};
    (add_argument(expr, std::move(args)), ...);
    return expr;
}

// A guard that counts one level of the parser's recursion.
class Level {
public:
    explicit Level(int& depth) : depth_(++depth) {}
    ~Level() { --depth_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

private:
    int& depth_;
};

class ExpressionParser {
public:
    explicit ExpressionParser(Reader& reader) : in_(reader) {}

    Expr expression() { return chain({"or"}, &ExpressionParser::conjunction); }

    Expr operand() {
        const Level level = deeper();
        if (in_.at("-")) {
            const Token& sign = in_.next();
            return node(Kind::unary, sign, operand());
        }
        Expr expr = primary();
        while (in_.at(".") || in_.at("["))
            expr = in_.at("[") ? index(std::move(expr)) : field(std::move(expr));
        return expr;
    }

private:
    Expr field(Expr owner) {
        in_.next();
        if (in_.peek().kind != Token::Kind::word) in_.unexpected("a field's name");
        Expr expr = node(Kind::field, in_.next(), std::move(owner));
        if (in_.accept("(")) add_list(expr, ")");
        if (expr.args.size() > 1) expr.kind = Kind::call_on;
        return expr;
    }

    Expr index(Expr list) {
        Expr expr = node(Kind::index, in_.next(), std::move(list));
        if (in_.at("]")) in_.unexpected("a place", "places count from 0, as in `history[0]`");
        add_list(expr, "]");
        return expr;
    }

    Level deeper() {
        // The parser recurses up to three times for each level of the tree.
        if (depth_ > 3 * (deepest_expression + deepest_nesting)) throw too_deep(in_.peek().where);
        return Level(depth_);
    }

    Expr chain(Words operators, Expr (ExpressionParser::*tighter)()) {
        Expr left = (this->*tighter)();
        while (is_any(in_.peek(), operators)) {
            const Token& token = in_.next();
            left = node(Kind::binary, token, std::move(left), (this->*tighter)());
        }
        return left;
    }

    Expr conjunction() { return chain({"and"}, &ExpressionParser::negation); }
    Expr sum() { return chain({"+", "-"}, &ExpressionParser::product); }
    Expr product() { return chain({"*", "/", "%"}, &ExpressionParser::signed_value); }

    Expr negation() {
        const Level level = deeper();
        if (!in_.at("not")) return comparison();
        const Token& token = in_.next();
        return node(Kind::unary, token, negation());
    }

    Expr comparison() {
        Expr left = sum();
        if (in_.at("in")) {
            return membership(std::move(left));
        }
        if (!at_comparison()) return left;
        const Token& token = in_.next();
        Expr test = node(Kind::binary, token, std::move(left), sum());
        if (at_comparison()) {
            throw Problem{in_.peek().where, "comparisons cannot be chained", "write `a < b and b < c`"};
        }
        return test;
    }

    Expr membership(Expr subject) {
        const Token& token = in_.next();
        if (in_.accept("[")) {
            Expr test = node(Kind::membership, token, std::move(subject));
            add_list(test, "]");
            return test;
        }
        Expr test = node(Kind::binary, token, std::move(subject), sum());
        if (!in_.at("..")) return test;
        throw Problem{in_.peek().where, "`in` takes a list or a set, and not a range",
                      "write `a <= x and x <= b`"};
    }

    Expr signed_value() {
        const Level level = deeper();
        if (in_.at("-")) {
            const Token& sign = in_.next();
            return node(Kind::unary, sign, signed_value());
        }
        if (at_prefix("all")) return all();
        return at_aggregate() ? aggregate() : set();
    }

    // Whether that word starts a query here. Where it could also be a name, the model's own name wins.
    [[nodiscard]] bool at_prefix(std::string_view word) const {
        const Token& after = in_.peek(1);
        if (!in_.at(word) || is_joint(after) || starts_filter(after) || after.is("match")) return false;
        if (is_any(after, {"(", "["}) || starts_few(after) || is_contextual(after))
            return !in_.peek().is_declared;
        return after.kind == Token::Kind::word || after.kind == Token::Kind::number;
    }

    // All pass a test if there is not any that fails it.
    Expr all() {
        const Token& token = in_.next();
        const auto word = [&](const char* text) { return Token{Token::Kind::word, text, token.where}; };
        Expr members = set();
        Expr fails = node(Kind::unary, word("not"), report(token));
        Expr any = node(Kind::aggregate, word("any"),
                        node(Kind::filter, word("where"), std::move(members), std::move(fails)));
        any.is_bracketed = true;
        return node(Kind::unary, word("not"), std::move(any));
    }

    [[nodiscard]] bool at_aggregate() const {
        if (is_any(in_.peek(), {"min", "max"})) return !in_.peek(1).is("(") || parentheses_start_a_set();
        return is_any(in_.peek(), {"count", "any", "one-of", "nearest", "sum", "mean", "median", "stdev",
                                   "min-one-of", "max-one-of"});
    }

    // Tells `min (3) random birds report (x)` from the call `min(3, 4)`.
    [[nodiscard]] bool parentheses_start_a_set() const {
        int open = 0;
        for (std::size_t ahead = 1; in_.peek(ahead).kind != Token::Kind::end; ++ahead) {
            const Token& token = in_.peek(ahead);
            if (open == 1 && token.is(",")) return false;
            if (is_any(token, {"(", "["})) ++open;
            if (is_any(token, {")", "]"}) && --open == 0) {
                const Token& after = in_.peek(ahead + 1);
                return starts_few(after) || starts_filter(after) || is_any(after, {"report", "on"});
            }
        }
        return false;
    }

    Expr aggregate() {
        const Token& token = in_.next();
        Expr expr = node(Kind::aggregate, token, set());
        if (is_any(token, {"count", "any", "one-of", "nearest"})) return expr;
        // A list needs no report, and only the checker knows what is one.
        if (in_.at("report") || token.text.ends_with("one-of")) add_argument(expr, report(token));
        return expr;
    }

    Expr report(const Token& query) {
        const std::string hint = fmt::format("write `{} birds report (value)`", query.text);
        in_.expect("report", hint);
        if (!in_.at("(")) in_.unexpected("`(`", hint);
        return primary();
    }

    // A set, or a plain operand if no filter follows it.
    Expr set() {
        Expr first = source();
        if (!starts_few(in_.peek())) return filtered(std::move(first));
        const Token& token = in_.next();
        return node(Kind::few, token, std::move(first), filtered(source()));
    }

    Expr source() {
        const Level level = deeper();
        if (at_prefix("list")) return aggregate();
        if (in_.at("each") && in_.peek(1).kind == Token::Kind::word && in_.peek(2).is("in")) return each();
        if (at_prefix("voronoi")) {
            const Token& token = in_.next();
            return node(Kind::filter, token, source());
        }
        if (!in_.at("other")) return operand();
        const Token& token = in_.next();
        return node(Kind::other, token, at_prefix("voronoi") ? source() : operand());
    }

    Expr each() {
        in_.next();
        Expr expr = node(Kind::each, in_.next());
        in_.next();
        add_argument(expr, operand());
        if (!in_.accept("..")) return expr;
        add_argument(expr, operand());
        if (!at_arithmetic()) return expr;
        throw Problem{
            in_.peek().where, "arithmetic straight after a range needs parentheses",
            fmt::format("write `0..(n {0} 1)`, or `(count each i in 0..n) {0} 1`", in_.peek().text)};
    }

    [[nodiscard]] bool at_comparison() const { return is_any(in_.peek(), {"=", "!=", "<", "<=", ">", ">="}); }
    [[nodiscard]] bool at_arithmetic() const { return is_any(in_.peek(), {"+", "-", "*", "/", "%"}); }

    Expr filtered(Expr set) {
        const auto at_filter = [&] { return starts_filter(in_.peek()) || in_.at("on"); };
        while (at_filter()) {
            const Token& token = in_.next();
            set = node(Kind::filter, token, std::move(set));
            if (token.is("where")) {
                add_argument(set, where_condition());
            } else if (token.is("on")) {
                add_argument(set, operand());
            } else if (!token.is("here")) {
                add_reach(set);
            }
        }
        if (in_.at("around")) {
            throw Problem{in_.peek().where, "`around` goes straight after `in-radius` or `in-square`",
                          "write `birds in-radius 5 around (x, y)`"};
        }
        if (!in_.at("by") && !in_.at("weighted")) return set;
        const Token& token = in_.next();
        set = node(Kind::filter, token, std::move(set), operand());
        if (!at_filter()) return set;
        throw Problem{in_.peek().where, fmt::format("`{}` follows all filters", token.text),
                      fmt::format("write `birds where hungry {} (value)`", token.text)};
    }

    Expr where_condition() {
        if (!in_.at("not")) return where_operand();
        const Token& token = in_.next();
        return node(Kind::unary, token, where_operand());
    }

    // `count birds where ill > 3` is good, so only the checker can tell whether brackets were forgotten.
    Expr where_operand() {
        Expr test = operand();
        test.is_cut_short = at_comparison() || at_arithmetic();
        return test;
    }

    void add_reach(Expr& filter) {
        add_argument(filter, operand());
        if (at_arithmetic()) {
            throw Problem{in_.peek().where,
                          fmt::format("arithmetic straight after `{}` needs parentheses", filter.text),
                          fmt::format("write `{0} (a {1} b)`, or `(count birds {0} a) {1} b`", filter.text,
                                      in_.peek().text)};
        }
        if (filter.text == "in-cone" || !in_.accept("around")) return;
        in_point_ = in_.at("(");
        add_argument(filter, operand());
    }

    void add_list(Expr& expr, std::string_view closer) {
        const Level level(brackets_);
        if (brackets_ > deepest_nesting) {
            throw Problem{expr.where, fmt::format("brackets are nested more than {} deep", deepest_nesting),
                          "name the inner parts with `let`"};
        }
        while (!in_.accept(closer)) {
            add_argument(expr, expression());
            if (in_.accept(",") || in_.at(closer)) continue;
            const bool is_slice = expr.kind == Kind::index && (in_.at(":") || in_.at(".."));
            in_.unexpected(
                fmt::format("`,` or `{}`", closer),
                is_slice ? "for part of a list, write `list each i in 1..3 report (values[i])`" : "");
        }
    }

    Expr parenthesised() {
        const bool is_point = std::exchange(in_point_, false);
        Expr list = node(Kind::call, in_.next());
        add_list(list, ")");
        if (list.args.size() == 1) {
            list.args.front().is_bracketed = true;
            return std::move(list.args.front());
        }
        if (!is_point || list.args.empty()) {
            throw Problem{list.where, "parentheses hold exactly one value",
                          "write `vec(x, y)` for a vector, and `0.5` for a decimal"};
        }
        list.text.clear();
        return list;
    }

    Expr conditional() {
        constexpr std::string_view hint = "a choice is written `if (c) then a else b`";
        const Token& token = in_.next();
        Expr expr = node(Kind::conditional, token, expression());
        in_.expect("then", hint);
        add_argument(expr, expression());
        in_.expect("else", hint);
        add_argument(expr, expression());
        return expr;
    }

    Expr primary() {
        const Token& token = in_.peek();
        if (token.kind == Token::Kind::number) return node(Kind::number, in_.next());
        if (token.kind == Token::Kind::string) return node(Kind::string, in_.next());
        if (token.is("(")) return parenthesised();
        if (token.is("if")) return conditional();
        if (token.is("[")) {
            Expr list = node(Kind::list, in_.next());
            add_list(list, "]");
            return list;
        }
        if (at_aggregate() || at_prefix("list") || at_prefix("all") || at_prefix("voronoi"))
            in_.unexpected("a plain value", "put the whole query in parentheses");
        if (token.kind != Token::Kind::word || is_joint(token) || starts_filter(token))
            in_.unexpected("a value");

        Expr expr = node(Kind::name, in_.next());
        if (!in_.accept("(")) return expr;
        add_list(expr, ")");
        if (!expr.args.empty()) expr.kind = Kind::call;
        return expr;
    }

    Reader& in_;
    int depth_ = 0;
    int brackets_ = 0;
    bool in_point_ = false;
};

}  // namespace

Expr parse_expression(Reader& reader) {
    return ExpressionParser(reader).expression();
}

Expr parse_operand(Reader& reader) {
    return ExpressionParser(reader).operand();
}

}  // namespace shoal::syntax
