#include "check/agents/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "ir/cost.hpp"

namespace shoal::check {
namespace {

std::string conversion_hint(Kind wanted, Kind found) {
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

bool is_subtype(const Type& narrow, const Type& wide) {
    return narrow.kind == wide.kind &&
           std::ranges::all_of(narrow.values, [&](int each) { return has(wide.values, each); }) &&
           std::ranges::all_of(narrow.tables, [&](TableId each) { return has(wide.tables, each); });
}

}  // namespace

Value Conversions::zero_of(const Type& type) {
    Value zero{type};
    if (type.kind == Kind::reference) {
        for (const TableId table : type.tables) zero.parts.push_back(b_.nobody(table));
    } else if (type.kind == Kind::enumeration) {
        zero.parts = {b_.enum_value(type.values.front())};
    } else if (type.kind == Kind::boolean) {
        zero.parts = {b_.boolean(false)};
    } else {
        zero.parts.assign(type.kind == Kind::vector ? program_.dimensions() : 1, b_.number(0));
    }
    return zero;
}

Reg Conversions::zero_like(Reg reg) {
    const ir::RegInfo info = b_.info(reg);
    return info.table.exists() ? b_.nobody(info.table) : b_.constant(info.type, 0);
}

Value Conversions::set_value(Set members) const {
    if (scope_->params_only) diagnostics_.refuse(b_.where, "only params can be used here, and no queries");
    return {.type = {Kind::set}, .set = std::make_shared<Set>(std::move(members))};
}

Value Conversions::fit(Value value, const Type& type, Location where, std::string_view role) {
    const Kind found = value.type.kind;
    if (type.kind == found && (found == Kind::set || found == Kind::field)) return value;
    if (!is_subtype(value.type, type)) {
        diagnostics_.refuse(where,
                            fmt::format("{} must be {}, but this is {}", role, types_.describe(type),
                                        types_.describe(value.type)),
                            conversion_hint(type.kind, found));
    }
    if (found == Kind::reference) {
        Regs parts = zero_of(type).parts;
        for (std::size_t i = 0; i < value.parts.size(); ++i) {
            const auto table = std::ranges::find(type.tables, value.type.tables[i]);
            parts[table - type.tables.begin()] = value.parts[i];
        }
        value.parts = parts;
    }
    value.type = type;
    return value;
}

Value Conversions::choose(Reg condition, const std::function<Value()>& then,
                          const std::function<Value()>& otherwise, Location where) {
    Value first;
    Value second;
    Inst branch{.op = Op::branch, .args = {condition}};
    branch.body = b_.nested([&] { first = then(); });
    branch.otherwise = b_.nested([&] { second = otherwise(); });
    Value chosen{types_.common(first.type, second.type, where)};
    first = fit(first, chosen.type, where, "");
    second = fit(second, chosen.type, where, "");

    // If running both sides is harmless, no branch is needed.
    if (ir::can_speculate(branch.body) && ir::can_speculate(branch.otherwise)) {
        b_.append(std::move(branch.body));
        b_.append(std::move(branch.otherwise));
        for (std::size_t i = 0; i < first.parts.size(); ++i)
            chosen.parts.push_back(b_.select(condition, first.parts[i], second.parts[i]));
        return chosen;
    }
    Regs variables;
    for (std::size_t i = 0; i < first.parts.size(); ++i) {
        variables.push_back(b_.declare(zero_like(first.parts[i])));
        branch.body.push_back({.op = Op::assign, .args = {variables[i], first.parts[i]}});
        branch.otherwise.push_back({.op = Op::assign, .args = {variables[i], second.parts[i]}});
    }
    b_.emit(std::move(branch));
    chosen.parts = b_.read(variables);
    return chosen;
}

}  // namespace shoal::check
