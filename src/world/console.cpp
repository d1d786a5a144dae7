#include "world/console.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "world/services.hpp"
#include "world/world.hpp"

namespace shoal::world {
namespace {

using Line = WaitingLines::Line;

void sort_lines(std::vector<Line>& lines) {
    std::ranges::sort(lines, {}, [](const Line& line) { return std::pair(line.rank, line.number); });
}

// Several numbers are a vector, and several agents a reference that may be to any of their tables.
std::string text_of(const World& world, std::span<const ir::Reg> regs, const Word* words) {
    if (regs.empty()) return "";
    const ir::Type type = world.program[regs.front()].type;
    if (type != ir::Type::integer) return world.describe(type, {}, {words, regs.size()});
    std::size_t n = 0;
    while (n + 1 < regs.size() && static_cast<std::int64_t>(words[n]) == ir::nobody) ++n;
    return world.describe(type, world.program[regs[n]].table, {words + n, 1});
}

bool runs_a_kernel(const Worker& worker) {
    return &worker != &worker.world->main_worker;
}

TurnRank rank_of(const Worker& worker, const ir::Inst& inst, const Word* args) {
    const World& world = *worker.world;
    return world.turns.rank_of(world.program[inst.args[0]].table, static_cast<std::int64_t>(args[0]));
}

bool is_wanted(const Worker& worker, const ir::Inst& inst, const Word* args) {
    return !worker.world->console.is_full() &&
           (!runs_a_kernel(worker) || worker.waiting_lines.wants(rank_of(worker, inst, args)));
}

}  // namespace

// One line more than the limit is kept, to tell whether the limit was passed.
void WaitingLines::add(TurnRank rank, ir::TableId table, std::int64_t slot, std::string text) {
    lines_.push_back({rank, added_++, table, slot, std::move(text)});
    if (lines_.size() < 2 * most_lines_in_a_tick) return;
    sort_lines(lines_);
    lines_.resize(most_lines_in_a_tick + 1);
    limit_ = lines_.back().rank;
}

void WaitingLines::remove_if(const std::function<bool(const Line&)>& test) {
    std::erase_if(lines_, test);
    limit_ = no_limit;
}

std::vector<Line> WaitingLines::take() {
    limit_ = no_limit;
    return std::exchange(lines_, {});
}

void Console::add(const std::string& line) {
    if (is_full()) return;
    ++count_;
    print(is_full() ? "note: `show` has printed 1,000 lines in this tick, and leaves out the rest" : line);
}

void Console::add_in_order(std::span<WaitingLines* const> threads, TurnRank last) {
    std::vector<Line> lines;
    for (WaitingLines* thread : threads) std::ranges::move(thread->take(), std::back_inserter(lines));
    sort_lines(lines);
    for (const Line& line : lines) {
        if (line.rank <= last) add(line.text);
    }
}

namespace services {

void show(Worker& worker, const ir::Inst& inst, const Word* args, Word*) {
    if (!is_wanted(worker, inst, args)) return;
    const World& world = *worker.world;
    worker.open_lines[worker.lane] +=
        world.program.texts[inst.text] + text_of(world, std::span(inst.args).subspan(1), args + 1);
}

void end_line(Worker& worker, const ir::Inst& inst, const Word* args, Word*) {
    const std::string values = std::exchange(worker.open_lines[worker.lane], {});
    if (!is_wanted(worker, inst, args)) return;
    World& world = *worker.world;
    const std::string agent =
        world.describe(world.program[inst.args[1]].table, static_cast<std::int64_t>(args[1]));
    std::string line = fmt::format("line {}, tick {}{}{}: {}", inst.where.line,
                                   number_text(ir::number_of(world.input(ir::Input::tick))),
                                   agent.empty() ? "" : ", ", agent, values);
    if (!runs_a_kernel(worker)) return world.console.add(line);
    worker.waiting_lines.add(rank_of(worker, inst, args), world.program[inst.args[0]].table,
                             static_cast<std::int64_t>(args[0]), std::move(line));
}

}  // namespace services
}  // namespace shoal::world
