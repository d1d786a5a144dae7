// A model as it was written. Names are not looked up yet.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/source.hpp"

namespace shoal::syntax {

struct Expr {
    enum class Kind : std::uint8_t {
        number,
        string,
        name,
        call,         // text(args...); without text, the coordinates after `around`
        field,        // args[0].text
        unary,        // text args[0]
        binary,       // args[0] text args[1]
        conditional,  // if args[0] then args[1] else args[2]
        membership,   // args[0] in [args[1]...]
        list,         // [args...]
        index,        // args[0][args[1]...]
        call_on,      // args[0].text(args[1]...)
        each,         // each text in args[0], or in args[0]..args[1]
        aggregate,    // text args[0] [report (args[1])]
        few,          // args[0] text args[1], where text is `random`, `nearest` or `first`
        other,        // other args[0]
        filter,       // args[0] text [args[1] [around args[2]]], or `voronoi` args[0]
    };

    Kind kind = Kind::number;
    Location where;
    std::string text;
    std::vector<Expr> args;
    double number = 0;
    int depth = 1;
    bool is_bracketed = false;
    bool is_cut_short = false;  // it is the `a` of `birds where a > b`, where the filter ends before the `>`

    [[nodiscard]] bool is_name(std::string_view name) const { return kind == Kind::name && text == name; }
    [[nodiscard]] bool is_query() const { return kind == Kind::aggregate || is_set(); }
    [[nodiscard]] bool is_set() const {
        return kind == Kind::few || kind == Kind::other || kind == Kind::filter || kind == Kind::each;
    }
    [[nodiscard]] bool is_filter(std::string_view word) const { return kind == Kind::filter && text == word; }
};

struct Name {
    std::string text;
    Location where;
};

// A type, or with `is_list` or `sizes` the type of a list's or an array's elements.
struct TypeName {
    std::vector<Name> names;  // one, or the values of an enum
    bool is_list = false;
    std::vector<Expr> sizes;

    [[nodiscard]] bool empty() const { return names.empty(); }
    [[nodiscard]] Location where() const { return names.front().where; }
    [[nodiscard]] bool is(std::string_view name) const {
        return names.size() == 1 && names.front().text == name && !is_list && sizes.empty();
    }
};

struct Statement {
    enum class Kind : std::uint8_t {
        assign,   // args[0] name args[1], where name is `:=`, `+=` or `-=`
        let,      // let name [: type] = args[0]
        var,      // var name [: type] = args[0]
        result,   // return [args[0]], or a def's last line
        where,    // where args[0]: body, otherwise: otherwise
        match,    // match args: body, which holds arms
        arm,      // patterns: body
        repeat,   // repeat args[0]: body, or repeat name in args[0][..args[1]]: body
        loop,     // while args[0]: body
        block,    // args[0]: body
        create,   // create name args[0]: body
        command,  // name(args) [over network]: body
    };

    Kind kind = Kind::command;
    Location where;
    Name name;
    TypeName type;
    std::vector<Expr> args;
    std::vector<std::vector<Name>> patterns;  // the alternatives for each matched value; none for `otherwise`
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
    std::optional<Name> network;
    bool is_chained = false;  // it is the `where` of an `otherwise where`
};

using Statements = std::vector<Statement>;

inline bool makes_a_link(std::string_view command) {
    return command == "create-link-with" || command == "create-link-to";
}

// Whether any statement passes the test, at any depth.
template <class Test>
bool any_statement(std::span<const Statement> statements, const Test& test) {
    return std::ranges::any_of(statements, [&](const Statement& statement) {
        return test(statement) || any_statement(statement.body, test) ||
               any_statement(statement.otherwise, test);
    });
}

// A field, memory variable, monitor or parameter.
struct Variable {
    Name name;
    TypeName type;
    std::optional<Expr> value;
    std::string help;
};

struct Slider {
    Expr low;
    Expr high;
    std::optional<Expr> step;
};

struct Param : Variable {
    std::string control;  // `slider`, `toggle`, `select`, or empty
    std::optional<Slider> slider;
};

// `key: values`, in `world:` and `view:`; and `key = value` in a preset.
struct Setting {
    Name key;
    std::vector<Expr> values;
    bool is_range = false;
};

struct Preset {
    Name name;
    std::vector<Setting> settings;
    std::string help;
};

// A def, which has a result type, or an action.
struct Routine {
    Name name;
    std::vector<Variable> parameters;
    TypeName result;
    Statements body;
    std::string help;
};

struct Breed {
    Name name;
    std::vector<Variable> fields;
    std::vector<Routine> actions;
    std::string help;
};

struct LinkBreed {
    Name name;
    bool is_directed = false;
    std::optional<Expr> decay;
    std::vector<Name> between;  // none, one or two breeds
    std::vector<Variable> fields;
};

struct ZoneBreed {
    Name name;
    Expr size;
    std::vector<Variable> fields;
};

struct Step {
    enum class Kind : std::uint8_t { in_turn, together, staged };
    Kind kind = Kind::in_turn;
    Statements body;
};

// How `view:` draws one breed of pets or of links, or the patches.
struct ViewRule {
    Name subject;
    std::vector<Setting> settings;
};

struct Button {
    Name name;
    Statements body;
    std::string help;
};

// `name: kind(args)`
struct Plot {
    Name name;
    Name kind;
    std::vector<Expr> args;
    std::vector<std::string> captions;  // for each argument: what it reports, or else all of it, as written
    std::string help;
};

struct Model {
    std::string description;
    std::vector<std::pair<std::string, std::string>> about;
    std::vector<Setting> world;
    std::vector<Param> params;
    std::vector<Preset> presets;
    std::vector<Variable> memory;
    std::vector<Variable> monitors;
    std::vector<Variable> patch_fields;
    std::vector<Breed> breeds;
    std::vector<LinkBreed> links;
    std::vector<ZoneBreed> zones;
    std::vector<Expr> walls;
    std::vector<Routine> actions;
    std::vector<Routine> defs;
    Statements setup;
    std::vector<Step> steps;
    Statements brush;
    std::vector<Button> buttons;
    std::vector<Plot> plots;
    std::vector<ViewRule> view;
    std::vector<Setting> overlays;  // `bar:`, `trace:` and `background:` in `view:`
    std::optional<Expr> stop;
};

}  // namespace shoal::syntax
