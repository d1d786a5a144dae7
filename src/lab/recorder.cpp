#include "lab/recorder.hpp"

#include "io/rows.hpp"

namespace shoal::lab {
namespace {

using namespace std::chrono_literals;

constexpr auto negligible = 2ms;
constexpr int rest_per_cost = 8;
constexpr std::size_t most_values = 500'000;

}  // namespace

Recorder::Recorder(const Model& model)
    : declarations_(&model.declarations()), width_(1 + io::monitor_columns(*declarations_).size()) {}

bool Recorder::can_afford(Clock::time_point next_tick) const {
    const Clock::time_point now = Clock::now();
    return usual_cost_ < negligible || now + usual_cost_ < next_tick ||
           now > last_ + rest_per_cost * usual_cost_;
}

void Recorder::record(Simulation& simulation) {
    const Clock::time_point start = Clock::now();
    const std::vector<io::Cell> cells = io::monitor_cells(*declarations_, simulation.monitors());
    last_ = Clock::now();
    // It rises slowly, so that one hiccup of the machine loses no rows.
    usual_cost_ = std::min<Clock::duration>(last_ - start, 2 * usual_cost_ + 200us);

    if (rows_.size() > most_values) thin_out();
    rows_.push_back(static_cast<double>(simulation.tick()));
    for (const io::Cell& cell : cells) rows_.push_back(io::cell_number(cell));
}

// For a page that has not taken a frame in a long while.
void Recorder::thin_out() {
    std::size_t kept = 0;
    for (std::size_t n = 0; n < rows_.size(); ++n) {
        if (n / width_ % 2 == 0) rows_[kept++] = rows_[n];
    }
    rows_.resize(kept);
}

}  // namespace shoal::lab
