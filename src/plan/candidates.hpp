// What the passes over searches know of a loop's candidates.
#pragma once

#include <span>

#include "ir/builder.hpp"
#include "ir/program.hpp"

namespace shoal::plan {

// Whether those registers are the position of the loop's candidate.
bool is_candidate_position(const ir::Program& program, const ir::Inst& loop, std::span<const ir::Reg> point);

// Whether an instruction is the offset from that centre to the loop's candidate.
bool is_offset_to_candidate(const ir::Program& program, const ir::Inst& loop, std::span<const ir::Reg> centre,
                            const ir::Inst& inst);

// Makes each such offset a plain difference, for a search that meets no seam.
void subtract_offsets(ir::Program& program, ir::Inst& loop, std::span<const ir::Reg> centre);

// Whether a loop's body does nothing but count, so that its passes may come in any order, or all at once.
bool only_counts(const ir::Program& program, const ir::Inst& loop);

// Knows which points some code has made as the centres of patches.
class PatchCentres {
public:
    explicit PatchCentres(const ir::Block& code);

    // It does not exist unless the point is one of them.
    [[nodiscard]] ir::Reg patch_at(std::span<const ir::Reg> point) const;

    // It writes an instruction only if the point is not one of them.
    ir::Reg patch_under(std::span<const ir::Reg> point, ir::Builder& builder) const;

private:
    std::map<ir::Regs, ir::Reg> patches_;
};

// The arguments of a search are its reach, and then this.
inline std::span<const ir::Reg> centre_of(const ir::Inst& search) {
    return std::span(search.args).subspan(1);
}

}  // namespace shoal::plan
