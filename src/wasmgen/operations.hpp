// The instructions that hold no others, and do not jump. Each leaves its result on the stack.
#pragma once

#include "wasmgen/code.hpp"

namespace shoal::wasmgen {

// The addresses of memory that is a function's own. One copy serves, since no function is entered twice at
// once.
struct Scratch {
    std::int32_t zero;   // a word for a block to read while it is not running
    std::int32_t spare;  // and one for it to write
    std::int32_t words;  // the arguments and results of a call
};

// A pure operation, or one that reads the mask.
void emit_pure(Code& code, const Inst& inst);

void emit_memory(Code& code, const Inst& inst, const Scratch& scratch);
void push_element_address(Code& code, const Inst& inst);

void emit_read(Code& code, Reg variable);
void emit_assign(Code& code, Reg variable, Reg value);
void emit_accumulate(Code& code, Reg variable, Reg amount);

// These convert the value that is on the stack.
void to_word(Code& code, ir::Type type);
void from_word(Code& code, ir::Type type);

}  // namespace shoal::wasmgen
