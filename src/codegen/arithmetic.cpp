// Pure operations, and changes to variables.
#include "codegen/operations.hpp"

namespace shoal::codegen {
namespace {

// AVX2 cannot convert 64-bit integers, but it can lay a small one over the bits of a large number.
Value* to_number(const Lanes& lanes, Value* integer) {
    llvm::IRBuilder<>& b = lanes.b;
    llvm::Type* type = lanes.shaped(b.getDoubleTy(), integer);
    if (!is_varying(integer) || integer->getType()->getScalarSizeInBits() < 64)
        return b.CreateSIToFP(integer, type);
    constexpr double large = 0x1.8p52;
    Value* sum = b.CreateAdd(integer, llvm::ConstantInt::get(integer->getType(), ir::word_of(large)));
    return b.CreateFSub(b.CreateBitCast(sum, type), llvm::ConstantFP::get(type, large));
}

Value* upper_product(const Lanes& lanes, Value* x, Value* y) {
    llvm::IRBuilder<>& b = lanes.b;
    llvm::Type* product = lanes.shaped(b.getInt128Ty(), x);
    return b.CreateTrunc(b.CreateLShr(b.CreateMul(b.CreateZExt(x, product), b.CreateZExt(y, product)), 64),
                         x->getType());
}

// An operation with one argument has it as both x and y.
Value* calculate(const Lanes& lanes, Op op, Value* x, Value* y, llvm::Type* type) {
    llvm::IRBuilder<>& b = lanes.b;
    lanes.match_shapes({&x, &y});
    const bool numbers = x->getType()->isFPOrFPVectorTy();
    switch (op) {
        case Op::add: return numbers ? b.CreateFAdd(x, y) : b.CreateAdd(x, y);
        case Op::subtract: return numbers ? b.CreateFSub(x, y) : b.CreateSub(x, y);
        case Op::multiply: return numbers ? b.CreateFMul(x, y) : b.CreateMul(x, y);
        case Op::divide: return b.CreateFDiv(x, y);
        case Op::negate: return b.CreateFNeg(x);
        case Op::abs: return b.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, x);
        case Op::floor: return b.CreateUnaryIntrinsic(llvm::Intrinsic::floor, x);
        case Op::sqrt: return b.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, x);
        case Op::less: return numbers ? b.CreateFCmpOLT(x, y) : b.CreateICmpSLT(x, y);
        case Op::less_equal: return numbers ? b.CreateFCmpOLE(x, y) : b.CreateICmpSLE(x, y);
        case Op::equal: return numbers ? b.CreateFCmpOEQ(x, y) : b.CreateICmpEQ(x, y);
        case Op::both:
        case Op::bit_and: return b.CreateAnd(x, y);
        case Op::either:
        case Op::bit_or: return b.CreateOr(x, y);
        case Op::bit_xor: return b.CreateXor(x, y);
        case Op::invert: return b.CreateNot(x);
        case Op::shift_left: return b.CreateShl(x, y);
        case Op::shift_right: return b.CreateLShr(x, y);
        case Op::leading_zeros: return b.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, x, b.getFalse());
        case Op::below: return upper_product(lanes, x, y);
        case Op::to_number: return to_number(lanes, x);
        case Op::to_word: return lanes.to_word(x);
        case Op::from_word: return lanes.from_word(x, type);
        case Op::truncate:
            return b.CreateZExt(b.CreateFreeze(b.CreateFPToSI(x, lanes.shaped(b.getInt32Ty(), x))),
                                lanes.shaped(type, x));
        default: throw std::logic_error("LLVM has no translation of `" + std::string(ir::name_of(op)) + "`");
    }
}

// The value, or 0 on an idle lane.
Value* masked(const Lanes& lanes, Value* value) {
    llvm::IRBuilder<>& b = lanes.b;
    if (!value->getType()->isDoubleTy() || llvm::isa<llvm::Constant>(lanes.mask))
        return lanes.select(lanes.mask, value, llvm::Constant::getNullValue(value->getType()));
    // x86 would jump to select a lone number. The fence keeps LLVM from seeing that this is a selection.
    Value* all_or_none = b.CreateBitCast(b.CreateSExt(lanes.mask, b.getInt64Ty()), b.getDoubleTy());
    Value* kept_bits = lanes.to_word(b.CreateArithmeticFence(all_or_none, b.getDoubleTy()));
    return lanes.from_word(b.CreateAnd(lanes.to_word(value), kept_bits), b.getDoubleTy());
}

// LLVM would turn adding 1 under a mask into widening the mask and adding that, which takes a step more.
Value* disguised(const Lanes& lanes, Value* amount) {
    const auto bits = static_cast<unsigned>(amount->getType()->getPrimitiveSizeInBits());
    if (!llvm::isa<llvm::Constant>(amount) || bits != 512) return amount;
    llvm::IRBuilder<>& b = lanes.b;
    llvm::Type* numbers = llvm::FixedVectorType::get(b.getDoubleTy(), bits / 64);
    return b.CreateBitCast(b.CreateArithmeticFence(b.CreateBitCast(amount, numbers), numbers),
                           amount->getType());
}

bool is_uniform(const Lanes& lanes, const llvm::AllocaInst* variable) {
    return lanes.count > 1 && !variable->getAllocatedType()->isVectorTy();
}

}  // namespace

Shaped emit_pure(const Lanes& lanes, const Inst& inst, std::span<const Shaped> args, llvm::Type* type) {
    switch (inst.op) {
        case Op::lane_number: return {lanes.numbers(type)};
        case Op::select: return {lanes.select(args[0].value, args[1].value, args[2].value)};
        case Op::element: return {element_address(lanes, inst.access, args[0].value, args[1].value)};
        default: break;
    }
    Shaped result{calculate(lanes, inst.op, args.front().value, args.back().value, type)};
    if (inst.op == Op::add && args[0].first != nullptr && !is_varying(args[1].value))
        result.first = lanes.b.CreateAdd(args[0].first, args[1].value);
    return result;
}

void emit_assign(const Lanes& lanes, llvm::AllocaInst* variable, Value* value) {
    if (!is_uniform(lanes, variable) && lanes.mask != lanes.full_mask)
        value = lanes.select(lanes.mask, value, lanes.b.CreateLoad(variable->getAllocatedType(), variable));
    lanes.b.CreateStore(is_uniform(lanes, variable) ? value : lanes.spread(value), variable);
}

// A sum that started at 0 is never -0, so adding 0 on an idle lane changes nothing.
void emit_accumulate(const Lanes& lanes, llvm::AllocaInst* variable, Value* amount) {
    Value* sum = lanes.b.CreateLoad(variable->getAllocatedType(), variable);
    const auto plus = [&](Value* term) { return calculate(lanes, Op::add, sum, term, nullptr); };
    if (is_uniform(lanes, variable)) {
        sum = plus(amount);
    } else if (lanes.has_avx512 && lanes.count > 1) {
        sum = lanes.select(lanes.mask, plus(disguised(lanes, lanes.spread(amount))), sum);
    } else {
        sum = plus(masked(lanes, lanes.spread(amount)));
    }
    lanes.b.CreateStore(sum, variable);
}

}  // namespace shoal::codegen
