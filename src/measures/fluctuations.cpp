#include "measures/fluctuations.hpp"

#include <fmt/format.h>

#include <boost/unordered/unordered_flat_map.hpp>

#include "base/text.hpp"
#include "shoal/error.hpp"

namespace shoal::measures {
namespace {

class Boxes {
public:
    Boxes(const std::array<Axis, 3>& window, double side) : window_(window), side_(side) {
        for (int a = 0; a < 3; ++a) {
            const double sides = window[a].length() / side;
            along_[a] = sides == 0 ? 1 : std::floor(sides + slack);
            is_tiled_[a] = sides - along_[a] < slack;
        }
    }

    [[nodiscard]] double count() const { return along_[0] * along_[1] * along_[2]; }

    // Nothing for a position in the strip that whole boxes leave over.
    [[nodiscard]] std::optional<std::uint64_t> box_of(const Vec& position) const {
        std::uint64_t box = 0;
        for (int a = 0; a < 3; ++a) {
            const double place = std::floor((position[a] - window_[a].lo) / side_);
            if (place >= along_[a] && !is_tiled_[a]) return std::nullopt;
            box = box * static_cast<std::uint64_t>(along_[a]) +
                  static_cast<std::uint64_t>(std::min(place, along_[a] - 1));
        }
        return box;
    }

private:
    static constexpr double slack = 1e-9;  // so that ten boxes of 0.1 fit in 1

    std::array<Axis, 3> window_;
    double side_;
    Vec along_{};
    std::array<bool, 3> is_tiled_{};  // they fill the axis, so that its very end is in the last
};

struct Tally {
    double boxes = 0;
    double animals = 0;
    double squares = 0;  // of each box's count
};

}  // namespace

Fluctuation number_fluctuation(const Frames& frames, const std::array<Axis, 3>& window, double side) {
    const Boxes boxes(window, side);
    if (boxes.count() == 0) return {};
    if (!(boxes.count() < 0x1p62))
        throw InputError(
            fmt::format("boxes of side {} are too many to count in this world", number_text(side)));

    std::vector<Tally> parts(frames.parts());
    frames.for_each([&](std::size_t part, std::size_t, const Group& group, Threads&) {
        if (group.positions.empty()) return;
        Tally& tally = parts[part];
        tally.boxes += boxes.count();
        boost::unordered_flat_map<std::uint64_t, double> counts;
        for (const Vec& position : group.positions) {
            const std::optional<std::uint64_t> box = boxes.box_of(frames.topology.fold(position));
            if (!box) continue;
            tally.squares += 2 * counts[*box]++ + 1;  // as the count goes from n to n + 1
            ++tally.animals;
        }
    });
    Tally all;
    for (const Tally& part : parts)
        all = {all.boxes + part.boxes, all.animals + part.animals, all.squares + part.squares};
    if (all.boxes == 0) return {};
    const double mean = all.animals / all.boxes;
    return {mean, std::sqrt(std::max(all.squares - all.animals * mean, 0.0) / all.boxes)};
}

}  // namespace shoal::measures
