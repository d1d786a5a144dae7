// Loops over passes, tables, lists and neighbouring patches.
#include "codegen/emitter.hpp"

namespace shoal::codegen {
using ir::holds;
using ir::Over;

void Emitter::loop(Value* first, Value* step, const std::function<Value*(Value*)>& goes_on,
                   const std::function<void(Value*)>& body) {
    llvm::BasicBlock* before = b_.GetInsertBlock();
    llvm::BasicBlock* head = new_block();
    llvm::BasicBlock* inside = new_block();
    llvm::BasicBlock* end = new_block();
    b_.CreateBr(head);
    b_.SetInsertPoint(head);
    llvm::PHINode* counter = b_.CreatePHI(b_.getInt64Ty(), 2);
    counter->addIncoming(first, before);
    Value* outer = mask_;
    b_.CreateCondBr(goes_on(counter), inside, end);
    b_.SetInsertPoint(inside);
    body(counter);
    counter->addIncoming(b_.CreateNSWAdd(counter, step), b_.GetInsertBlock());
    b_.CreateBr(head);
    b_.SetInsertPoint(end);
    mask_ = outer;
}

// Goes on while any lane does, with those lanes alone.
void Emitter::lane_loop(const std::function<Value*(Value*)>& goes_on,
                        const std::function<void(Value*)>& body) {
    const auto any_goes_on = [&](Value* counter) {
        Value* wanted = goes_on(counter);
        if (lanes_ == 1) return wanted;
        Value* before = mask_;
        drop_gone_lanes();
        if (mask_ == before && !wanted->getType()->isVectorTy()) return wanted;
        mask_ = both(mask_, wanted);
        return any(mask_);
    };
    loop(integer(0), integer(1), any_goes_on, body);
}

void Emitter::count_up(Value* first, Value* end, const std::function<void(Value*)>& body) {
    Value* count = b_.CreateNSWSub(end, first);
    lane_loop([&](Value* pass) { return compare(Op::less, pass, count); },
              [&](Value* pass) { body(b_.CreateNSWAdd(first, pass)); });
}

void Emitter::emit_each(const Inst& inst) {
    if (interior_ && inst.source == Over::ways && first_slots_.contains(inst.args[0].index) &&
        inst.args[0] == kernel_->part->result()) {
        return with_exit(ir::none, [&] { emit_stencil(inst); });
    }
    with_exit(ir::none, [&] {
        // The loop's head must know of the exits that its body will take.
        exits_.back().used = holds(inst.body, Op::enough);
        for (Exit& exit : exits_) {
            exit.used |= ir::contains(inst.body, [&](const Inst& inner) {
                return inner.op == Op::leave && inner.index == exit.scope;
            });
        }
        const auto run = [&] {
            inst.source == Over::range ? emit_range(inst)
            : inst.source == Over::box ? emit_box(inst)
                                       : emit_members(inst);
        };
        const int outer_loops =
            std::exchange(candidate_loops_, candidate_loops_ + (inst.source == Over::range ? 0 : 1));
        lanes_ == 1 || mask_ == full_mask_ ? run() : if_else(any(mask_), run);
        candidate_loops_ = outer_loops;
    });
}

void Emitter::emit_range(const Inst& inst) {
    Value* count = get(inst.args[0]);
    lane_loop([&](Value* pass) { return compare(Op::less, to_number(pass), count); },
              [&](Value* pass) {
                  poll();
                  set(inst.results[0], to_number(pass));
                  set(inst.results[1], pass);
                  emit(inst.body);
              });
}

void Emitter::emit_members(const Inst& inst) {
    const std::vector<int> tables = inst.source == Over::list ? inst.ids : std::vector{inst.table};
    Value* size = size_of(inst);
    lane_loop([&](Value* place) { return compare(Op::less, place, size); },
              [&](Value* place) {
                  if (holds(inst.body, Op::each) || holds(inst.body, Op::closest)) poll();
                  Value* is_nobody = b_.getTrue();
                  for (std::size_t i = 0; i < tables.size(); ++i) {
                      Value* slot = member(inst, place, tables[i]);
                      set(inst.results[i], slot);
                      is_nobody = both(is_nobody, compare(Op::equal, slot, integer(ir::nobody)));
                  }
                  when(b_.CreateNot(is_nobody), [&] { emit(inst.body); }, false);
              });
}

// Away from the edges, the neighbours of consecutive patches are consecutive too.
void Emitter::emit_stencil(const Inst& inst) {
    Value* width = board(layout_.patch_columns, b_.getInt64Ty());
    for (std::size_t n = 0; n < ir::ways.size(); ++n) {
        if ((inst.index >> n & 1) == 0) continue;
        Value* step = b_.CreateAdd(b_.CreateMul(width, integer(ir::ways[n].dy)), integer(ir::ways[n].dx));
        Value* first = b_.CreateAdd(first_slots_.at(inst.args[0].index), step);
        set(inst.result(), b_.CreateAdd(spread(first), lane_numbers(b_.getInt64Ty())));
        first_slots_[inst.result().index] = first;
        emit(inst.body);
    }
}

}  // namespace shoal::codegen
