// Pure operations, and changes to variables.
#include <llvm/IR/MDBuilder.h>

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

// A lone number lives in a vector register, and its bits can be worked on there only as a vector's.
llvm::FixedVectorType* pair_of(llvm::Type* type) {
    return llvm::FixedVectorType::get(type, 2);
}

Value* in_a_pair(llvm::IRBuilder<>& b, Value* value) {
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(value)) return b.CreateVectorSplat(2, constant);
    return b.CreateInsertElement(pair_of(value->getType()), value, std::uint64_t{0});
}

// The fence keeps LLVM from seeing that this is a selection, or that only one of the pair is wanted.
Value* fenced(llvm::IRBuilder<>& b, Value* bits) {
    llvm::Type* numbers = pair_of(b.getDoubleTy());
    return b.CreateArithmeticFence(b.CreateBitCast(bits, numbers), numbers);
}

// All bits or none. A comparison of vectors gives that in one step.
Value* as_bits(llvm::IRBuilder<>& b, Value* truth) {
    llvm::Type* words = pair_of(b.getInt64Ty());
    const auto* conjunction = llvm::dyn_cast<llvm::BinaryOperator>(truth);
    if (conjunction != nullptr && conjunction->getOpcode() == llvm::Instruction::And)
        return b.CreateAnd(as_bits(b, conjunction->getOperand(0)), as_bits(b, conjunction->getOperand(1)));
    if (llvm::isa<llvm::Constant>(truth)) return in_a_pair(b, b.CreateSExt(truth, b.getInt64Ty()));

    const auto* test = llvm::dyn_cast<llvm::FCmpInst>(truth);
    if (test == nullptr)
        return b.CreateBitCast(fenced(b, in_a_pair(b, b.CreateSExt(truth, b.getInt64Ty()))), words);
    Value* truths = b.CreateFCmp(test->getPredicate(), in_a_pair(b, test->getOperand(0)),
                                 in_a_pair(b, test->getOperand(1)));
    return b.CreateBitCast(fenced(b, b.CreateSExt(truths, words)), words);
}

// x86 would jump to select a lone number, so a number is masked by its bits.
Value* select_by_bits(llvm::IRBuilder<>& b, Value* truth, Value* value, Value* otherwise) {
    Value* kept = as_bits(b, truth);
    const auto bits_of = [&](Value* number) {
        return b.CreateBitCast(in_a_pair(b, number), kept->getType());
    };
    Value* bits =
        b.CreateOr(b.CreateAnd(bits_of(value), kept), b.CreateAnd(bits_of(otherwise), b.CreateNot(kept)));
    return b.CreateExtractElement(fenced(b, bits), std::uint64_t{0});
}

// The first value on a running lane, and the second on an idle one. One lane is masked to spare it a jump.
Value* masked(const Lanes& lanes, Value* value, Value* otherwise) {
    llvm::IRBuilder<>& b = lanes.b;
    if (lanes.count > 1 || llvm::isa<llvm::Constant>(lanes.mask))
        return lanes.select(lanes.mask, value, otherwise);
    if (value->getType()->isDoubleTy()) return select_by_bits(b, lanes.mask, value, otherwise);
    Value* chosen = b.CreateSelect(lanes.mask, value, otherwise);
    if (auto* select = llvm::dyn_cast<llvm::SelectInst>(chosen))
        select->setMetadata(llvm::LLVMContext::MD_unpredictable,
                            llvm::MDBuilder(b.getContext()).createUnpredictable());
    return chosen;
}

// A narrower filter often sums what a wider one has already masked, and then needs no mask of its own made.
Value* or_zero(const Lanes& lanes, Value* amount) {
    Value* zero = llvm::Constant::getNullValue(amount->getType());
    const auto* both = llvm::dyn_cast<llvm::BinaryOperator>(lanes.mask);
    if (lanes.count == 1 || both == nullptr || both->getOpcode() != llvm::Instruction::And)
        return masked(lanes, amount, zero);
    return lanes.select(both->getOperand(1), lanes.select(both->getOperand(0), amount, zero), zero);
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

Shaped emit_both(const Lanes& lanes, const Shaped& left, const Shaped& right) {
    if (right.value == lanes.b.getTrue()) return left;
    auto* test = llvm::dyn_cast<llvm::FCmpInst>(left.value);
    if (right.all_but_lane != nullptr && test != nullptr && is_varying(test) &&
        test->getPredicate() == llvm::FCmpInst::FCMP_OLE)
        return lanes.is_within_but_for(right.all_but_lane, test->getOperand(0), test->getOperand(1));
    return {.value = lanes.both(left.value, right.value),
            .within = left.within != nullptr ? left.within : right.within};
}

}  // namespace

Shaped emit_pure(const Lanes& lanes, const Inst& inst, std::span<const Shaped> args, llvm::Type* type) {
    switch (inst.op) {
        case Op::lane_number: return {lanes.numbers(type)};
        case Op::select: return {lanes.select(args[0].value, args[1].value, args[2].value)};
        case Op::both: return emit_both(lanes, args[0], args[1]);
        case Op::element: return {element_address(lanes, inst.access, args[0].value, args[1].value)};
        default: break;
    }
    Shaped result{calculate(lanes, inst.op, args.front().value, args.back().value, type)};
    if (inst.op == Op::add && args[0].first != nullptr && !is_varying(args[1].value))
        result.first = lanes.b.CreateAdd(args[0].first, args[1].value);
    if (inst.op == Op::equal && !is_varying(args[0].value) && args[1].first != nullptr)
        result.only_lane = lanes.b.CreateSub(args[0].value, args[1].first);
    if (inst.op == Op::invert) result.all_but_lane = args[0].only_lane;
    return result;
}

void emit_assign(const Lanes& lanes, llvm::AllocaInst* variable, Value* value) {
    if (!is_uniform(lanes, variable) && lanes.mask != lanes.full_mask)
        value = masked(lanes, value, lanes.b.CreateLoad(variable->getAllocatedType(), variable));
    lanes.b.CreateStore(is_uniform(lanes, variable) ? value : lanes.spread(value), variable);
}

// A sum that started at 0 is never -0, so adding 0 on an idle lane changes nothing.
void emit_accumulate(const Lanes& lanes, llvm::AllocaInst* variable, Value* amount, bool multiplied) {
    Value* sum = lanes.b.CreateLoad(variable->getAllocatedType(), variable);
    // LLVM cannot see through the mask that adding -x is subtracting x.
    auto* negation = multiplied ? nullptr : llvm::dyn_cast<llvm::UnaryOperator>(amount);
    if (negation != nullptr) amount = negation->getOperand(0);
    const Op op = negation != nullptr ? Op::subtract : Op::add;
    const auto plus = [&](Value* term) { return calculate(lanes, op, sum, term, nullptr); };
    if (is_uniform(lanes, variable)) {
        sum = plus(amount);
    } else if (multiplied) {
        Value* weight = or_zero(lanes, llvm::ConstantFP::get(sum->getType(), 1));
        sum = lanes.b.CreateIntrinsic(llvm::Intrinsic::fma, sum->getType(),
                                      {weight, lanes.spread(amount), sum});
    } else if (lanes.has_avx512 && lanes.count > 1) {
        sum = lanes.select(lanes.mask, plus(disguised(lanes, lanes.spread(amount))), sum);
    } else {
        sum = plus(or_zero(lanes, lanes.spread(amount)));
    }
    lanes.b.CreateStore(sum, variable);
}

}  // namespace shoal::codegen
