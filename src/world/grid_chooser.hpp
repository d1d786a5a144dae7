// The grid that each query gets. It decides the order of the query's sums, so every back end asks here.
#pragma once

#include <optional>

#include "space/grid.hpp"
#include "world/store.hpp"

namespace shoal::world {

class GridChooser {
public:
    GridChooser(const ir::Program& program, const Store& store, const Topology& topology)
        : program_(program), store_(store), topology_(topology), chosen_(program.grids.size()) {}

    void begin_section() { ++sections_; }

    // As the query's stage starts. `argument` is the stage's.
    const space::Grid& choose(ir::GridId need, const ir::Inst& stage, Word argument);

    // If it is known as the stage starts.
    [[nodiscard]] std::optional<double> radius_of(ir::GridId need) const;

private:
    struct Choice {
        space::GridRequest request;
        space::Grid grid;
        std::uint64_t section;
    };

    [[nodiscard]] space::GridRequest request_for(ir::GridId need, const ir::Inst& stage, Word argument) const;

    const ir::Program& program_;
    const Store& store_;
    const Topology& topology_;
    ir::IdVector<ir::GridId, std::optional<Choice>> chosen_;
    std::uint64_t sections_ = 0;
};

}  // namespace shoal::world
