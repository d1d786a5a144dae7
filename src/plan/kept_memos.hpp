// A memo that counts agents need not be forgotten when one of them changes. That agent is taken out of the
// count before the change, and put back after it. In a memo of a wheel, the agent is weighed again.
#pragma once

#include <optional>

#include "ir/builder.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

struct KeptMemo {
    Inst loop;  // over a table, or over a list with a mark
    ir::TableId table;
    ir::ListId wheel;    // if it is no count
    Resources followed;  // the table's members, and the fields and links that are read of the candidate alone

    // One pass of the loop for that agent. Where the loop would count it or give it a weight, this runs what
    // `add` writes.
    void write_pass(ir::Program& program, ir::Builder& builder, Reg agent,
                    const std::function<void(ir::Builder&, Reg amount)>& add) const;
};

// Nothing, unless the memo is of such a count or wheel.
std::optional<KeptMemo> as_kept(const ir::Program& program, const Inst& memo);

// If the memo only asks whether any agent passes some tests, this makes it count them. It gives the code that
// must then follow the memo.
Block count_in_place_of_any(ir::Program& program, Inst& memo);

}  // namespace shoal::plan
