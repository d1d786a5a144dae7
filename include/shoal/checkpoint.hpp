// A run's state as plain tables, which are the same however the engine happens to store it.
#pragma once

#include "shoal/declarations.hpp"
#include "shoal/scene.hpp"

#pragma GCC visibility push(default)
namespace shoal {

/// One field of some agents. A vector is a column for each axis, such as "velocity.x".
struct Column {
    enum class Type : std::uint8_t {
        number,
        boolean,  ///< 0 or 1
        choice,   ///< a place in `choices`
        id,       ///< a pet's own; or a reference's, which is -1 for nobody and a patch's place in its table
    };

    std::string name;
    Type type = Type::number;
    std::vector<std::string> choices;
    std::vector<double> values;  ///< of one agent after another, and of an array row by row

    std::vector<std::size_t> shape;                   ///< of an array: its one or two sizes
    std::optional<std::vector<std::size_t>> lengths;  ///< of a list: how many values each agent has
};

/// Pets or links of one breed in id order; "patches" or zones row by row from the bottom; or the one row of
/// "memory". The `end1` and `end2` of links hold the ids of pets.
struct Table {
    std::string name;
    std::size_t size = 0;
    std::vector<Column> columns;
};

/// All that is needed to go on with a run.
struct Checkpoint {
    std::string version;  ///< of the Shoal that made it
    std::string source;
    std::optional<Topology> topology;  ///< as in CompileOptions

    std::uint64_t seed = 0;
    Params params;
    std::int64_t tick = 0;
    std::int64_t clicks = 0;  ///< and presses of buttons
    std::int64_t next_id = 0;
    Box bounds;  ///< as `min-x` to `max-z` report them
    std::vector<Table> tables;
    Params setup_params;  ///< if the model has arrays, zones or `walls:`: the params that fixed their sizes
    std::int64_t next_link_id = 0;
};

}  // namespace shoal
#pragma GCC visibility pop
