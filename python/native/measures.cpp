// The measures. python/shoal/measures.py has checked their arguments.
#include "bindings.hpp"
#include "measures/correlations.hpp"
#include "measures/displacement.hpp"
#include "measures/fluctuations.hpp"
#include "measures/neighbors.hpp"
#include "measures/order.hpp"

namespace shoal::python {
namespace {

using measures::Frames;
using RowArray = nb::ndarray<const double, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

measures::Rows rows_in(const RowArray& array) {
    return {span_of(array), static_cast<int>(array.shape(1))};
}

// Animals frame by frame. It keeps the arrays alive.
class Animals {
public:
    enum class Needs : std::uint8_t { positions, velocities, both };

    Animals(const Topology& topology, RowArray positions, RowArray velocities, Values<std::uint32_t> starts)
        : topology_(topology),
          positions_(std::move(positions)),
          velocities_(std::move(velocities)),
          starts_(std::move(starts)) {
        if (topology_.dimensions == 2 || positions_.shape(1) == 2) topology_.axes[2] = {};
        topology_.dimensions = static_cast<int>(positions_.shape(1));
    }

    [[nodiscard]] measures::Rows velocities() const { return rows_in(velocities_); }

    // Gives what `measure` makes of the frames, which it does without the GIL.
    template <class Measure>
    [[nodiscard]] auto run(Needs needs, Measure measure) const {
        std::atomic<bool> stop = false;
        const Frames frames{topology_, needs == Needs::velocities ? measures::Rows() : rows_in(positions_),
                            needs == Needs::positions ? measures::Rows() : velocities(), span_of(starts_),
                            stop};
        std::invoke_result_t<Measure, const Frames&> result;

        // So few cannot take long, and are not worth the thread that listens for Ctrl-C.
        constexpr std::size_t few_rows = 1000;
        if (frames.rows() <= few_rows) {
            const nb::gil_scoped_release unlocked;
            result = measure(frames);
        } else {
            interruptibly(stop, [&] { result = measure(frames); });
        }
        return result;
    }

private:
    Topology topology_;
    RowArray positions_;
    RowArray velocities_;
    Values<std::uint32_t> starts_;
};

using Needs = Animals::Needs;

auto end_to_end(const std::vector<Vec>& vectors) {
    std::vector<double> values;
    for (const Vec& vector : vectors) values.insert(values.end(), vector.begin(), vector.end());
    return to_array(std::move(values));
}

// Binds a measure that takes some arrays beside the frames.
template <class... Arrays, class Measure>
auto with_arrays(Needs needs, Measure measure) {
    return [=](const Animals& animals, const Arrays&... arrays) {
        return to_array(
            animals.run(needs, [&](const Frames& frames) { return measure(frames, span_of(arrays)...); }));
    };
}

// The mean and the deviation for each size in turn.
std::vector<double> number_fluctuations(const Frames& frames, std::span<const double> sizes) {
    const std::array<Axis, 3> window = frames.window();
    std::vector<double> values;
    for (const double size : sizes) {
        const measures::Fluctuation found = measures::number_fluctuation(frames, window, size);
        values.insert(values.end(), {found.mean, found.deviation});
    }
    return values;
}

auto cluster_labels(const Animals& animals, double radius) {
    return to_array(animals.run(
        Needs::positions, [&](const Frames& frames) { return measures::cluster_labels(frames, radius); }));
}

// An animal with no velocity has no view of its own, but is still a neighbour.
auto neighbor_map(const Animals& animals, double reach, std::size_t bins) {
    measures::NeighborMap map = animals.run(Needs::positions, [&](const Frames& frames) {
        return measures::neighbor_map(frames, animals.velocities(), reach, bins);
    });
    return std::pair(to_array(std::move(map.counts)), map.viewers);
}

}  // namespace

void bind_measures(nb::module_& module) {
    using Numbering = Values<std::uint32_t>;
    module.def("first_zero", [](const Values<double>& curve, const Values<double>& edges) {
        return measures::first_zero(span_of(curve), span_of(edges));
    });
    nb::class_<Animals>(module, "Animals")
        .def(nb::init<const Topology&, RowArray, RowArray, Values<std::uint32_t>>())
        .def("polarization", with_arrays(Needs::velocities, measures::polarization))
        .def("centroids",
             [](const Animals& animals) {
                 return end_to_end(animals.run(Needs::positions, measures::centroids));
             })
        .def("rotations",
             [](const Animals& animals) { return end_to_end(animals.run(Needs::both, measures::rotations)); })
        .def("nearest_distances", with_arrays(Needs::positions, measures::nearest_distances))
        .def("cluster_labels", cluster_labels)
        .def("neighbor_map", neighbor_map)
        .def("pair_correlation", with_arrays<Values<double>>(Needs::positions, measures::pair_correlation))
        .def("velocity_correlation", with_arrays<Values<double>>(Needs::both, measures::velocity_correlation))
        .def("number_fluctuations", with_arrays<Values<double>>(Needs::positions, number_fluctuations))
        .def("velocities", with_arrays<Numbering, Values<double>>(Needs::positions, measures::velocities_of))
        .def("msd", with_arrays<Numbering, Values<std::int64_t>>(Needs::positions,
                                                                 measures::mean_squared_displacement));
}

}  // namespace shoal::python
