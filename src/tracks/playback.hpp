// --replay: each tick is the next frame of some recordings, in place of a step.
#pragma once

#include "tracks/recording.hpp"

namespace shoal::tracks {

class Playback {
public:
    struct Part {
        std::string path;
        std::shared_ptr<const Recording> recording;
        bool has_velocity_field = false;
    };

    // Replaces the pets of the recordings' breeds with those of the first frame, or of the one that is given.
    // Throws InputError.
    Playback(Simulation& simulation, std::vector<Part> parts, std::optional<double> first_frame);

    // Says whether there was another frame.
    bool step(Simulation& simulation) const;

    [[nodiscard]] std::int64_t last_tick() const { return std::ssize(frames_) - 1; }

    // What a part's file calls the pets that it has at tick 0, in id order.
    [[nodiscard]] std::vector<std::string> first_labels(std::size_t part) const;

private:
    void find_frames(std::optional<double> first);
    void give_ids(Simulation& simulation);
    [[nodiscard]] Table pets_of(std::size_t part, double frame, const Simulation& simulation) const;
    void play(Simulation& simulation, std::int64_t tick) const;

    std::vector<Part> parts_;
    std::vector<double> frames_;            // for each tick
    std::vector<std::vector<double>> ids_;  // for each part, those of its animals as pets
    std::int64_t next_id_ = 0;
    bool keeps_ids_ = true;  // they are the files' own, so references between pets still hold
};

// Runs a tick, or plays one if there is a playback. Says whether it did.
inline bool advance(Simulation& simulation, const std::optional<Playback>& playback) {
    return playback ? playback->step(simulation) : simulation.step();
}

}  // namespace shoal::tracks
