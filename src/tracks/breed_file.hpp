// A file that fills one breed. It is parsed once, however many runs use it, and on any thread.
#pragma once

#include <mutex>

#include "tracks/one_moment.hpp"
#include "tracks/recording.hpp"

namespace shoal::tracks {

class BreedFile {
public:
    // How much of the file is wanted.
    enum class Use : std::uint8_t { one_moment, one_frame, replay };

    struct Parsed {
        std::shared_ptr<const Recording> recording;  // null if the file is of one moment
        Pets pets;                                   // if it is
        bool has_velocity_field = false;
        std::set<std::string> choices_met;
    };

    BreedFile(std::string breed, std::shared_ptr<const Source> source)
        : breed_(std::move(breed)), source_(std::move(source)) {}

    [[nodiscard]] const std::string& breed() const { return breed_; }
    [[nodiscard]] const Source& source() const { return *source_; }
    [[nodiscard]] std::string sha256() const;  // of its text

    // The choices and the use must be the same in every call. Throws InputError.
    const Parsed& parse(Simulation& simulation, const io::ColumnChoices& choices, Use use, int threads) const;

private:
    std::string breed_;
    std::shared_ptr<const Source> source_;

    // By the breed's columns, since params may set the sizes of its arrays.
    mutable std::map<std::vector<std::vector<std::size_t>>, Parsed> parsed_;
    mutable std::mutex mutex_;
};

}  // namespace shoal::tracks
