// A field as the columns that the outside world sees: reading them, and checking and writing given ones.
#pragma once

#include "shoal/checkpoint.hpp"
#include "world/world.hpp"

namespace shoal {

// What one Column stands for.
struct ColumnSource {
    ir::FieldId field;
    int axis = 0;                        // of the vectors in a list
    std::optional<std::size_t> element;  // if it is just one of an array's
    std::string name;
};

std::vector<ColumnSource> columns_of(const ir::Program& program, ir::TableId table);

// Throws InputError.
ColumnSource column_named(const world::World& world, ir::TableId table, const std::string& name);

// Whether it holds ids, of its own agents or of others.
bool holds_ids(const ir::Field& field);

// Which end of a link the field holds, if any. An end has a field for each breed that may be there, which the
// outside world sees as one column of ids.
std::optional<int> end_held_by(const ir::Table& table, ir::FieldId field);
// Whether it is an end of a link or says where a zone is, which never changes.
bool is_fixed(const ir::Program& program, ir::FieldId field);

Column read_column(const world::World& world, const ColumnSource& source,
                   std::span<const std::uint32_t> slots);

// The values of a column for that many agents, as they are stored. Pets must be in id order. Throws
// InputError if one does not suit its field.
std::vector<ir::Word> words_of(const world::World& world, const ColumnSource& source, const Column& column,
                               std::size_t rows);

// Makes nobody of each reference to an agent that is not there. Pets must be in id order.
void forget_the_absent(const world::World& world, const ColumnSource& source, Column& column);

// Throws InputError unless the axes of each list of vectors are all there, with equal lengths.
void check_axes(const world::World& world, ir::TableId table, std::span<const Column> columns);

// `words` are the column's. Throws a Failure if they do not fit in memory.
void write_column(world::World& world, const ColumnSource& source, const Column& column,
                  std::span<const ir::Word> words);

}  // namespace shoal
