#include "check/queries/agent_lists.hpp"

namespace shoal::check {

void AgentLists::push(ListId list, const Agent& agent, Reg rank, Reg tie) {
    b_.emit({.op = Op::push,
             .args = {agent.slot, rank.exists() ? rank : b_.number(0), tie.exists() ? tie : b_.integer(0)},
             .table = agent.table,
             .list = list});
}

void AgentLists::push_all(ListId list, const Set& members) {
    set_loops_.for_each(members, [&](const Agent& member) { push(list, member); });
}

void AgentLists::fill(ListId list, const Set& members) {
    clear(list);
    push_all(list, members);
}

Reg AgentLists::has(ListId list, const Agent& agent) {
    const Inst test{.op = Op::list_has, .args = {agent.slot}, .table = agent.table, .list = list};
    return b_.emit_value(test, ir::Type::boolean);
}

Reg AgentLists::entry_at(ListId list, TableId table, Reg index) {
    const Inst entry{.op = Op::list_member,
                     .args = {index},
                     .table = table,
                     .list = list,
                     .snapshot = scope_->is_simultaneous()};
    return b_.emit_value(entry, ir::Type::integer, table);
}

Set AgentLists::subset(const Set& members, Reg is_wanted, const std::function<void(ListId)>& push_members) {
    Set listed{.base = Set::Base::list, .tables = members.tables, .list = b_.new_list()};
    listed.each = members.each;
    listed.may_repeat = members.may_repeat;
    listed.linked_pet = members.linked_pet;
    listed.named_around = members.around.empty() ? members.named_around : members.around;
    // A top-level list also marks its members, so that asks and indexes can pick them out of their tables.
    if (b_.at_top_level() && !members.each && !members.may_repeat) {
        listed.is_long_list = true;
        for (const TableId table : members.tables)
            listed.marks[table] = add_scratch_field(program_, table, "member", ir::Type::boolean);
    }
    stages_.serial([&] {
        set_marks(listed, false);
        clear(listed.list);
    });
    b_.branch(is_wanted, [&] {
        stages_.serial([&] {
            push_members(listed.list);
            set_marks(listed, true);
        });
    });
    return listed;
}

void AgentLists::set_marks(const Set& listed, bool value) {
    if (listed.marks.empty()) return;
    set_loops_.for_each_entry(listed.list, listed.tables, [&](const Agent& member) {
        agents_.store(member, listed.marks.at(member.table), b_.boolean(value));
    });
}

Set AgentLists::materialize(const Set& members) {
    const bool is_fixed = members.base == Set::Base::list || members.base == Set::Base::neighbors ||
                          members.base == Set::Base::tile;
    if (is_fixed && members.filters.empty() && members.around.empty()) return members;
    Set listed = subset(members, b_.boolean(true), [&](ListId list) { push_all(list, members); });
    listed.order = members.order;
    listed.is_long_list |= members.is_widespread() && !members.equality;
    program_.lists[listed.list].is_long = members.is_widespread() && !members.equality;
    return listed;
}

Set AgentLists::without_repeats(const Set& members) {
    if (!members.may_repeat) return materialize(members);
    Set once = members;
    once.may_repeat = false;
    return subset(once, b_.boolean(true), [&](ListId list) {
        set_loops_.for_each(members, [&](const Agent& member) {
            b_.branch(b_.invert(has(list, member)), [&] { push(list, member); });
        });
    });
}

}  // namespace shoal::check
