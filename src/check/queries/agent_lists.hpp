// Lists of agents, which fix who a set's members are.
#pragma once

#include <functional>

#include "check/agents/agents.hpp"
#include "check/agents/stages.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class AgentLists : Part {
public:
    AgentLists(const Foundations& foundations, Agents& agents, Stages& stages, SetLoops& set_loops)
        : Part(foundations), agents_(agents), stages_(stages), set_loops_(set_loops) {}

    void clear(ListId list) { b_.emit({.op = Op::clear, .list = list}); }

    // The rank and the tie-break, which are 0 unless given, are what `keep_first` sorts by.
    void push(ListId list, const Agent& agent, Reg rank = {}, Reg tie = {});
    void push_all(ListId list, const Set& members);
    // Clears the list first.
    void fill(ListId list, const Set& members);
    void keep_first(ListId list, Reg count) { b_.emit({.op = Op::keep, .args = {count}, .list = list}); }

    void keep_random(ListId list, Reg key, Reg count) {
        b_.emit({.op = Op::shuffle, .args = {key, count}, .list = list});
    }

    Reg size_of(ListId list) { return b_.emit_value({.op = Op::list_size, .list = list}, ir::Type::number); }
    Reg has(ListId list, const Agent& agent);

    // Nobody, unless that entry is a living agent of the table.
    Reg entry_at(ListId list, TableId table, Reg index);

    // The set of those members that `push_members` pushes. Unless `is_wanted`, it is empty, and no search is
    // prepared.
    Set subset(const Set& members, Reg is_wanted, const std::function<void(ListId list)>& push_members);

    // A set without filters that has the same members, and keeps them whatever changes later.
    Set materialize(const Set& members);

    // The same, with each agent in it only once.
    Set without_repeats(const Set& members);

private:
    void set_marks(const Set& listed, bool value);

    Agents& agents_;
    Stages& stages_;
    SetLoops& set_loops_;
};

}  // namespace shoal::check
