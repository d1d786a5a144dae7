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

bool starts_few(const Token& token) {
    return is_any(token, {"random", "nearest"});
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
        while (in_.accept(".")) {
            if (in_.peek().kind != Token::Kind::word) in_.unexpected("a field's name");
            expr = node(Kind::field, in_.next(), std::move(expr));
        }
        return expr;
    }

private:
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
        const auto at_comparison = [&] { return is_any(in_.peek(), {"=", "!=", "<", "<=", ">", ">="}); };
        Expr left = sum();
        if (in_.at("in")) {
            Expr test = node(Kind::membership, in_.next(), std::move(left));
            in_.expect("[", "list the choices in brackets: `x in [1, 2]`");
            add_list(test, "]");
            return test;
        }
        if (!at_comparison()) return left;
        const Token& token = in_.next();
        Expr test = node(Kind::binary, token, std::move(left), sum());
        if (at_comparison()) {
            throw Problem{in_.peek().where, "comparisons cannot be chained", "write `a < b and b < c`"};
        }
        return test;
    }

    Expr signed_value() {
        const Level level = deeper();
        if (in_.at("-")) {
            const Token& sign = in_.next();
            return node(Kind::unary, sign, signed_value());
        }
        return at_aggregate() ? aggregate() : set();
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
                return starts_few(after) || starts_filter(after) || after.is("report");
            }
        }
        return false;
    }

    Expr aggregate() {
        const Token& token = in_.next();
        Expr expr = node(Kind::aggregate, token, set());
        if (is_any(token, {"count", "any", "one-of", "nearest"})) return expr;
        const std::string hint = fmt::format("write `{} birds report (value)`", token.text);
        in_.expect("report", hint);
        if (!in_.at("(")) in_.unexpected("`(`", hint);
        add_argument(expr, primary());
        return expr;
    }

    // A set, or a plain operand if no filter follows it.
    Expr set() {
        Expr first = source();
        if (!starts_few(in_.peek())) return filtered(std::move(first));
        const Token& token = in_.next();
        return node(Kind::few, token, std::move(first), filtered(source()));
    }

    Expr source() {
        if (!in_.at("other")) return operand();
        const Token& token = in_.next();
        return node(Kind::other, token, operand());
    }

    Expr filtered(Expr set) {
        while (starts_filter(in_.peek())) {
            const Token& token = in_.next();
            set = node(Kind::filter, token, std::move(set));
            if (token.is("where")) {
                add_argument(set, where_condition());
            } else if (!token.is("here")) {
                add_reach(set);
            }
        }
        return set;
    }

    Expr where_condition() {
        if (!in_.at("not")) return operand();
        const Token& token = in_.next();
        return node(Kind::unary, token, operand());
    }

    void add_reach(Expr& filter) {
        add_argument(filter, operand());
        if (is_any(in_.peek(), {"+", "-", "*", "/", "%"})) {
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
            if (!in_.accept(",") && !in_.at(closer)) in_.unexpected(fmt::format("`,` or `{}`", closer));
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
        if (token.is("[")) in_.unexpected("a value", "Pets groups with `( )`; `[ ]` follows `in` only");
        if (at_aggregate()) in_.unexpected("a plain value", "put the whole query in parentheses");
        const bool is_joint = is_any(token, {"then", "else", "and", "or", "not", "in", "report", "around"});
        if (token.kind != Token::Kind::word || is_joint || starts_filter(token)) in_.unexpected("a value");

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
