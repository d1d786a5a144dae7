// Registers, and the two shapes that their values take.
#include "codegen/emitter.hpp"

namespace shoal::codegen {

llvm::Type* Emitter::scalar_type(ir::Type type) {
    switch (type) {
        case ir::Type::boolean: return b_.getInt1Ty();
        case ir::Type::byte: return b_.getInt8Ty();
        case ir::Type::integer: return b_.getInt64Ty();
        default: return b_.getDoubleTy();
    }
}

llvm::Type* Emitter::wide(llvm::Type* type) const {
    return lanes_ == 1 ? type : llvm::FixedVectorType::get(type, lanes_);
}

llvm::Type* Emitter::shaped(llvm::Type* type, const Value* like) const {
    return like->getType()->isVectorTy() ? wide(type) : type;
}

// A kernel finds on the board what was worked out before it, and so does any code a pet that may have moved.
Value* Emitter::get(Reg reg) {
    const ir::RegInfo& info = program_.info(reg);
    llvm::Type* type = scalar_type(info.type);
    if (info.constant) return from_word(b_.getInt64(*info.constant), type);
    const auto found = values_.find(reg.index);
    return found != values_.end() ? found->second : board(layout_.registers + reg.index, type);
}

void Emitter::set(Reg reg, Value* value) {
    const ir::RegInfo& info = program_.info(reg);
    if (info.held && info.table >= ir::first_breed) return set_board(layout_.registers + reg.index, value);
    values_[reg.index] = value;
    first_slots_.erase(reg.index);
    cells_.erase(reg.index);
}

Value* Emitter::spread(Value* value) {
    return lanes_ == 1 || value->getType()->isVectorTy() ? value : b_.CreateVectorSplat(lanes_, value);
}

void Emitter::match_shapes(std::initializer_list<Value**> values) {
    if (std::ranges::none_of(values, [](Value** value) { return (*value)->getType()->isVectorTy(); })) return;
    for (Value** value : values) *value = spread(*value);
}

Value* Emitter::select(Value* condition, Value* a, Value* b) {
    if (condition == b_.getTrue() && a->getType() == b->getType()) return a;
    condition->getType()->isVectorTy() ? match_shapes({&condition, &a, &b}) : match_shapes({&a, &b});
    return b_.CreateSelect(condition, a, b);
}

Value* Emitter::both(Value* a, Value* b) {
    match_shapes({&a, &b});
    return b_.CreateAnd(a, b);
}

Value* Emitter::lane_numbers(llvm::Type* type) {
    return lanes_ == 1 ? llvm::ConstantInt::get(type, 0) : b_.CreateStepVector(wide(type));
}

Value* Emitter::bits_of(Value* mask) {
    return b_.CreateZExt(b_.CreateBitCast(spread(mask), b_.getIntNTy(lanes_)), b_.getInt64Ty());
}

// The running lanes that have their bit set.
Value* Emitter::only_lanes(Value* bits) {
    if (target_.is_avx512()) {
        Value* running = b_.CreateTrunc(b_.CreateAnd(bits, bits_of(mask_)), b_.getIntNTy(lanes_));
        return b_.CreateBitCast(running, wide(b_.getInt1Ty()));
    }
    Value* lane_bits = b_.CreateShl(spread(integer(1)), lane_numbers(b_.getInt64Ty()));
    return both(mask_, b_.CreateIsNotNull(b_.CreateAnd(spread(bits), lane_bits)));
}

Value* Emitter::any(Value* mask) {
    return mask->getType()->isVectorTy() ? b_.CreateOrReduce(mask) : mask;
}

Value* Emitter::to_word(Value* value) {
    llvm::Type* word = shaped(b_.getInt64Ty(), value);
    return value->getType()->isFPOrFPVectorTy() ? b_.CreateBitCast(value, word) : b_.CreateZExt(value, word);
}

Value* Emitter::from_word(Value* word, llvm::Type* type) {
    return type->isDoubleTy() ? b_.CreateBitCast(word, shaped(type, word))
                              : b_.CreateTrunc(word, shaped(type, word));
}

Value* Emitter::pointer_to(std::uintptr_t address) {
    return b_.CreateIntToPtr(b_.getInt64(address), b_.getPtrTy());
}

llvm::AllocaInst* Emitter::allocate(llvm::Type* type) {
    return llvm::IRBuilder<>(entry_, entry_->begin()).CreateAlloca(type);
}

llvm::BasicBlock* Emitter::new_block() {
    return llvm::BasicBlock::Create(b_.getContext(), "", function_);
}

Value* Emitter::constant_like(const Value* like, double value) {
    llvm::Type* type = like->getType();
    return type->isFPOrFPVectorTy() ? llvm::ConstantFP::get(type, value)
                                    : llvm::ConstantInt::getSigned(type, static_cast<std::int64_t>(value));
}

}  // namespace shoal::codegen
