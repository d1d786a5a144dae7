// The monitors' rows that wait for the next frame.
#pragma once

#include "lab/mailbox.hpp"
#include "shoal/simulation.hpp"

namespace shoal::lab {

class Recorder {
public:
    Recorder() = default;
    explicit Recorder(const Model& model);

    // Monitors can cost more than the model does. Such ones are read less often, unless there is time to
    // spare.
    [[nodiscard]] bool can_afford(Clock::time_point next_tick) const;
    void record(Simulation& simulation);

    [[nodiscard]] const std::vector<double>& rows() const { return rows_; }
    [[nodiscard]] std::size_t width() const { return width_; }
    void clear() { rows_.clear(); }

private:
    void thin_out();

    const Declarations* declarations_ = nullptr;
    std::size_t width_ = 1;
    std::vector<double> rows_;
    Clock::duration usual_cost_{};
    Clock::time_point last_;
};

}  // namespace shoal::lab
