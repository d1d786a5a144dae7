// Instructions in order, branches and early exits.
#include <llvm/IR/MDBuilder.h>

#include "codegen/emitter.hpp"

namespace shoal::codegen {
namespace {

bool is_exit(const Inst& inst) {
    return inst.op == Op::enough || inst.op == Op::leave;
}

// Whether running a block with no lane active costs more than testing for that.
bool is_worth_skipping(const ir::Block& block) {
    int cost = 0;
    ir::walk_all(block, [&](const Inst& inst) {
        cost += is_a_call(inst) || inst.op == Op::each ? 100 : ir::cost_of(inst.op);
    });
    return cost > 60;
}

}  // namespace

bool is_a_call(const Inst& inst) {
    return world::service_for(inst.op) != nullptr && inst.op != Op::offset;
}

bool only_sums(const ir::Block& block) {
    return !is_worth_skipping(block) && !ir::contains(block, [](const Inst& inst) {
        const bool is_quick = ir::nature_of(inst.op) == ir::Nature::pure && inst.op != Op::divide &&
                              inst.op != Op::sqrt && inst.op != Op::remainder;
        return !is_quick && inst.op != Op::load && inst.op != Op::accumulate && inst.op != Op::branch;
    });
}

void Emitter::emit(const ir::Block& block) {
    for (const Inst& inst : block) {
        emit(inst);
        if (lanes_ > 1 &&
            (is_exit(inst) || ir::contains(inst.body, is_exit) || ir::contains(inst.otherwise, is_exit)))
            drop_gone_lanes();
    }
}

void Emitter::emit(const Inst& inst) {
    const auto as_number = [&](Value* count) { set(inst.result(), to_number(count)); };
    switch (inst.op) {
        case Op::input:
            return set(inst.result(), board(inst.index, scalar_type(program_.info(inst.result()).type)));
        case Op::offset: return emit_offset(inst);
        case Op::in_square: return set(inst.result(), in_square(inst));
        case Op::centre: return emit_centre(inst);
        case Op::patch_under: return emit_patch_under(inst);
        case Op::declare:
        case Op::assign:
        case Op::accumulate:
        case Op::read: return emit_variable(inst);
        case Op::load: return set(inst.result(), emit_load(inst));
        case Op::store: return emit_store(inst.field, get(inst.args[0]), get(inst.args[1]));
        case Op::living: return set(inst.result(), living(inst.table, get(inst.args[0])));
        case Op::population:
            return as_number(b_.CreateSub(board(layout_.sizes + inst.table, b_.getInt64Ty()),
                                          board(layout_.deaths + inst.table, b_.getInt64Ty())));
        case Op::size: return as_number(size_of(inst));
        case Op::member: return set(inst.result(), member(inst, get(inst.args[0]), inst.table));
        case Op::output: return set_board(layout_.outputs + inst.index, get(inst.args[0]));
        case Op::tally: return emit_tally(inst);
        case Op::check: return emit_check(inst);
        case Op::branch: return emit_branch(inst);
        case Op::each: return emit_each(inst);
        case Op::enough: return emit_exit(ir::none);
        case Op::leave: return emit_exit(inst.index);
        case Op::scope: return with_exit(inst.index, [&] { emit(inst.body); });
        case Op::once: return emit_once(inst);
        case Op::region:
        case Op::ask: return emit_stage(inst);
        case Op::die: return emit_death(inst);
        case Op::moved: {
            const auto is_on_it = [&](int grid) { return program_.grids[grid].table == inst.table; };
            const bool is_followed = stage_ == nullptr || std::ranges::any_of(stage_->box_grids, is_on_it) ||
                                     std::ranges::any_of(stage_->search_grids, is_on_it);
            if (kernel_ != nullptr || !is_followed) return;
            break;
        }
        default: break;
    }
    world::service_for(inst.op) != nullptr ? call_service(inst) : set(inst.result(), calculate(inst));
}

void Emitter::if_else(Value* condition, const Action& then, const Action& otherwise, bool is_rare) {
    llvm::BasicBlock* first = new_block();
    llvm::BasicBlock* second = otherwise ? new_block() : nullptr;
    llvm::BasicBlock* end = new_block();
    b_.CreateCondBr(condition, first, otherwise ? second : end,
                    is_rare ? llvm::MDBuilder(b_.getContext()).createUnlikelyBranchWeights() : nullptr);
    Value* outer = mask_;
    for (const auto& [block, body] : {std::pair(first, &then), {second, &otherwise}}) {
        if (block == nullptr) continue;
        b_.SetInsertPoint(block);
        (*body)();
        b_.CreateBr(end);
        mask_ = outer;
    }
    b_.SetInsertPoint(end);
}

// Runs code for the lanes where a condition holds.
void Emitter::when(Value* condition, const Action& then, bool needs_guard, bool is_rare) {
    if (!condition->getType()->isVectorTy()) return if_else(condition, then, {}, is_rare);
    Value* outer = std::exchange(mask_, both(mask_, condition));
    needs_guard ? if_else(any(mask_), then, {}, is_rare) : then();
    mask_ = outer;
}

void Emitter::emit_branch(const Inst& inst) {
    Value* condition = get(inst.args[0]);
    // Whether a candidate passes is a toss-up, which a branch would often guess wrong.
    if (lanes_ == 1 && candidate_loops_ > 0 && inst.otherwise.empty() && only_sums(inst.body)) {
        Value* outer = std::exchange(mask_, both(mask_, condition));
        emit(inst.body);
        mask_ = outer;
        return;
    }
    const auto is_edge = [](const Inst& inner) { return inner.op == Op::place || inner.op == Op::fold; };
    const bool is_rare = std::ranges::any_of(inst.body, is_edge);
    if (!condition->getType()->isVectorTy())
        return if_else(condition, [&] { emit(inst.body); }, [&] { emit(inst.otherwise); }, is_rare);
    when(condition, [&] { emit(inst.body); }, is_worth_skipping(inst.body), is_rare);
    if (!inst.otherwise.empty())
        when(b_.CreateNot(condition), [&] { emit(inst.otherwise); }, is_worth_skipping(inst.otherwise));
}

// A failure ends the whole call, so no lane has to be taken out of the mask.
void Emitter::emit_check(const Inst& inst) {
    const auto report = [&] {
        call_service(inst);
        b_.CreateBr(failed_);
        b_.SetInsertPoint(new_block());
    };
    when(spread(b_.CreateNot(get(inst.args[0]))), report, true, true);
}

void Emitter::emit_once(const Inst& inst) {
    Value* memo = address(context_member(offsetof(Context, memo), b_.getPtrTy()), sizeof(Word) * inst.index);
    const auto word = [&](std::size_t n) { return address(memo, sizeof(Word) * (n + 1)); };
    const auto work_out = [&] {
        emit(inst.body);
        Value* lane = b_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, bits_of(mask_), b_.getFalse());
        for (std::size_t n = 0; n < inst.args.size(); ++n) {
            Value* value = to_word(get(inst.args[n]));
            b_.CreateStore(value->getType()->isVectorTy() ? b_.CreateExtractElement(value, lane) : value,
                           word(n));
        }
        b_.CreateStore(integer(1), memo);
    };
    if_else(b_.CreateAnd(b_.CreateIsNull(b_.CreateLoad(b_.getInt64Ty(), memo)), any(mask_)), work_out);
    for (std::size_t n = 0; n < inst.results.size(); ++n) {
        set(inst.results[n], from_word(b_.CreateLoad(b_.getInt64Ty(), word(n)),
                                       scalar_type(program_.info(inst.results[n]).type)));
    }
}

void Emitter::with_exit(int scope, const Action& body) {
    Exit exit{scope, new_block(), allocate(wide(b_.getInt1Ty()))};
    b_.CreateStore(spread(b_.getFalse()), exit.gone);
    exits_.push_back(exit);
    Value* outer = mask_;
    body();
    mask_ = outer;
    exits_.pop_back();
    b_.CreateBr(exit.end);
    b_.SetInsertPoint(exit.end);
}

void Emitter::emit_exit(int scope) {
    Exit& exit =
        *std::find_if(exits_.rbegin(), exits_.rend(), [&](const Exit& each) { return each.scope == scope; });
    if (lanes_ == 1) {
        b_.CreateBr(exit.end);
        b_.SetInsertPoint(new_block());
        return;
    }
    exit.used = true;
    b_.CreateStore(b_.CreateOr(b_.CreateLoad(mask_->getType(), exit.gone), mask_), exit.gone);
}

void Emitter::drop_gone_lanes() {
    for (const Exit& exit : exits_) {
        if (exit.used)
            mask_ = both(mask_, b_.CreateNot(b_.CreateLoad(exit.gone->getAllocatedType(), exit.gone)));
    }
}

}  // namespace shoal::codegen
