// The one door to LLVM.
#pragma once

#include <mutex>

#include "codegen/runtime.hpp"

namespace shoal::codegen {

// The numbers that fit one of this processor's vectors.
int native_lanes();

struct KernelCode {
    Function all = nullptr;       // for any agents of the part
    Function interior = nullptr;  // of a stencil: for patches that are away from every edge
};

struct SectionCode {
    Function main = nullptr;
    std::map<const plan::Kernel*, KernelCode> kernels;
    int cursors = 0;  // how many searches may be under way at once
};

// A plan's machine code. Each section is compiled when it is first asked for.
class MachineCode {
public:
    MachineCode(const plan::Plan& plan, int lanes);
    ~MachineCode();
    MachineCode(const MachineCode&) = delete;
    MachineCode& operator=(const MachineCode&) = delete;

    [[nodiscard]] const plan::Plan& plan() const { return plan_; }
    [[nodiscard]] int lanes() const { return lanes_; }
    [[nodiscard]] const SectionCode& code(ir::Section section) const;

private:
    struct Jit;
    [[nodiscard]] SectionCode compile(ir::Section section) const;

    const plan::Plan& plan_;
    int lanes_;
    std::unique_ptr<Jit> jit_;
    mutable std::array<std::once_flag, ir::section_count> compiled_;
    mutable std::array<SectionCode, ir::section_count> sections_;
};

}  // namespace shoal::codegen
