// Searches of an index. All lanes look at one candidate at a time, so each adds in the order that it would
// alone.
#include "codegen/emitter.hpp"

namespace shoal::codegen {

using ir::holds;

bool Emitter::is_candidate_position(std::span<const Reg> point, const Inst& box) const {
    for (int a = 0; a < std::ssize(point); ++a) {
        const auto loads_it = [&](const Inst& load) {
            return load.op == Op::load && load.result() == point[a] && load.args[0] == box.result() &&
                   load.field == program_.tables[box.table].position + a;
        };
        if (std::ranges::none_of(box.body, loads_it)) return false;
    }
    return true;
}

bool Emitter::is_offset_in(const Inst& offset, const Inst& box) const {
    return offset.op == Op::offset && box.table != ir::patch_table &&
           std::equal(box.args.begin() + 1, box.args.end(), offset.args.begin()) &&
           is_candidate_position(std::span(offset.args).last(program_.dimensions()), box);
}

void Emitter::emit_box(const Inst& inst) {
    if (kernel_ != nullptr && inst.table != kernel_->part->table) {
        Value* has_members = b_.CreateIsNotNull(board(layout_.sizes + inst.table, b_.getInt64Ty()));
        return if_else(has_members, [&] { search_and_visit(inst); });
    }
    const bool may_have_chains =
        kernel_ == nullptr && inst.table != ir::patch_table && program_.world.has_patches;
    if (may_have_chains && !program_.grids[inst.index].by_patch && only_counts(inst))
        return count_on_chessboard(inst, [&] { search_and_visit(inst); });
    search_and_visit(inst);
}

void Emitter::search_and_visit(const Inst& inst) {
    const bool follows_moves = kernel_ == nullptr && inst.table != ir::patch_table;
    Value* cursors =
        context_member(follows_moves ? offsetof(Context, gathered) : offsetof(Context, runs), b_.getPtrTy());
    Value* cursor =
        address(cursors, (follows_moves ? sizeof(space::Gathered) : sizeof(space::Runs)) * cursor_);
    if (program_.dimensions() == 3 || inst.table == ir::patch_table ||
        get(inst.args[0])->getType()->isVectorTy()) {
        search_by_call(inst, cursor);
    } else if (follows_moves && program_.grids[inst.index].by_patch) {
        gather_chain(inst, cursor);
    } else {
        follows_moves ? gather_in_line(inst, cursor) : find_runs_in_line(inst, cursor);
    }
    most_cursors_ = std::max(most_cursors_, ++cursor_);

    static_assert(offsetof(space::Gathered, plain) == offsetof(space::Runs, plain));
    const auto visit_all = [&] {
        const bool is_one_patch =
            follows_moves && program_.grids[inst.index].by_patch && !holds(inst.body, Op::moved);
        const Inst* outer = std::exchange(patch_box_, is_one_patch ? &inst : nullptr);
        follows_moves ? visit_gathered(inst, cursor) : visit_runs(inst, cursor);
        patch_box_ = outer;
    };
    // Most askers are far from any seam, and get a copy of the loop that does not wrap its offsets.
    const bool wraps = std::ranges::count(program_.world.topology.axes, Edge::wrap, &Axis::edge) > 0;
    const bool gains =
        wraps && !holds(inst.body, Op::each) &&
        std::ranges::any_of(inst.body, [&](const Inst& inner) { return is_offset_in(inner, inst); });
    const auto visit_plainly = [&] {
        plain_box_ = &inst;
        visit_all();
        plain_box_ = nullptr;
    };
    gains ? if_else(b_.CreateIsNotNull(word_at(cursor, offsetof(space::Runs, plain), b_.getInt64Ty())),
                    visit_plainly, visit_all)
          : visit_all();
    --cursor_;
}

Value* Emitter::in_square(const Inst& test) {
    const auto is_its_offset = [&](const Inst& offset) {
        return is_offset_in(offset, *exact_box_) &&
               std::equal(test.args.begin() + 1, test.args.end(), offset.results.begin());
    };
    Value* within = b_.getTrue();
    if (exact_box_ != nullptr && test.args[0] == exact_box_->args[0] &&
        std::ranges::any_of(exact_box_->body, is_its_offset))
        return within;
    for (std::size_t a = 1; a < test.args.size(); ++a) {
        Value* length = b_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, get(test.args[a]));
        within = both(within, compare(Op::less_equal, length, get(test.args[0])));
    }
    return within;
}

bool Emitter::only_counts(const Inst& inst) const {
    const auto adds_numbers = [&](const Inst& inner) {
        return inner.op == Op::accumulate && !counters_.contains(inner.args[0]);
    };
    return only_sums(inst.body) && !ir::contains(inst.body, adds_numbers) &&
           !stage_->mortal.contains(inst.table);
}

void Emitter::visit_gathered(const Inst& inst, Value* gathered) {
    Value* slots = word_at(gathered, offsetof(space::Gathered, first), b_.getPtrTy());
    Value* count = word_at(gathered, offsetof(space::Gathered, count), b_.getInt64Ty());
    const auto address_at = [&](Value* place) { return b_.CreateGEP(b_.getInt32Ty(), slots, place); };
    const auto slot_at = [&](Value* place) { return gather(b_.getInt32Ty(), address_at(place)); };
    if (only_counts(inst)) {
        constexpr std::size_t block_bytes = space::MovingIndex::block * sizeof(std::uint32_t);
        b_.CreateMemSet(address_at(count), b_.getInt8(0xff), block_bytes, llvm::Align(4));
        return count_on_lanes(inst, count, slot_at);
    }
    count_up(integer(0), count,
             [&](Value* place) { visit_candidate(inst, b_.CreateZExt(slot_at(place), b_.getInt64Ty())); });
}

// A count has no order, so one asker can give each lane a candidate. The loop then seldom takes a second
// pass, and the processor need not guess when it ends. The last block is filled up with nobody.
void Emitter::count_on_lanes(const Inst& inst, Value* count, const std::function<Value*(Value*)>& slot_at) {
    constexpr int block = space::MovingIndex::block;
    lanes_ = block;
    spread_candidate_ = inst.result();
    const auto count_block = [&](Value* first) {
        candidate_slots_.clear();
        Value* all = llvm::PoisonValue::get(wide(b_.getInt32Ty()));
        for (int lane = 0; lane < block; ++lane) {
            Value* slot = slot_at(b_.CreateNSWAdd(first, integer(lane)));
            candidate_slots_.push_back(b_.CreateSExt(slot, b_.getInt64Ty()));
            all = b_.CreateInsertElement(all, slot, lane);
        }
        set(inst.result(), b_.CreateSExt(all, wide(b_.getInt64Ty())));
        mask_ = b_.CreateIsNotNeg(all);
        emit(inst.body);
    };
    loop(
        integer(0), integer(block), [&](Value* first) { return b_.CreateICmpSLT(first, count); },
        count_block);
    spread_candidate_ = {};
    lanes_ = 1;
}

void Emitter::visit_runs(const Inst& inst, Value* runs) {
    const bool is_direct = inst.table == ir::patch_table || stage_->sorted_by.at(inst.table) == inst.index;
    const auto slot_at = [&](Value* place) {
        if (is_direct) return place;
        Value* order = word_at(board(layout_.indexes + inst.index, b_.getPtrTy()),
                               offsetof(space::IndexView, points), b_.getPtrTy());
        return b_.CreateZExt(gather(b_.getInt32Ty(), b_.CreateGEP(b_.getInt32Ty(), order, place)),
                             b_.getInt64Ty());
    };
    Value* first = word_at(runs, offsetof(space::Runs, first), b_.getPtrTy());
    count_up(integer(0), word_at(runs, offsetof(space::Runs, count), b_.getInt64Ty()), [&](Value* n) {
        Value* run = b_.CreateGEP(llvm::ArrayType::get(b_.getInt8Ty(), sizeof(space::Run)), first, n);
        const auto part = [&](std::size_t offset) {
            return b_.CreateZExt(word_at(run, offset, b_.getInt32Ty()), b_.getInt64Ty());
        };
        if (lanes_ > 1) mask_ = only_lanes(part(offsetof(space::Run, lanes)));
        Value* begin = part(offsetof(space::Run, begin));
        Value* end = part(offsetof(space::Run, end));
        if (is_direct && should_sift(inst)) return sift_run(inst, begin, end);
        count_up(begin, end, [&](Value* place) { visit_candidate(inst, slot_at(place)); });
    });
}

void Emitter::visit_candidate(const Inst& inst, Value* slot) {
    if (holds(inst.body, Op::each) || holds(inst.body, Op::closest)) poll();
    set(inst.result(), slot);
    Value* alive = living(inst.table, slot);
    alive == slot ? emit(inst.body) : if_else(b_.CreateIsNotNeg(alive), [&] { emit(inst.body); });
}

}  // namespace shoal::codegen
