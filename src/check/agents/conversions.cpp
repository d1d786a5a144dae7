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
    if (wanted == Kind::list && found == Kind::set) return "write `list` before the set";
    if (wanted == Kind::boolean && found == Kind::list) return "write `length(values) > 0`";
    if (wanted == Kind::vector && found == Kind::list) return "write `vec(x, y)` for a vector";
    if (wanted == Kind::list) return found == Kind::list ? "" : "write `[value]` for a list of one";
    if (found == Kind::list)
        return "take one element with `values[i]`, or write `sum values` or `length(values)`";
    const bool wants_one = wanted == Kind::reference || wanted == Kind::point;
    return wants_one && found == Kind::set ? "pick one with `one-of` or `nearest`" : "";
}

bool is_subtype(const Type& narrow, const Type& wide) {
    if (narrow.kind == Kind::list && wide.kind == Kind::list) {
        const bool shapes_fit = (narrow.sizes.size() > 1) == (wide.sizes.size() > 1);
        return shapes_fit && (!narrow.item || (wide.item && is_subtype(*narrow.item, *wide.item)));
    }
    return narrow.kind == wide.kind &&
           std::ranges::all_of(narrow.values, [&](int each) { return has(wide.values, each); }) &&
           std::ranges::all_of(narrow.tables, [&](TableId each) { return has(wide.tables, each); });
}

}  // namespace

Value Conversions::zero_of(const Type& type) {
    if (type.kind != Kind::list) return {type, b_.zeros_of(type, program_.dimensions())};
    return type.sizes.empty() ? list_value(type, {}) : Lists::uniform(type, zero_of(*type.item));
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
    if (found == Kind::list) return fit_list(value, type, where, role);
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

Value Conversions::fit_list(const Value& list, const Type& type, Location where, std::string_view role) {
    List fitted = *list.list;
    for (Value& item : fitted.literal) item = fit(item, *type.item, where, role);
    Type same_shape = type;
    same_shape.sizes = list.type.sizes;
    return lists_.reshape(list_value(same_shape, std::move(fitted)), type, role.empty() ? "one array" : role);
}

Value Conversions::choose(Reg condition, const std::function<Value()>& then,
                          const std::function<Value()>& otherwise, Location where) {
    Value first;
    Value second;
    Inst branch{.op = Op::branch, .args = {condition}};
    branch.body = b_.nested([&] { first = then(); });
    branch.otherwise = b_.nested([&] { second = otherwise(); });
    Value chosen{types_.common(first.type, second.type, where)};
    if (chosen.type.kind == Kind::list) {
        Value list = lists_.start(types_.for_variable(chosen.type, where));
        const auto fill = [&](ir::Block& side, const Value& value) {
            ir::Block code = b_.nested([&] { lists_.assign(list, fit(value, chosen.type, where, "")); });
            std::ranges::move(code, std::back_inserter(side));
        };
        fill(branch.body, first);
        fill(branch.otherwise, second);
        b_.emit(std::move(branch));
        list.type = chosen.type;
        return list;
    }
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
