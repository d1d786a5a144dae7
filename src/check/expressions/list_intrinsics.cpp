#include "check/expressions/list_intrinsics.hpp"

#include <fmt/format.h>

namespace shoal::check {

const IntrinsicTable<ListIntrinsics>& ListIntrinsics::table() {
    static const IntrinsicTable<ListIntrinsics> all = {
        {"length", {1, 1, &ListIntrinsics::length}},     {"first", {1, 1, &ListIntrinsics::at_an_end}},
        {"last", {1, 1, &ListIntrinsics::at_an_end}},    {"index-of", {2, 2, &ListIntrinsics::index_of}},
        {"sorted", {1, 1, &ListIntrinsics::sorted}},     {"reversed", {1, 1, &ListIntrinsics::reversed}},
        {"shuffled", {1, 1, &ListIntrinsics::shuffled}}, {"distinct", {1, 1, &ListIntrinsics::distinct}},
        {"joined", {2, 2, &ListIntrinsics::joined}},
    };
    return all;
}

Value ListIntrinsics::argument(const Expr& call, std::size_t n) {
    return operands_.list(call.args[n], fmt::format("what `{}` is given", call.text));
}

Type ListIntrinsics::type_for(const Type& list) const {
    return list.says_what_it_holds() ? list_type(*list.item) : types_.for_variable(list, b_.where);
}

Value ListIntrinsics::length(const Expr& call) {
    const Expr& written = call.args[0];
    const Value value = operands_.value(written);
    constexpr std::string_view role = "the argument of `length`";
    if (value.type.kind == Kind::set)
        diagnostics_.refuse(written.where, "`length` is for lists and vectors, but this is a set",
                            "write `count` before the set");
    if (value.type.kind == Kind::list)
        return number_value(b_.to_number(lists_.length(operands_.require_list(value, written.where, role))));
    return expression_lowering_.call_prelude("core-norm",
                                             {operands_.convert(value, {Kind::vector}, written.where, role)});
}

Value ListIntrinsics::at_an_end(const Expr& call) {
    const Value list = argument(call);
    const Reg length = lists_.length(list);
    places_.require_any(length, fmt::format("{} is empty, so it has no {} element",
                                            Places::name_of(call.args[0]), call.text));
    return lists_.at(list, call.text == "first" ? b_.integer(0) : b_.subtract(length, b_.integer(1)));
}

Value ListIntrinsics::index_of(const Expr& call) {
    const Value list = argument(call);
    const Value wanted = operands_.value(call.args[1], list.type.item.get());
    return number_value(b_.to_number(comparisons_.place_of(wanted, list, call.args[1].where)));
}

void ListIntrinsics::append_all(const Value& target, const Value& source) {
    const Type& item = *target.type.item;
    lists_.for_each(source, [&](const Value& each, Reg) {
        lists_.change(Op::append_item, target,
                      references_.living(operands_.convert(each, item, b_.where, "an element")).parts);
    });
}

Value ListIntrinsics::joined(const Expr& call) {
    const Value front = argument(call);
    const Value back = argument(call, 1);
    const Value list = lists_.start(type_for(types_.common(front.type, back.type, call.where)));
    const Reg middle = lists_.length(front);
    lists_.change(Op::resize_items, list, {b_.add(middle, lists_.length(back))});
    for (const auto& [part, start] : {std::pair(front, b_.integer(0)), {back, middle}}) {
        if (!part.type.item) continue;
        lists_.for_each(part, [&, first = start](const Value& item, Reg place) {
            lists_.set(list, b_.add(first, place),
                       operands_.convert(item, *list.type.item, call.where, "an element").parts);
        });
    }
    return list;
}

Value ListIntrinsics::reversed(const Expr& call) {
    const Value source = argument(call);
    const Value list = start_like(source);
    const Reg length = lists_.length(source);
    lists_.change(Op::resize_items, list, {length});
    const Reg last = b_.subtract(length, b_.integer(1));
    lists_.for_each(source, [&](const Value& item, Reg place) {
        lists_.set(list, b_.subtract(last, place), item.parts);
    });
    return list;
}

Value ListIntrinsics::distinct(const Expr& call) {
    const Value source = argument(call);
    const Value list = start_like(source);
    append_all(list, source);
    b_.emit({.op = Op::drop_repeats, .list = list.list->storage.list});
    return list;
}

// False comes before true, an enum's values come as they were declared, and agents by id, after nobody.
Reg ListIntrinsics::rank_of(const Value& item) {
    if (item.type.kind == Kind::boolean) return b_.select(item.reg(), b_.number(1), b_.number(0));
    Reg rank = b_.number(-1);
    for (double place = 0; const int value : item.type.values)
        rank = b_.select(b_.equal(item.reg(), b_.enum_value(value)), b_.number(place++), rank);
    if (item.type.kind != Kind::reference) return rank;
    const Agent agent{item.type.tables.front(), references_.living(item).reg()};
    return b_.select(b_.is_someone(agent.slot), b_.to_number(agents_.id_of(agent)), rank);
}

Value ListIntrinsics::rearranged(const Value& list, bool is_ranked,
                                 const std::function<void(ListId)>& arrange) {
    const Value source = lists_.for_a_loop(list);
    const Value made = lists_.as_list_of(lists_.reserve(), type_for(list.type));
    stages_.serial([&] {
        const ListId places = b_.new_list();
        agent_lists_.clear(places);
        lists_.for_each(source, [&](const Value& item, Reg place) {
            agent_lists_.push(places, {ir::memory_table, place}, is_ranked ? rank_of(item) : Reg());
        });
        arrange(places);
        lists_.clear(made.list->storage);
        set_loops_.for_each_entry(places, {ir::memory_table}, [&](const Agent& place) {
            lists_.change(Op::append_item, made, lists_.at(source, place.slot).parts);
        });
    });
    return made;
}

Value ListIntrinsics::sorted(const Expr& call) {
    const Value source = argument(call);
    const Kind kind = type_for(source.type).item->kind;
    if (kind == Kind::vector)
        diagnostics_.refuse(call.where, "vectors have no order",
                            "give them one: `list each v in values by (length(v))`");
    if (kind != Kind::number)
        return rearranged(source, true, [&](ListId places) {
            agent_lists_.keep_first(places, agent_lists_.size_of(places));
        });
    const Value list = start_like(source);
    lists_.assign(list, source);
    b_.emit({.op = Op::sort_items, .list = list.list->storage.list});
    return list;
}

Value ListIntrinsics::shuffled(const Expr& call) {
    return rearranged(argument(call), false, [&](ListId places) {
        agent_lists_.keep_random(places, draws_.key(), agent_lists_.size_of(places));
    });
}

}  // namespace shoal::check
