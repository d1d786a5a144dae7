// A checked model: what it stores, and the code of its sections.
#pragma once

#include <array>
#include <string>

#include "ir/code.hpp"
#include "shoal/declarations.hpp"
#include "shoal/topology.hpp"

namespace shoal::ir {

// One column. A vector is a column for each axis, in a row.
struct Field {
    std::string name;
    int table = none;
    Type type = Type::number;
    int target = none;         // the table that it refers to
    bool scratch = false;      // the engine's own, and no part of the state
    bool written = false;      // if not, it is all zeros and costs nothing
    std::vector<int> choices;  // of an enum, as indices of Program::enum_values
};

// The model's memory is a table with one row, so that fields of all kinds work alike.
inline constexpr int memory_table = 0;
inline constexpr int patch_table = 1;
inline constexpr int first_breed = 2;

struct Table {
    std::string name;
    std::vector<int> fields;
    std::vector<int> prepared;  // those of them that are filled anew for each ask that reads them
    int id = none;
    int position = none;
    int heading = none;
    int dead = none;
    int color = none;  // these five are filled by the view section
    int shape = none;
    int size = none;
    int ring = none;
    int cone = none;
};

// What the `input` operation reads. The first five have a value for each axis.
struct Input {
    static constexpr int min = 0;  // as `min-x` reports it
    static constexpr int max = 3;
    static constexpr int lo = 6;  // of the topology
    static constexpr int hi = 9;
    static constexpr int pointer = 12;
    static constexpr int tick = 15;
    static constexpr int root_key = 16;
    static constexpr int first_param = 17;
};

// The ways from a patch to its neighbours. Bit n of a set of ways stands for the nth.
struct Way {
    std::string_view name;
    int dx;
    int dy;
};
inline constexpr auto ways = std::to_array<Way>({{"bottom-left", -1, -1},
                                                 {"bottom", 0, -1},
                                                 {"bottom-right", 1, -1},
                                                 {"left", -1, 0},
                                                 {"right", 1, 0},
                                                 {"top-left", -1, 1},
                                                 {"top", 0, 1},
                                                 {"top-right", 1, 1}});

// A grid that some query needs. Both back ends build the same one when its region starts.
struct GridNeed {
    int table = none;
    Reg radius;  // if it is known by then
    bool by_patch = false;

    bool operator==(const GridNeed&) const = default;
};

struct Fault {
    std::string message;  // `{}` stands for the checked value
    std::string hint;
};

struct World {
    Topology topology;  // its bounds are set by the world section, unless they are given
    bool has_patches = true;
    bool bounds_given = false;
    bool compass = false;
    std::array<Location, 3> where;
};

// `world` outputs the least and greatest of each axis; `monitors` their values; `stop` its condition; `view`
// the point that it traces.
// `newcomers` makes pets for a caller to fill in: `pointer` holds their table and how many.
enum class Section : std::uint8_t { world, setup, step, monitors, stop, brush, view, newcomers };
inline constexpr std::size_t section_count = 8;
std::string_view name_of(Section section);

// These sections look at a tick and change nothing, and they agree on what its monitors are.
constexpr bool only_observes(Section section) {
    return section == Section::monitors || section == Section::stop || section == Section::view;
}

struct Program {
    Declarations declarations;
    std::vector<Diagnostic> warnings;
    World world;
    std::vector<Table> tables;
    std::vector<Field> fields;
    std::vector<std::string> enum_values;  // numbered once for the whole model
    std::vector<RegInfo> regs;
    std::vector<GridNeed> grids;
    std::vector<Fault> faults;
    std::vector<bool> list_is_held;  // as RegInfo::held
    int deferrals = 0;
    int outputs = 6;
    std::array<Block, section_count> sections;

    [[nodiscard]] int dimensions() const { return world.topology.dimensions; }
    [[nodiscard]] const RegInfo& info(Reg reg) const { return regs[reg.index]; }
    [[nodiscard]] const Block& code(Section section) const { return sections[static_cast<int>(section)]; }

    Reg add_reg(const RegInfo& info) {
        regs.push_back(info);
        return {static_cast<int>(regs.size()) - 1};
    }
};

// The code as indented text, for tests and `shoal explain --ir`.
std::string to_text(const Program& program, const Block& block);

}  // namespace shoal::ir
