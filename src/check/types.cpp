// Types: their names in a modeller's words, and when one may stand for another.
#include "check/checker.hpp"
#include "ir/cost.hpp"

namespace shoal::check {
namespace {

std::string hint_for(Kind wanted, Kind found) {
    if (wanted == Kind::boolean && found == Kind::number)
        return "compare it, as in `energy > 0`, or write `true` or `false`";
    if (wanted == Kind::boolean && found == Kind::set) return "write `any` before the set";
    if (wanted == Kind::number && found == Kind::set) return "write `count` before the set";
    if (wanted == Kind::number && found == Kind::boolean) return "write `if (c) then 1 else 0`";
    if (wanted == Kind::number && found == Kind::vector)
        return "take its `length(v)`, or one of `.x` and `.y`";
    if (wanted == Kind::vector && found == Kind::number) return "write `vec(x, y)`";
    if (wanted == Kind::vector && found == Kind::reference) return "write `.position` after it";
    const bool wants_one = wanted == Kind::reference || wanted == Kind::point;
    return wants_one && found == Kind::set ? "pick one with `one-of` or `nearest`" : "";
}

}  // namespace

std::string Checker::describe(const Type& type) const {
    std::vector<std::string> names;
    names.reserve(type.values.size() + type.tables.size());
    for (const int value : type.values) names.push_back(program_.enum_values[value]);
    for (const TableId table : type.tables) names.push_back(program_[table].name);
    switch (type.kind) {
        case Kind::number: return "a number";
        case Kind::boolean: return "true or false";
        case Kind::vector: return "a vector";
        case Kind::enumeration: return list_of(names);
        case Kind::reference:
            if (type.tables == std::vector{ir::patch_table}) return "a patch";
            return names.empty() ? "`nobody`" : "one of the " + list_of(names);
        case Kind::set: return "a set of agents";
        case Kind::color: return "a colour";
        case Kind::shape: return "a shape";
        case Kind::point: return "an agent or a point";
        default: return "a field's name";
    }
}

std::string Checker::describe(const std::optional<Agent>& agent) const {
    return agent ? "the current agent is " + describe({Kind::reference, {agent->table}})
                 : "there is no current agent here";
}

Value Checker::convert(Value value, const Type& type, Location where, std::string_view role) {
    const Kind found = value.type.kind;
    if (type.kind == Kind::boolean && found == Kind::reference)
        return boolean_value(is_someone(living(value)));
    if (type.kind == Kind::point && (found == Kind::reference || found == Kind::vector)) {
        return vector_value(to_point(value, where));
    }
    if (type.kind == found && (found == Kind::set || found == Kind::field)) return value;
    const bool fits =
        std::ranges::all_of(value.type.values, [&](int each) { return has(type.values, each); }) &&
        std::ranges::all_of(value.type.tables, [&](TableId each) { return has(type.tables, each); });
    if (type.kind != found || !fits) {
        refuse(where,
               fmt::format("{} must be {}, but this is {}", role, describe(type), describe(value.type)),
               hint_for(type.kind, found));
    }
    if (found == Kind::reference) {
        Regs parts = zero_of(type).parts;
        for (std::size_t i = 0; i < value.parts.size(); ++i) {
            parts[std::ranges::find(type.tables, value.type.tables[i]) - type.tables.begin()] =
                value.parts[i];
        }
        value.parts = parts;
    }
    value.type = type;
    return value;
}

Type Checker::common_type(const Type& a, const Type& b, Location where) {
    if (a.kind != b.kind) {
        refuse(where, fmt::format("this is sometimes {} and sometimes {}", describe(a), describe(b)),
               "make both the same kind");
    }
    if (a.kind == Kind::set)
        refuse(where, "`if` cannot choose between sets", "put the condition in the set's `where`");
    Type both = a;
    std::ranges::copy_if(b.values, std::back_inserter(both.values),
                         [&](int each) { return !has(a.values, each); });
    std::ranges::copy_if(b.tables, std::back_inserter(both.tables),
                         [&](TableId each) { return !has(a.tables, each); });
    return both;
}

Value Checker::zero_of(const Type& type) {
    Value zero{type};
    if (type.kind == Kind::reference) {
        for (const TableId table : type.tables) zero.parts.push_back(b_.nobody(table));
    } else if (type.kind == Kind::enumeration) {
        zero.parts = {b_.constant(ir::Type::byte, type.values.front())};
    } else if (type.kind == Kind::boolean) {
        zero.parts = {b_.boolean(false)};
    } else {
        zero.parts.assign(type.kind == Kind::vector ? program_.dimensions() : 1, b_.number(0));
    }
    return zero;
}

// Only the chosen side is worked out, as far as anything could tell.
Value Checker::choose(Reg condition, const std::function<Value()>& then,
                      const std::function<Value()>& otherwise, Location where) {
    Value first;
    Value second;
    Inst branch{.op = Op::branch, .args = {condition}};
    branch.body = b_.nested([&] { first = then(); });
    branch.otherwise = b_.nested([&] { second = otherwise(); });
    Value chosen{common_type(first.type, second.type, where)};
    first = convert(first, chosen.type, where, "");
    second = convert(second, chosen.type, where, "");

    if (ir::can_speculate(branch.body) && ir::can_speculate(branch.otherwise)) {
        b_.append(std::move(branch.body));
        b_.append(std::move(branch.otherwise));
        for (std::size_t i = 0; i < first.parts.size(); ++i) {
            chosen.parts.push_back(b_.select(condition, first.parts[i], second.parts[i]));
        }
        return chosen;
    }
    Regs variables;
    for (std::size_t i = 0; i < first.parts.size(); ++i) {
        variables.push_back(b_.declare(b_.zero_like(first.parts[i])));
        branch.body.push_back({.op = Op::assign, .args = {variables[i], first.parts[i]}});
        branch.otherwise.push_back({.op = Op::assign, .args = {variables[i], second.parts[i]}});
    }
    b_.add(std::move(branch));
    chosen.parts = b_.read(variables);
    return chosen;
}

}  // namespace shoal::check
