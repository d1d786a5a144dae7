// From the lists that the plots section leaves to what a plot shows.
#include <cmath>

#include "sim/state.hpp"

namespace shoal {
namespace {

using Numbers = std::span<const ir::Word>;

// The ends and the number of bins may come from the data. With equal ends, all values still get a bin.
PlotData histogram_of(Numbers values, double low, double high, double bins) {
    PlotData data{.total = values.size(), .low = low, .high = high == low ? low + 1 : high};
    const double span = data.high - low;
    if (!std::isfinite(span * PlotData::most_bins) || span <= 0 || std::isnan(bins))
        return {.total = values.size(), .missing = values.size()};

    const double count = std::clamp<double>(std::round(bins), 1, PlotData::most_bins);
    data.heights.resize(static_cast<std::size_t>(count));
    for (const ir::Word word : values) {
        const double value = ir::number_of(word);
        if (std::isnan(value)) {
            ++data.missing;
        } else if (value < low) {
            ++data.below;
        } else if (value > data.high) {
            ++data.above;
        } else {
            // Multiplying first keeps a whole number on its own side of a whole edge.
            ++data.heights[static_cast<std::size_t>(std::min((value - low) * count / span, count - 1))];
        }
    }
    return data;
}

// Calls visit() for each place of a short list, and for an even sample of a long one's.
template <class Visit>
void for_sampled_places(std::size_t length, const Visit& visit) {
    const std::size_t count = std::min(length, PlotData::most_marks);
    for (std::uint64_t n = 0; n < count; ++n) visit(n * length / count);
}

PlotData bars_of(Numbers values) {
    PlotData data{.total = values.size()};
    for_sampled_places(values.size(), [&](std::size_t place) {
        data.places.push_back(static_cast<double>(place));
        data.heights.push_back(ir::number_of(values[place]));
    });
    return data;
}

PlotData dots_of(Numbers xs, Numbers ys) {
    PlotData data{.total = xs.size()};
    const auto has_place = [&](std::size_t n) {
        return std::isfinite(ir::number_of(xs[n])) && std::isfinite(ir::number_of(ys[n]));
    };
    for (std::size_t n = 0; n < xs.size(); ++n) data.missing += has_place(n) ? 0 : 1;
    for_sampled_places(xs.size(), [&](std::size_t n) {
        if (!has_place(n)) return;
        data.places.push_back(ir::number_of(xs[n]));
        data.heights.push_back(ir::number_of(ys[n]));
    });
    return data;
}

PlotData data_of(const world::World& world, Plot::Kind kind, const ir::PlotOutputs& outputs) {
    const auto list = [&](std::size_t n) {
        const abi::Items items = world.store.items(outputs.lists[n], 0);
        return Numbers(items.first, items.size);
    };
    const auto setting = [&](int n) { return world.output(outputs.bins.plus(n)); };
    switch (kind) {
        case Plot::Kind::histogram: return histogram_of(list(0), setting(0), setting(1), setting(2));
        case Plot::Kind::bars: return bars_of(list(0));
        case Plot::Kind::dots: return dots_of(list(0), list(1));
        case Plot::Kind::lines:
        case Plot::Kind::path: break;
    }
    return {};
}

}  // namespace

std::vector<PlotData> Simulation::plots() {
    state_->run(ir::Section::plots);
    const ir::Program& program = state_->program;
    std::vector<PlotData> all;
    all.reserve(program.plots.size());
    for (std::size_t n = 0; n < program.plots.size(); ++n)
        all.push_back(data_of(state_->world, program.declarations.plots[n].kind, program.plots[n]));
    return all;
}

}  // namespace shoal
