#include "space/sample.hpp"

#include "base/mix.hpp"

namespace shoal::space {

std::vector<Vec> sample_of(const Points& points, std::size_t wanted) {
    const std::uint64_t chance = UINT64_MAX / points.population() * wanted;
    std::vector<Vec> sample;
    for (std::size_t i = 0; i < points.size; ++i) {
        if (mix(0, points.id(i)) < chance && !points.is_dead(i)) sample.push_back(points.at(i));
    }
    return sample;
}

double sampled_spacing(const Points& points, int dimensions) {
    if (points.population() < GridShape::fewest_to_sample_spacing) return 0;
    const std::vector<Vec> sample = sample_of(points, GridShape::spacing_sample);
    if (sample.size() < 2) return 0;
    std::vector<double> gaps;
    for (const Vec& a : sample) {
        double least = infinity;
        for (const Vec& b : sample) {
            const double gap = rank_of({a[0] - b[0], a[1] - b[1], a[2] - b[2]}, Metric::chebyshev);
            if (&a != &b) least = std::min(least, gap);
        }
        gaps.push_back(least);
    }
    std::ranges::sort(gaps);
    double spacing = 2 * gaps[gaps.size() / 2];
    const std::size_t per_halving = std::size_t{1} << dimensions;
    for (std::size_t seen = sample.size() * per_halving; seen <= points.population(); seen *= per_halving)
        spacing /= 2;
    return spacing;
}

}  // namespace shoal::space
