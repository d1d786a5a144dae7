#include <fmt/format.h>

#include "syntax/foreign_idioms.hpp"
#include "syntax/reader.hpp"

namespace shoal::syntax {
namespace {

class StatementParser {
public:
    StatementParser(Reader& reader, Statements& earlier, std::vector<Problem>& problems, int depth)
        : in_(reader), earlier_(earlier), problems_(problems), depth_(depth) {
        made_.where = in_.peek().where;
    }

    // Parses the line, and appends the result to the earlier statements.
    void run() {
        if (in_.accept("otherwise")) return otherwise();
        if (in_.accept("let")) {
            let();
        } else if (in_.accept("where")) {
            headed(Statement::Kind::where);
        } else if (in_.accept("while")) {
            headed(Statement::Kind::loop);
        } else if (in_.accept("match")) {
            match(made_);
        } else if (in_.accept("repeat")) {
            repeat();
        } else if (in_.accept("create")) {
            create();
        } else if (at_scatter()) {
            scatter();
        } else {
            Expr first = parse_expression(in_);
            if (in_.at(":=") || in_.at("+=") || in_.at("-=")) return assign(std::move(first));
            block_or_command(std::move(first));
        }
        earlier_.push_back(std::move(made_));
    }

    Statements block(Reader& reader) {
        reader.expect(":", "a line that opens a block ends with `:`");
        if (reader.at_end()) {
            if (!reader.line().children.empty()) return parse_statements(reader.line().children, problems_);
            throw Problem{reader.line().tokens.back().where, "nothing is indented under this line",
                          "indent the statements that belong to it"};
        }
        if (depth_ >= deepest_nesting) reader.unexpected("the end of the line");
        Statements statements;
        StatementParser(reader, statements, problems_, depth_ + 1).run();
        return statements;
    }

private:
    void headed(Statement::Kind kind) {
        made_.kind = kind;
        made_.args.push_back(parse_expression(in_));
        made_.body = block(in_);
    }

    void otherwise() {
        if (earlier_.empty() || earlier_.back().kind != Statement::Kind::where ||
            !earlier_.back().otherwise.empty()) {
            throw Problem{made_.where, "this `otherwise` follows no `where`",
                          "put it straight after a `where` block, with the same indent"};
        }
        earlier_.back().otherwise = block(in_);
    }

    void let() {
        made_.kind = Statement::Kind::let;
        made_.name = in_.name("a name");
        if (in_.accept(":")) made_.type = in_.type();
        in_.expect("=", fmt::format("write `let {} = value`", made_.name.text));
        made_.args.push_back(parse_expression(in_));
        in_.expect_no_block();
    }

    void repeat() {
        made_.kind = Statement::Kind::repeat;
        if (in_.peek(1).is("in")) {
            made_.name = in_.name("a name for the counter");
            in_.next();
            made_.args.push_back(parse_expression(in_));
            in_.expect("..", "write `repeat i in 1..10:`");
        }
        headed(Statement::Kind::repeat);
    }

    void create() {
        made_.kind = Statement::Kind::create;
        if (in_.peek().kind == Token::Kind::number) {
            in_.unexpected("a breed's name", "the breed comes first, as in `create birds 100`");
        }
        made_.name = in_.name("a breed's name");
        if (in_.at_end() || in_.at(":")) {
            in_.unexpected("how many to create", fmt::format("write `create {} 100`", made_.name.text));
        }
        made_.args.push_back(parse_expression(in_));
        optional_block();
    }

    void optional_block() {
        if (in_.at(":")) {
            made_.body = block(in_);
        } else {
            in_.expect_no_block();
        }
    }

    // `scatter` is no keyword, so a model may have a field or an action of that name.
    [[nodiscard]] bool at_scatter() const {
        const Token& after = in_.peek(1);
        const bool value_follows = after.kind == Token::Kind::number || after.kind == Token::Kind::word;
        if (!in_.at("scatter") || after.is("where") || after.is("match")) return false;
        if (value_follows || after.is("-")) return true;
        int open = 0;
        for (std::size_t ahead = 1; ahead == 1 || open > 0; ++ahead) {
            const Token& token = in_.peek(ahead);
            if (token.kind == Token::Kind::end) return false;
            open += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
            if (open == 0) return ahead > 1 && in_.peek(ahead + 1).kind != Token::Kind::end;
        }
        return false;
    }

    void scatter() {
        made_.name = in_.name("a command");
        made_.args.push_back(parse_expression(in_));
        if (in_.accept("from")) {
            do {
                made_.args.push_back(parse_expression(in_));
            } while (in_.accept(","));
        }
        in_.expect_no_block();
    }

    void match(Statement& statement) {
        statement.kind = Statement::Kind::match;
        do {
            statement.args.push_back(parse_expression(in_));
        } while (in_.accept(","));
        in_.expect(":");
        in_.expect_end();
        for_each_line(in_.line().children, problems_,
                      [&](Reader& reader) { statement.body.push_back(arm(reader)); });
    }

    Statement arm(Reader& reader) {
        Statement made{.kind = Statement::Kind::arm, .where = reader.peek().where};
        if (!reader.accept("otherwise")) {
            do {
                made.patterns.push_back(alternatives(reader));
            } while (reader.accept(","));
        }
        // An arm may be empty, since every case needs one.
        const bool is_empty = reader.peek(1).kind == Token::Kind::end && reader.line().children.empty();
        if (!is_empty || !reader.at(":")) made.body = block(reader);
        return made;
    }

    static std::vector<Name> alternatives(Reader& reader) {
        std::vector<Name> names;
        do {
            const Token& token = reader.peek();
            names.push_back(reader.accept("_") ? Name{"_", token.where} : reader.name("a case's name"));
        } while (reader.accept("|"));
        return names;
    }

    void assign(Expr target) {
        const Token& sign = in_.next();
        made_.kind = Statement::Kind::assign;
        made_.name = {sign.text, sign.where};
        if (sign.is(":=") && in_.accept(":")) return assign_fields(target);
        made_.args.push_back(std::move(target));
        made_.args.push_back(parse_expression(in_));
        in_.expect_no_block();
        earlier_.push_back(std::move(made_));
    }

    // `target := :` is one assignment with a pair of arguments for each indented line.
    void assign_fields(const Expr& target) {
        in_.expect_end();
        if (in_.line().children.empty()) in_.unexpected("indented `field: value` lines");
        for_each_line(in_.line().children, problems_, [&](Reader& reader) {
            const Name field = reader.name("a field's name");
            reader.expect(":", "write `field: value`");
            Expr value = parse_expression(reader);
            reader.expect_no_block();
            made_.args.push_back({Expr::Kind::field, field.where, field.text, {target}});
            made_.args.push_back(std::move(value));
        });
        earlier_.push_back(std::move(made_));
    }

    void block_or_command(Expr first) {
        const bool is_comparison =
            first.kind == Expr::Kind::binary && first.args[0].kind == Expr::Kind::filter;
        if (is_comparison) {
            throw Problem{first.where, "a filter's condition needs parentheses",
                          "write `birds where (a > b):`"};
        }
        const bool is_birth = first.text == "hatch" || first.text == "sprout";
        if (in_.at("match") || (in_.at(":") && !is_birth)) return agent_block(std::move(first));
        if (first.kind == Expr::Kind::binary && first.text == "=") {
            throw Problem{first.where, "`=` compares, and changes nothing",
                          "write `:=` to change a field, or `let name = value` to name a value"};
        }
        if (first.kind != Expr::Kind::name && first.kind != Expr::Kind::call) {
            in_.unexpected("`:` or `:=`", "a line is a command, an assignment, or the head of a block");
        }
        made_.name = {first.text, first.where};
        made_.args = std::move(first.args);
        optional_block();
    }

    void agent_block(Expr set) {
        made_.kind = Statement::Kind::block;
        made_.args.push_back(std::move(set));
        if (in_.at("match")) {
            made_.body.push_back({.where = in_.next().where});
            match(made_.body.back());
        } else {
            made_.body = block(in_);
        }
    }

    Reader& in_;
    Statements& earlier_;
    std::vector<Problem>& problems_;
    int depth_;  // of blocks opened on this one line
    Statement made_;
};

}  // namespace

Statements parse_statements(const std::vector<Line>& lines, std::vector<Problem>& problems) {
    Statements statements;
    for (const Line& line : lines) {
        try {
            if (!line.broken) {
                Reader reader(line);
                StatementParser(reader, statements, problems, 0).run();
                continue;
            }
        } catch (const Problem& problem) {
            problems.push_back(foreign_statement(line.tokens).value_or(problem));
        }
        // Stands in for the bad line, so that an `otherwise` after it is not blamed as well.
        statements.push_back({.kind = Statement::Kind::where});
        const bool holds_statements = line.tokens.front().is("where") || line.tokens.front().is("if") ||
                                      line.tokens.front().is("else") || line.tokens.front().is("ask");
        if (holds_statements) parse_statements(line.children, problems);
    }
    return statements;
}

Statements parse_block(Reader& reader, std::vector<Problem>& problems) {
    Statements none;
    return StatementParser(reader, none, problems, 0).block(reader);
}

}  // namespace shoal::syntax
