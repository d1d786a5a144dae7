// Finding the stretches of an index that a search must look at. A search of a few cells is so short that a
// call would be much of it, so the usual box, which is flat and clear of seams, is dealt with in line.
#include "codegen/emitter.hpp"
#include "space/strip_index.hpp"

namespace shoal::codegen {

using space::GridView;
using space::IndexView;

void Emitter::search_by_call(const Inst& inst, Value* cursor) {
    const auto put = [&](std::size_t offset, Value* value) {
        b_.CreateAlignedStore(value, address(context_, offsetof(Context, probe) + offset), llvm::Align(4));
    };
    put(offsetof(space::Probe, reach), spread(get(inst.args[0])));
    for (int a = 0; a < program_.dimensions(); ++a) {
        put(offsetof(space::Probe, centre) + sizeof(space::Probe::reach) * a, spread(get(inst.args[1 + a])));
    }
    put(offsetof(space::Probe, lanes), b_.CreateTrunc(bits_of(mask_), b_.getInt32Ty()));
    const bool follows_moves = kernel_ == nullptr && inst.table != ir::patch_table;
    call_runtime(follows_moves ? address_of(&codegen::gather) : address_of(&find_runs),
                 {integer(inst.index), cursor});
}

// `centres` are the least x and y and the greatest x and y of those who ask.
Emitter::Corners Emitter::find_corners(Value* view, const std::array<Value*, 4>& centres, Value* reach) {
    llvm::Type* four_numbers = llvm::FixedVectorType::get(b_.getDoubleTy(), 4);
    const auto given = [&](std::size_t offset) {
        return b_.CreateAlignedLoad(four_numbers, address(view, offsetof(IndexView, grid) + offset),
                                    llvm::Align(8));
    };
    Value* ends = llvm::PoisonValue::get(four_numbers);
    for (int n = 0; n < 4; ++n) ends = b_.CreateInsertElement(ends, centres[n], n);
    Value* outwards = b_.CreateFMul(b_.CreateVectorSplat(4, reach), given(offsetof(GridView, stretch)));
    ends = b_.CreateFAdd(ends, b_.CreateFAdd(outwards, given(offsetof(GridView, slack))));
    Value* above = b_.CreateFCmpOGE(ends, given(offsetof(GridView, clear_low)));
    Value* below = b_.CreateFCmpOLT(ends, given(offsetof(GridView, clear_high)));

    Value* scaled = b_.CreateFMul(b_.CreateFSub(ends, given(offsetof(GridView, origin))),
                                  given(offsetof(GridView, scale)));
    Value* cells = b_.CreateFPToSI(clamp(scaled, given(offsetof(GridView, last_cell))),
                                   llvm::FixedVectorType::get(b_.getInt32Ty(), 4));
    Corners corners{b_.CreateAndReduce(b_.CreateAnd(above, below)), {}};
    for (int n = 0; n < 4; ++n)
        corners.cells[n] = b_.CreateZExt(b_.CreateExtractElement(cells, n), b_.getInt64Ty());
    return corners;
}

// As space::find_runs(), for lanes that lie close together along a row and share a reach.
void Emitter::find_runs_in_line(const Inst& inst, Value* runs) {
    std::array<Value*, 4> centres{};
    for (int n = 0; n < 4; ++n) {
        const bool is_low = n < 2;
        Value* lanes = get(inst.args[1 + n % 2]);
        if (lanes->getType()->isVectorTy()) {
            constexpr double infinity = std::numeric_limits<double>::infinity();
            lanes = select(mask_, lanes, constant_like(lanes, is_low ? infinity : -infinity));
            llvm::CallInst* extreme = is_low ? b_.CreateFPMinReduce(lanes) : b_.CreateFPMaxReduce(lanes);
            extreme->setHasNoNaNs(true);
            lanes = extreme;
        }
        centres[n] = lanes;
    }
    Value* view = board(layout_.indexes + inst.index, b_.getPtrTy());
    const Corners corners = find_corners(view, centres, get(inst.args[0]));
    const auto lie_within = [&](int a, double cells) {
        Value* scale =
            word_at(view, offsetof(IndexView, grid) + offsetof(GridView, scale) + sizeof(double) * a,
                    b_.getDoubleTy());
        return b_.CreateFCmpOLE(b_.CreateFMul(b_.CreateFSub(centres[a + 2], centres[a]), scale),
                                constant_like(scale, cells));
    };
    Value* rows = b_.CreateAdd(b_.CreateSub(corners.cells[3], corners.cells[1]), integer(1));
    Value* has_room = b_.CreateICmpSLE(rows, word_at(runs, offsetof(space::Runs, room), b_.getInt64Ty()));

    const auto add_rows = [&] {
        Value* starts = word_at(view, offsetof(IndexView, starts), b_.getPtrTy());
        Value* stride = word_at(view, offsetof(IndexView, row_stride), b_.getInt64Ty());
        Value* first = word_at(runs, offsetof(space::Runs, first), b_.getPtrTy());
        const auto add_row = [&](Value* n) {
            Value* row = b_.CreateMul(b_.CreateAdd(corners.cells[1], n), stride);
            const auto start = [&](Value* column) {
                return gather(b_.getInt32Ty(),
                              b_.CreateGEP(b_.getInt32Ty(), starts, b_.CreateAdd(row, column)));
            };
            Value* run = b_.CreateGEP(llvm::ArrayType::get(b_.getInt8Ty(), sizeof(space::Run)), first, n);
            b_.CreateStore(start(corners.cells[0]), address(run, offsetof(space::Run, begin)));
            b_.CreateStore(start(b_.CreateAdd(corners.cells[2], integer(1))),
                           address(run, offsetof(space::Run, end)));
            b_.CreateStore(b_.getInt32(UINT32_MAX), address(run, offsetof(space::Run, lanes)));
        };
        loop(integer(0), integer(1), [&](Value* n) { return b_.CreateICmpSLT(n, rows); }, add_row);
        b_.CreateStore(rows, address(runs, offsetof(space::Runs, count)));
        b_.CreateStore(integer(1), address(runs, offsetof(space::Runs, plain)));
    };
    Value* is_usual = b_.CreateAnd({corners.is_clear, lie_within(0, 4 * lanes_), lie_within(1, 1), has_room});
    if_else(b_.CreateNot(is_usual), [&] { search_by_call(inst, runs); }, add_rows, true);
}

// As MovingIndex::gather(), for a box within one strip of each row.
void Emitter::gather_in_line(const Inst& inst, Value* gathered) {
    using Index = space::StripIndex;
    llvm::Type* place_type = b_.getInt32Ty();
    Value* view = board(layout_.indexes + inst.index, b_.getPtrTy());
    Value* x = get(inst.args[1]);
    Value* y = get(inst.args[2]);
    const Corners corners = find_corners(view, {x, y, x, y}, get(inst.args[0]));
    const auto cell = [&](int n) { return corners.cells[n]; };
    Value* strip = b_.CreateUDiv(cell(0), integer(Index::strip_cells));
    Value* is_one_strip = b_.CreateICmpEQ(strip, b_.CreateUDiv(cell(2), integer(Index::strip_cells)));
    Value* has_room = b_.CreateICmpSLE(word_at(view, offsetof(IndexView, room_needed), b_.getInt64Ty()),
                                       word_at(gathered, offsetof(space::Gathered, room), b_.getInt64Ty()));

    const auto copy_rows = [&] {
        const auto at = [&](Value* array, Value* n) { return b_.CreateGEP(place_type, array, n); };
        Value* starts = at(word_at(view, offsetof(IndexView, starts), b_.getPtrTy()),
                           b_.CreateMul(strip, integer(Index::strip_extras)));
        Value* stride = word_at(view, offsetof(IndexView, row_stride), b_.getInt64Ty());
        Value* points = word_at(view, offsetof(IndexView, points), b_.getPtrTy());
        Value* out = word_at(gathered, offsetof(space::Gathered, first), b_.getPtrTy());
        llvm::AllocaInst* count = allocate(b_.getInt64Ty());
        b_.CreateStore(integer(0), count);
        const auto copy_row = [&](Value* row) {
            Value* row_starts = at(starts, b_.CreateMul(row, stride));
            const auto start = [&](Value* column) {
                return b_.CreateZExt(gather(place_type, at(row_starts, column)), b_.getInt64Ty());
            };
            Value* begin = start(cell(0));
            Value* size = b_.CreateSub(start(b_.CreateAdd(cell(2), integer(1))), begin);
            Value* before = b_.CreateLoad(b_.getInt64Ty(), count);
            const auto copy_block = [&](Value* from) {
                b_.CreateMemCpy(at(out, b_.CreateAdd(before, from)), llvm::Align(4),
                                at(points, b_.CreateAdd(begin, from)), llvm::Align(4),
                                Index::block * sizeof(std::uint32_t));
            };
            copy_block(integer(0));
            loop(
                integer(Index::block), integer(Index::block),
                [&](Value* from) { return b_.CreateICmpSLT(from, size); }, copy_block);
            b_.CreateStore(b_.CreateAdd(before, size), count);
        };
        loop(cell(1), integer(1), [&](Value* row) { return b_.CreateICmpSLE(row, cell(3)); }, copy_row);
        b_.CreateStore(b_.CreateLoad(b_.getInt64Ty(), count),
                       address(gathered, offsetof(space::Gathered, count)));
        b_.CreateStore(integer(1), address(gathered, offsetof(space::Gathered, plain)));
    };
    if_else(
        b_.CreateNot(b_.CreateAnd({corners.is_clear, is_one_strip, has_room})),
        [&] { search_by_call(inst, gathered); }, copy_rows, true);
}

}  // namespace shoal::codegen
