#include "shoal/simulation.hpp"

#include <fmt/format.h>

#include "base/mix.hpp"
#include "sim/out_of_memory.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

const std::atomic<bool> never_interrupted = false;

using ir::Section;

int draw_stream_of(Section section) {
    switch (section) {
        case Section::world: return DrawStream::world;
        case Section::setup: return DrawStream::setup;
        case Section::step: return DrawStream::step;
        case Section::brush: return DrawStream::brush;
        case Section::newcomers: return DrawStream::newcomers;
        case Section::monitors:
        case Section::stop:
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
    executor = model->backend->start(world);
}

void Simulation::State::run(Section section) {
    rethrow_failure();
    try {
        try {
            run_unguarded(section);
        } catch (const world::Failure& failed) {
            throw_error(failed, section);
        } catch (const std::bad_alloc&) {
            const Problem refused{world.latest_block, "the machine ran out of memory",
                                  "make fewer agents or smaller sets, or raise any `ulimit` on memory"};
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
    world.input(ir::Input::root_key) = section == Section::brush ? mix(moment, clicks) : moment;
    world.input(ir::Input::tick) = ir::word_of(static_cast<double>(tick));
    world.poll();
    world.grids.begin_section();
    if (world.profiler) world.profiler->begin_section(section);
    executor->run(section);
    if (section == Section::world) {
        const auto end = [&](int n) { return world.output(ir::OutputId(n)); };
        world.set_bounds({end(0), end(1), end(2)}, {end(3), end(4), end(5)});
    }
    // What one section keeps from tick to tick allows only for that section's own changes.
    if (section != Section::step && !ir::only_observes(section)) {
        for (const ir::TableId breed : program.breeds) world.store.touch(breed);
    }
    if (world.profiler) world.profiler->end_section();
}

void Simulation::State::throw_error(const world::Failure& failed, Section section) const {
    Problem problem = failed.problem;
    const std::string when = section == Section::world || section == Section::setup
                                 ? "in setup, at tick 0"
                                 : fmt::format("at tick {}", tick);
    problem.message += fmt::format(" ({}{}{})", when, failed.agent.empty() ? "" : ", in ", failed.agent);
    const Diagnostic diagnostic = model->source.diagnose(problem);
    if (failed.is_out_of_memory) throw OutOfMemory(diagnostic);
    throw RunError(diagnostic);
}

Simulation::Simulation(const Model& model, const RunOptions& options)
    : state_(std::make_unique<State>(model.compiled_, options)) {
    for (const auto& [name, value] : model.resolve_params(options.params, options.preset))
        set_param(name, value);
    state_->run(Section::world);
    state_->run(Section::setup);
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

void Simulation::set_param(const std::string& name, const ParamValue& value) {
    const auto [index, typed] = resolve_param(state_->program.declarations, name, value);
    ir::Word& input = state_->world.input(ir::Input::first_param.plus(index));
    if (const auto* number = std::get_if<double>(&typed)) input = ir::word_of(*number);
    if (const auto* truth = std::get_if<bool>(&typed)) input = *truth ? 1 : 0;
    if (const auto* choice = std::get_if<std::string>(&typed)) {
        const std::vector<std::string>& all = state_->program.enum_values;
        input = std::ranges::find(all, *choice) - all.begin();
    }
    state_->params[name] = typed;
}

const Params& Simulation::params() const {
    return state_->params;
}

std::vector<MonitorValue> Simulation::monitors() {
    state_->run(Section::monitors);
    std::vector<MonitorValue> values;
    int next = 0;
    const auto output = [&] { return state_->world.output(ir::OutputId(next++)); };
    for (const Monitor& monitor : state_->program.declarations.monitors) {
        if (monitor.type == Monitor::Type::number) {
            values.emplace_back(output());
        } else if (monitor.type == Monitor::Type::boolean) {
            values.emplace_back(ir::word_of(output()) != 0);
        } else {
            values.emplace_back(Vec{output(), output(), state_->program.dimensions() == 3 ? output() : 0});
        }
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
