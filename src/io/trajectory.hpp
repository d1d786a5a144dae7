// Every pet's fields, or every link's, through a run, as CSV or HDF5. docs/files.md gives the formats.
#pragma once

#include "io/bookmark.hpp"
#include "shoal/simulation.hpp"

namespace shoal::io {

bool is_hdf5_name(const std::string& path);

class Trajectory {
public:
    enum class Of : std::uint8_t { pets, links };

    // Throws InputError unless the name ends in .csv, .h5 or .hdf5.
    static bool is_hdf5(Of subject, const std::string& path);

    // Those before the simulation's tick. Nothing if the file is no trajectory of this model.
    static std::optional<KeptRows> rows_before(Of subject, const std::string& path, Simulation& simulation);

    // These throw OutputError, and leave the file whole up to some tick.
    static std::unique_ptr<Trajectory> open(Of subject, const std::string& path, Simulation& simulation,
                                            const KeptRows& kept);
    virtual void add(Simulation& simulation) = 0;
    virtual void flush() = 0;
    virtual void sync() = 0;  // flushes, and waits for the disk

    [[nodiscard]] virtual Fingerprint fingerprint() const = 0;

    virtual ~Trajectory() = default;

protected:
    static constexpr std::size_t most_waiting_bytes = std::size_t{4} << 20;
    static constexpr double most_waiting_ms = 1000;
};

}  // namespace shoal::io
