// A memo that counts agents need not be forgotten when one of them changes. That agent is taken out of the
// count before the change, and put back after it.
#pragma once

#include <optional>

#include "ir/builder.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

struct KeptCount {
    Inst loop;  // over a table, or over a list with a mark
    ir::TableId table;
    Resources followed;  // the table's members, and the fields that are read of the candidate alone

    // One pass of the loop for that agent. Where the loop would count it, this runs what `count` writes.
    void write_pass(ir::Program& program, ir::Builder& builder, Reg agent,
                    const std::function<void(ir::Builder&)>& count) const;
};

// Nothing, unless the memo's one answer is such a count.
std::optional<KeptCount> kept_count_of(const ir::Program& program, const Inst& memo);

// If the memo only asks whether any agent passes some tests, this makes it count them. It gives the code that
// must then follow the memo.
Block count_in_place_of_any(ir::Program& program, Inst& memo);

}  // namespace shoal::plan
