#include "sim/links.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "sim/columns.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

using world::LinkEnd;
using world::LinkEnds;

// Ids often run on without a gap, and then the first guess is right.
LinkEnd pet_with_id(const world::World& world, double id) {
    for (const ir::TableId breed : world.program.breeds) {
        const std::span ids(world.store.column<std::int64_t>(world.program[breed].id),
                            world.store.size(breed));
        const auto as_number = [](std::int64_t each) { return static_cast<double>(each); };
        const bool is_in_range = !ids.empty() && id >= as_number(ids.front()) && id <= as_number(ids.back());
        if (!is_in_range) continue;
        auto slot = static_cast<std::int64_t>(id) - ids.front();
        if (slot >= std::ssize(ids) || as_number(ids[slot]) != id)
            slot = std::ranges::lower_bound(ids, id, {}, as_number) - ids.begin();
        if (as_number(ids[slot]) == id) return {breed, static_cast<std::int32_t>(slot)};
    }
    return {};
}

const std::vector<double>& ids_of_end(const Table& given, std::string_view name) {
    const auto column = std::ranges::find(given.columns, name, &Column::name);
    if (column == given.columns.end())
        throw InputError(fmt::format("`{}` need a column `{}`", given.name, name));
    if (column->values.size() != given.size)
        throw InputError(
            fmt::format("`{}` has {} values for {} {}", name, column->values.size(), given.size, given.name));
    return column->values;
}

Column only_rows(const Column& column, std::size_t size, std::span<const std::uint32_t> rows) {
    std::vector<std::size_t> starts{0};
    for (std::size_t row = 0; row < size; ++row)
        starts.push_back(starts.back() +
                         (column.lengths ? (*column.lengths)[row] : column.values.size() / size));
    Column kept{column.name, column.type, column.choices, {}, column.shape};
    if (column.lengths) kept.lengths.emplace();
    for (const std::uint32_t row : rows) {
        const auto values = std::span(column.values).subspan(starts[row], starts[row + 1] - starts[row]);
        kept.values.insert(kept.values.end(), values.begin(), values.end());
        if (kept.lengths) kept.lengths->push_back(values.size());
    }
    return kept;
}

}  // namespace

std::vector<LinkEnds> ends_given(const world::World& world, ir::TableId links, const Table& given) {
    const ir::LinkColumns& columns = world.program[links].link;
    constexpr std::array names{"end1", "end2"};
    const std::array ids{&ids_of_end(given, names[0]), &ids_of_end(given, names[1])};
    std::vector<LinkEnds> all(given.size);
    for (std::size_t row = 0; row < given.size; ++row) {
        const auto refuse = [&](int end, const std::string& reason) {
            throw InputError(fmt::format("the `{}` of {} cannot be {}, as it is in row {}: {}", names[end],
                                         given.name, number_text((*ids[end])[row]), row, reason));
        };
        LinkEnds& ends = all[row];
        for (int end = 0; end < 2; ++end) {
            ends[end] = pet_with_id(world, (*ids[end])[row]);
            if (ends[end].slot == ir::nobody) refuse(end, "no pet has that id");
        }
        const auto fits = [&](int pet, int end) { return columns.column(end, ends[pet].breed).exists(); };
        if (!columns.is_directed && !fits(0, 0) && fits(0, 1) && fits(1, 0)) std::swap(ends[0], ends[1]);
        for (int end = 0; end < 2; ++end) {
            if (fits(end, end)) continue;
            refuse(end, fmt::format("that is one of the {}, and not of the {}",
                                    world.program[ends[end].breed].name,
                                    world.program[columns.breeds[end].front()].name));
        }
    }
    return all;
}

std::vector<std::uint32_t> rows_that_make_links(const world::World& world, ir::TableId links,
                                                std::span<const LinkEnds> ends) {
    std::vector<std::tuple<std::int64_t, std::int64_t, std::uint32_t>> pairs;
    pairs.reserve(ends.size());
    for (std::uint32_t row = 0; row < ends.size(); ++row) {
        std::int64_t first = world.store.id(ends[row][0].breed, ends[row][0].slot);
        std::int64_t second = world.store.id(ends[row][1].breed, ends[row][1].slot);
        if (!world.program[links].link.is_directed && second < first) std::swap(first, second);
        if (first != second) pairs.emplace_back(first, second, row);
    }
    std::ranges::sort(pairs);
    const auto pair_of = [](const auto& each) { return std::pair(std::get<0>(each), std::get<1>(each)); };
    pairs.erase(std::ranges::unique(pairs, {}, pair_of).begin(), pairs.end());

    std::vector<std::uint32_t> rows;
    rows.reserve(pairs.size());
    for (const auto& [first, second, row] : pairs) rows.push_back(row);
    std::ranges::sort(rows);
    return rows;
}

std::size_t Simulation::replace_links(const Table& given) {
    state_->settle();
    world::World& world = state_->world;
    const ir::TableId table = state_->table_named(given.name);
    if (!world.program[table].is_links())
        throw InputError(fmt::format("`{}` is not a breed of links", given.name));
    for (const ir::TableId breed : world.program.breeds) world.store.put_in_id_order(breed);

    const std::vector<LinkEnds> ends = ends_given(world, table, given);
    const std::vector<std::uint32_t> rows = rows_that_make_links(world, table, ends);
    std::vector<Column> fields;
    for (const Column& column : given.columns) {
        const ColumnSource source = column_named(world, table, column.name);
        const ir::Field& field = world.program[source.field];
        if (source.field == world.program[table].id || field.target == table || field.items.target == table)
            throw InputError(fmt::format("new links cannot be given their `{}`", column.name));
        if (is_fixed(world.program, source.field)) continue;
        std::ignore = words_of(world, source, column, given.size);
        fields.push_back(only_rows(column, given.size, rows));
    }
    check_axes(world, table, given.columns);

    for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(table)); ++slot)
        world.store.kill(table, slot);
    world.network(table).catch_up_with_deaths();
    world.remove_dead();
    state_->guard(ir::Section::newcomers, [&] {
        world.network(table).add_all(rows.size(), [&](std::size_t n) { return ends[rows[n]]; }, {});
    });
    world.input(ir::Input::newcomers_table) = ir::word_of(table.index());
    state_->run(ir::Section::newcomers);
    state_->write_columns(table, fields);
    return given.size - rows.size();
}

}  // namespace shoal
