#include "tracks/breed_file.hpp"

#include <fmt/format.h>

#include "io/table_roles.hpp"
#include "sim/sha256.hpp"

namespace shoal::tracks {

std::string BreedFile::sha256() const {
    return sha256_of(source_->text);
}

const BreedFile::Parsed& BreedFile::parse(Simulation& simulation, const io::ColumnChoices& choices, Use use,
                                          int threads) const {
    Table fields{breed_};
    std::vector<std::vector<std::size_t>> shapes;
    for (const Column& column : simulation.table(breed_).columns) {
        fields.columns.push_back(io::empty_like(column));
        shapes.push_back(column.shape);
    }
    const std::lock_guard lock(mutex_);
    if (const auto known = parsed_.find(shapes); known != parsed_.end()) return known->second;

    Parsed parsed{.has_velocity_field = has_column(fields, "velocity.x")};
    TrackTable table(*source_,
                     {std::move(fields), simulation.declarations().breeds, choices, use == Use::replay});
    const io::TableLayout& layout = table.layout();
    parsed.choices_met = layout.choices_met;
    if (use != Use::one_moment && io::frame_place(layout)) {
        Threads readers(threads);
        parsed.recording = std::make_shared<Recording>(read_tracks(table, Others::left_out, readers));
    } else if (use == Use::replay || (use == Use::one_frame && !choices.are_shared)) {
        throw InputError(fmt::format("{}: no column is known to hold the frames; {}\nChoose one with {}",
                                     layout.where(layout.header.row), layout.list_of_columns(),
                                     choices.spelt({{"frame", "NAME"}})));
    } else {
        parsed.pets = read_one_moment(table);
    }
    return parsed_[shapes] = std::move(parsed);
}

}  // namespace shoal::tracks
