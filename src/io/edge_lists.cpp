#include "io/edge_lists.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/csv.hpp"
#include "io/edge_table.hpp"
#include "io/field_cells.hpp"
#include "io/list_columns.hpp"
#include "io/table_roles.hpp"

namespace shoal::io {
namespace {

// A loaded link is new, whatever tick of another run last renewed it.
Table loadable_link_fields(const Table& breed, bool decays) {
    Table fields{breed.name};
    for (const Column& column : breed.columns) {
        const bool is_built_in =
            column.name == "end1" || column.name == "end2" || (decays && column.name == "renewed");
        if (!is_built_in) fields.columns.push_back(empty_like(column));
    }
    return with_arrays_spread(std::move(fields));
}

// In a network of hashtags, `#rain #wind` is a link.
std::string comment_marks_for(const PetFinder& pets) {
    std::string marks = "#%";
    std::erase_if(marks, [&](char mark) { return pets.has_label_that_starts_with(mark); });
    return marks;
}

// A third column with no name is what the tools for networks mean by a weighted edge list.
bool has_unnamed_weight(const TableHeader& header, const Table& fields) {
    return header.row == 0 && header.names.size() == 3 && header.names.back() == "column 3" &&
           std::ranges::count(fields.columns, "weight", &Column::name) > 0;
}

class EndReader {
public:
    EndReader(const EdgeTable& table, TableRows& rows, const LinkBreed& breed, const PetFinder& pets)
        : places_(table.end_places),
          has_header_(table.header.row > 0),
          rows_(rows),
          breed_(breed),
          pets_(pets) {}

    std::array<Column, 2> run() {
        std::array<Column, 2> ends{Column{"end1", Column::Type::id}, Column{"end2", Column::Type::id}};
        rows_.for_each([&](const TableRows::Cells& cells) {
            const bool turns = is_the_other_way_round(cells);
            ends[0].values.push_back(id_at(cells, places_[turns ? 1 : 0], breed_.end1));
            ends[1].values.push_back(id_at(cells, places_[turns ? 0 : 1], breed_.end2));
            is_first_row_ = false;
        });
        return ends;
    }

private:
    // Two breeds' files may share ids, so a row is turned only if neither end fits where it stands.
    [[nodiscard]] bool is_the_other_way_round(const TableRows::Cells& cells) const {
        if (breed_.is_directed || breed_.end1 == breed_.end2) return false;
        const auto fits = [&](int column, const std::vector<std::string>& breeds) {
            return !pets_.find(trim_cell(cells[places_[column]]), breeds).empty();
        };
        return !fits(0, breed_.end1) && !fits(1, breed_.end2) &&
               (fits(0, breed_.end2) || fits(1, breed_.end1));
    }

    [[nodiscard]] double id_at(const TableRows::Cells& cells, std::size_t place,
                               const std::vector<std::string>& breeds) const {
        const std::string_view label = trim_cell(cells[place]);
        const std::vector<PetFinder::Match> found = pets_.find(label, breeds);
        if (label.empty()) refuse(place, empty_cell_message);
        if (found.empty()) refuse(place, pets_.why_not_found(label, breeds));
        if (found.size() > 1) {
            rows_.refuse(place, fmt::format("`{}` is the id of one of the {} and of another of the {}; give "
                                            "each pet an id of its own",
                                            label, *found[0].breed, *found[1].breed));
        }
        return found.front().id;
    }

    [[noreturn]] void refuse(std::size_t place, std::string reason) const {
        if (is_first_row_ && !has_header_)
            reason += "\nIf this row is a header, name the columns of the ends `end1` and `end2`.";
        rows_.refuse(place, reason);
    }

    std::array<std::size_t, 2> places_;
    bool has_header_;
    TableRows& rows_;
    const LinkBreed& breed_;
    const PetFinder& pets_;
    bool is_first_row_ = true;
};

// Otherwise the first of the two would be taken without a word.
void check_one_column_for_each_end(const EdgeTable& table, const TableLayout& layout) {
    for (const std::size_t place : table.end_places) {
        const std::vector<std::string>& names = layout.header.names;
        const auto twin =
            std::find(names.begin() + static_cast<std::ptrdiff_t>(place) + 1, names.end(), names[place]);
        if (twin != names.end())
            layout.refuse(layout.header.row, twin - names.begin(),
                          "this is a second column for that end; keep one");
    }
}

void keep_frame(const TableLayout& layout, TableRows& rows, std::size_t place, double frame) {
    const FieldReader numbers(layout, rows, find_decimal_mark(layout, rows, {place}), Lacking::none);
    rows.keep_only([numbers, place, frame](const TableRows::Cells& cells) {
        return numbers.frame_at(cells, place) == frame;
    });
}

}  // namespace

EdgeList read_edge_list(const Source& file, const Table& breed, const Declarations& model,
                        const PetFinder& pets, const ColumnChoices& choices, std::optional<double> frame) {
    const LinkBreed& declared = *std::ranges::find(model.links, breed.name, &LinkBreed::name);
    const Table fields = loadable_link_fields(breed, declared.decays);
    EdgeTable table = edge_table(file, comment_marks_for(pets));
    const bool is_weighted = has_unnamed_weight(table.header, fields);
    if (is_weighted) table.header.names.back() = "weight";
    const TableLayout layout(table.file, fields, table.header,
                             {.choices = choices, .taken = {table.end_places[0], table.end_places[1]}});
    check_one_column_for_each_end(table, layout);

    std::vector<std::string> all_breeds;
    all_breeds.reserve(model.links.size());
    for (const LinkBreed& each : model.links) all_breeds.push_back(each.name);
    TableRows rows(layout, all_breeds);
    const std::optional<std::size_t> frames = frame ? frame_place(layout) : std::nullopt;
    if (frame && frames) {
        keep_frame(layout, rows, *frames, *frame);
    } else {
        rows.check_one_moment(fmt::format(
            "keep the rows of one moment, choose one with {}, or remove this column to link them all at once",
            choices.frame_option()));
    }

    std::array<Column, 2> ends = EndReader(table, rows, declared, pets).run();
    EdgeList edges{read_fields(layout, rows), layout.notes("links"), layout.choices_met, frames.has_value()};
    std::ranges::move(ends, std::back_inserter(edges.links.columns));
    if (is_weighted)
        edges.notes.push_back(
            fmt::format("note: {}: there is no header, so column 3 is read as `weight`", file.name));
    if (edges.links.size == 0)
        edges.notes.push_back(
            fmt::format("warning: {} has no rows of `{}`, so there are none", file.name, breed.name));
    return edges;
}

}  // namespace shoal::io
