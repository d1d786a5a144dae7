#include "plan/whole_offsets.hpp"

#include "plan/candidates.hpp"
#include "plan/guards.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// The instruction directly in the loop that gives a register, if it is of that kind.
const Inst* source_of(const Inst& loop, Reg reg, Op op) {
    const auto found = std::ranges::find_if(
        loop.body, [&](const Inst& inst) { return inst.op == op && inst.result() == reg; });
    return found == loop.body.end() ? nullptr : &*found;
}

bool is_square_of(const Inst& loop, Reg reg, Reg root) {
    const Inst* product = source_of(loop, reg, Op::multiply);
    return product != nullptr && product->args == ir::Regs{root, root};
}

}  // namespace

WholeOffsets::WholeOffsets(ir::Program& program, const Block& code) : program_(program) {
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.op == Op::sqrt) squares_.emplace(inst.result(), inst.args[0]);
        if (inst.op == Op::multiply && inst.args[0] == inst.args[1])
            squares_.emplace(inst.args[0], inst.result());
    });
}

void WholeOffsets::write(const Inst& general, Reg patch, ir::Builder& builder) const {
    Inst loop = clone(program_, general);
    const ir::Regs offset = {builder.fresh(ir::Type::number), builder.fresh(ir::Type::number)};
    ir::Regs to_candidate(centre_of(general).begin(), centre_of(general).end());
    const auto is_its_centre = [&](const Inst& inst) {
        return inst.op == Op::centre && inst.args[0] == loop.result();
    };
    if (const auto centre = std::ranges::find_if(loop.body, is_its_centre); centre != loop.body.end())
        to_candidate.insert(to_candidate.end(), centre->results.begin(), centre->results.end());

    Renaming renaming;
    remove_each(loop.body, [&](const Inst& inst) {
        if (inst.op != Op::offset || inst.args != to_candidate) return false;
        for (std::size_t a = 0; a < offset.size(); ++a) renaming[inst.results[a]] = offset[a];
        return true;
    });
    rename(loop.body, renaming);
    loop.op = Op::for_offsets;
    loop.args = {loop.args[0], patch};
    loop.results.insert(loop.results.end(), offset.begin(), offset.end());
    drop_reach_test(loop, builder);
    builder.add(std::move(loop));
}

// The loop can stop exactly where its own test of the offset would, and then needs no test.
void WholeOffsets::drop_reach_test(Inst& loop, ir::Builder& builder) const {
    loop.round = false;
    for (const Reg guard : guards_of(program_, loop)) {
        const Inst* box = source_of(loop, guard, Op::in_square);
        if (const Reg limit = squared_reach(loop, guard, builder); limit.exists()) {
            loop.round = true;
            loop.args[0] = limit;
        } else if (box == nullptr || box->args != ir::Regs{loop.args[0], loop.results[1], loop.results[2]}) {
            continue;
        }
        std::erase_if(loop.body, [&](const Inst& inst) { return inst.is_pure() && inst.result() == guard; });
        return rename(loop.body, {{guard, builder.boolean(true)}});
    }
}

// If the guard says that the offset's squared length is at most that of the reach.
Reg WholeOffsets::squared_reach(const Inst& loop, Reg guard, ir::Builder& builder) const {
    const Inst* test = source_of(loop, guard, Op::less_equal);
    const Inst* sum = test != nullptr ? source_of(loop, test->args[0], Op::add) : nullptr;
    if (sum == nullptr || !is_square_of(loop, sum->args[0], loop.results[1]) ||
        !is_square_of(loop, sum->args[1], loop.results[2]))
        return {};
    const Reg reach = loop.args[0];
    const Reg limit = test->args[1];
    if (is_square_of(loop, limit, reach)) return builder.op(Op::multiply, {reach, reach});
    if (const std::optional<ir::Word> constant = program_[reach].constant) {
        const double value = ir::number_of(*constant);
        if (program_[limit].constant == ir::word_of(value * value)) return limit;
    }
    return squares_.contains({reach, limit}) ? limit : Reg();
}

}  // namespace shoal::plan
