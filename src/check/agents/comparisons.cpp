#include "check/agents/comparisons.hpp"

#include <fmt/format.h>

namespace shoal::check {

Reg Comparisons::are_equal(const Value& left, const Value& right, Location where) {
    const Kind kind = left.type.kind;
    const bool overlap =
        std::ranges::any_of(left.type.values, [&](int value) { return has(right.type.values, value); });
    if (kind != right.type.kind || kind == Kind::set || (kind == Kind::enumeration && !overlap)) {
        diagnostics_.refuse(where,
                            fmt::format("{} cannot be compared with {}", types_.describe(left.type),
                                        types_.describe(right.type)),
                            kind == Kind::set ? "write `any` or `count` before the set" : "");
    }
    if (kind == Kind::list) return are_lists_equal(left, right, where);
    const Type type = types_.common(left.type, right.type, where);
    const Value a = conversions_.fit(references_.living(left), type, where, "");
    const Value b = conversions_.fit(references_.living(right), type, where, "");
    Reg same = b_.boolean(true);
    for (std::size_t i = 0; i < a.parts.size(); ++i) same = b_.both(same, b_.equal(a.parts[i], b.parts[i]));
    return same;
}

Reg Comparisons::are_lists_equal(const Value& left, const Value& right, Location where) {
    Reg same_shape = b_.equal(lists_.length(left), lists_.length(right));
    if (!left.type.item || !right.type.item) return same_shape;
    if (left.type.sizes.size() > 1 || right.type.sizes.size() > 1) {
        std::ignore = types_.common(left.type, right.type, where);
        same_shape = b_.both(
            same_shape, b_.equal(lists_.size_of(left.type.sizes[0]), lists_.size_of(right.type.sizes[0])));
    }
    const Reg same = b_.declare(same_shape);
    b_.branch(same_shape, [&] {
        const Value other = lists_.for_a_loop(right);
        lists_.for_each(left, [&](const Value& item, Reg place) {
            b_.branch(b_.invert(are_equal(item, lists_.at(other, place), where)), [&] {
                b_.assign(same, b_.boolean(false));
                b_.emit({.op = Op::may_break});
            });
        });
    });
    return b_.read(same);
}

Reg Comparisons::place_of(const Value& value, const Value& list, Location where) {
    if (!list.type.item) return b_.integer(-1);
    const Reg found = b_.declare(b_.integer(-1));
    lists_.for_each(list, [&](const Value& item, Reg place) {
        b_.branch(are_equal(value, item, where), [&] {
            b_.assign(found, place);
            b_.break_loop();
        });
    });
    return b_.read(found);
}

}  // namespace shoal::check
