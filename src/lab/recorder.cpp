#include "lab/recorder.hpp"

#include <cmath>
#include <cstring>

#include "io/rows.hpp"

namespace shoal::lab {
namespace {

using namespace std::chrono_literals;

constexpr auto negligible = 2ms;
constexpr int rest_per_cost = 8;
constexpr std::size_t most_values = 500'000;
constexpr std::size_t most_changes = 500'000;
constexpr std::size_t most_traced_ticks = 900;

}  // namespace

bool Recorder::can_afford(Clock::time_point next_tick) const {
    const Clock::time_point now = Clock::now();
    return usual_cost_ < negligible || now + usual_cost_ < next_tick ||
           now > last_ + rest_per_cost * usual_cost_;
}

void Recorder::read_monitors(Simulation& simulation) {
    const Clock::time_point start = Clock::now();
    const std::vector<io::Cell> cells = io::monitor_cells(simulation.declarations(), simulation.monitors());
    last_ = Clock::now();
    // It rises slowly, so that one hiccup of the machine loses no rows.
    usual_cost_ = std::min<Clock::duration>(last_ - start, 2 * usual_cost_ + 200us);

    record_.latest.assign(1, static_cast<double>(simulation.tick()));
    for (const io::Cell& cell : cells) record_.latest.push_back(io::cell_number(cell));
}

void Recorder::add_row(Simulation& simulation) {
    read_monitors(simulation);
    if (record_.rows.size() > most_values) thin_out();
    record_.rows.insert(record_.rows.end(), record_.latest.begin(), record_.latest.end());
}

void Recorder::check_room_for_change() const {
    if (record_.changes.size() >= most_changes) throw InputError("too many changes are waiting for the page");
}

void Recorder::add_change(Change change) {
    record_.changes.push_back(std::move(change));
}

void Recorder::add_trace(std::int64_t tick, const Vec& point) {
    record_.trail[tick] = point;
    if (record_.trail.size() > most_traced_ticks) record_.trail.erase(record_.trail.begin());
}

void Recorder::clear() {
    record_.rows.clear();
    record_.changes.clear();
    record_.trail.clear();
}

// For a page that has not taken a frame in a long while. One row stays of each stretch of ticks, so that the
// oldest rows stay as dense as the newest.
void Recorder::thin_out() {
    std::vector<double>& rows = record_.rows;
    const std::size_t width = record_.latest.size();
    for (double stretch = 2; rows.size() > std::max(most_values / 2, 2 * width); stretch *= 2) {
        std::size_t kept = width;
        for (std::size_t row = width; row < rows.size(); row += width) {
            if (std::floor(rows[row] / stretch) == std::floor(rows[kept - width] / stretch)) continue;
            std::memmove(&rows[kept], &rows[row], width * sizeof(double));
            kept += width;
        }
        rows.resize(kept);
    }
}

}  // namespace shoal::lab
