#include "world/grid_chooser.hpp"

#include <bit>

#include "base/result_constants.hpp"

namespace shoal::world {
namespace {

std::size_t rounded_up(std::size_t population) {
    const int dropped =
        std::max(static_cast<int>(std::bit_width(population)) - GridShape::population_bits, 0);
    return ((population >> dropped) + 1) << dropped;
}

}  // namespace

space::GridRequest GridChooser::request_for(ir::GridId need, const ir::Inst& stage, Word argument) const {
    const ir::GridNeed& wanted = program_[need];
    const double coming = stage.table == wanted.table ? ir::number_of(argument) : 0;
    const std::size_t population = store_.population(wanted.table) + static_cast<std::size_t>(coming);
    return {radius_of(need), program_.world.has_patches, wanted.by_patch, rounded_up(population)};
}

std::optional<double> GridChooser::radius_of(ir::GridId need) const {
    const ir::Reg radius = program_[need].radius;
    if (!radius.exists()) return std::nullopt;
    return ir::number_of(
        program_[radius].constant.value_or(store_.environment()[store_.layout().reg(radius)]));
}

// A sample takes a pass over all the pets, which a loop of single events cannot afford for each. No sample
// outlasts its section, so that a checkpoint need not hold any.
const space::Grid& GridChooser::choose(ir::GridId need, const ir::Inst& stage, Word argument) {
    const space::GridRequest request = request_for(need, stage, argument);
    std::optional<Choice>& last = chosen_[need];
    if (last && last->request == request) {
        const bool keeps_sample = stage.op == ir::Op::serial && last->section == sections_;
        if (!last->grid.is_sampled() || keeps_sample) return last->grid;
    }
    last = {request, {topology_, request, store_.points(program_[need].table)}, sections_};
    return last->grid;
}

}  // namespace shoal::world
