#include "tracks/loader.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "io/edge_lists.hpp"
#include "tracks/placing.hpp"

namespace shoal::tracks {
namespace {

const LinkBreed* links_named(const Declarations& model, const std::string& name) {
    const auto found = std::ranges::find(model.links, name, &LinkBreed::name);
    return found == model.links.end() ? nullptr : &*found;
}

void check_breed(const Declarations& model, const std::string& breed, std::string_view option,
                 bool takes_links) {
    std::vector<std::string> breeds = model.breeds;
    for (const LinkBreed& links : model.links) breeds.push_back(links.name);
    if (breeds.empty())
        throw InputError(fmt::format("{} needs a breed, and the model declares none under `pets:`", option));
    if (std::ranges::count(model.zones, breed) > 0)
        throw InputError(fmt::format("{} takes pets{}, but `{}` are zones", option,
                                     takes_links ? " or links" : "", breed));
    if (!takes_links && links_named(model, breed) != nullptr)
        throw InputError(fmt::format("{} takes pets, but `{}` are links; --load takes those", option, breed));
    if (std::ranges::count(breeds, breed) == 0)
        throw InputError(
            fmt::format("the model has no breed `{}`; {}", breed, suggest_or_list(breed, breeds)));
}

}  // namespace

void check_breeds(const Declarations& model, const std::vector<std::string>& loaded,
                  const std::vector<std::string>& replayed, std::string_view load_option) {
    for (const std::string& breed : loaded) {
        check_breed(model, breed, load_option, /*takes_links=*/true);
        if (std::ranges::count(loaded, breed) > 1)
            throw InputError(fmt::format("{} names `{}` twice", load_option, breed));
    }
    for (const std::string& breed : replayed) {
        check_breed(model, breed, "--replay", /*takes_links=*/false);
        if (std::ranges::count(replayed, breed) > 1)
            throw InputError(fmt::format("--replay names `{}` twice", breed));
        if (std::ranges::count(loaded, breed) > 0)
            throw InputError(fmt::format("`{}` cannot be both loaded and replayed", breed));
    }
}

// The loading of one run.
class Loader::Start {
public:
    Start(const Loader& loader, Simulation& simulation, const Note& note)
        : loader_(loader), simulation_(simulation), note_(note) {}

    // Links come last, since replacing pets removes their links.
    std::optional<Playback> run() {
        std::vector<const BreedFile*> edge_lists;
        for (const BreedFile& file : loader_.loads_) {
            if (links_named(simulation_.declarations(), file.breed()) != nullptr) {
                edge_lists.push_back(&file);
            } else {
                load_pets(file);
            }
        }
        std::optional<Playback> playback = begin_replay();
        if (!edge_lists.empty()) {
            const io::PetFinder pets(simulation_, labels_);
            for (const BreedFile* file : edge_lists) load_links(*file, pets);
        }
        check_all_was_used();
        return playback;
    }

private:
    void say(const std::vector<std::string>& notes) const {
        if (note_) std::ranges::for_each(notes, note_);
    }

    const BreedFile::Parsed& parse(const BreedFile& file, BreedFile::Use use) {
        const BreedFile::Parsed& parsed = file.parse(simulation_, loader_.choices_, use, loader_.threads_);
        choices_met_.insert(parsed.choices_met.begin(), parsed.choices_met.end());
        has_frames_ = has_frames_ || parsed.recording != nullptr;
        say(parsed.recording ? parsed.recording->tracks().notes : parsed.pets.notes);
        return parsed;
    }

    [[nodiscard]] Pets pets_of_frame(const Recording& recording, double frame,
                                     const std::string& path) const {
        const std::optional<std::size_t> place = recording.find(frame);
        if (!place) refuse_frame(frame, recording.tracks().sightings.frames, path);
        Pets pets{.table = recording.pets_at(*place, simulation_.topology()),
                  .labels = recording.labels_at(*place)};
        if (pets.table.size == 0)
            say({fmt::format("warning: {} has no {} in frame {}", path, pets.table.name,
                             number_text(frame))});
        return pets;
    }

    void load_pets(const BreedFile& file) {
        const std::string& path = file.source().name;
        const std::optional<double> frame = loader_.frame_;
        const BreedFile::Parsed& parsed =
            parse(file, frame ? BreedFile::Use::one_frame : BreedFile::Use::one_moment);
        Pets pets = frame && parsed.recording ? pets_of_frame(*parsed.recording, *frame, path) : parsed.pets;
        if (!parsed.has_velocity_field) turn_velocities_into_headings(pets.table, simulation_);

        PartialColumns partial(pets.table);
        say(partial.notes(path));
        simulation_.replace_pets(pets.table);
        partial.write(simulation_);
        if (note_) say(warnings_of_strays(pets.table, simulation_.topology(), path));
        if (pets.labels) labels_[file.breed()] = {path, std::move(*pets.labels)};
    }

    std::optional<Playback> begin_replay() {
        if (loader_.replays_.empty()) return std::nullopt;
        std::vector<Playback::Part> parts;
        for (const BreedFile& file : loader_.replays_) {
            const BreedFile::Parsed& parsed = parse(file, BreedFile::Use::replay);
            const std::string& path = file.source().name;
            parts.push_back({path, parsed.recording, parsed.has_velocity_field});
            if (note_)
                say(warnings_of_strays(parsed.recording->tracks().table, simulation_.topology(), path));
        }
        Playback playback(simulation_, std::move(parts), loader_.frame_);
        for (std::size_t part = 0; const BreedFile& file : loader_.replays_)
            labels_[file.breed()] = {file.source().name, playback.first_labels(part++)};
        return playback;
    }

    void load_links(const BreedFile& file, const io::PetFinder& pets) {
        const Declarations& model = simulation_.declarations();
        const io::EdgeList edges = io::read_edge_list(file.source(), simulation_.table(file.breed()), model,
                                                      pets, loader_.choices_, loader_.frame_);
        choices_met_.insert(edges.choices_met.begin(), edges.choices_met.end());
        has_frames_ = has_frames_ || edges.has_frames;
        say(edges.notes);
        const std::size_t idle = simulation_.replace_links(edges.links);
        if (idle == 0) return;
        say({fmt::format(
            "note: {}: {} of {} rows made no link, since they repeat a pair{} or join a pet to itself",
            file.source().name, idle, edges.links.size,
            links_named(model, file.breed())->is_directed ? "" : ", either way round,")});
    }

    // An option that does not suit one of several files is passed over there, but it must suit some.
    void check_all_was_used() const {
        const io::ColumnChoices& choices = loader_.choices_;
        for (const auto& [field, name] : choices.names) {
            if (choices_met_.contains(field)) continue;
            throw InputError(
                fmt::format("{} suits none of the files: none has a column `{}` for a breed that has `{}`",
                            choices.spelt({{field, name}}), name, field));
        }
        if (loader_.frame_ && !has_frames_)
            throw InputError(
                fmt::format("{} needs a file with a column of frames; if there is one, name it with {}",
                            choices.frame_option(), choices.spelt({{"frame", "NAME"}})));
    }

    const Loader& loader_;
    Simulation& simulation_;
    const Note& note_;
    io::PetLabels labels_;
    std::set<std::string> choices_met_;
    bool has_frames_ = false;
};

void Loader::add_load(std::string breed, std::shared_ptr<const Source> file) {
    loads_.emplace_back(std::move(breed), std::move(file));
    choices_.are_shared = loads_.size() + replays_.size() > 1;
}

void Loader::add_replay(std::string breed, std::shared_ptr<const Source> file) {
    replays_.emplace_back(std::move(breed), std::move(file));
    choices_.are_shared = loads_.size() + replays_.size() > 1;
}

std::optional<Playback> Loader::start(Simulation& simulation, const Note& note) const {
    return Start(*this, simulation, note).run();
}

}  // namespace shoal::tracks
