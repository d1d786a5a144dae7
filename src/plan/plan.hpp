// A program with every choice of how to run it made. The choices are in its code, and in a record for each
// stage and kernel. Planning never changes a result.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "ir/program.hpp"
#include "shoal/explanation.hpp"

namespace shoal::plan {

// What the code generator can do.
struct Target {
    int lanes = 1;                     // the agents that a kernel runs at once
    bool has_vectors = true;           // even code of one lane may use vectors inside a loop
    bool multiplies_by_masks = false;  // it has a fused multiply-add, and no addition under a mask
};

// A part that runs on threads and lanes.
struct Kernel {
    ir::TableId table;
    std::set<ir::FieldId> stored;    // the agent's own fields
    std::set<ir::FieldId> buffered;  // those of them whose old values are still being read
    bool has_undo_log = false;
    bool is_narrow = false;  // all of its values fit a byte
    double cost = 0;         // for one agent
    int lanes = 1;
    bool may_use_wide_vectors = false;
    ir::KernelId interior;             // of a stencil: the version for patches away from every edge
    std::set<ir::FieldId> prefetched;  // of such a version: the columns whose coming rows are fetched early
};

// Something in the model that costs speed.
struct Obstacle {
    Location where;
    std::string reason;
};

// The counts for each patch that could answer all of a stage's searches of one grid.
struct Tallies {
    int per_patch = 0;
    double searches_per_asker = 1;  // a guess
    std::vector<ir::MemoId> handles;
    // They stay right until the stage is next run, unless the breed is changed from outside its section.
    bool can_last = true;
};

// A `serial` or an `ask`, and what must be ready before it starts.
struct Stage {
    std::vector<ir::KernelId> kernels;       // none if it runs one agent at a time
    std::vector<ir::KernelId> preparations;  // these fill scratch columns for the kernels to read
    std::optional<Obstacle> obstacle;        // which keeps the agents of an ask from running all at once
    std::vector<Obstacle> all_pairs;         // queries that are made again and again over a whole set

    std::set<ir::GridId> radius_grids;
    std::set<ir::TableId> scanned;  // visited in id order
    std::set<ir::TableId> moved;    // whose pets may move, be born or die
    std::set<ir::TableId> dying;    // whose pets may die
    std::set<ir::TableId> buried;   // whose dead are removed first
    std::set<ir::FieldId> matched;  // searched for a key, through an index
    std::set<ir::AdjacencyId> adjacencies;

    // Only for a stage that has kernels.
    std::set<ir::GridId> nearest_grids;  // which only sort the pets
    std::map<ir::TableId, ir::GridId> sorted_by;
    std::set<ir::TableId> trees;         // searched for the nearest without a mark
    std::set<ir::TableId> diagrams;      // searched for Voronoi neighbours
    std::set<ir::FieldId> marked_trees;  // the marks that the other such searches go by
    std::set<ir::TableId> uses_patches;  // breeds that read the patches around them
    bool shows = false;                  // its agents print lines

    // Only for one that has none.
    std::set<ir::TableId> picked;  // whose pets may be picked at random
    std::set<ir::TableId> searched_for_nearest;
    std::map<ir::GridId, Tallies> tallied;
    std::set<ir::TableId> untracked;   // whose indexes are not told of each change, and so go stale
    std::set<ir::FieldId> prefetched;  // the fields of a coming agent that are fetched early

    [[nodiscard]] bool is_parallel() const { return !kernels.empty(); }
};

// Something that a pass has done, for `shoal explain`.
struct Choice {
    std::string_view pass;
    std::string_view what;
    ir::Section section;
    Location where;
};

struct Plan {
    ir::Program program;
    Target target;
    ir::IdVector<ir::StageId, Stage> stages;
    ir::IdVector<ir::KernelId, Kernel> kernels;
    int memo_words = 0;
    int cursors = 0;
    std::vector<Choice> choices;
};

// Called after each pass over each section.
using PassObserver = std::function<void(std::string_view pass, ir::Section section, const Plan& plan)>;

// Call it on a deep stack.
Plan make_plan(ir::Program program, const Target& target, const PassObserver& observe = {});

// The passes in order. Some run more than once.
std::vector<std::string_view> pass_names();

// Says, block by block, how it runs, and then what each pass chose.
std::string explain(const Plan& plan, const Source& source);

// How each block runs, as data.
std::vector<Explanation> explanations(const Plan& plan);

// The records of the stages in some code, and of their kernels.
std::string stages_to_text(const Plan& plan, const ir::Block& code);

}  // namespace shoal::plan
