// Whole functions, the stages in them, and calls out to the runtime.
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "codegen/emitter.hpp"
#include "plan/effects.hpp"

namespace shoal::codegen {

Emitter::Emitter(const plan::Plan& plan, llvm::Module& module, Target target, int lanes,
                 const std::string& name)
    : plan_(plan),
      program_(plan.program),
      layout_(plan.program),
      target_(target),
      lanes_(lanes),
      b_(module.getContext()) {
    llvm::FunctionType* type = llvm::FunctionType::get(
        b_.getInt8Ty(), {b_.getPtrTy(), b_.getPtrTy(), b_.getInt64Ty(), b_.getInt64Ty()}, false);
    function_ = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
    function_->setDoesNotThrow();
    // Without these, LLVM splits vectors of eight numbers even where the processor has them.
    function_->addFnAttr("min-legal-vector-width", std::to_string(64 * target.lanes));
    function_->addFnAttr("prefer-vector-width", std::to_string(64 * target.lanes));
    context_ = function_->getArg(0);
    board_ = function_->getArg(1);
    entry_ = new_block();
    failed_ = new_block();
    b_.SetInsertPoint(entry_);
    llvm::BasicBlock* start = new_block();
    b_.CreateBr(start);
    b_.SetInsertPoint(start);
    mask_ = spread(b_.getTrue());
}

void Emitter::find_counters(const ir::Block& code) {
    const auto is = [&](Reg reg, double value) {
        return program_.info(reg).type == ir::Type::number &&
               program_.info(reg).constant == ir::word_of(value);
    };
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.op == Op::declare && is(inst.args[0], 0)) counters_.insert(inst.result());
        if (inst.op == Op::assign || (inst.op == Op::accumulate && !is(inst.args[1], 1)))
            counters_.erase(inst.args[0]);
    });
}

void Emitter::finish() {
    b_.CreateRet(b_.getInt8(1));
    b_.SetInsertPoint(failed_);
    if (reached_ != nullptr)
        b_.CreateStore(b_.CreateLoad(b_.getInt64Ty(), reached_),
                       address(context_, offsetof(Context, reached)));
    b_.CreateRet(b_.getInt8(0));
}

void Emitter::emit_section(const ir::Block& code) {
    find_counters(code);
    emit(code);
    finish();
}

void Emitter::emit_kernel(const plan::Stage& stage, const plan::Kernel& kernel, bool interior) {
    stage_ = &stage;
    kernel_ = &kernel;
    interior_ = interior;
    const Inst& part = *kernel.part;
    find_counters(part.body);
    ir::walk_all(part.body, [&](const Inst& inst) {
        if (inst.op == Op::clear) own_lists_.insert(inst.index);
    });
    reached_ = allocate(b_.getInt64Ty());
    b_.CreateStore(function_->getArg(2), reached_);
    poll();
    Value* end = function_->getArg(3);
    const auto run_lanes = [&](Value* first) {
        b_.CreateStore(first, reached_);
        if (!kernel.is_narrow && plan::has_loop(part.body)) poll();
        Value* count =
            b_.CreateBinaryIntrinsic(llvm::Intrinsic::smin, b_.CreateSub(end, first), integer(lanes_));
        if (lanes_ > 1) {
            llvm::Type* counter = kernel.is_narrow ? b_.getInt8Ty() : b_.getInt64Ty();
            full_mask_ = mask_ = compare(Op::less, lane_numbers(counter), b_.CreateTrunc(count, counter));
        }
        set(part.result(), b_.CreateAdd(spread(first), lane_numbers(b_.getInt64Ty())));
        first_slots_[part.result().index] = first;
        if (interior) fetch_rows_early(kernel, first);
        for (const int field : kernel.stored) {
            own_fields_[field] = allocate(wide(scalar_type(program_.fields[field].type)));
            b_.CreateStore(load_field(field, part.result()), own_fields_[field]);
        }
        if (part.field == ir::none) {
            emit(part.body);
        } else {
            when(load_field(part.field, part.result()), [&] { emit(part.body); }, !kernel.is_narrow);
        }
        store_own_fields(kernel, count);
    };
    loop(
        function_->getArg(2), integer(lanes_), [&](Value* first) { return b_.CreateICmpSLT(first, end); },
        run_lanes);
    finish();
}

// A stencil walks several rows at once, in short calls, and the processor does not see far enough ahead.
void Emitter::fetch_rows_early(const plan::Kernel& kernel, Value* first) {
    Value* row_ahead = b_.CreateAdd(first, board(layout_.patch_columns, b_.getInt64Ty()));
    Value* two_rows_ahead = b_.CreateAdd(row_ahead, board(layout_.patch_columns, b_.getInt64Ty()));
    for (const int field : kernel.buffered) {
        prefetch(field, board(layout_.columns + field, b_.getPtrTy()), two_rows_ahead);
        prefetch(field, board(layout_.spare_columns + field, b_.getPtrTy()), row_ahead);
    }
}

// The slots after a last, short vector may be another thread's.
void Emitter::store_own_fields(const plan::Kernel& kernel, Value* count) {
    const auto store_all = [&](bool is_full) {
        for (const auto& [field, variable] : own_fields_) {
            Value* value = to_stored(b_.CreateLoad(variable->getAllocatedType(), variable), field);
            Value* column =
                board((kernel.buffered.contains(field) ? layout_.spare_columns : layout_.columns) + field,
                      b_.getPtrTy());
            Value* place =
                b_.CreateGEP(stored_type(field), column, first_slots_.at(kernel.part->result().index));
            if (is_full) {
                b_.CreateAlignedStore(value, place, llvm::Align(1));
                continue;
            }
            llvm::AllocaInst* copy = allocate(value->getType());
            b_.CreateStore(value, copy);
            Value* width = integer(static_cast<std::int64_t>(world::width_of(program_.fields[field])));
            b_.CreateMemCpy(place, llvm::Align(1), copy, llvm::Align(1), b_.CreateMul(count, width));
        }
    };
    if (lanes_ == 1) return store_all(true);
    if_else(
        b_.CreateICmpSLT(count, integer(lanes_)), [&] { store_all(false); }, [&] { store_all(true); }, true);
}

void Emitter::emit_stage(const Inst& inst) {
    const plan::Stage& stage = plan_.stages.at(&inst);
    std::set<Reg> passed = stage.is_parallel() ? plan::free_regs(program_, inst) : std::set<Reg>();
    for (const int grid : inst.ids) {
        const Reg radius = program_.grids[grid].radius;
        if (radius.exists()) passed.insert(radius);
    }
    for (const Reg reg : passed) set_board(layout_.registers + reg.index, get(reg));

    const std::vector<Value*> args = {pointer_to(address_of(&stage)), to_word(get(inst.args[0]))};
    if (stage.is_parallel()) {
        call_runtime(address_of(&launch_stage), args);
        for (const Reg result : inst.results)
            set(result, board(layout_.registers + result.index, b_.getDoubleTy()));
        return;
    }
    call_runtime(address_of(&enter_stage), args);
    stage_ = &stage;
    inst.op == Op::ask ? emit_turns(inst) : emit(inst.body);
    stage_ = nullptr;
    call_runtime(address_of(&leave_stage), {args[0]});
}

// Turns are shuffled, so in a large table each would begin by waiting for its agent's fields.
void Emitter::fetch_early(const Inst& ask, Value* slot) {
    std::set<int> fields;
    for (const Inst& part : ask.body) {
        ir::walk_all(part.body, [&](const Inst& inst) {
            const bool uses_a_field = inst.op == Op::load || inst.op == Op::store;
            if (uses_a_field && inst.args[0] == part.result()) fields.insert(inst.field);
        });
    }
    for (const int field : fields) prefetch(field, board(layout_.columns + field, b_.getPtrTy()), slot);
}

void Emitter::emit_turns(const Inst& ask) {
    constexpr std::int64_t turns_ahead = 8;
    constexpr std::int64_t turns_in_cache = 16384;
    Value* turns = word_at(context_, offsetof(Context, turns), b_.getPtrTy());
    Value* count = word_at(context_, offsetof(Context, turn_count), b_.getInt64Ty());
    const auto of_turn = [&](Value* n, std::size_t offset) {
        Value* turn = b_.CreateGEP(llvm::ArrayType::get(b_.getInt8Ty(), sizeof(world::Turn)), turns, n);
        return word_at(turn, offset, b_.getInt32Ty());
    };
    const auto slot_of = [&](Value* n) {
        return b_.CreateSExt(of_turn(n, offsetof(world::Turn, slot)), b_.getInt64Ty());
    };
    count_up(integer(0), count, [&](Value* n) {
        poll();
        if_else(
            b_.CreateICmpSGT(b_.CreateSub(count, n), integer(turns_in_cache)),
            [&] { fetch_early(ask, slot_of(b_.CreateAdd(n, integer(turns_ahead)))); }, {}, true);
        Value* slot = slot_of(n);
        Value* table = of_turn(n, offsetof(world::Turn, table));
        for (const Inst& part : ask.body) {
            if_else(ask.body.size() == 1 ? b_.getTrue() : b_.CreateICmpEQ(table, b_.getInt32(part.table)),
                    [&] {
                        set(part.result(), slot);
                        if_else(b_.CreateIsNotNeg(living(part.table, slot)), [&] { emit(part.body); });
                    });
        }
    });
}

void Emitter::fail_if(Value* condition) {
    llvm::BasicBlock* next = new_block();
    b_.CreateCondBr(condition, failed_, next, llvm::MDBuilder(b_.getContext()).createUnlikelyBranchWeights());
    b_.SetInsertPoint(next);
}

void Emitter::poll() {
    fail_if(b_.CreateIsNotNull(
        b_.CreateLoad(b_.getInt8Ty(), board(layout_.interrupt, b_.getPtrTy()), /*isVolatile=*/true)));
}

void Emitter::call_runtime(std::uintptr_t function, std::vector<Value*> args) {
    args.insert(args.begin(), context_);
    std::vector<llvm::Type*> types;
    types.reserve(args.size());
    for (const Value* arg : args) types.push_back(arg->getType());
    llvm::CallInst* succeeded =
        b_.CreateCall(llvm::FunctionType::get(b_.getInt8Ty(), types, false), pointer_to(function), args);
    succeeded->setDoesNotThrow();
    fail_if(b_.CreateIsNull(succeeded));
}

// The one fallback for what has no vector form: the runtime goes through the active lanes.
void Emitter::call_service(const Inst& inst) {
    llvm::Type* words = wide(b_.getInt64Ty());
    const auto room_for = [&](const ir::Regs& regs) {
        return allocate(llvm::ArrayType::get(words, regs.size()));
    };
    const auto item = [&](Value* array, std::size_t n) { return b_.CreateGEP(words, array, b_.getInt64(n)); };
    Value* args = room_for(inst.args);
    Value* results = room_for(inst.results);
    for (std::size_t n = 0; n < inst.args.size(); ++n)
        b_.CreateStore(spread(to_word(get(inst.args[n]))), item(args, n));

    std::vector<Value*> given = {pointer_to(address_of(world::service_for(inst.op))),
                                 pointer_to(address_of(&inst)), args, results};
    if (lanes_ > 1) {
        for (std::size_t n = 0; n < inst.results.size(); ++n)
            b_.CreateStore(spread(integer(0)), item(results, n));
        given.insert(given.end(), {bits_of(mask_), integer(lanes_)});
    }
    call_runtime(lanes_ > 1 ? address_of(&call_service_on_lanes) : address_of(&codegen::call_service), given);
    for (std::size_t n = 0; n < inst.results.size(); ++n) {
        set(inst.results[n], from_word(b_.CreateLoad(words, item(results, n)),
                                       scalar_type(program_.info(inst.results[n]).type)));
    }
}

}  // namespace shoal::codegen
