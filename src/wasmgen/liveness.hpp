// Which of a function's instructions matter, and for how long their results do. Lowering leaves it to a back
// end to drop what is not used, and a browser may drop no load, since one could trap.
#pragma once

#include <span>
#include <unordered_map>

#include "lower/lower.hpp"

namespace shoal::wasmgen {

class Liveness {
public:
    explicit Liveness(const lower::Function& function);

    [[nodiscard]] bool is_needed(const ir::Inst& inst) const { return facts_.at(&inst).is_needed; }

    // The registers that nothing uses once the instruction, with all that it holds, is done.
    [[nodiscard]] std::span<const ir::Reg> ended_by(const ir::Inst& inst) const {
        return facts_.at(&inst).ends;
    }

    // Whether a loop that comes after it uses its result, other than seldom.
    [[nodiscard]] bool feeds_a_loop(const ir::Inst& inst) const { return facts_.at(&inst).feeds_a_loop; }

private:
    struct Facts {
        const ir::Inst* holder = nullptr;
        int depth = 0;
        bool is_seldom = false;  // its block is the body of an unlikely branch
        bool is_needed = false;
        bool feeds_a_loop = false;
        ir::Regs ends;
    };

    void survey(const ir::Block& block, const ir::Inst* holder, int depth);
    void need(const ir::Inst* inst);
    void spread_needs();
    void find_last_uses(const lower::Function& function);

    std::unordered_map<const ir::Inst*, Facts> facts_;
    ir::IdVector<ir::Reg, std::vector<const ir::Inst*>> writers_;  // its definition, and then any changes
    std::vector<const ir::Inst*> newly_needed_;
};

}  // namespace shoal::wasmgen
