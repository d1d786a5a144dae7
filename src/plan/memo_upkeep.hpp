// Keeps memos true while their stage changes what they have read. Most are forgotten at such a write, but a
// count or a wheel is corrected.
#pragma once

#include "plan/kept_memos.hpp"

namespace shoal::plan {

// Somewhere to keep a value: a word that all lanes share, or a variable.
struct MemoCell {
    ir::MemoId word;
    Reg variable;
    ir::RegInfo holds;

    void get_as(ir::Builder& b, Reg result) const;
    Reg get(ir::Builder& b) const;
    void set(ir::Builder& b, Reg value) const;
};

// A `memoize` that has been written out as plain code.
struct ExpandedMemo {
    MemoCell is_made;
    std::map<Reg, MemoCell> inputs;
    std::vector<MemoCell> answers;
    Resources reads;  // only those that its stage writes
    std::optional<KeptMemo> kept;
};

// Adds code around each write that one of the memos would notice.
void keep_up_memos(ir::Program& program, Block& code, const std::vector<ExpandedMemo>& memos);

}  // namespace shoal::plan
