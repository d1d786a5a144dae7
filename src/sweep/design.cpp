#include "sweep/design.hpp"

#include <fmt/format.h>

#include <ranges>

#include "base/mix.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "io/rows.hpp"
#include "world/memory_limit.hpp"

namespace shoal::sweep {
namespace {

constexpr double most_runs = 1e7;
// A spreadsheet would round a number of twelve digits.
constexpr std::uint64_t seed_range = 90'000'000'000;

}  // namespace

std::int64_t Design::runs() const {
    auto count = static_cast<double>(seeds);
    for (const Varied& param : varied) count *= static_cast<double>(param.values.size());
    if (count > most_runs)
        throw InputError(
            fmt::format("that is {} runs, and a sweep has at most 10 million", number_text(count)));
    return static_cast<std::int64_t>(count);
}

// Only a param that needs a restart can be part of an array's size.
void Design::fix_monitor_columns() {
    const auto columns_for = [&](const Params& params) {
        return io::monitor_columns(model.declarations_for(params, options.preset));
    };
    Params params = options_of(1).params;
    monitor_columns = columns_for(params);
    if (std::ranges::none_of(model.declarations().monitors, &Monitor::is_array)) return;

    const std::function<void(std::size_t, const std::string&)> check_from = [&](std::size_t n,
                                                                                const std::string& changed) {
        if (n == varied.size()) {
            if (columns_for(params) == monitor_columns) return;
            throw InputError(
                fmt::format("varying `{}` would change the size of a monitor that is an array, but every "
                            "row needs the same columns; make a sweep for each size",
                            changed));
        }
        const auto& [name, values] = varied[n];
        const bool may_matter =
            std::ranges::find(model.declarations().params, name, &Param::name)->needs_restart;
        for (std::size_t place = 0; place < (may_matter ? values.size() : 1); ++place) {
            params[name] = values[place];
            check_from(n + 1, place > 0 ? name : changed);
        }
    };
    check_from(0, "");
}

RunOptions Design::options_of(std::int64_t run) const {
    RunOptions own = options;
    own.seed = mix(options.seed, 0) % seed_range + run;
    if (own.max_memory == 0) own.max_memory = memory_share();
    std::size_t place = (run - 1) / seeds;
    for (const auto& [name, values] : std::views::reverse(varied)) {
        own.params[name] = values[place % values.size()];
        place /= values.size();
    }
    return own;
}

std::size_t Design::memory_share() const {
    const auto at_once = [&](int workers) {
        return static_cast<int>(std::min<std::int64_t>(workers, runs()));
    };
    if (ranks_on_node > 0) return world::memory_limit_among(at_once(ranks_on_node));
    // By cores and not by threads, so that whether a run fits does not hang on `--threads`.
    return world::memory_limit_among(1) / at_once(Threads().count());
}

}  // namespace shoal::sweep
