// Searches of a ChainIndex, which go straight from a patch to its pets.
#include "codegen/emitter.hpp"
#include "space/chain_index.hpp"

namespace shoal::codegen {

using space::ChainIndex;
using space::IndexView;

Emitter::Chain Emitter::chain_at_centre(const Inst& inst) {
    Value* view = board(layout_.indexes + inst.index, b_.getPtrTy());
    Value* heads = word_at(view, offsetof(IndexView, heads), b_.getPtrTy());
    Value* exists = b_.CreateIsNotNull(heads);
    const std::optional<Cell> known = centre_cell(inst);
    Cell cell{};
    for (int a = 0; a < 2; ++a) {
        if (known) {
            cell[a] = b_.CreateAdd(b_.CreateZExt((*known)[a], b_.getInt64Ty()), integer(ChainIndex::margin));
            continue;
        }
        Value* centre = get(inst.args[1 + a]);
        Value* least = board(ir::Input::min + a, b_.getDoubleTy());
        Value* along = b_.CreateFreeze(b_.CreateFPToSI(b_.CreateFSub(centre, least), b_.getInt64Ty()));
        Value* patches = board(a == 0 ? layout_.patch_columns : layout_.patch_rows, b_.getInt64Ty());
        Value* is_whole =
            b_.CreateFCmpOEQ(b_.CreateFAdd(b_.CreateSIToFP(along, b_.getDoubleTy()), least), centre);
        exists = b_.CreateAnd({exists, is_whole, b_.CreateICmpULT(along, patches)});
        cell[a] = b_.CreateAdd(along, integer(ChainIndex::margin));
    }
    Value* stride = word_at(view, offsetof(IndexView, row_stride), b_.getInt64Ty());
    return {exists, view,
            b_.CreateGEP(b_.getInt32Ty(), heads, b_.CreateAdd(b_.CreateMul(cell[1], stride), cell[0]))};
}

// As MovingIndex::gather(), for one patch.
void Emitter::gather_chain(const Inst& inst, Value* gathered) {
    const Chain chain = chain_at_centre(inst);
    llvm::Type* point_type = b_.getInt32Ty();
    const auto follow = [&] {
        Value* next = word_at(chain.view, offsetof(IndexView, next), b_.getPtrTy());
        Value* out = word_at(gathered, offsetof(space::Gathered, first), b_.getPtrTy());
        llvm::AllocaInst* current = allocate(point_type);
        b_.CreateStore(gather(point_type, chain.head), current);
        Value* count = nullptr;
        Value* point = nullptr;
        const auto goes_on = [&](Value* so_far) {
            count = so_far;
            point = b_.CreateLoad(point_type, current);
            return b_.CreateIsNotNeg(point);
        };
        loop(integer(0), integer(1), goes_on, [&](Value* place) {
            tag(b_.CreateStore(point, b_.CreateGEP(point_type, out, place)), ir::none);
            b_.CreateStore(gather(point_type, b_.CreateGEP(point_type, next, point)), current);
        });
        tag(b_.CreateStore(count, address(gathered, offsetof(space::Gathered, count))), ir::none);
        tag(b_.CreateStore(integer(0), address(gathered, offsetof(space::Gathered, plain))), ir::none);
    };
    Value* needed = word_at(chain.view, offsetof(IndexView, room_needed), b_.getInt64Ty());
    Value* has_room =
        b_.CreateICmpSLE(needed, word_at(gathered, offsetof(space::Gathered, room), b_.getInt64Ty()));
    if_else(
        b_.CreateNot(b_.CreateAnd(chain.exists, has_room)), [&] { search_by_call(inst, gathered); }, follow,
        true);
}

// While each pet is alone at the centre of a patch, a count gives a lane to each patch around. Those make
// whole blocks, since the nth ring has 8n.
void Emitter::count_on_chessboard(const Inst& inst, const Action& otherwise) {
    const Chain chain = chain_at_centre(inst);
    Value* reach = get(inst.args[0]);
    Value* steps = b_.CreateFreeze(b_.CreateFPToSI(reach, b_.getInt64Ty()));
    Value* applies = b_.CreateAnd(
        {chain.exists, b_.CreateIsNull(word_at(chain.view, offsetof(IndexView, irregular), b_.getInt64Ty())),
         b_.CreateFCmpOGE(reach, constant_like(reach, 0)),
         b_.CreateFCmpOLT(reach, constant_like(reach, ChainIndex::margin + 0.999))});
    for (int a = 0; a < 2; ++a) {
        if (program_.world.topology.axes[a].edge != Edge::wrap) continue;
        Value* centre = get(inst.args[1 + a]);
        Value* to_low = b_.CreateFSub(centre, board(ir::Input::min + a, b_.getDoubleTy()));
        Value* to_high = b_.CreateFSub(board(ir::Input::max + a, b_.getDoubleTy()), centre);
        applies = b_.CreateAnd({applies, b_.CreateFCmpOLE(reach, to_low), b_.CreateFCmpOLE(reach, to_high)});
    }

    const auto slot_at = [&](Value* step) {
        return gather(b_.getInt32Ty(), b_.CreateGEP(b_.getInt32Ty(), chain.head, step));
    };
    const auto count_all = [&] {
        exact_box_ = plain_box_ = &inst;
        Value* rings = word_at(chain.view, offsetof(IndexView, rings), b_.getPtrTy());
        Value* around = b_.CreateMul(b_.CreateMul(steps, b_.CreateAdd(steps, integer(1))), integer(4));
        count_on_lanes(inst, around, [&](Value* place) {
            return slot_at(gather(b_.getInt32Ty(), b_.CreateGEP(b_.getInt32Ty(), rings, place)));
        });
        set(inst.result(), b_.CreateSExt(slot_at(integer(0)), b_.getInt64Ty()));
        mask_ = both(mask_, b_.CreateIsNotNeg(get(inst.result())));
        emit(inst.body);
        exact_box_ = plain_box_ = nullptr;
    };
    if_else(applies, count_all, otherwise);
}

}  // namespace shoal::codegen
