// The sections of a model, and the declarations in them.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "syntax/foreign_idioms.hpp"
#include "syntax/parse.hpp"
#include "syntax/reader.hpp"

namespace shoal::syntax {
namespace {

Variable typed_name(Reader& in) {
    Variable variable{.name = in.name("a name"), .help = in.line().comment};
    in.expect(":", fmt::format("give it a type, as in `{}: number`", variable.name.text));
    variable.type = in.type();
    return variable;
}

Variable variable(Reader& in) {
    Variable made = typed_name(in);
    if (in.accept("=")) made.value = parse_expression(in);
    in.expect_no_block();
    return made;
}

Slider slider_range(Reader& in) {
    constexpr std::string_view hint = "write `slider(5, 0..10)` or `slider(5, 0..10, step 0.5)`";
    in.expect(",", hint);
    Slider slider{.low = parse_operand(in)};
    in.expect("..", hint);
    slider.high = parse_operand(in);
    if (in.accept(",")) {
        in.expect("step", hint);
        slider.step = parse_operand(in);
    }
    return slider;
}

Param param(Reader& in) {
    Param made{typed_name(in)};
    in.expect("=", "a param needs a value");
    if ((in.at("slider") || in.at("toggle") || in.at("select")) && in.peek(1).is("(")) {
        made.control = in.next().text;
        in.next();
        made.value = parse_expression(in);
        if (made.control == "slider") made.slider = slider_range(in);
        in.expect(")");
    } else {
        made.value = parse_expression(in);
    }
    in.expect_no_block();
    return made;
}

Preset preset(Reader& in) {
    Preset made{.name = in.name("a preset's name"), .help = in.line().comment};
    in.expect(":");
    do {
        Setting setting{.key = in.name("a param's name")};
        in.expect("=", "write `name: param = value, param = value`");
        setting.values.push_back(parse_operand(in));
        made.settings.push_back(std::move(setting));
    } while (in.accept(","));
    in.expect_no_block();
    return made;
}

Setting setting(Reader& in) {
    Setting made{.key = in.name("a setting's name")};
    in.expect(":", "write `name: value`");
    made.values.push_back(parse_expression(in));
    made.is_range = in.accept("..");
    if (made.is_range) made.values.push_back(parse_expression(in));
    while (!made.is_range && in.accept(",")) made.values.push_back(parse_expression(in));
    in.expect_no_block();
    return made;
}

// `link NAME [directed | undirected] [decay N] [between BREED [and BREED]]`
LinkBreed link_head(Reader& in) {
    if (in.at("link") && in.peek(1).kind == Token::Kind::word) in.next();
    LinkBreed made{.name = in.name("a link breed's name")};
    made.is_directed = in.accept("directed");
    if (!made.is_directed) in.accept("undirected");
    if (in.accept("decay")) made.decay = parse_operand(in);
    if (in.accept("between")) {
        made.between.push_back(in.name("a breed's name"));
        if (in.accept("and")) made.between.push_back(in.name("a breed's name"));
    }
    if (!in.at_end() && !in.at(":"))
        in.unexpected("`:`",
                      "the parts go in this order: `link eats directed decay 5 between wolves and sheep:`");
    return made;
}

ZoneBreed zone_head(Reader& in) {
    const bool is_named_zone = in.peek(1).is("size") && !in.peek(2).is("size");
    if (in.at("zone") && in.peek(1).kind == Token::Kind::word && !is_named_zone) in.next();
    ZoneBreed made{.name = in.name("a zone breed's name")};
    in.expect("size", "write `zone districts size 10:`");
    made.size = parse_operand(in);
    if (in.at(",")) in.unexpected("`:`", "zones are square, so give one size");
    return made;
}

Expr wall_shape(Reader& in) {
    Expr shape = parse_expression(in);
    in.expect_no_block();
    return shape;
}

Routine signature(Reader& in) {
    Routine routine{.name = in.name("a name"), .help = in.line().comment};
    if (in.accept("(")) {
        while (!in.accept(")")) {
            routine.parameters.push_back(typed_name(in));
            if (!in.at(")")) in.expect(",");
        }
    }
    return routine;
}

// Only a statement has a colon, or starts a name.
bool is_statement(const Line& line) {
    const auto is_colon = [](const Token& token) { return token.is(":"); };
    return line.tokens.front().is("let") || starts_a_variable(Reader(line)) ||
           std::ranges::any_of(line.tokens, is_colon);
}

bool always_returns(const Statements& statements) {
    if (statements.empty()) return false;
    const Statement& last = statements.back();
    const auto arm_returns = [](const Statement& arm) { return always_returns(arm.body); };
    if (last.kind == Statement::Kind::match) return std::ranges::all_of(last.body, arm_returns);
    if (last.kind == Statement::Kind::where)
        return always_returns(last.body) && always_returns(last.otherwise);
    return last.kind == Statement::Kind::result;
}

Statement def_result(Reader& in) {
    in.accept("return");
    Statement result{.kind = Statement::Kind::result, .where = in.peek().where};
    result.args.push_back(parse_expression(in));
    if (in.at_assignment()) {
        throw Problem{in.peek().where, "a def only works out a value, and cannot change anything",
                      "move this to an action"};
    }
    in.expect_no_block();
    return result;
}

class SectionParser {
public:
    explicit SectionParser(std::vector<Problem>& problems) : problems_(problems) {}

    Model run(const Source& source) {
        Lines lines = lex(source, problems_);
        model_.description = lines.first_comment;
        std::vector<Line> sections = outline(std::move(lines.lines), problems_);
        mark_declared_words(sections);
        for_each_line(sections, problems_, [&](Reader& in) { section(in); });
        return std::move(model_);
    }

private:
    template <class Parse>
    void each_entry(Reader& in, Parse parse) {
        in.expect(":");
        if (!in.at_end())
            in.unexpected("the end of the line", "put each entry on an indented line of its own");
        for_each_line(in.line().children, problems_, parse);
    }

    template <class Entry, class Parse>
    void entries(Reader& in, std::vector<Entry>& into, Parse parse) {
        each_entry(in, [&](Reader& entry) { into.push_back(parse(entry)); });
    }

    // A breed of links or zones, whose fields are optional.
    template <class Head>
    auto with_fields(Head head) {
        return [this, head](Reader& in) {
            auto made = head(in);
            if (!in.at_end() || !in.line().children.empty()) entries(in, made.fields, variable);
            return made;
        };
    }

    Statements statements(Reader& in) {
        const bool is_empty = in.at(":") && in.peek(1).kind == Token::Kind::end && in.line().children.empty();
        return is_empty ? Statements() : parse_block(in, problems_);
    }

    void section(Reader& in) {
        const Name name = in.name("a section such as `pets:` or `setup:`");
        const std::string& word = name.text;
        if (word == "step") return step(in);
        if (const auto [first, is_new] = seen_.emplace(word, name.where.line); !is_new && is_known(word)) {
            throw Problem{name.where, fmt::format("the model already has a `{}` section", word),
                          fmt::format("join this to the one on line {}", first->second)};
        }
        if (word == "model") return entries(in, model_.about, about);
        if (word == "world") return entries(in, model_.world, setting);
        if (word == "params") return entries(in, model_.params, param);
        if (word == "presets") return entries(in, model_.presets, preset);
        if (word == "memory") return entries(in, model_.memory, variable);
        if (word == "monitors") return entries(in, model_.monitors, variable);
        if (word == "patches") return entries(in, model_.patch_fields, variable);
        if (word == "pets") return each_entry(in, [&](Reader& entry) { breed_or_actions(entry); });
        if (word == "links") return entries(in, model_.links, with_fields(link_head));
        if (word == "zones") return entries(in, model_.zones, with_fields(zone_head));
        if (word == "walls") return entries(in, model_.walls, wall_shape);
        if (word == "defs") return entries(in, model_.defs, [&](Reader& entry) { return def(entry); });
        if (word == "buttons")
            return entries(in, model_.buttons, [&](Reader& entry) { return button(entry); });
        if (word == "plots") return entries(in, model_.plots, parse_plot);
        if (word == "view") return each_entry(in, [&](Reader& entry) { view_rule_or_overlay(entry); });
        if (word == "setup") {
            model_.setup = statements(in);
        } else if (word == "brush") {
            model_.brush = statements(in);
        } else if (word == "stop") {
            in.expect("when", "write `stop when (condition)`");
            model_.stop = parse_expression(in);
            in.expect_no_block();
        } else {
            throw unknown_section(name);
        }
    }

    static const std::vector<std::string>& known_sections() {
        static const std::vector<std::string> names = {"model",    "world",   "params",  "presets", "memory",
                                                       "monitors", "patches", "pets",    "defs",    "setup",
                                                       "step",     "brush",   "view",    "stop",    "links",
                                                       "zones",    "walls",   "buttons", "plots"};
        return names;
    }

    static bool is_known(const std::string& word) { return std::ranges::count(known_sections(), word) > 0; }

    static Problem unknown_section(const Name& name) {
        const std::string& word = name.text;
        if (word == "teams" || word == "round") {
            return {name.where, fmt::format("`{}` sections are reserved, and not supported", word), ""};
        }
        std::string hint = did_you_mean(word, known_sections());
        if (const ForeignIdiom* idiom = foreign_section(word)) hint = idiom->hint;
        if (hint.empty()) hint = "if it belongs to the section above, indent it";
        return {name.where, fmt::format("`{}` is not a section", word), hint};
    }

    void step(Reader& in) {
        Step made;
        if (in.accept("together")) {
            made.kind = Step::Kind::together;
        } else if (in.accept("staged")) {
            made.kind = Step::Kind::staged;
        } else if (!in.at(":")) {
            in.unexpected("`:`", "write `step:`, `step together:` or `step staged:`");
        }
        made.body = statements(in);
        model_.steps.push_back(std::move(made));
    }

    static std::pair<std::string, std::string> about(Reader& in) {
        const Name key = in.name("a key such as `name`");
        in.expect(":");
        std::string text = in.at_end() ? "" : in.next().text;
        in.expect_no_block();
        return {key.text, std::move(text)};
    }

    void actions(Reader& in, std::vector<Routine>& into) {
        entries(in, into, [&](Reader& entry) {
            Routine action = signature(entry);
            action.body = parse_block(entry, problems_);
            return action;
        });
    }

    void breed_or_actions(Reader& in) {
        if (in.accept("actions")) return actions(in, model_.actions);
        if (in.at("pet") && in.peek(1).kind == Token::Kind::word) in.next();
        Breed breed{.name = in.name("a breed's name"), .help = in.line().comment};
        if (!in.at_end() || !in.line().children.empty()) {
            each_entry(in, [&](Reader& entry) {
                if (entry.accept("actions")) return actions(entry, breed.actions);
                breed.fields.push_back(variable(entry));
            });
        }
        model_.breeds.push_back(std::move(breed));
    }

    Routine def(Reader& in) {
        Routine made = signature(in);
        const std::string hint = fmt::format("a def names its result's type: `{}: number:`", made.name.text);
        in.expect(":", hint);
        if (in.at_end()) in.unexpected("a type", hint);
        made.result = in.type();
        in.expect(":", hint);
        if (!in.at_end()) {
            made.body.push_back(def_result(in));
            return made;
        }
        const std::vector<Line>& lines = in.line().children;
        const std::size_t earlier_problems = problems_.size();
        if (!lines.empty() && !is_statement(lines.back())) {
            made.body = parse_statements(std::span(lines).first(lines.size() - 1), problems_);
            for_each_line({lines.back()}, problems_,
                          [&](Reader& last) { made.body.push_back(def_result(last)); });
            return made;
        }
        made.body = parse_statements(lines, problems_);
        if (always_returns(made.body) || problems_.size() > earlier_problems) return made;
        throw Problem{made.name.where, "this def has no result", "end it with a line that is its value"};
    }

    Button button(Reader& in) {
        if (in.peek().kind == Token::Kind::string || in.peek(1).kind == Token::Kind::word) {
            throw Problem{in.peek().where, "a button's name is one word, without quotes",
                          "write `add-one:`, which the lab shows as “Add one”"};
        }
        Button made{.name = in.name("a button's name"), .help = in.line().comment};
        if (in.at("(")) in.unexpected("`:`", "a button takes no arguments, but it can read params");
        made.body = parse_block(in, problems_);
        return made;
    }

    void view_rule_or_overlay(Reader& in) {
        const bool has_value = in.peek(2).kind != Token::Kind::end;
        const bool is_overlay = in.at("bar") || in.at("trace") || in.at("background");
        if (has_value && is_overlay) return model_.overlays.push_back(setting(in));
        ViewRule made{.subject = in.name("a breed's name, or `patches`")};
        entries(in, made.settings, setting);
        model_.view.push_back(std::move(made));
    }

    std::vector<Problem>& problems_;
    std::map<std::string, int> seen_;
    Model model_;
};

}  // namespace

Model parse(const Source& source) {
    std::vector<Problem> problems;
    if (source.text.size() > most_source_bytes) {
        refuse_if_any({{source.locate(most_source_bytes), "the model is longer than the limit of 1 MiB", ""}},
                      source);
    }
    Model model = SectionParser(problems).run(source);
    refuse_if_any(problems, source);
    return model;
}

Model parse_despite_mistakes(const Source& source) {
    std::vector<Problem> ignored;
    return source.text.size() > most_source_bytes ? Model() : SectionParser(ignored).run(source);
}

}  // namespace shoal::syntax
