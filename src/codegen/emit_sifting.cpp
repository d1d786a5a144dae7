// Of the candidates that askers share, each wants only a few. Where the work for one is costly, a first pass
// only notes who wants which, and a second gives each lane its own next one. Each still meets them in order.
#include <llvm/IR/IntrinsicsX86.h>

#include "codegen/emitter.hpp"

namespace shoal::codegen {
namespace {

// AVX-512 picks any of two vectors' numbers for each lane in one step. With fewer lanes there is less waste
// to save, and gathering would cost more than that.
constexpr int sifting_lanes = 8;
constexpr int chunk = 2 * sifting_lanes;
static_assert(Buffer::margin >= chunk * sizeof(double));

// Less work than this is cheaper to waste than to make two passes for.
constexpr int worth_sifting = 30;

}  // namespace

bool Emitter::should_sift(const Inst& box) const {
    if (lanes_ != sifting_lanes || box.body.empty() || !space::is_regular(program_.world.topology))
        return false;
    const Inst& test = box.body.back();
    if (test.op != Op::branch || !test.otherwise.empty()) return false;
    const auto is_quick = [](const Inst& inst) {
        return inst.op == Op::load ||
               (ir::nature_of(inst.op) == ir::Nature::pure && ir::cost_of(inst.op) == 1 && !is_a_call(inst));
    };
    if (!std::all_of(box.body.begin(), box.body.end() - 1, is_quick)) return false;

    int cost = 0;
    bool is_straight = true;
    ir::walk_all(test.body, [&](const Inst& inst) {
        if (ir::cost_of(inst.op) > 1) cost += ir::cost_of(inst.op);
        is_straight &=
            ir::nature_of(inst.op) != ir::Nature::control || inst.op == Op::branch || inst.op == Op::check;
    });
    return is_straight && cost >= worth_sifting;
}

void Emitter::sift_run(const Inst& box, Value* begin, Value* end) {
    const Inst& test = box.body.back();
    const auto look_at = [&](Value* slot) {
        set(box.result(), slot);
        for (const Inst& inst : std::span(box.body).first(box.body.size() - 1)) emit(inst);
    };
    llvm::Type* words = wide(b_.getInt64Ty());
    llvm::AllocaInst* wanted = allocate(words);  // a bit for each candidate, from the top down
    const auto wishes = [&] { return b_.CreateLoad(words, wanted); };
    const auto bit_for = [&](Value* place) {
        return b_.CreateLShr(spread(integer(INT64_MIN)), spread(place));
    };

    const auto note_wishes = [&](Value* first) {
        b_.CreateStore(spread(integer(0)), wanted);
        Value* count =
            b_.CreateBinaryIntrinsic(llvm::Intrinsic::smin, b_.CreateSub(end, first), integer(chunk));
        count_up(integer(0), count, [&](Value* place) {
            look_at(b_.CreateNSWAdd(first, place));
            b_.CreateStore(select(get(test.args[0]), b_.CreateOr(wishes(), bit_for(place)), wishes()),
                           wanted);
        });
        b_.CreateStore(select(mask_, wishes(), integer(0)), wanted);
    };
    const auto grant_wishes = [&](Value* first) {
        const auto any_is_left = [&](Value*) { return any(mask_ = b_.CreateIsNotNull(wishes())); };
        loop(integer(0), integer(1), any_is_left, [&](Value*) {
            Value* place = b_.CreateAnd(
                b_.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, wishes(), b_.getFalse()), chunk - 1);
            b_.CreateStore(b_.CreateAnd(wishes(), b_.CreateNot(bit_for(place))), wanted);
            sifted_ = {box.result(), first, place};
            look_at(b_.CreateNSWAdd(spread(first), place));
            emit(test.body);
            sifted_ = {};
        });
    };
    loop(
        begin, integer(chunk), [&](Value* first) { return b_.CreateICmpSLT(first, end); },
        [&](Value* first) {
            note_wishes(first);
            grant_wishes(first);
        });
}

Value* Emitter::load_sifted(int field) {
    const auto half = [&](int offset) {
        return load_field(field, nullptr, b_.CreateNSWAdd(sifted_.first, integer(offset)));
    };
    const auto pick = stored_type(field)->isDoubleTy() ? llvm::Intrinsic::x86_avx512_vpermi2var_pd_512
                                                       : llvm::Intrinsic::x86_avx512_vpermi2var_q_512;
    return b_.CreateIntrinsic(pick, {}, {half(0), sifted_.place, half(sifting_lanes)});
}

}  // namespace shoal::codegen
