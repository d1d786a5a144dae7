// --load and --replay, which fill breeds of pets and links from files once setup is over.
#pragma once

#include <deque>

#include "tracks/breed_file.hpp"
#include "tracks/playback.hpp"

namespace shoal::tracks {

// Throws InputError unless each name is that of a breed which that option can fill, and none is there twice.
void check_breeds(const Declarations& model, const std::vector<std::string>& loaded,
                  const std::vector<std::string>& replayed, std::string_view load_option);

// It serves any number of runs of one model, on any threads.
class Loader {
public:
    using Note = std::function<void(const std::string&)>;

    // That many threads parse a large file; 0 is all.
    Loader(std::optional<double> frame, io::ColumnChoices choices, int threads)
        : frame_(frame), choices_(std::move(choices)), threads_(threads) {}

    // The breeds have been through check_breeds().
    void add_load(std::string breed, std::shared_ptr<const Source> file);
    void add_replay(std::string breed, std::shared_ptr<const Source> file);

    // Gives the playback, if anything is replayed. `note` is told what was left out, unless it is empty.
    // Throws InputError.
    std::optional<Playback> start(Simulation& simulation, const Note& note) const;

    [[nodiscard]] const std::deque<BreedFile>& loads() const { return loads_; }
    [[nodiscard]] const std::deque<BreedFile>& replays() const { return replays_; }
    [[nodiscard]] std::optional<double> frame() const { return frame_; }
    [[nodiscard]] const io::ColumnChoices& choices() const { return choices_; }

private:
    class Start;

    std::optional<double> frame_;
    io::ColumnChoices choices_;
    int threads_;
    std::deque<BreedFile> loads_;
    std::deque<BreedFile> replays_;
};

}  // namespace shoal::tracks
