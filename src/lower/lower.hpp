// Planned IR to lowered IR, which knows nothing of agents: only arithmetic, memory, lanes, loops and calls.
// It makes no choices of its own, and what it writes is all that a code generator has to translate.
#pragma once

#include "plan/plan.hpp"

namespace shoal::lower {

// An abi::Function.
struct Function {
    ir::KernelId kernel;  // none for a section's own code
    int lanes = 1;
    bool may_use_wide_vectors = false;
    ir::Registers regs;
    ir::Regs parameters;
    ir::Block body;
};

// The planned instructions that calls to the runtime refer to.
using Sites = ir::IdVector<ir::SiteId, const ir::Inst*>;

struct Module {
    std::vector<Function> functions;  // the section's own code, and then its kernels
    Sites sites;
};

// The module refers to the plan. Call it on a deep stack.
Module lower(const plan::Plan& plan, ir::Section section);

std::string to_text(const ir::Program& program, const Module& module);

}  // namespace shoal::lower
