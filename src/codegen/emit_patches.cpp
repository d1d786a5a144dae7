// Between points, patches and their neighbours, as world::Lattice goes.
#include "codegen/emitter.hpp"

namespace shoal::codegen {

Value* Emitter::patches_along(int axis, const Value* like) {
    Value* count = b_.CreateTrunc(
        board(axis == 0 ? layout_.patch_columns : layout_.patch_rows, b_.getInt64Ty()), b_.getInt32Ty());
    return like->getType()->isVectorTy() ? spread(count) : count;
}

Value* Emitter::patch_at(const Cell& cell) {
    Value* slot = b_.CreateAdd(b_.CreateMul(cell[1], patches_along(0, cell[1])), cell[0]);
    return b_.CreateZExt(slot, shaped(b_.getInt64Ty(), slot));
}

// Vectors cannot divide integers, but numbers this small divide exactly. One lane multiplies, which is
// quicker.
Value* Emitter::row_of(Value* slot) {
    if (slot->getType()->isVectorTy())
        return b_.CreateFPToSI(b_.CreateFDiv(to_number(slot), to_number(patches_along(0, slot))),
                               slot->getType());
    constexpr int point = 63;
    Value* reciprocal = on_entry([&] {
        Value* columns = b_.CreateBinaryIntrinsic(llvm::Intrinsic::umax,
                                                  board(layout_.patch_columns, b_.getInt64Ty()), integer(1));
        return b_.CreateAdd(b_.CreateUDiv(b_.getInt64(Word{1} << point), columns), integer(1));
    });
    Value* product =
        b_.CreateMul(b_.CreateZExt(slot, b_.getInt128Ty()), b_.CreateZExt(reciprocal, b_.getInt128Ty()));
    return b_.CreateTrunc(b_.CreateLShr(product, point), slot->getType());
}

// Nobody counts as the first patch.
Emitter::Cell Emitter::cell_of(Reg patch) {
    if (const auto known = cells_.find(patch.index); known != cells_.end()) return known->second;
    Value* slot = get(patch);
    slot = b_.CreateTrunc(slot, shaped(b_.getInt32Ty(), slot));
    slot = b_.CreateBinaryIntrinsic(llvm::Intrinsic::smax, slot, constant_like(slot, 0));
    Value* row = row_of(slot);
    return {b_.CreateSub(slot, b_.CreateMul(row, patches_along(0, slot))), row};
}

void Emitter::emit_centre(const Inst& inst) {
    const Cell cell = cell_of(inst.args[0]);
    for (int a = 0; a < 2; ++a) {
        Value* along = to_number(cell[a]);
        Value* least = board(ir::Input::min + a, b_.getDoubleTy());
        match_shapes({&along, &least});
        set(inst.results[a], b_.CreateFAdd(along, least));
        centres_[{inst.results[a], a}] = cell[a];
    }
}

std::optional<Emitter::Cell> Emitter::centre_cell(const Inst& box) const {
    const auto column = centres_.find({box.args[1], 0});
    const auto row = centres_.find({box.args[2], 1});
    if (column == centres_.end() || row == centres_.end()) return std::nullopt;
    return Cell{column->second, row->second};
}

void Emitter::emit_patch_under(const Inst& inst) {
    const bool is_searched = patch_box_ != nullptr && is_candidate_position(inst.args, *patch_box_);
    const std::optional<Cell> known = is_searched ? centre_cell(*patch_box_) : std::nullopt;
    const Cell cell = known ? *known : cell_under({get(inst.args[0]), get(inst.args[1])});
    set(inst.result(), patch_at(cell));
    cells_[inst.result().index] = cell;
}

// As Grid::cell_along().
Emitter::Cell Emitter::cell_under(std::array<Value*, 2> cell) {
    match_shapes({cell.data(), &cell[1]});
    for (int a = 0; a < 2; ++a) {
        Value* least = board(ir::Input::min + a, b_.getDoubleTy());
        Value* origin = b_.CreateFSub(least, constant_like(least, 0.5));
        Value* last = b_.CreateFSub(board(ir::Input::max + a, b_.getDoubleTy()), least);
        match_shapes({&origin, &cell[a]});
        Value* index =
            b_.CreateFPToSI(clamp(b_.CreateFSub(cell[a], origin), last), shaped(b_.getInt32Ty(), origin));
        Value* rounded_up = b_.CreateFCmpOGT(b_.CreateFAdd(origin, to_number(index)), cell[a]);
        // It almost never has, and behind a branch the test holds nothing up.
        llvm::AllocaInst* exact = allocate(index->getType());
        b_.CreateStore(index, exact);
        const auto step_back = [&] {
            Value* step =
                b_.CreateZExt(b_.CreateAnd(rounded_up, b_.CreateIsNotNull(index)), index->getType());
            b_.CreateStore(b_.CreateSub(index, step), exact);
        };
        index->getType()->isVectorTy() ? step_back() : if_else(rounded_up, step_back, {}, true);
        cell[a] = b_.CreateLoad(index->getType(), exact);
    }
    return cell;
}

Value* Emitter::beside(Reg patch, int ways, Value* place) {
    Cell cell = cell_of(patch);
    match_shapes({cell.data(), &cell[1], &place});
    Value* way_set = address(board(layout_.way_sets, b_.getPtrTy()), sizeof(world::WaySet) * ways);
    Value* exists = b_.getTrue();
    for (int a = 0; a < 2; ++a) {
        Value* steps = address(way_set, a == 0 ? offsetof(world::WaySet, dx) : offsetof(world::WaySet, dy));
        Value* step = gather(b_.getInt8Ty(), b_.CreateGEP(b_.getInt8Ty(), steps, place));
        Value* to = b_.CreateAdd(cell[a], b_.CreateSExt(step, cell[a]->getType()));
        Value* count = patches_along(a, to);
        Value* is_inside = b_.CreateICmpULT(to, count);
        if (program_.world.topology.axes[a].edge == Edge::wrap) {
            to = select(is_inside, to,
                        select(b_.CreateIsNeg(to), b_.CreateAdd(to, count), constant_like(to, 0)));
        } else {
            exists = both(exists, is_inside);
        }
        cell[a] = to;
    }
    return select(exists, patch_at(cell), integer(ir::nobody));
}

}  // namespace shoal::codegen
