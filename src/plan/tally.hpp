// A count, for each patch, of the pets on it that pass some conditions on their own fields. It may keep the
// pets of each kind apart. This writes the code that fills, changes and reads it.
#pragma once

#include "plan/count_terms.hpp"

namespace shoal::plan {

class Tally {
public:
    Tally(Plan& plan, const Inst& loop, const CountTerms& terms, const CountTerm& term);

    [[nodiscard]] ir::TableId table() const { return filter_.table; }
    [[nodiscard]] ir::GridId grid() const { return grid_; }  // whose index it stands in for
    [[nodiscard]] int counts_per_patch() const { return kinds_; }
    [[nodiscard]] ir::MemoId handle() const { return handle_; }
    [[nodiscard]] bool needs_only_constants() const;
    [[nodiscard]] bool counts_the_same_as(const Tally& other) const;
    [[nodiscard]] bool is_changed_by(const Inst& inst) const;

    void write_fill(ir::Builder& b) const;

    // It is 0 until the tally has been filled.
    Reg write_handle(ir::Builder& b) const;

    struct Offset {
        Reg amount;  // what to add to a patch, to find its count for one kind of pet
        Reg exists;  // whether any pet can be of that kind
    };
    Offset write_offset(Reg kind, ir::Builder& b) const;

    // Adds 1 or -1 for a living pet on that patch, if it passes.
    void write_change(Reg handle, Reg pet, Reg patch, int amount, ir::Builder& b) const;

    Reg write_patch_under(Reg pet, ir::Builder& b) const;

private:
    ir::Program* program_;
    ir::GridId grid_;
    ir::MemoId handle_;
    Inst filter_;  // a loop whose body works out `passes_` for its candidate
    Reg passes_;
    ir::FieldId kind_;
    int first_kind_ = 0;
    int kinds_ = 1;
};

}  // namespace shoal::plan
