// Values on lanes. One that all lanes share is an LLVM scalar, and any other is a vector. Control flow is
// structured, so the lanes that are running are a mask.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "ir/inst.hpp"

namespace shoal::codegen {

using ir::Inst;
using ir::Op;
using llvm::Value;

inline bool is_varying(const Value* value) {
    return value->getType()->isVectorTy();
}

// A register's value, and what is known of how it was made.
struct Shaped {
    Value* value = nullptr;
    Value* first = nullptr;       // if the lanes hold consecutive integers, the first of them
    std::vector<Value*> scalars;  // each lane's own, if the vector was put together from them
    Value* within = nullptr;      // a mask outside which it is false

    // If it is true on one lane at most, or false on one at most, that lane's number.
    Value* only_lane = nullptr;
    Value* all_but_lane = nullptr;
};

class Lanes {
public:
    // With AVX-512, masks have registers of their own, and an addition can be made under one.
    Lanes(llvm::IRBuilder<>& builder, int lanes, bool avx512)
        : b(builder), count(lanes), has_avx512(avx512), mask(spread(builder.getTrue())) {}

    llvm::IRBuilder<>& b;
    const int count;
    const bool has_avx512;
    Value* mask;
    Value* full_mask = nullptr;      // the lanes that hold agents; the others' values are never stored
    Value* nonempty_mask = nullptr;  // a mask that is known to have a running lane

    [[nodiscard]] llvm::Type* scalar_type(ir::Type type) const;
    [[nodiscard]] llvm::Type* wide(llvm::Type* type) const;
    [[nodiscard]] llvm::Type* shaped(llvm::Type* type, const Value* like) const;
    [[nodiscard]] Value* spread(Value* value) const;
    void match_shapes(std::initializer_list<Value**> values) const;
    [[nodiscard]] Shaped from_scalars(std::vector<Value*> scalars) const;
    [[nodiscard]] Value* numbers(llvm::Type* type) const;

    [[nodiscard]] Value* select(Value* condition, Value* if_true, Value* if_false) const;
    [[nodiscard]] Value* both(Value* left, Value* right) const;
    [[nodiscard]] Value* any(Value* truth) const;
    [[nodiscard]] Value* mask_bits() const;
    [[nodiscard]] Value* to_word(Value* value) const;
    [[nodiscard]] Value* from_word(Value* word, llvm::Type* type) const;

    // Whether a value is at most a limit, on the running lanes other than one.
    [[nodiscard]] Shaped is_within_but_for(Value* lane, Value* value, Value* limit) const;

    // The running lanes on which something holds.
    [[nodiscard]] Value* running_where(Value* truth) const;

    // Stack memory, which LLVM turns into registers where it can.
    [[nodiscard]] llvm::AllocaInst* allocate(llvm::Type* type) const;

    // The result of an operation that reads the mask.
    [[nodiscard]] Value* combine(Op op, Value* arg) const;

private:
    [[nodiscard]] Value* limit_of_running(Value* limit) const;
    [[nodiscard]] Value* is_in(Value* bits) const;
    [[nodiscard]] Value* extreme(Value* value, bool least) const;
};

}  // namespace shoal::codegen
