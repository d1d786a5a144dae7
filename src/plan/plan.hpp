// A program as the compiled path runs it: its code improved, and a schedule for each region and ask.
// Planning never changes a result.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "ir/program.hpp"

namespace shoal::plan {

// One part of an ask that runs on threads and lanes.
struct Kernel {
    const ir::Inst* part = nullptr;
    std::set<int> stored;     // the agent's own fields
    std::set<int> buffered;   // those of them whose old values are still being read
    bool is_stencil = false;  // its patches look at their neighbours
    bool is_narrow = false;   // all of its values fit a byte, so it runs eight times the lanes
    double work = 0;          // a guess at one agent's cost, in instructions
};

struct Obstacle {
    Location where;
    std::string reason;
};

// A region or an ask. Grids are indices of Program::grids.
struct Stage {
    const ir::Inst* inst = nullptr;
    ir::Section section = ir::Section::setup;
    std::vector<Kernel> kernels;       // none if it runs one agent at a time
    std::vector<Kernel> preparations;  // these fill scratch columns for the kernels to read
    std::optional<Obstacle> obstacle;  // what keeps an ask from having kernels
    std::set<int> box_grids;
    std::set<int> search_grids;
    std::set<int> searched_whole;  // tables that `closest` searches without a mark
    std::set<int> search_marks;    // with kernels: the marks that it searches by
    std::set<int> roaming;         // with kernels: breeds that use the patches around them
    std::map<int, int> sorted_by;  // with kernels: the grid that each table is sorted by
    std::set<int> scanned;         // tables that are visited in id order
    std::set<int> moved;           // tables whose pets may move, be born or die
    std::set<int> mortal;          // tables whose pets may die

    [[nodiscard]] bool is_parallel() const { return !kernels.empty(); }
};

struct Plan {
    ir::Program program;
    std::map<const ir::Inst*, Stage> stages;
    int memo_words = 0;
};

std::unique_ptr<const Plan> make_plan(ir::Program program);

// Says, block by block, how it runs.
std::string explain(const Plan& plan, const Source& source, int lanes);

}  // namespace shoal::plan
