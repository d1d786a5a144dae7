// The gaps along the axes are independent, and each has a simple law. The chance is their nested integral.
#include "measures/scatter.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss.hpp>
#include <cmath>
#include <span>
#include <vector>

namespace shoal::measures {
namespace {

// The law of the gap between two points along one axis.
struct Gap {
    double length;
    bool wraps;

    [[nodiscard]] double longest() const { return wraps ? length / 2 : length; }
    [[nodiscard]] double density(double gap) const { return (wraps ? 2 : 2 * (1 - gap / length)) / length; }
    [[nodiscard]] double chance_below(double gap) const {
        const double share = std::min(gap / longest(), 1.0);
        return wraps ? share : share * (2 - share);
    }
};

class Ball {
public:
    explicit Ball(bool is_round) : is_round_(is_round) {}

    [[nodiscard]] double chance(double radius, std::span<const Gap> gaps) const {
        if (radius <= 0) return 0;
        const Gap& first = gaps.front();
        if (gaps.size() == 1) return first.chance_below(radius);

        const std::vector<double> ends = smooth_pieces(radius, gaps);
        const auto at_gap = [&](double gap) {
            return first.density(gap) * chance(left_of(radius, gap), gaps.subspan(1));
        };
        // An angle does away with the square root's steep end.
        const auto at_angle = [&](double angle) {
            return at_gap(radius * std::sin(angle)) * radius * std::cos(angle);
        };
        using Rule = boost::math::quadrature::gauss<double, 30>;
        double sum = 0;
        for (std::size_t n = 0; n + 1 < ends.size(); ++n) {
            sum += is_round_ ? Rule::integrate(at_angle, std::asin(ends[n] / radius),
                                               std::asin(ends[n + 1] / radius))
                             : Rule::integrate(at_gap, ends[n], ends[n + 1]);
        }
        return sum;
    }

private:
    // What remains of a radius for the other axes, once some have taken that much.
    [[nodiscard]] double left_of(double radius, double taken) const {
        if (taken >= radius) return 0;
        return is_round_ ? std::sqrt((radius - taken) * (radius + taken)) : radius - taken;
    }

    // Along the first axis. There is a kink wherever the ball's section meets an edge or a corner.
    [[nodiscard]] std::vector<double> smooth_pieces(double radius, std::span<const Gap> gaps) const {
        std::vector<double> ends = {radius};
        for (const Gap& other : gaps.subspan(1)) {
            for (const double end : std::vector(ends)) ends.push_back(left_of(end, other.longest()));
        }
        ends.push_back(0);
        for (double& end : ends) end = std::min(end, gaps.front().longest());
        std::ranges::sort(ends);
        ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
        return ends;
    }

    bool is_round_;
};

}  // namespace

double chance_within(double distance, const std::array<Axis, 3>& window, Metric metric) {
    std::vector<Gap> gaps;
    Vec farthest{};
    for (const Axis& side : window) {
        if (side.length() <= 0) continue;
        gaps.push_back({side.length(), side.edge == Edge::wrap});
        farthest[gaps.size() - 1] = gaps.back().longest();
    }
    if (distance <= 0) return 0;
    if (distance >= Topology{.metric = metric}.length(farthest)) return 1;
    if (metric == Metric::chebyshev) {
        double chance = 1;
        for (const Gap& gap : gaps) chance *= gap.chance_below(distance);
        return chance;
    }
    const double radius = metric == Metric::euclidean_squared ? std::sqrt(distance) : distance;
    return Ball(metric != Metric::manhattan).chance(radius, gaps);
}

}  // namespace shoal::measures
