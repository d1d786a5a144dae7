// The board, columns, variables and lists. Any slot that an idle lane holds is safe to read.
#include <llvm/IR/MDBuilder.h>

#include "codegen/emitter.hpp"
#include "world/tally.hpp"

namespace shoal::codegen {
namespace {

// Fields, the board and the rest of the engine's memory, which is tagged ir::none, never overlap.
constexpr int board_tag = -2;

}  // namespace

void Emitter::tag(llvm::Instruction* access, int field) {
    llvm::MDBuilder metadata(b_.getContext());
    llvm::MDNode* kind =
        metadata.createTBAAScalarTypeNode(std::to_string(field), metadata.createTBAARoot("shoal"));
    access->setMetadata(llvm::LLVMContext::MD_tbaa, metadata.createTBAAStructTagNode(kind, kind, 0));
}

Value* Emitter::address(Value* base, std::size_t offset) {
    return b_.CreateGEP(b_.getInt8Ty(), base, b_.getInt64(offset));
}

Value* Emitter::gather(llvm::Type* type, Value* addresses, int field) {
    const auto load = [&](Value* from) {
        llvm::LoadInst* value = b_.CreateLoad(type, from);
        tag(value, field);
        return value;
    };
    if (!addresses->getType()->isVectorTy()) return load(addresses);
    // The processor's own gather is slower than this on AMD, and on Intel since the fix for Downfall.
    Value* values = llvm::PoisonValue::get(wide(type));
    for (int lane = 0; lane < lanes_; ++lane)
        values = b_.CreateInsertElement(values, load(b_.CreateExtractElement(addresses, lane)), lane);
    return values;
}

Value* Emitter::word_at(Value* base, std::size_t offset, llvm::Type* type) {
    return gather(type, address(base, offset));
}

// Nothing on the board changes while a kernel runs, and the inputs stay for a whole section.
Value* Emitter::on_entry(const std::function<Value*()>& make) {
    const llvm::IRBuilderBase::InsertPointGuard place(b_);
    b_.SetInsertPoint(entry_->getTerminator());
    return make();
}

Value* Emitter::board(int index, llvm::Type* type) {
    const auto load = [&] {
        Value* word = gather(type->isPointerTy() ? type : b_.getInt64Ty(),
                             address(board_, sizeof(Word) * index), board_tag);
        return type->isPointerTy() ? word : from_word(word, type);
    };
    if (kernel_ == nullptr && index >= layout_.sizes) return load();
    Value*& steady = steady_words_[index];
    if (steady == nullptr) steady = on_entry(load);
    return steady;
}

void Emitter::set_board(int index, Value* value) {
    tag(b_.CreateStore(to_word(value), address(board_, sizeof(Word) * index)), board_tag);
}

// For the members that stay as they are while this function runs.
Value* Emitter::context_member(std::size_t offset, llvm::Type* type) {
    return on_entry([&] { return word_at(context_, offset, type); });
}

llvm::Type* Emitter::stored_type(int field) {
    const ir::Field& about = program_.fields[field];
    return about.type == ir::Type::number ? b_.getDoubleTy() : b_.getIntNTy(8 * world::width_of(about));
}

Value* Emitter::to_stored(Value* value, int field) {
    llvm::Type* type = shaped(stored_type(field), value);
    return type->isFPOrFPVectorTy() ? value : b_.CreateZExtOrTrunc(value, type);
}

Value* Emitter::load_field(int field, Value* slot, Value* first_slot) {
    llvm::Type* type = stored_type(field);
    Value* column = board(layout_.columns + field, b_.getPtrTy());
    Value* stored = nullptr;
    if (first_slot != nullptr) {
        llvm::LoadInst* row =
            b_.CreateAlignedLoad(wide(type), b_.CreateGEP(type, column, first_slot), llvm::Align(1));
        tag(row, field);
        stored = row;
    } else {
        if (slot->getType()->isVectorTy()) slot = select(mask_, slot, integer(0));
        stored = gather(type, b_.CreateGEP(type, column, slot), field);
    }
    const ir::Type wanted = program_.fields[field].type;
    if (wanted == ir::Type::boolean) return b_.CreateIsNotNull(stored);
    return wanted == ir::Type::integer ? b_.CreateSExt(stored, shaped(b_.getInt64Ty(), stored)) : stored;
}

Value* Emitter::load_field(int field, Reg agent) {
    if (agent == spread_candidate_) {
        Value* values = llvm::PoisonValue::get(wide(scalar_type(program_.fields[field].type)));
        for (int lane = 0; lane < lanes_; ++lane)
            values = b_.CreateInsertElement(values, load_field(field, candidate_slots_[lane]), lane);
        return values;
    }
    const bool is_a_word = world::width_of(program_.fields[field]) == sizeof(Word);
    if (agent == sifted_.candidate && is_a_word && target_.is_avx512()) return load_sifted(field);
    const auto consecutive = first_slots_.find(agent.index);
    return load_field(field, get(agent), consecutive == first_slots_.end() ? nullptr : consecutive->second);
}

Value* Emitter::emit_load(const Inst& inst) {
    const auto own = own_fields_.find(inst.field);
    if (inst.frozen || own == own_fields_.end()) return load_field(inst.field, inst.args[0]);
    return b_.CreateLoad(own->second->getAllocatedType(), own->second);
}

// A kernel's stores are all to its own agents, and wait in registers until they are done.
void Emitter::emit_store(int field, Value* slot, Value* value) {
    if (kernel_ != nullptr) return assign(own_fields_.at(field), value);
    Value* column = board(layout_.columns + field, b_.getPtrTy());
    tag(b_.CreateStore(to_stored(value, field), b_.CreateGEP(stored_type(field), column, slot)), field);
}

void Emitter::assign(llvm::AllocaInst* variable, Value* value) {
    if (mask_ != full_mask_)
        value = select(mask_, value, b_.CreateLoad(variable->getAllocatedType(), variable));
    b_.CreateStore(spread(value), variable);
}

// The value, or 0 on an idle lane.
Value* Emitter::masked(Value* value) {
    if (!value->getType()->isDoubleTy() || llvm::isa<llvm::Constant>(mask_))
        return select(mask_, value, constant_like(value, 0));
    // x86 would branch to select a lone number. The fence keeps LLVM from seeing that this is a selection.
    Value* keep = b_.CreateArithmeticFence(
        b_.CreateBitCast(b_.CreateSExt(mask_, b_.getInt64Ty()), b_.getDoubleTy()), b_.getDoubleTy());
    return from_word(b_.CreateAnd(to_word(value), to_word(keep)), b_.getDoubleTy());
}

void Emitter::count_lanes(Value* counter) {
    Value* more = b_.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, bits_of(mask_));
    b_.CreateStore(b_.CreateAdd(b_.CreateLoad(b_.getInt64Ty(), counter), more), counter);
}

void Emitter::emit_variable(const Inst& inst) {
    const Reg name = inst.op == Op::declare ? inst.result() : inst.args[0];
    const ir::RegInfo& info = program_.info(name);
    if (info.held && info.table >= ir::first_breed) {
        return inst.op == Op::read ? set(inst.result(), get(name)) : set(name, get(inst.args.back()));
    }
    if (spread_candidate_.exists()) return count_lanes(values_.at(name.index));
    const bool counts = counters_.contains(name);
    llvm::Type* type = wide(scalar_type(counts ? ir::Type::integer : info.type));
    if (inst.op == Op::declare) values_[name.index] = allocate(type);
    auto* variable = llvm::cast<llvm::AllocaInst>(values_.at(name.index));
    if (inst.op == Op::assign) return assign(variable, get(inst.args[1]));
    if (inst.op == Op::declare) {
        b_.CreateStore(spread(counts ? integer(0) : get(inst.args[0])), variable);
        return;
    }
    Value* held = b_.CreateLoad(type, variable);
    if (inst.op == Op::read) return set(inst.result(), counts ? to_number(held) : held);
    Value* more = spread(counts ? integer(1) : get(inst.args[1]));
    const auto plus = [&](Value* term) {
        return type->isFPOrFPVectorTy() ? b_.CreateFAdd(held, term) : b_.CreateAdd(held, term);
    };
    // A sum that started at 0 is never -0, so adding 0 on an idle lane changes nothing.
    const bool adds_under_mask = target_.is_avx512() && lanes_ > 1;
    b_.CreateStore(adds_under_mask ? select(mask_, plus(more), held) : plus(masked(more)), variable);
}

void Emitter::emit_tally(const Inst& inst) {
    if (inst.tally == ir::Tally::count)
        return count_lanes(address(context_, offsetof(Context, counts) + sizeof(std::int64_t) * inst.index));
    Value* row = address(context_member(offsetof(Context, given), b_.getPtrTy()),
                         sizeof(double) * survey_stride * inst.index);
    Value* place = b_.CreateSub(first_slots_.at(kernel_->part->result().index),
                                context_member(offsetof(Context, batch_start), b_.getInt64Ty()));
    Value* value = spread(get(inst.args[0]));
    value = select(mask_, value, constant_like(value, world::Total::neutral(inst.tally)));
    b_.CreateAlignedStore(value, b_.CreateGEP(b_.getDoubleTy(), row, place), llvm::Align(1));
}

// The dead are buried before a stage starts, and those who die in a kernel count as living until it ends.
Value* Emitter::living(int table, Value* slot) {
    const bool may_be_dead = stage_ == nullptr || (kernel_ == nullptr && stage_->mortal.contains(table));
    if (table < ir::first_breed || !may_be_dead) return slot;
    return select(load_field(program_.tables[table].dead, slot), integer(ir::nobody), slot);
}

// As Store::kill(). The deaths in a kernel are counted when it ends.
void Emitter::emit_death(const Inst& inst) {
    const int dead = program_.tables[inst.table].dead;
    if (kernel_ == nullptr) {
        Value* was_alive = b_.CreateZExt(b_.CreateNot(load_field(dead, inst.args[0])), b_.getInt64Ty());
        set_board(layout_.deaths + inst.table,
                  b_.CreateAdd(board(layout_.deaths + inst.table, b_.getInt64Ty()), was_alive));
    }
    emit_store(dead, get(inst.args[0]), b_.getTrue());
}

void Emitter::prefetch(int field, Value* column, Value* slot) {
    Value* for_reading = b_.getInt32(0);
    Value* into_every_cache = b_.getInt32(3);
    Value* as_data = b_.getInt32(1);
    b_.CreateIntrinsic(
        llvm::Intrinsic::prefetch, {b_.getPtrTy()},
        {b_.CreateGEP(stored_type(field), column, slot), for_reading, into_every_cache, as_data});
}

Value* Emitter::list_address(int list) {
    const std::size_t offset = sizeof(world::List) * space::most_lanes * list;
    if (!own_lists_.contains(list)) return address(board(layout_.main_lists, b_.getPtrTy()), offset);
    Value* first = address(context_member(offsetof(Context, lists), b_.getPtrTy()), offset);
    return b_.CreateGEP(llvm::ArrayType::get(b_.getInt8Ty(), sizeof(world::List)), first,
                        lane_numbers(b_.getInt64Ty()));
}

Value* Emitter::size_of(const Inst& inst) {
    if (inst.source == ir::Over::list)
        return word_at(list_address(inst.index), offsetof(world::List, size), b_.getInt64Ty());
    if (inst.source == ir::Over::table) return board(layout_.sizes + inst.table, b_.getInt64Ty());
    Value* count =
        word_at(board(layout_.way_sets, b_.getPtrTy()), sizeof(world::WaySet) * inst.index, b_.getInt8Ty());
    return b_.CreateZExt(count, b_.getInt64Ty());
}

Value* Emitter::member(const Inst& inst, Value* place, int table) {
    Value* size = size_of(inst);
    match_shapes({&place, &size});
    Value* exists = b_.CreateICmpULT(place, size);
    place = select(exists, place, integer(0));
    const auto as_slot = [&](Value* stored) {
        return b_.CreateSExt(stored, shaped(b_.getInt64Ty(), stored));
    };
    Value* slot = place;
    if (inst.source == ir::Over::ways) {
        slot = beside(inst.args.back(), inst.index, place);
    } else if (inst.source == ir::Over::list) {
        Value* first = word_at(list_address(inst.index), offsetof(world::List, first), b_.getPtrTy());
        Value* entry = b_.CreateGEP(llvm::ArrayType::get(b_.getInt8Ty(), sizeof(world::Entry)), first, place);
        slot = as_slot(word_at(entry, offsetof(world::Entry, slot), b_.getInt32Ty()));
        exists =
            both(exists, compare(Op::equal, word_at(entry, offsetof(world::Entry, table), b_.getInt32Ty()),
                                 b_.getInt32(table)));
    } else if (kernel_ != nullptr && table >= ir::first_breed) {
        slot = as_slot(
            gather(b_.getInt32Ty(),
                   b_.CreateGEP(b_.getInt32Ty(), board(layout_.id_orders + table, b_.getPtrTy()), place)));
    }
    return living(table, select(exists, slot, integer(ir::nobody)));
}

}  // namespace shoal::codegen
