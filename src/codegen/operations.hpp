// The instructions that hold no others, and do not jump.
#pragma once

#include <span>

#include "codegen/lanes.hpp"

namespace shoal::codegen {

// A pure operation. `type` is that of one lane of its result.
Shaped emit_pure(const Lanes& lanes, const Inst& inst, std::span<const Shaped> args, llvm::Type* type);

// An operation on memory. One that only writes gives nothing, and needs no type.
Shaped emit_memory(const Lanes& lanes, const Inst& inst, std::span<const Shaped> args, llvm::Type* type);

Value* element_address(const Lanes& lanes, const ir::Access& access, Value* address, Value* index);

void emit_assign(const Lanes& lanes, llvm::AllocaInst* variable, Value* value);
void emit_accumulate(const Lanes& lanes, llvm::AllocaInst* variable, Value* amount, bool multiplied);

}  // namespace shoal::codegen
