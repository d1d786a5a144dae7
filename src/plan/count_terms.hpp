// A search for pets that only counts them, taken apart by what each of its conditions depends on.
#pragma once

#include "plan/passes.hpp"
#include "plan/sources.hpp"

namespace shoal::plan {

// One thing that the loop counts. The pets that count pass all of its conditions.
struct CountTerm {
    Reg variable;        // a number to add to, or a boolean to set if there are any
    ir::Regs of_place;   // these depend on where the pet is, and on the asker
    ir::Regs of_fields;  // on its other fields alone
    Reg left_out;        // an agent that does not count
    ir::FieldId kind;    // an enum or a boolean, which must equal `wanted_kind`
    Reg wanted_kind;
};

class CountTerms {
public:
    // The loop must outlast it.
    CountTerms(ir::Program& program, const Inst& loop);

    // Empty if the loop does anything else.
    [[nodiscard]] const std::vector<CountTerm>& all() const { return terms_; }

    // Writes the code for a value of the loop, given the values of some others.
    Reg write(Reg value, Renaming& known, ir::Builder& builder) const {
        return sources_.write(value, known, builder);
    }

    // The registers that hold the candidate's coordinates, and the patch under it.
    [[nodiscard]] Renaming at_centre_of(Reg under, ir::Builder& builder) const;

private:
    enum Uses : std::uint8_t { position = 1, patch = 2, fields = 4, identity = 8, asker = 16 };

    bool collect(const Block& block, ir::Regs conditions);
    void note(const Inst& inst);
    [[nodiscard]] unsigned uses_of(Reg reg) const;
    bool add_condition(CountTerm& term, Reg condition) const;
    bool add_kind(CountTerm& term, Reg field_value, Reg wanted) const;

    ir::Program& program_;
    const Inst& loop_;
    Sources sources_;
    std::map<Reg, unsigned> uses_;
    std::vector<CountTerm> terms_;
};

}  // namespace shoal::plan
