#include "check/queries/list_sets.hpp"

#include <fmt/format.h>

namespace shoal::check {

Set ListSets::each(const Expr& expr) {
    symbols_.check_declarable({expr.text, expr.where});
    if (expr.args.size() == 2) return range(expr);
    return values_of(operands_.list(expr.args[0], "what follows `in`"), expr.text);
}

Set ListSets::range(const Expr& expr) {
    const auto bound = [&](const Expr& end) {
        return b_.op(Op::floor, {operands_.number(end, "an end of a range")});
    };
    const Reg first = bound(expr.args[0]);
    const Reg last = bound(expr.args[1]);
    const Reg count = b_.add(b_.subtract(last, first), b_.number(1));
    faults_.require(b_.at_most(count, b_.number(ir::most_items)),
                    fmt::format("a range holds at most {} million numbers, but this one is {{}}..{{}}",
                                ir::most_items / 1'000'000),
                    first, last, "");
    return {.base = Set::Base::places,
            .tables = {ir::memory_table},
            .places = b_.op(Op::to_integer, {count}),
            .each = std::make_shared<Each>(Each{.name = expr.text, .first = first}),
            .order = Set::Order::listed};
}

Set ListSets::values_of(const Value& list, const std::string& name) {
    return {.base = Set::Base::places,
            .tables = {ir::memory_table},
            .places = lists_.length(list),
            .each = std::make_shared<Each>(Each{name, lists_.for_a_loop(list)}),
            .order = Set::Order::listed};
}

Set ListSets::of(const Value& list) {
    if (!list.type.item || list.type.item->tables.empty()) return values_of(list);
    return {.base = Set::Base::items,
            .tables = list.type.item->tables,
            .items = lists_.for_a_loop(list),
            .order = Set::Order::listed,
            .may_repeat = true};
}

Value ListSets::member(const Set& members, const Value& chosen, const std::string& query) {
    if (!members.each) return chosen;
    const Reg is_found = b_.is_someone(chosen.reg());
    const auto value = [&] { return set_loops_.value_at(*members.each, chosen.reg()); };
    const std::shared_ptr<const Type> item = members.each->list.type.item;
    if (item && item->kind == Kind::reference)
        return conversions_.choose(is_found, value, [] { return Value{{Kind::reference}}; }, b_.where);
    require_found(is_found, query);
    return value();
}

void ListSets::require_found(Reg is_found, const std::string& query) {
    faults_.require(is_found, fmt::format("`{}` has no values to choose from", query), {},
                    "test first that there are some, as in `where length(values) > 0:`");
}

}  // namespace shoal::check
