// One run of a model. Use it from one thread at a time.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "shoal/checkpoint.hpp"
#include "shoal/inspection.hpp"
#include "shoal/map.hpp"
#include "shoal/model.hpp"
#include "shoal/plot_data.hpp"
#include "shoal/profile.hpp"
#include "shoal/scene.hpp"

#pragma GCC visibility push(default)
namespace shoal {

struct RunOptions {
    std::uint64_t seed = 1;
    Params params;
    std::string preset;
    int threads = 0;             ///< 0 is the cores that the process may use. Results do not change
    std::size_t max_memory = 0;  ///< in bytes, for agents. 0 is three quarters of what the process may use

    /// While this is true, whatever the simulation is doing soon throws Interrupted. It must outlive the
    /// simulation.
    const std::atomic<bool>* interrupt = nullptr;

    bool profile = false;  ///< whether to time each block, for Simulation::profile()

    /// Is given each line that the model's `show` prints, on the thread that runs it. The default is stderr.
    std::function<void(const std::string& line)> show;

    /// They fill patch fields, after those have their defaults and before setup. A resumed run has no setup,
    /// and ignores them.
    Maps maps;

    /// Is told of each map that is stretched to fit the world. The default is stderr.
    std::function<void(const std::string& text)> note;
};

/// A number is NaN when it is missing.
using MonitorValue = std::variant<double, bool, Vec>;

/// One moment of a recording, for Simulation::play().
struct Frame {
    std::int64_t tick = 0;
    std::vector<Table> breeds;  ///< each has the column `id`, in ascending order
    std::int64_t next_id = 0;   ///< pets that the model makes get no lower id, so later frames may use those
};

/// After a RunError or Interrupted the state is part way through a tick, and each later call throws it again.
class Simulation {
public:
    /// Runs the model's setup. Throws InputError or RunError.
    explicit Simulation(const Model& model, const RunOptions& options = {});

    /// Goes on from a checkpoint, with its seed and params; the options' preset and params override those.
    /// Throws InputError if it is damaged, or another model's.
    static Simulation resume(const Model& model, const Checkpoint& saved, const RunOptions& options = {});

    /// Throws the InputError that setup would if a map does not suit the model, but runs nothing.
    static void check_maps(const Model& model, const Maps& maps);

    /// The patch fields that a map can fill.
    static std::vector<std::string> map_fields(const Model& model);

    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Runs one tick, unless the model's `stop when` holds. Says whether it did.
    bool step();
    [[nodiscard]] std::int64_t tick() const;
    [[nodiscard]] std::uint64_t seed() const;

    /// Runs the model's `brush:` at a point.
    void click(double x, double y);

    /// Runs one of the model's `buttons:`. Throws InputError if it has none of that name.
    void press(const std::string& button);

    /// The world's bounds keep the values that they had at setup.
    void set_param(const std::string& name, const ParamValue& value);
    [[nodiscard]] const Params& params() const;

    /// The model's, except that a monitor which is an array is one for each element: `name.0`, `name.1`, ...
    [[nodiscard]] const Declarations& declarations() const;

    /// In the order of those. Looking never changes a run.
    std::vector<MonitorValue> monitors();

    /// Where the time has gone so far. It is empty unless the options asked for it.
    [[nodiscard]] Profile profile() const;

    /// A breed of pets, links or zones, "patches" or "memory"; or the values of one column of it. An element
    /// of an array is a column too, such as "ways.0", here and in the two functions that write columns.
    Table table(const std::string& name);
    std::vector<double> field(const std::string& breed, const std::string& name);

    /// The world, with the bounds that setup gave it.
    [[nodiscard]] Topology topology() const;

    /// The heading of a pet that faces along a vector, by the model's `angles:`.
    [[nodiscard]] double heading_of(const Vec& way) const;

    /// The columns and rows of patches; zeros in a continuous world.
    [[nodiscard]] std::array<std::size_t, 2> patch_grid() const;

    /// Writes the columns that are given, as the model would: positions obey the edges. Throws InputError,
    /// and changes nothing, if a value does not suit its field.
    void set_fields(const Table& given);

    /// Removes a breed's pets, and makes one for each row. They get new ids, and defaults where there is no
    /// column.
    void replace_pets(const Table& given);

    /// Takes the place of step(): it sets the tick, and gives those breeds just the frame's pets. One whose
    /// id is already there keeps its links, and the fields that have no column. A reference to an agent that
    /// is not there becomes nobody. Throws InputError, perhaps part way, if a value does not suit its field.
    void play(Frame frame);

    /// Removes a breed's links, and makes one for each row, whose `end1` and `end2` are the ids of pets. They
    /// get new ids, and defaults where there is no column. A row that repeats a pair, or joins a pet to
    /// itself, makes none, and this returns how many such rows there were. Throws InputError, and changes
    /// nothing, if a value does not suit its field.
    std::size_t replace_links(const Table& given);

    Checkpoint checkpoint();

    /// Nothing if no pet of that id is alive.
    std::optional<Pet> pet(std::int64_t id);

    /// Nothing if that agent is dead, or if there is none at that point.
    std::optional<Inspection> inspect(const Subject& subject);

    /// Works out the model's `view:`. A scene that is used again keeps its memory. A `background` takes the
    /// place of the model's.
    void draw(Scene& scene);
    void draw(Scene& scene, std::optional<std::uint32_t> background);

    /// Works out the model's `plots:`, in the order of its declarations.
    std::vector<PlotData> plots();

    /// A hash of the whole state, whatever order it is stored in.
    std::uint64_t digest();

private:
    friend class Model;
    struct State;
    explicit Simulation(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace shoal
#pragma GCC visibility pop
