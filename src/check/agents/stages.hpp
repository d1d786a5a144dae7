// Stages, which are `ask` and `serial` instructions. All code that loops over agents is inside one.
#pragma once

#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "ir/effects.hpp"

namespace shoal::check {

class Stages : Part {
public:
    Stages(const Foundations& foundations, Draws& draws) : Part(foundations), draws_(draws) {}

    // Puts code in a `serial`, unless it is in a stage already. The code may be about to make `births` pets
    // of one breed.
    void serial(const Action& write, TableId breed = {}, Reg births = {});

    // The same, for code that does nothing unless a condition holds. A stage may reorder a whole breed as it
    // starts, so the test stands outside it.
    void serial_if(Reg is_needed, const Action& write);

    // An `ask` with a part for each table, for the caller to emit. The body sets the current agent.
    [[nodiscard]] Inst build_ask(Timing timing, const std::vector<TableId>& tables, const Visit& body);
    void ask(Timing timing, const std::vector<TableId>& tables, const Visit& body) {
        b_.emit(build_ask(timing, tables, body));
    }

    // Whether to reach a set's members with an `ask` of their whole tables, and not with a loop.
    [[nodiscard]] bool suits_an_ask(const Set& members) const;

    // Keeps the first version of some code if the stage leaves alone all that was read, and otherwise the
    // second. That is known only when the stage is complete.
    void if_unchanged(ir::Resources read, const Action& first, const Action& second);

    // Writes code that must decide nothing about the code around it. So in a stage, it is put in last.
    void aside(const Action& write);

    // For constructs that the kind of step forbids.
    void refuse_if_staged(Location where, std::string_view what) const;
    void refuse_if_simultaneous(Location where, std::string_view what) const;

private:
    void settle(Inst& stage);
    void put_in_asides(ir::Block& code);
    void keep_one_version(ir::Block& code, const ir::Resources& written);
    void give_up_stale_matches(ir::Block& code, const ir::Resources& written);

    Draws& draws_;
    std::map<Reg, ir::Resources> unsettled_;  // by the condition of the branch that holds both versions
    std::map<ir::TextId, ir::Block> asides_;  // by the text of the `show` that stands for each
};

}  // namespace shoal::check
