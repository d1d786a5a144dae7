#include "io/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"

namespace shoal::io {

TableLayout::TableLayout(const SourceView& source, const Table& fields, TableHeader found,
                         LayoutOptions options)
    : file(source), breed(fields), header(std::move(found)), choices(std::move(options.choices)) {
    for (const Column& column : breed.columns) fields_.push_back(column.name);
    follow_choices(options.taken);

    std::vector<std::size_t> others;
    for (std::size_t place = 0; place < header.names.size(); ++place) {
        if (std::ranges::count(options.taken, place) > 0 || name_at(place).empty()) continue;
        const Column* field = field_named_at(place);
        if (field == nullptr || field->name == "id") {
            others.push_back(place);
        } else if (settled_.contains(field->name) ||
                   (field->type == Column::Type::id && !options.loads_references)) {
            unused.push_back(place);
        } else {
            load(place, *field);
        }
    }
    match_other_columns(others);
    std::ranges::sort(unused);
}

std::string TableLayout::name_at(std::size_t place) const {
    return std::string(trim_cell(header.names[place]));
}

void TableLayout::refuse(std::size_t row, std::size_t place, const std::string& message) const {
    const std::string name = place < header.names.size() ? fmt::format(" (`{}`)", name_at(place)) : "";
    throw InputError(fmt::format("{}, column {}{}: {}", where(row), place + 1, name, message));
}

std::string TableLayout::where(std::size_t row) const {
    return row == 0 ? file.name : fmt::format("{}, row {}", file.name, row);
}

std::string TableLayout::list_of_columns() const {
    constexpr std::size_t most_listed = 60;
    std::vector<std::string> names;
    for (std::size_t place = 0; place < header.names.size() && names.size() < most_listed; ++place) {
        if (!name_at(place).empty()) names.push_back(fmt::format("{:.60}", name_at(place)));
    }
    const bool is_cut = names.size() == most_listed;
    return fmt::format("its {}columns are {}", is_cut ? "first " : "", list_of(names, "and"));
}

const Column* TableLayout::field_called(std::string_view name) const {
    const auto found = std::ranges::find(breed.columns, name, &Column::name);
    return found == breed.columns.end() ? nullptr : &*found;
}

const Column* TableLayout::field_named_at(std::size_t place) const {
    // --agents keeps `tick` and `breed` for itself, and writes a field of either name as `field.tick`.
    const std::string name = name_at(place);
    if (name == "field.tick" || name == "field.breed") return field_called(name.substr(name.find('.') + 1));
    const bool is_kept = name == "tick" || name == "breed";
    if (is_kept && std::ranges::count(header.names, "field." + name) > 0) return nullptr;

    const std::vector<std::size_t> found = matches_of(name, fields_);
    if (found.size() > 1)
        refuse(header.row, place,
               fmt::format("this could be `{}` or `{}`; write it as the model does", fields_[found[0]],
                           fields_[found[1]]));
    return found.empty() ? nullptr : &breed.columns[found.front()];
}

const Column* TableLayout::chosen_field(const std::string& name) const {
    const std::vector<std::size_t> found = matches_of(name, fields_);
    const Column* field =
        found.size() == 1 ? &breed.columns[found.front()] : field_called(tracked_field(name));
    if (field != nullptr && field->type != Column::Type::id) return field;
    if (choices.are_shared) return nullptr;

    std::vector<std::string> known = {"frame", "id"};
    for (const Column& each : breed.columns) {
        if (each.type != Column::Type::id) known.push_back(each.name);
    }
    throw InputError(fmt::format("{}: no column can fill `{}`; {}",
                                 choices.spelt({{name, choices.names.at(name)}}), name,
                                 suggest_or_list(name, known)));
}

std::optional<std::size_t> TableLayout::chosen_place(const std::string& field,
                                                     const std::string& name) const {
    std::vector<std::string> names;
    names.reserve(header.names.size());
    for (std::size_t place = 0; place < header.names.size(); ++place) names.push_back(name_at(place));
    const std::vector<std::size_t> found = matches_of(name, names);
    if (found.size() == 1) return found.front();
    if (found.empty() && choices.are_shared) return std::nullopt;
    throw InputError(fmt::format("{}: {} has {} column `{}`; {}", choices.spelt({{field, name}}), file.name,
                                 found.empty() ? "no" : "more than one", name, list_of_columns()));
}

void TableLayout::follow_choices(std::vector<std::size_t>& taken) {
    for (const auto& [what, name] : choices.names) {
        const bool is_role = what == "frame" || what == "id";
        const Column* field = is_role ? nullptr : chosen_field(what);
        if (!is_role && field == nullptr) continue;
        const std::optional<std::size_t> place = name.empty() ? std::nullopt : chosen_place(what, name);
        if (!place && !name.empty()) continue;

        choices_met.insert(what);
        if (place && is_role) (what == "id" ? identity_places : moment_places) = {*place};
        if (place && !is_role) load(*place, *field);
        // A column of frames or ids may fill a field of its name as well.
        if (place && (!is_role || field_named_at(*place) == nullptr)) taken.push_back(*place);
        if (!is_role) settled_.insert(field->name);
    }
}

std::optional<std::size_t> TableLayout::place_of(std::string_view field) const {
    const auto found =
        std::ranges::find_if(loaded, [&](const Loaded& each) { return each.field->name == field; });
    return found == loaded.end() ? std::nullopt : std::optional(found->place);
}

void TableLayout::load(std::size_t place, const Column& field) {
    if (const std::optional<std::size_t> first = place_of(field.name)) {
        const std::string advice =
            name_at(*first) == name_at(place)
                ? "keep one"
                : "choose one, as in " + choices.spelt({{field.name, name_at(*first)}});
        refuse(header.row, place, fmt::format("this is a second column for `{}`; {}", field.name, advice));
    }
    loaded.push_back({place, &field});
}

// A tracker's name for a field counts only if no column has the model's own name for it.
void TableLayout::match_other_columns(const std::vector<std::size_t>& places) {
    std::vector<Loaded> tracked;
    for (const std::size_t place : places) {
        const std::string& name = header.names[place];
        const Column* field = field_called(tracked_field(name));
        if (field != nullptr && !is_loaded(field->name) && !settled_.contains(field->name)) {
            tracked.push_back({place, field});
        } else if (plain_name(name) == "breed") {
            breed_place = place;
        } else {
            if (names_an_identity(name) && !choices_met.contains("id")) identity_places.push_back(place);
            if (moment_named(name) && !choices_met.contains("frame")) moment_places.push_back(place);
            unused.push_back(place);
        }
    }
    for (const Loaded& each : tracked) load(each.place, *each.field);
}

std::vector<std::string> TableLayout::notes(std::string_view things, const std::vector<std::size_t>& used,
                                            const std::vector<std::string>& filled) const {
    std::vector<std::string> idle;
    for (const std::size_t place : unused) {
        if (std::ranges::count(used, place) == 0) idle.push_back(name_at(place));
    }
    std::vector<std::string> absent;
    for (const Column& field : breed.columns) {
        const bool is_minor = field.type == Column::Type::id || field.name == "hidden";
        if (!is_minor && !is_loaded(field.name) && std::ranges::count(filled, field.name) == 0)
            absent.push_back(field.name);
    }
    std::vector<std::string> said;
    if (!idle.empty())
        said.push_back(fmt::format("note: {}: not loaded: {}", file.name, list_of(idle, "and")));
    if (!absent.empty())
        said.push_back(fmt::format("note: {} has no column for {}, so the {} get the default values",
                                   file.name, list_of(absent, "and"), things));
    return said;
}

}  // namespace shoal::io
