// Pure operations. Each must give the bits that interpret::calculate() gives.
#include <dlfcn.h>
#include <fmt/format.h>
#include <llvm/Analysis/VectorUtils.h>
#include <sleef.h>

#include "base/mix.hpp"
#include "codegen/emitter.hpp"

namespace shoal::codegen {
namespace {

// SLEEF's "cinz" functions give the same bits at every vector width, which its scalar ones do not.
// Null if this build of it lacks that one.
void* sleef_function(Op op, int lanes, bool is_x86) {
    static void* const library = [] {
        Dl_info found{};
        dladdr(reinterpret_cast<void*>(&Sleef_cinz_sind1_u10purec), &found);
        return dlopen(found.dli_fname, RTLD_NOW | RTLD_NOLOAD);
    }();
    const bool is_quick = op == Op::quick_sin || op == Op::quick_cos;
    const std::string_view name = ir::name_of(op).substr(is_quick ? std::string_view("quick_").size() : 0);
    const std::map<int, const char*> forms = {
        {2, is_x86 ? "sse2" : "advsimdnofma"}, {4, "avx"}, {8, "avx512fnofma"}};
    return dlsym(
        library,
        fmt::format("Sleef_cinz_{}d{}_u{}{}", name, lanes, is_quick ? 35 : 10, forms.at(lanes)).c_str());
}

}  // namespace

Value* Emitter::calculate(const Inst& inst) {
    Value* a = get(inst.args.front());
    Value* b = get(inst.args.back());
    if (inst.op == Op::select) return select(a, get(inst.args[1]), b);
    match_shapes({&a, &b});
    const bool numbers = a->getType()->isFPOrFPVectorTy();
    switch (inst.op) {
        case Op::add: return numbers ? b_.CreateFAdd(a, b) : b_.CreateAdd(a, b);
        case Op::subtract: return numbers ? b_.CreateFSub(a, b) : b_.CreateSub(a, b);
        case Op::multiply: return b_.CreateFMul(a, b);
        case Op::divide: return b_.CreateFDiv(a, b);
        case Op::remainder: return remainder(a, b);
        case Op::negate: return b_.CreateFNeg(a);
        case Op::abs: return b_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, a);
        case Op::floor: return b_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, a);
        case Op::sqrt: return b_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, a);
        case Op::min:
            return b_.CreateSelect(b_.CreateOr(b_.CreateFCmpOLT(a, b), b_.CreateFCmpUNO(a, a)), a, b);
        case Op::max:
            return b_.CreateSelect(b_.CreateOr(b_.CreateFCmpOGT(a, b), b_.CreateFCmpUNO(a, a)), a, b);
        case Op::less:
        case Op::less_equal:
        case Op::equal: return compare(inst.op, a, b);
        case Op::both: return b_.CreateAnd(a, b);
        case Op::either: return b_.CreateOr(a, b);
        case Op::invert: return b_.CreateNot(a);
        case Op::to_number: return to_number(a);
        case Op::to_integer: {
            Value* fits = b_.CreateAnd(b_.CreateFCmpOGE(a, constant_like(a, 0)),
                                       b_.CreateFCmpOLT(a, constant_like(a, 0x1p31)));
            Value* whole = b_.CreateFreeze(b_.CreateFPToSI(a, shaped(b_.getInt32Ty(), a)));
            whole = b_.CreateZExt(whole, shaped(b_.getInt64Ty(), a));
            return b_.CreateSelect(fits, whole, constant_like(whole, 0));
        }
        case Op::mix: return mix(a, b);
        case Op::below: {
            llvm::Type* product = shaped(b_.getInt128Ty(), a);
            return b_.CreateTrunc(
                b_.CreateLShr(b_.CreateMul(b_.CreateZExt(a, product), b_.CreateZExt(b, product)), 64),
                a->getType());
        }
        case Op::fraction: {
            Value* one_to_two = b_.CreateOr(b_.CreateLShr(a, 12), ir::word_of(1));
            Value* number = from_word(one_to_two, b_.getDoubleTy());
            return b_.CreateFSub(number, constant_like(number, 1));
        }
        default: return library_function(inst, inst.args.size() == 1 ? std::vector{a} : std::vector{a, b});
    }
}

Value* Emitter::compare(Op op, Value* a, Value* b) {
    match_shapes({&a, &b});
    using llvm::CmpInst;
    if (a->getType()->isFPOrFPVectorTy()) {
        return b_.CreateFCmp(op == Op::less    ? CmpInst::FCMP_OLT
                             : op == Op::equal ? CmpInst::FCMP_OEQ
                                               : CmpInst::FCMP_OLE,
                             a, b);
    }
    return b_.CreateICmp(op == Op::less    ? CmpInst::ICMP_SLT
                         : op == Op::equal ? CmpInst::ICMP_EQ
                                           : CmpInst::ICMP_SLE,
                         a, b);
}

// AVX2 cannot convert 64-bit integers, but it can lay a small one over the bits of a large number.
Value* Emitter::to_number(Value* integer) {
    if (!integer->getType()->isVectorTy() || integer->getType()->getScalarSizeInBits() < 64) {
        return b_.CreateSIToFP(integer, shaped(b_.getDoubleTy(), integer));
    }
    constexpr double large = 0x1.8p52;
    Value* sum =
        from_word(b_.CreateAdd(integer, llvm::ConstantInt::get(integer->getType(), ir::word_of(large))),
                  b_.getDoubleTy());
    return b_.CreateFSub(sum, constant_like(sum, large));
}

// To [0, most]; NaN becomes 0.
Value* Emitter::clamp(Value* number, Value* most) {
    Value* zero = constant_like(number, 0);
    number = b_.CreateSelect(b_.CreateFCmpOGT(number, zero), number, zero);
    return select(compare(Op::less, number, most), number, most);
}

// Small whole numbers, the usual case, need no call.
Value* Emitter::remainder(Value* a, Value* b) {
    const auto is_small_whole = [&](Value* value) {
        Value* size = b_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
        Value* is_whole = b_.CreateFCmpOEQ(b_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, size), size);
        return b_.CreateAnd(is_whole, b_.CreateFCmpOLT(size, constant_like(size, 0x1p50)));
    };
    llvm::AllocaInst* result = allocate(a->getType());
    const auto quickly = [&] {
        Value* times = b_.CreateUnaryIntrinsic(llvm::Intrinsic::trunc, b_.CreateFDiv(a, b));
        b_.CreateStore(b_.CreateCopySign(b_.CreateFSub(a, b_.CreateFMul(times, b)), a), result);
    };
    Value* is_easy = b_.CreateAnd(is_small_whole(a), is_small_whole(b));
    if_else(any(b_.CreateNot(is_easy)), [&] { b_.CreateStore(b_.CreateFRem(a, b), result); }, quickly);
    return b_.CreateLoad(a->getType(), result);
}

Value* Emitter::mix(Value* key, Value* counter) {
    const auto times = [&](Value* value, std::uint64_t factor) {
        return b_.CreateMul(value, llvm::ConstantInt::get(value->getType(), factor));
    };
    const auto stir = [&](Value* value, int shift) {
        return b_.CreateXor(value, b_.CreateLShr(value, shift));
    };
    Value* bits = b_.CreateAdd(key, times(b_.CreateAdd(counter, constant_like(counter, 1)), SplitMix::gamma));
    bits = times(stir(bits, SplitMix::first_shift), SplitMix::first_factor);
    bits = times(stir(bits, SplitMix::second_shift), SplitMix::second_factor);
    return stir(bits, SplitMix::last_shift);
}

Value* Emitter::library_function(const Inst& inst, std::vector<Value*> args) {
    const int lanes = args[0]->getType()->isVectorTy() ? lanes_ : 1;
    int piece = std::max(std::min(lanes, target_.lanes), 2);
    while (piece > 2 && sleef_function(inst.op, piece, target_.is_x86) == nullptr) piece /= 2;
    void* function = sleef_function(inst.op, piece, target_.is_x86);
    if (function == nullptr) throw std::logic_error("SLEEF has no " + std::string(ir::name_of(inst.op)));

    const auto call = [&](const std::vector<Value*>& given) {
        llvm::Type* type = given[0]->getType();
        llvm::CallInst* made =
            b_.CreateCall(llvm::FunctionType::get(type, std::vector(given.size(), type), false),
                          pointer_to(address_of(function)), given);
        made->setDoesNotAccessMemory();
        made->setDoesNotThrow();
        made->addFnAttr(llvm::Attribute::WillReturn);
        return made;
    };
    if (piece == lanes) return call(args);
    if (lanes == 1) {
        for (Value*& argument : args) argument = b_.CreateVectorSplat(piece, argument);
        return b_.CreateExtractElement(call(args), std::uint64_t{0});
    }
    std::vector<Value*> answers;
    for (int first = 0; first < lanes; first += piece) {
        std::vector<Value*> parts = args;
        for (Value*& part : parts)
            part = b_.CreateShuffleVector(part, llvm::createSequentialMask(first, piece, 0));
        answers.push_back(call(parts));
    }
    return llvm::concatenateVectors(b_, answers);
}

// As space::short_way().
void Emitter::emit_offset(const Inst& inst) {
    const Topology& topology = program_.world.topology;
    if (!space::is_regular(topology)) return call_service(inst);
    const bool is_plain = plain_box_ != nullptr && is_offset_in(inst, *plain_box_);
    for (int a = 0; a < topology.dimensions; ++a) {
        Value* from = get(inst.args[a]);
        Value* to = get(inst.args[topology.dimensions + a]);
        match_shapes({&from, &to});
        Value* gap = b_.CreateFSub(to, from);
        if (topology.axes[a].edge == Edge::wrap && !is_plain) {
            Value* length = b_.CreateFSub(board(ir::Input::hi + a, b_.getDoubleTy()),
                                          board(ir::Input::lo + a, b_.getDoubleTy()));
            Value* half = b_.CreateFMul(length, constant_like(length, 0.5));
            Value* none = constant_like(length, 0);
            // Subtracting +0 changes nothing, not even a -0.
            Value* over = select(compare(Op::less_equal, half, gap), length, none);
            Value* under = select(compare(Op::less, gap, b_.CreateFNeg(half)), length, none);
            gap = b_.CreateFSub(gap, b_.CreateFSub(over, under));
        }
        set(inst.results[a], gap);
    }
}

}  // namespace shoal::codegen
