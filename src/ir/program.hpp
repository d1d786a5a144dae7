// A checked model: what it stores, and the code of its sections.
#pragma once

#include <array>
#include <map>
#include <string>

#include "ir/inst.hpp"
#include "shoal/declarations.hpp"
#include "shoal/topology.hpp"

namespace shoal::ir {

// What a list or an array holds. Its elements are called items here, since columns have elements too.
struct Items {
    int width = 0;  // the words of one item: one, or one for each axis of a vector
    Type type = Type::number;
    TableId target;             // the table that they refer to
    std::vector<SizeId> sizes;  // of an array

    [[nodiscard]] bool exist() const { return width > 0; }
};

// So that the number of any word fits 32 bits.
inline constexpr std::int64_t most_items = 1'000'000'000;

// A longer list is cut short where it is written for people to read.
inline constexpr int most_items_shown = 100;

// Why no array can have that size, if none can.
std::optional<std::string> array_size_fault(double size);

// A field with items takes these columns, with consecutive ids. abi::Items says what they mean.
enum class ItemColumn : std::uint8_t { first, size, room, capacity };
inline constexpr int item_columns = 4;

// One column. A vector is a column for each axis, with consecutive ids.
struct Field {
    std::string name;
    TableId table;
    Type type = Type::number;
    TableId target;            // the table that it refers to
    bool scratch = false;      // the engine's own, and no part of the state
    bool written = false;      // if not, it is all zeros and costs nothing
    std::vector<int> choices;  // of an enum, as indices of Program::enum_values
    Items items;
    bool is_count = false;     // it fits 32 bits
    bool is_variable = false;  // it holds a top-level `var`
};

struct LinkColumns {
    bool is_directed = false;

    // Each end is a reference, with a column for each breed that may be there.
    std::array<std::vector<TableId>, 2> breeds;
    std::array<FieldId, 2> ends;
    FieldId renewed;  // if they decay: the tick in which each was last made

    // It does not exist unless that breed may be at that end.
    [[nodiscard]] FieldId column(int end, TableId breed) const;

    // Whether the ends are of two different breeds, so that `end1` is always of the first.
    [[nodiscard]] bool is_bipartite() const { return breeds[0] != breeds[1]; }
};

// Each but `side` is two columns.
struct ZoneColumns {
    SizeId tile;  // the side of a tile, which is fixed at setup as an array's size is
    FieldId place;
    FieldId corner;
    FieldId centre;
    FieldId side;
};

// For each pet of one breed, its links of one breed that lead to the pets of another.
struct Adjacency {
    enum class Way : std::uint8_t {
        out,  // those whose `end1` it is
        in,
        both,
    };

    TableId links;
    TableId owner;
    TableId other;
    Way way = Way::both;

    // Scratch columns of the owners, so that they move with them. abi::LinkRun says what they hold.
    FieldId run;
    FieldId room;
};

struct Table {
    enum class Kind : std::uint8_t {
        memory,   // the model's memory is one row, so that fields of all kinds work alike
        patches,  // a row for each patch, whose slot is its id and gives its position
        breed,
        links,  // always in order of id
        zones,  // as for patches, a slot is an id
    };

    std::string name;
    Kind kind = Kind::breed;
    std::vector<FieldId> fields;
    std::vector<FieldId> precomputed;  // those of them that are filled anew for each ask that reads them

    // The fields that the engine knows the meaning of, where the table has them.
    FieldId id;
    FieldId dead;
    FieldId position;
    FieldId heading;
    FieldId velocity;  // a vector that the model has declared under that name
    FieldId hidden;

    // Those that the view section fills.
    FieldId color;
    FieldId shape;
    FieldId size;
    FieldId ring;
    FieldId cone;
    FieldId label;    // two columns: a number, and an index of Program::label_words or else -1
    FieldId line_to;  // a column for each axis, which holds NaN where there is no line

    LinkColumns link;
    ZoneColumns zone;

    [[nodiscard]] bool is_breed() const { return kind == Kind::breed; }
    [[nodiscard]] bool is_patches() const { return kind == Kind::patches; }
    [[nodiscard]] bool is_links() const { return kind == Kind::links; }
    [[nodiscard]] bool is_zones() const { return kind == Kind::zones; }

    // Whether rows are added and removed, and so change slots.
    [[nodiscard]] bool is_dynamic() const { return dead.exists(); }

    // Whether it has position columns, and so needs an index to be searched.
    [[nodiscard]] bool is_mobile() const { return position.exists(); }
};

// Every program has these two.
inline constexpr TableId memory_table{0};
inline constexpr TableId patch_table{1};

// What the `input` operation reads. The first five have a value for each axis: write `min.plus(axis)`.
struct Input {
    static constexpr InputId min{0};  // as `min-x` reports it
    static constexpr InputId max{3};
    static constexpr InputId lo{6};  // of the topology
    static constexpr InputId hi{9};
    static constexpr InputId pointer{12};
    static constexpr InputId tick{15};
    static constexpr InputId root_key{16};
    static constexpr InputId newcomers_table{17};
    static constexpr InputId newcomers_count{18};
    static constexpr InputId button{19};  // which one is pressed
    static constexpr InputId first_param{20};
};

// What a query needs of its grid. The grid itself is chosen when the query's stage starts.
struct GridNeed {
    TableId table;
    Reg radius;  // if it is known by then
    bool by_patch = false;

    bool operator==(const GridNeed&) const = default;
};

struct List {
    bool top_level = false;  // as RegInfo::top_level
    bool is_long = false;    // it may hold a good share of its tables
    bool is_shared = false;  // a kernel's lanes have one between them
    Items items;             // if it holds values, and not entries for agents
};

// A run error.
struct Fault {
    std::string message;  // each `{}` stands for one of the checked values
    std::string hint;
};

struct World {
    Topology topology;  // its bounds are set by the world section, unless they are given
    bool has_patches = true;
    bool bounds_given = false;
    bool compass = false;
    bool has_shapes = false;  // a `walls:` section
    FieldId wall;             // of the patches, if anything uses it
    std::array<Location, 3> where;
};

// `world` outputs the least and greatest of each axis, and then the sizes of arrays; `monitors` their values;
// `stop` its condition; `view` the point that it traces, and its background. `newcomers` makes pets for a
// caller to fill in. `defaults` gives the patches their first values. It is apart from `setup` so that maps
// can come between.
enum class Section : std::uint8_t {
    world,
    defaults,
    setup,
    step,
    monitors,
    stop,
    brush,
    view,
    newcomers,
    buttons,
    plots
};
inline constexpr auto all_sections = std::to_array(
    {Section::world, Section::defaults, Section::setup, Section::step, Section::monitors, Section::stop,
     Section::brush, Section::view, Section::newcomers, Section::buttons, Section::plots});
std::string_view name_of(Section section);

// These sections look at a tick and change nothing, and they agree on what its monitors are.
constexpr bool only_observes(Section section) {
    return section == Section::monitors || section == Section::stop || section == Section::view ||
           section == Section::plots;
}

template <class T>
class BySection {
public:
    T& operator[](Section section) { return items_[static_cast<std::size_t>(section)]; }
    const T& operator[](Section section) const { return items_[static_cast<std::size_t>(section)]; }

private:
    std::array<T, all_sections.size()> items_{};
};

// Where the plots section leaves what one plot shows.
struct PlotOutputs {
    std::vector<FieldId> lists;  // of the memory
    OutputId bins;               // of a histogram: its low end, its high end, and how many bins it has
};

// What the view gives a patch that has no colour of its own.
inline constexpr double background_color = -1;

struct Program {
    static constexpr int bounds_outputs = 6;
    static constexpr OutputId background_output{3};

    Declarations declarations;
    std::vector<Diagnostic> warnings;
    World world;
    IdVector<TableId, Table> tables;
    std::vector<TableId> breeds;  // in the model's order
    std::vector<TableId> link_breeds;
    std::vector<TableId> zone_breeds;
    IdVector<AdjacencyId, Adjacency> adjacencies;
    IdVector<FieldId, Field> fields;
    std::vector<std::string> enum_values;  // numbered once for the whole model
    Registers regs;
    IdVector<GridId, GridNeed> grids;
    IdVector<ListId, List> lists;
    IdVector<FaultId, Fault> faults;
    IdVector<TextId, std::string> texts;
    IdVector<SizeId, Location> array_sizes;
    // A monitor that is an array is left in a field of the memory, and has no outputs.
    std::map<int, FieldId> monitor_arrays;
    std::vector<PlotOutputs> plots;
    std::vector<std::string> label_words;
    bool has_background = false;
    int labels = 0;
    int deferrals = 0;
    int outputs = bounds_outputs;
    BySection<Block> sections;

    [[nodiscard]] int dimensions() const { return world.topology.dimensions; }

    const Table& operator[](TableId table) const { return tables[table]; }
    const Field& operator[](FieldId field) const { return fields[field]; }
    const RegInfo& operator[](Reg reg) const { return regs[reg]; }
    const GridNeed& operator[](GridId grid) const { return grids[grid]; }
    const List& operator[](ListId list) const { return lists[list]; }
    const Adjacency& operator[](AdjacencyId adjacency) const { return adjacencies[adjacency]; }

    // The breeds of pets, and then those of links.
    [[nodiscard]] std::vector<TableId> dynamic_tables() const;

    // Whether the world section fixes more than the bounds.
    [[nodiscard]] bool fixes_shapes() const { return array_sizes.size() > 0 || world.has_shapes; }

    // Whether a field is the `x`, `y` or `z` of a breed.
    [[nodiscard]] bool is_coordinate(FieldId field) const {
        const FieldId x = tables[fields[field].table].position;
        return x.exists() && field >= x && field < x.plus(dimensions());
    }
    [[nodiscard]] int axis_of(FieldId coordinate) const {
        return coordinate.index() - tables[fields[coordinate].table].position.index();
    }
    // Of the list or the field that the instruction names.
    [[nodiscard]] const Items& items_of(const Inst& inst) const {
        return inst.field.exists() ? fields[inst.field].items : lists[inst.list].items;
    }

    // The sizes of arrays are fixed at setup, and so are inputs of their own, which follow the params.
    [[nodiscard]] InputId input_for(SizeId size) const {
        return Input::first_param.plus(static_cast<int>(declarations.params.size()) + size.index());
    }
    static OutputId output_for(SizeId size) { return OutputId(bounds_outputs + size.index()); }

    LabelId new_label() { return LabelId(labels++); }

    FieldId add_field(Field field) {
        const TableId table = field.table;
        return tables[table].fields.emplace_back(fields.add(std::move(field)));
    }
};

}  // namespace shoal::ir
