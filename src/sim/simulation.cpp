#include "shoal/simulation.hpp"

#include <fmt/format.h>

#include <numbers>

#include "base/mix.hpp"
#include "maths/functions.hpp"
#include "sim/out_of_memory.hpp"
#include "sim/params.hpp"
#include "sim/state.hpp"
#include "world/memory_limit.hpp"

namespace shoal {
namespace {

const std::atomic<bool> never_interrupted = false;

using ir::Section;

// To a model's author, the defaults are part of setup.
Section as_written(Section section) {
    return section == Section::defaults ? Section::setup : section;
}

int draw_stream_of(Section section) {
    switch (section) {
        case Section::world: return DrawStream::world;
        case Section::defaults:
        case Section::setup: return DrawStream::setup;
        case Section::step: return DrawStream::step;
        case Section::brush: return DrawStream::brush;
        case Section::buttons: return DrawStream::buttons;
        case Section::newcomers: return DrawStream::newcomers;
        case Section::monitors:
        case Section::stop:
        case Section::plots:
        case Section::view: break;
    }
    return DrawStream::observers;
}

}  // namespace

Simulation::State::State(std::shared_ptr<const Model::Compiled> compiled, const RunOptions& options)
    : model(std::move(compiled)),
      program(model->program()),
      world(program, options.threads,
            options.max_memory > 0 ? options.max_memory : world::default_memory_limit(),
            options.interrupt != nullptr ? *options.interrupt : never_interrupted),
      seed(options.seed) {
    if (options.threads < 0 || options.threads > Threads::most) {
        throw InputError(
            fmt::format("the number of threads is from 1 to {}, not {}", Threads::most, options.threads));
    }
    if (options.profile) world.profiler.emplace(world.threads);
    world.console.print = options.show;
    if (!options.show)
        world.console.print = [](const std::string& line) { std::fputs((line + '\n').c_str(), stderr); };
    executor = model->backend->start(world);
}

void Simulation::State::run(Section section) {
    guard(section, [&] { run_unguarded(section); });
}

void Simulation::State::measure_world() {
    setup_params = params;
    guard(Section::world, [&] {
        run_unguarded(Section::world);
        for (const ir::SizeId size : program.array_sizes.ids())
            world.set_array_size(size, world.output(ir::Program::output_for(size)));
        list_monitors();
    });
}

void Simulation::State::build_world() {
    const auto end = [&](int n) { return world.output(ir::OutputId(n)); };
    guard(Section::world, [&] { world.set_bounds({end(0), end(1), end(2)}, {end(3), end(4), end(5)}); });
}

void Simulation::State::list_monitors() {
    constexpr std::size_t most_elements = 10'000;
    declarations = program.declarations;
    declarations.monitors.clear();
    for (int index = 0; const Monitor& monitor : program.declarations.monitors) {
        const auto array = program.monitor_arrays.find(index++);
        if (array == program.monitor_arrays.end()) {
            declarations.monitors.push_back(monitor);
            continue;
        }
        const ir::SizeId size = program[array->second].items.sizes.front();
        if (world.array_size(size) > most_elements) {
            throw world::Failure{{program.array_sizes[size],
                                  fmt::format("a monitor has at most 10,000 elements, but `{}` would have {}",
                                              monitor.name, world.array_size(size)),
                                  "to record each agent, use --agents"}};
        }
        for (std::size_t n = 0; n < world.array_size(size); ++n)
            declarations.monitors.emplace_back(monitor).name += fmt::format(".{}", n);
    }
}

void Simulation::State::guard(Section section, const std::function<void()>& work) {
    rethrow_failure();
    try {
        try {
            work();
        } catch (const world::Failure& failed) {
            throw_error(failed, section);
        } catch (const std::bad_alloc&) {
            const Problem refused{
                world.latest_block, "the machine ran out of memory",
                "make fewer agents, or smaller sets and lists, or raise any `ulimit` on memory"};
            throw_error({.problem = refused, .is_out_of_memory = true}, section);
        }
    } catch (...) {
        failure = std::current_exception();
        throw;
    }
}

void Simulation::State::settle() {
    rethrow_failure();
    world.remove_dead();
}

void Simulation::State::run_unguarded(Section section) {
    if (program.sections[section].empty()) return;
    const std::uint64_t moment = mix(mix(mix(0, seed), draw_stream_of(section)), tick);
    const bool is_by_hand = section == Section::brush || section == Section::buttons;
    world.input(ir::Input::root_key) = is_by_hand ? mix(moment, clicks) : moment;
    world.input(ir::Input::tick) = ir::word_of(static_cast<double>(tick));
    world.poll();
    world.grids.begin_section();
    world.heap.collect_if_due();
    if (!ir::only_observes(section)) world.console.begin_tick();
    if (world.profiler) world.profiler->begin_section(as_written(section));
    executor->run(section);
    // What one section keeps from tick to tick allows only for that section's own changes.
    if (section != Section::step && !ir::only_observes(section)) {
        for (const ir::TableId breed : world.dynamic_tables) world.store.touch(breed);
    }
    if (world.profiler) world.profiler->end_section();
}

void Simulation::State::throw_error(const world::Failure& failed, Section section) const {
    Problem problem = failed.problem;
    const std::string when = section == Section::world || as_written(section) == Section::setup
                                 ? "in setup, at tick 0"
                                 : fmt::format("at tick {}", tick);
    problem.message += fmt::format(" ({}{}{})", when, failed.agent.empty() ? "" : ", in ", failed.agent);
    const Diagnostic diagnostic = model->source.diagnose(problem);
    if (failed.is_out_of_memory) throw OutOfMemory(diagnostic);
    throw RunError(diagnostic);
}

Simulation::Simulation(const Model& model, const RunOptions& options)
    : state_(std::make_unique<State>(
          Model::Compiled::heeding_walls(model.compiled_, options.maps.contains("wall")), options)) {
    for (const auto& [name, value] : model.resolve_params(options.params, options.preset))
        set_param(name, value);
    state_->measure_world();
    state_->build_world();
    state_->run(Section::defaults);
    state_->apply_maps(options);
    state_->run(Section::setup);
}

Declarations Model::declarations_for(const Params& params, const std::string& preset) const {
    if (compiled_->program().monitor_arrays.empty()) return declarations();
    Simulation::State state(compiled_, {.threads = 1, .show = [](const std::string&) {}});
    for (const auto& [name, value] : resolve_params(params, preset)) state.set_param(name, value);
    state.measure_world();
    return state.declarations;
}

const Declarations& Simulation::declarations() const {
    return state_->declarations;
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

bool Simulation::step() {
    if (!state_->program.sections[Section::stop].empty()) {
        state_->run(Section::stop);
        if (ir::word_of(state_->world.output(ir::OutputId(0))) != 0) return false;
    }
    state_->run(Section::step);
    ++state_->tick;
    return true;
}

std::int64_t Simulation::tick() const {
    return state_->tick;
}

std::uint64_t Simulation::seed() const {
    return state_->seed;
}

Topology Simulation::topology() const {
    return state_->world.topology;
}

double heading_in(const ir::World& world, const Vec& way) {
    const double angle = world.compass ? maths::atan2(way[0], way[1]) : maths::atan2(way[1], way[0]);
    return std::fmod(angle / std::numbers::pi * 180 + 360, 360);
}

double Simulation::heading_of(const Vec& way) const {
    return heading_in(state_->program.world, way);
}

void Simulation::click(double x, double y) {
    if (!std::isfinite(x) || !std::isfinite(y)) throw InputError("a click must be at a finite point");
    world::World& world = state_->world;
    const double depth = (ir::number_of(world.input(ir::Input::min.plus(2))) +
                          ir::number_of(world.input(ir::Input::max.plus(2)))) /
                         2;
    const Vec pointer{x, y, depth};
    for (int a = 0; a < 3; ++a) world.input(ir::Input::pointer.plus(a)) = ir::word_of(pointer[a]);
    state_->run(Section::brush);
    ++state_->clicks;
}

void Simulation::press(const std::string& button) {
    state_->world.input(ir::Input::button) = resolve_button(state_->program.declarations, button);
    state_->run(Section::buttons);
    ++state_->clicks;
}

void Simulation::set_param(const std::string& name, const ParamValue& value) {
    state_->set_param(name, value);
}

void Simulation::State::set_param(const std::string& name, const ParamValue& value) {
    const auto [index, typed] = resolve_param(program.declarations, name, value);
    ir::Word& input = world.input(ir::Input::first_param.plus(index));
    if (const auto* number = std::get_if<double>(&typed)) input = ir::word_of(*number);
    if (const auto* truth = std::get_if<bool>(&typed)) input = *truth ? 1 : 0;
    if (const auto* choice = std::get_if<std::string>(&typed))
        input = std::ranges::find(program.enum_values, *choice) - program.enum_values.begin();
    params[name] = typed;
}

const Params& Simulation::params() const {
    return state_->params;
}

std::vector<MonitorValue> Simulation::monitors() {
    state_->run(Section::monitors);
    const world::World& world = state_->world;
    const ir::Program& program = state_->program;
    std::vector<MonitorValue> values;

    // Adds the value that starts at a word, and goes on to the next.
    const auto take = [&](Monitor::Type type, const ir::Word*& word) {
        const auto number = [&] { return ir::number_of(*word++); };
        if (type == Monitor::Type::number) {
            values.emplace_back(number());
        } else if (type == Monitor::Type::boolean) {
            values.emplace_back(*word++ != 0);
        } else {
            values.emplace_back(Vec{number(), number(), program.dimensions() == 3 ? number() : 0});
        }
    };
    const ir::Word* output = world.store.environment() + world.store.layout().output(ir::OutputId(0));
    for (int index = 0; const Monitor& monitor : program.declarations.monitors) {
        const auto array = program.monitor_arrays.find(index++);
        if (array == program.monitor_arrays.end()) {
            take(monitor.type, output);
            continue;
        }
        const abi::Items row = world.store.items(array->second, 0);
        const ir::Word* item = row.first;
        for (std::int64_t n = 0; n < row.size; ++n) take(monitor.type, item);
    }
    return values;
}

Profile Simulation::profile() const {
    const std::optional<world::Profiler>& profiler = state_->world.profiler;
    return profiler ? profiler->profile() : Profile();
}

std::uint64_t Simulation::digest() {
    state_->settle();
    return mix(state_->world.digest(), state_->tick);
}

}  // namespace shoal
