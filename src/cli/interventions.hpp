// What is done to a run from outside, between its ticks: --brush, --press and --change.
#pragma once

#include "cli/commands.hpp"

namespace shoal::cli {

// Each acts after its tick's row. Those of one tick act in the order in which they were typed.
class Interventions {
public:
    // Throws InputError for one that is badly written.
    explicit Interventions(const Options& options);

    // Throws InputError for a press or a change that the model cannot take, and warns of what will do
    // nothing.
    void check(const Model& model) const;

    // Warns of those after the tick `last_made`, up to the tick `last`.
    void warn_of_missed(std::int64_t last_made, std::int64_t last, const std::string& reason) const;

    [[nodiscard]] bool has_any_at(std::int64_t tick) const { return by_tick_.contains(tick); }

    // The value that each changed param has when that tick's row is written.
    [[nodiscard]] Params changes_before(std::int64_t tick) const;

    // Those of the simulation's tick.
    void make(Simulation& simulation) const;

private:
    struct Click {
        double x;
        double y;
    };
    struct Press {
        std::string button;
    };
    struct Change {
        std::string param;
        std::string value;
    };
    using Act = std::variant<Click, Press, Change>;
    struct Intervention {
        std::string typed;
        Act act;
    };

    // `whole` is the option's value with its tick, for messages.
    static Act parse_act(const std::string& option, const std::string& after_tick, const std::string& whole);

    std::multimap<std::int64_t, Intervention> by_tick_;
};

// For a param whose new value comes after setup, if that is too late for it.
void warn_if_setup_only(const Declarations& declarations, const std::string& param);

}  // namespace shoal::cli
