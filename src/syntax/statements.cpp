#include <fmt/format.h>

#include "syntax/foreign_idioms.hpp"
#include "syntax/reader.hpp"

namespace shoal::syntax {
namespace {

constexpr const char* chain_hint = "write `otherwise where condition:`";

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
            local(Statement::Kind::let, "let");
        } else if (starts_a_variable(in_)) {
            local(Statement::Kind::var, in_.next().text);
        } else if (in_.accept("return")) {
            made_.kind = Statement::Kind::result;
            if (!in_.at_end()) made_.args.push_back(parse_expression(in_));
            in_.expect_no_block();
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
            if (in_.at_assignment()) return assign(std::move(first));
            block_or_command(std::move(first));
        }
        earlier_.push_back(std::move(made_));
    }

    Statements block(Reader& reader) {
        // Where the colon is there, something before it is at fault, and has its own hint.
        const bool has_colon = reader.line().tokens.back().is(":");
        reader.expect(":", has_colon ? "" : "a line that opens a block ends with `:`");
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

    // It belongs to the last link of a chain of `otherwise where`.
    void otherwise() {
        Statement* last = earlier_.empty() ? nullptr : &earlier_.back();
        int links = 0;
        for (; last != nullptr && !last->otherwise.empty() && last->otherwise.front().is_chained; ++links)
            last = &last->otherwise.front();
        if (last == nullptr || last->kind != Statement::Kind::where || !last->otherwise.empty()) {
            throw Problem{made_.where, "this `otherwise` follows no `where`",
                          "put it straight after a `where` block, with the same indent"};
        }
        if (!in_.accept("where")) {
            if (in_.at("if")) throw Problem{in_.peek().where, "Pets has no `otherwise if`", chain_hint};
            last->otherwise = block(in_);
            return;
        }
        if (links >= deepest_nesting) {
            throw Problem{made_.where,
                          fmt::format("this chain is more than {} conditions long", deepest_nesting),
                          "use `match`, or look the answer up in a list"};
        }
        headed(Statement::Kind::where);
        made_.is_chained = true;
        last->otherwise.push_back(std::move(made_));
    }

    void local(Statement::Kind kind, std::string_view word) {
        made_.kind = kind;
        made_.name = in_.name("a name");
        if (in_.accept(":")) made_.type = in_.type();
        in_.expect("=", fmt::format("write `{} {} = value`", word, made_.name.text));
        made_.args.push_back(parse_expression(in_));
        in_.expect_no_block();
    }

    void repeat() {
        if (!in_.peek(1).is("in")) return headed(Statement::Kind::repeat);
        made_.kind = Statement::Kind::repeat;
        made_.name = in_.name("a name for the counter");
        in_.next();
        made_.args.push_back(parse_expression(in_));
        if (!in_.at(":")) {
            in_.expect("..", "write `repeat i in 1..10:`");
            made_.args.push_back(parse_expression(in_));
        }
        made_.body = block(in_);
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
        const bool is_birth = first.text == "hatch" || first.text == "sprout" ||
                              (first.kind == Expr::Kind::call && makes_a_link(first.text));
        if (in_.at("match") || (in_.at(":") && !is_birth)) return agent_block(std::move(first));
        if (first.kind == Expr::Kind::binary && first.text == "=") {
            throw Problem{first.where, "`=` compares, and changes nothing",
                          "write `:=` to change a field, or `let name = value` to name a value"};
        }
        if (first.kind == Expr::Kind::call_on || (first.kind == Expr::Kind::field && in_.at_end())) {
            const ForeignIdiom* idiom = foreign_method(first.text);
            throw Problem{first.where, "a command cannot follow a `.`",
                          idiom != nullptr ? std::string(idiom->hint)
                                           : "to make another pet act, give it a block, as in `prey:`"};
        }
        if (first.kind != Expr::Kind::name && first.kind != Expr::Kind::call) {
            in_.unexpected("`:` or `:=`", "a line is a command, an assignment, or the head of a block");
        }
        made_.name = {first.text, first.where};
        made_.args = std::move(first.args);
        if (first.text == "diffuse" && in_.accept("over")) made_.network = in_.name("a link breed's name");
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

bool starts_a_variable(const Reader& reader) {
    const Token& name = reader.peek(1);
    if (!reader.at("var") || name.kind != Token::Kind::word) return false;
    if (reader.peek(2).is(":")) return !name.is("here") && !name.is("match");
    return reader.peek(2).is("=") || reader.peek(2).is(":=") || reader.peek(2).kind == Token::Kind::end;
}

Statements parse_statements(std::span<const Line> lines, std::vector<Problem>& problems) {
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
