#include "codegen/lanes.hpp"

#include <llvm/IR/Module.h>

namespace shoal::codegen {

llvm::Type* Lanes::scalar_type(ir::Type type) const {
    switch (type) {
        case ir::Type::boolean: return b.getInt1Ty();
        case ir::Type::byte: return b.getInt8Ty();
        case ir::Type::integer: return b.getInt64Ty();
        case ir::Type::address: return b.getPtrTy();
        case ir::Type::number: break;
    }
    return b.getDoubleTy();
}

llvm::Type* Lanes::wide(llvm::Type* type) const {
    return count == 1 ? type : llvm::FixedVectorType::get(type, count);
}

llvm::Type* Lanes::shaped(llvm::Type* type, const Value* like) const {
    return is_varying(like) ? wide(type) : type;
}

Value* Lanes::spread(Value* value) const {
    return count == 1 || is_varying(value) ? value : b.CreateVectorSplat(count, value);
}

void Lanes::match_shapes(std::initializer_list<Value**> values) const {
    if (std::ranges::none_of(values, [](Value** value) { return is_varying(*value); })) return;
    for (Value** value : values) *value = spread(*value);
}

Shaped Lanes::from_scalars(std::vector<Value*> scalars) const {
    Value* vector = llvm::PoisonValue::get(wide(scalars.front()->getType()));
    for (int lane = 0; lane < count; ++lane) vector = b.CreateInsertElement(vector, scalars[lane], lane);
    return {.value = vector, .scalars = std::move(scalars)};
}

Value* Lanes::numbers(llvm::Type* type) const {
    return count == 1 ? llvm::ConstantInt::get(type, 0) : b.CreateStepVector(wide(type));
}

Value* Lanes::select(Value* condition, Value* if_true, Value* if_false) const {
    match_shapes({&if_true, &if_false});
    if (is_varying(condition)) match_shapes({&condition, &if_true, &if_false});
    return condition == b.getTrue() ? if_true : b.CreateSelect(condition, if_true, if_false);
}

Value* Lanes::both(Value* left, Value* right) const {
    match_shapes({&left, &right});
    return b.CreateAnd(left, right);
}

Value* Lanes::any(Value* truth) const {
    if (truth == nonempty_mask) return b.getTrue();
    return is_varying(truth) ? b.CreateOrReduce(truth) : truth;
}

Value* Lanes::mask_bits() const {
    return b.CreateZExt(b.CreateBitCast(mask, b.getIntNTy(count)), b.getInt64Ty());
}

Value* Lanes::to_word(Value* value) const {
    llvm::Type* word = shaped(b.getInt64Ty(), value);
    if (value->getType()->isPtrOrPtrVectorTy()) return b.CreatePtrToInt(value, word);
    return value->getType()->isFPOrFPVectorTy() ? b.CreateBitCast(value, word) : b.CreateZExt(value, word);
}

Value* Lanes::from_word(Value* word, llvm::Type* type) const {
    if (type->isPointerTy()) return b.CreateIntToPtr(word, shaped(type, word));
    return type->isDoubleTy() ? b.CreateBitCast(word, shaped(type, word))
                              : b.CreateTrunc(word, shaped(type, word));
}

// Nothing is within NaN. The fence keeps LLVM from moving this back into a loop.
Value* Lanes::limit_of_running(Value* limit) const {
    limit = select(mask, limit, llvm::ConstantFP::getNaN(b.getDoubleTy()));
    return b.CreateArithmeticFence(limit, limit->getType());
}

// Without AVX-512, LLVM packs a mask that comes from before a loop, and unpacks it on every pass. A test
// against a limit can take in the mask before the loop.
Value* Lanes::running_where(Value* truth) const {
    const auto* test = llvm::dyn_cast<llvm::FCmpInst>(truth);
    const auto* made = llvm::dyn_cast<llvm::Instruction>(mask);
    const bool is_from_before = made != nullptr && made->getParent() != b.GetInsertBlock();
    if (has_avx512 || !is_from_before || test == nullptr || !is_varying(truth) ||
        test->getPredicate() != llvm::FCmpInst::FCMP_OLE)
        return both(mask, truth);
    return b.CreateFCmpOLE(test->getOperand(0), limit_of_running(test->getOperand(1)));
}

// This is a search's test of each candidate, which the asker itself must fail. Its lane's limit is made NaN
// at the cost of one instruction, by a view into a table.
Shaped Lanes::is_within_but_for(Value* lane, Value* value, Value* limit) const {
    std::vector<std::uint64_t> words(2 * static_cast<std::size_t>(count));
    words[count - 1] = UINT64_MAX;
    llvm::Constant* contents = llvm::ConstantDataArray::get(b.getContext(), words);
    auto* table = new llvm::GlobalVariable(*b.GetInsertBlock()->getModule(), contents->getType(), true,
                                           llvm::GlobalValue::PrivateLinkage, contents);
    table->setAlignment(llvm::Align(64));
    Value* start = b.CreateBinaryIntrinsic(llvm::Intrinsic::umin, b.CreateSub(b.getInt64(count - 1), lane),
                                           b.getInt64(count));
    Value* one_lane =
        b.CreateAlignedLoad(wide(b.getInt64Ty()), b.CreateGEP(b.getInt64Ty(), table, start), llvm::Align(8));

    limit = from_word(b.CreateOr(to_word(limit_of_running(limit)), one_lane), b.getDoubleTy());
    return {.value = b.CreateFCmpOLE(value, limit), .within = mask};
}

llvm::AllocaInst* Lanes::allocate(llvm::Type* type) const {
    llvm::BasicBlock& entry = b.GetInsertBlock()->getParent()->getEntryBlock();
    return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

Value* Lanes::combine(Op op, Value* arg) const {
    switch (op) {
        case Op::is_running: return mask;
        case Op::is_lane_in: return is_in(arg);
        case Op::any_lane: return is_varying(arg) ? any(both(mask, arg)) : both(arg, any(mask));
        case Op::count_lanes: return b.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, mask_bits());
        case Op::sum_lanes: return b.CreateAddReduce(select(mask, spread(arg), b.getInt64(0)));
        case Op::least_lane: return extreme(arg, true);
        case Op::greatest_lane: return extreme(arg, false);
        case Op::first_lane: {
            if (!is_varying(arg)) return arg;
            Value* first = b.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, mask_bits(), b.getFalse());
            return b.CreateExtractElement(arg, b.CreateAnd(first, count - 1));  // lane 0, if none is running
        }
        default: throw std::logic_error("LLVM has no translation of `" + std::string(ir::name_of(op)) + "`");
    }
}

Value* Lanes::is_in(Value* bits) const {
    if (has_avx512)
        return b.CreateBitCast(b.CreateTrunc(b.CreateAnd(bits, mask_bits()), b.getIntNTy(count)),
                               mask->getType());
    Value* own_bit = b.CreateShl(spread(b.getInt64(1)), numbers(b.getInt64Ty()));
    return both(mask, b.CreateIsNotNull(b.CreateAnd(spread(bits), own_bit)));
}

Value* Lanes::extreme(Value* value, bool least) const {
    if (!is_varying(value)) return value;
    value = select(mask, value, llvm::ConstantFP::getInfinity(value->getType(), /*Negative=*/!least));
    llvm::CallInst* reduced = least ? b.CreateFPMinReduce(value) : b.CreateFPMaxReduce(value);
    reduced->setHasNoNaNs(true);
    return reduced;
}

}  // namespace shoal::codegen
