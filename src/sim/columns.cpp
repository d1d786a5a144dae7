#include "sim/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "shoal/error.hpp"

namespace shoal {
namespace {

using world::World;

// Of one value of a field, be it in a list or not.
ir::Type type_of(const ir::Field& field) {
    return field.items.exist() ? field.items.type : field.type;
}

ir::TableId target_of(const ir::Field& field) {
    return field.items.exist() ? field.items.target : field.target;
}

std::vector<std::size_t> shape_of(const World& world, const ir::Field& field) {
    std::vector<std::size_t> shape;
    shape.reserve(field.items.sizes.size());
    for (const ir::SizeId size : field.items.sizes) shape.push_back(world.array_size(size));
    return shape;
}

std::size_t product_of(const std::vector<std::size_t>& shape) {
    return std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

bool is_list(const ir::Field& field) {
    return field.items.exist() && field.items.sizes.empty();
}

// The element that a name such as "pull.1.2.x" picks from the column "pull.x".
std::optional<std::size_t> element_named(const World& world, const ColumnSource& array,
                                         std::string_view name) {
    const ir::Field& field = world.program[array.field];
    if (field.items.sizes.empty() || !name.starts_with(field.name)) return std::nullopt;
    name.remove_prefix(field.name.size());
    std::size_t element = 0;
    for (const std::size_t size : shape_of(world, field)) {
        if (!name.starts_with('.')) return std::nullopt;
        std::size_t place = 0;
        const auto [end, error] = std::from_chars(name.data() + 1, name.data() + name.size(), place);
        if (error != std::errc() || place >= size) return std::nullopt;
        name.remove_prefix(end - name.data());
        element = element * size + place;
    }
    return name == array.name.substr(field.name.size()) ? std::optional(element) : std::nullopt;
}

double value_for(const World& world, const ir::Field& field, ir::Word stored) {
    const auto word = static_cast<std::int64_t>(stored);
    if (type_of(field) == ir::Type::number) return ir::number_of(stored);
    if (type_of(field) == ir::Type::byte)
        return static_cast<double>(std::ranges::find(field.choices, word) - field.choices.begin());
    const bool refers = target_of(field).exists() && word != ir::nobody;
    return static_cast<double>(refers ? world.store.id(target_of(field), word) : word);
}

// The word that stands for a value of a field, if the field can hold it.
std::optional<ir::Word> word_for(const World& world, const ir::Field& field, double value) {
    const ir::Type type = type_of(field);
    const ir::TableId target = target_of(field);
    if (type == ir::Type::number) return std::isnan(value) ? std::nullopt : std::optional(ir::word_of(value));
    if (target.exists() && value == ir::nobody) return ir::nobody;
    if (value < 0 || value > 0x1p53 || value != std::floor(value)) return std::nullopt;

    const auto whole = static_cast<ir::Word>(value);
    const auto if_below = [&](std::size_t end) { return whole < end ? std::optional(whole) : std::nullopt; };
    if (type == ir::Type::boolean) return if_below(2);
    if (type == ir::Type::byte)
        return if_below(field.choices.size()) ? std::optional(field.choices[whole]) : std::nullopt;
    if (!target.exists()) return whole;
    if (!world.program[target].id.exists()) return if_below(world.store.size(target));

    const std::span ids(world.store.column<std::uint64_t>(world.program[target].id),
                        world.store.size(target));
    const auto found = std::ranges::lower_bound(ids, whole);
    return found != ids.end() && *found == whole ? std::optional(found - ids.begin()) : std::nullopt;
}

// How many values each agent has in a column.
std::vector<std::size_t> lengths_in(const World& world, const ColumnSource& source, const Column& column,
                                    std::size_t rows) {
    const ir::Field& field = world.program[source.field];
    const std::string& table = world.program[field.table].name;
    const std::vector<std::size_t> shape =
        source.element ? std::vector<std::size_t>() : shape_of(world, field);
    if (column.lengths.has_value() != is_list(field)) {
        throw InputError(fmt::format("the `{}` of {} is {} list, but is given {}", column.name, table,
                                     is_list(field) ? "a" : "no", is_list(field) ? "none" : "lists"));
    }
    if (!column.shape.empty() && column.shape != shape) {
        throw InputError(fmt::format("each `{}` of {} has the shape [{}], but is given [{}]", column.name,
                                     table, fmt::join(shape, ", "), fmt::join(column.shape, ", ")));
    }
    std::vector<std::size_t> lengths = column.lengths.value_or(std::vector(rows, product_of(shape)));
    if (lengths.size() != rows)
        throw InputError(
            fmt::format("`{}` has {} lists for {} {}", column.name, lengths.size(), rows, table));
    const auto is_too_long = [](std::size_t length) { return length > ir::most_items; };
    if (std::ranges::any_of(lengths, is_too_long) ||
        std::reduce(lengths.begin(), lengths.end()) != column.values.size())
        throw InputError(
            fmt::format("`{}` has {} values for {} {}", column.name, column.values.size(), rows, table));
    return lengths;
}

}  // namespace

bool holds_ids(const ir::Field& field) {
    return type_of(field) == ir::Type::integer;
}

std::optional<int> end_held_by(const ir::Table& table, ir::FieldId field) {
    for (int end = 0; end < 2 && table.is_links(); ++end) {
        const int place = field.index() - table.link.ends[end].index();
        if (place >= 0 && place < std::ssize(table.link.breeds[end])) return end;
    }
    return std::nullopt;
}

bool is_fixed(const ir::Program& program, ir::FieldId field) {
    const ir::Table& table = program[program[field].table];
    return end_held_by(table, field).has_value() || (table.is_zones() && field <= table.zone.side);
}

std::vector<ColumnSource> columns_of(const ir::Program& program, ir::TableId table) {
    std::vector<ColumnSource> sources;
    for (const ir::FieldId field : program[table].fields) {
        const ir::Field& about = program[field];
        const std::optional<int> end = end_held_by(program[table], field);
        if (about.scratch || (end && field != program[table].link.ends[*end])) continue;
        if (about.items.width <= 1) sources.push_back({.field = field, .name = about.name});
        for (int a = 0; about.items.width > 1 && a < about.items.width; ++a)
            sources.push_back({.field = field, .axis = a, .name = about.name + '.' + "xyz"[a]});
    }
    return sources;
}

ColumnSource column_named(const World& world, ir::TableId table, const std::string& name) {
    std::vector<std::string> names;
    for (ColumnSource& source : columns_of(world.program, table)) {
        source.element = element_named(world, source, name);
        if (source.name == name || source.element) return {source.field, source.axis, source.element, name};
        names.push_back(source.name);
    }
    throw InputError(fmt::format("`{}` have no column `{}`; {}", world.program[table].name, name,
                                 suggest_or_list(name, names)));
}

Column read_column(const World& world, const ColumnSource& source, std::span<const std::uint32_t> slots) {
    const ir::Field& field = world.program[source.field];
    Column column{.name = source.name};
    if (type_of(field) == ir::Type::boolean) column.type = Column::Type::boolean;
    if (type_of(field) == ir::Type::byte) column.type = Column::Type::choice;
    if (holds_ids(field)) column.type = Column::Type::id;
    for (const int choice : field.choices) column.choices.push_back(world.program.enum_values[choice]);
    if (!source.element) column.shape = shape_of(world, field);
    if (is_list(field)) column.lengths.emplace();

    column.values.reserve(slots.size() * product_of(column.shape));
    const auto add = [&](ir::Word word) { column.values.push_back(value_for(world, field, word)); };
    const ir::Table& table = world.program[field.table];
    const std::optional<int> end = end_held_by(table, source.field);
    for (const std::uint32_t slot : slots) {
        if (end) {
            const world::LinkEnd pet = world::ends_of(world.store, table.link, slot)[*end];
            column.values.push_back(static_cast<double>(world.store.id(pet.breed, pet.slot)));
            continue;
        }
        if (!field.items.exist()) {
            add(world.store.load(source.field, slot));
            continue;
        }
        const abi::Items list = world.store.items(source.field, slot);
        const std::size_t count = source.element ? 1 : list.size;
        for (std::size_t n = 0; n < count; ++n)
            add(list.first[source.element.value_or(n) * field.items.width + source.axis]);
        if (column.lengths) column.lengths->push_back(count);
    }
    return column;
}

std::vector<ir::Word> words_of(const World& world, const ColumnSource& source, const Column& column,
                               std::size_t rows) {
    const ir::Field& field = world.program[source.field];
    const ir::Table& table = world.program[field.table];
    const bool is_position =
        source.field >= table.position && source.field < table.position.plus(world.program.dimensions());
    const bool must_be_finite = table.is_mobile() && (source.field == table.heading || is_position);

    std::vector<ir::Word> words;
    words.reserve(column.values.size());
    for (std::size_t row = 0; const std::size_t length : lengths_in(world, source, column, rows)) {
        for (const double value : std::span(column.values).subspan(words.size(), length)) {
            const std::optional<ir::Word> word = word_for(world, field, value);
            if (!word || (must_be_finite && std::isinf(value))) {
                throw InputError(fmt::format("the `{}` of {} cannot be {}, as it is in row {}", column.name,
                                             table.name, number_text(value), row));
            }
            words.push_back(*word);
        }
        ++row;
    }
    return words;
}

void forget_the_absent(const World& world, const ColumnSource& source, Column& column) {
    const ir::Field& field = world.program[source.field];
    if (!target_of(field).exists()) return;
    for (double& value : column.values) {
        if (!word_for(world, field, value)) value = ir::nobody;
    }
}

void check_axes(const World& world, ir::TableId table, std::span<const Column> columns) {
    for (const Column& column : columns) {
        const ir::Field& field = world.program[column_named(world, table, column.name).field];
        for (int a = 0; is_list(field) && field.items.width > 1 && a < field.items.width; ++a) {
            const std::string name = field.name + '.' + "xyz"[a];
            const auto other = std::ranges::find(columns, name, &Column::name);
            if (other != columns.end() && other->lengths == column.lengths) continue;
            throw InputError(
                fmt::format("`{}` is a list of vectors, so `{}` needs `{}` with lists of the same lengths",
                            field.name, column.name, name));
        }
    }
}

void write_column(World& world, const ColumnSource& source, const Column& column,
                  std::span<const ir::Word> words) {
    const ir::Field& field = world.program[source.field];
    if (!field.items.exist()) return world.store.fill(source.field, words);

    const std::size_t width = field.items.width;
    const std::size_t array_length = product_of(shape_of(world, field));
    for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(field.table)); ++slot) {
        abi::Items list = world.store.items(source.field, slot);
        const std::size_t length = column.lengths ? (*column.lengths)[slot] : array_length;
        list.size = static_cast<std::int64_t>(length);
        if (list.size > list.room) {
            list.first = world.heap.allocate(world.main_worker.arena, length * width, {});
            list.room = list.capacity = list.size;
        }
        world.store.set_items(source.field, slot, list);

        const std::size_t count = source.element ? 1 : length;
        for (std::size_t n = 0; n < count; ++n)
            list.first[source.element.value_or(n) * width + source.axis] = words[n];
        words = words.subspan(count);
    }
}

}  // namespace shoal
