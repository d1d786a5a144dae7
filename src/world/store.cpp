// Columns, births and deaths.
#include "world/store.hpp"

#include <fmt/format.h>

#include <cstring>
#include <numeric>

#include "base/text.hpp"
#include "world/failure.hpp"
#include "world/memory_limit.hpp"

namespace shoal::world {
namespace {

constexpr double most_in_a_table = 2e9;                       // a slot is 32 bits
constexpr std::size_t bytes_per_task = std::size_t{1} << 21;  // a huge page
constexpr std::size_t index_bytes_per_pet = 40;
constexpr std::size_t index_bytes_per_link = 16;

std::string gigabytes(double bytes) {
    return fmt::format("{:.3g} GB", bytes / 1e9);
}

Failure over_the_limit(Location where, const std::string& message) {
    return {.problem = {where, message, fmt::format("make fewer, or {}", way_to_more_memory)},
            .is_out_of_memory = true};
}

}  // namespace

Store::Store(const ir::Program& program, Threads& threads, std::size_t memory_limit, OnReorder on_reorder)
    : program_(program),
      threads_(threads),
      memory_limit_(memory_limit),
      on_reorder_(std::move(on_reorder)),
      layout_(program),
      environment_(layout_.words()),
      columns_(program.fields.size()),
      tables_(program.tables.size()) {
    for (const ir::FieldId field : columns_.ids()) {
        const ir::Field& about = program[field];
        Column& column = columns_[field];
        column.width = ir::size_of(abi::format_of(about));
        column.now = Buffer(0);
        publish(field);
        if (about.written) start_keeping(field);
        if (about.target.exists()) tables_[about.target].referrers.push_back(field);
        if (about.items.target.exists()) tables_[about.items.target].referrers.push_back(field);
    }
    for (const ir::TableId table : tables_.ids()) {
        for (const ir::FieldId field : program[table].precomputed)
            tables_[table].bytes_each += columns_[field].width;
    }
    for (const ir::RegInfo& reg : program.regs) {
        if (reg.top_level && reg.table.exists()) tables_[reg.table].has_outside_references = true;
    }
    const bool has_top_level_lists = std::ranges::any_of(program.lists, &ir::List::top_level);
    for (const ir::TableId table : tables_.ids()) {
        tables_[table].has_outside_references |= has_top_level_lists;
        if (program[table].is_mobile()) tables_[table].bytes_each += index_bytes_per_pet;
        if (program[table].is_links()) tables_[table].bytes_each += index_bytes_per_link;
    }
    for (const ir::Adjacency& adjacency : program.adjacencies) {
        for (const ir::TableId table : {adjacency.links, adjacency.owner, adjacency.other})
            tables_[table].has_outside_references = true;
    }
    tables_[ir::patch_table].bytes_each += sizeof(std::uint64_t);  // for its entry in the order of turns
}

void Store::start_keeping(ir::FieldId field) {
    Table& table = tables_[program_[field].table];
    columns_[field].is_written = true;
    table.written.push_back(field);
    table.bytes_each += 2 * columns_[field].width;
}

void Store::fill(ir::FieldId field, std::span<const Word> values) {
    if (!is_written(field)) {
        if (std::ranges::count(values, 0) == std::ssize(values)) return;
        start_keeping(field);
        publish_room(program_[field].table);
    }
    for (std::int64_t slot = 0; slot < std::ssize(values); ++slot) store(field, slot, values[slot]);
}

void Store::publish(ir::FieldId field) {
    environment_[layout_.column(field)] = abi::word_for(columns_[field].now.as());
    environment_[layout_.spare_column(field)] = abi::word_for(columns_[field].spare.as());
}

// Generated code knows only the columns that the model writes, and would leave any other unset.
void Store::publish_room(ir::TableId table) {
    const auto is_known = [&](ir::FieldId field) { return program_[field].written; };
    const bool knows_all = std::ranges::all_of(tables_[table].written, is_known);
    environment_[layout_.room(table)] = knows_all ? tables_[table].capacity : 0;
}

bool Store::is_dead(ir::TableId table, std::int64_t slot) const {
    return deaths(table) > 0 && column<std::uint8_t>(program_[table].dead)[slot] != 0;
}

std::int64_t Store::id(ir::TableId table, std::int64_t slot) const {
    const ir::FieldId ids = program_[table].id;
    return ids.exists() ? column<std::int64_t>(ids)[slot] : slot;
}

space::Points Store::points(ir::TableId table) const {
    const ir::Table& about = program_[table];
    space::Points points{.ids = column<std::int64_t>(about.id), .size = size(table)};
    for (int a = 0; a < program_.dimensions(); ++a) points.axes[a] = column<double>(about.position.plus(a));
    if (deaths(table) > 0) {
        points.dead = column<std::uint8_t>(about.dead);
        points.deaths = deaths(table);
    }
    return points;
}

std::byte* Store::spare(ir::FieldId field) {
    Column& column = columns_[field];
    if (column.spare.as() == nullptr) {
        column.spare = Buffer(column.now.size());
        publish(field);
    }
    return column.spare.as();
}

void Store::copy_to_spare(ir::FieldId field) {
    const Column& column = columns_[field];
    std::memcpy(spare(field), column.now.as(), size(program_[field].table) * column.width);
}

void Store::use_spare(ir::FieldId field) {
    columns_[field].now.swap(columns_[field].spare);
    publish(field);
}

double Store::bytes_in_use() const {
    // Deferred births and additions need twice their size, while their lists grow and when they are sorted.
    std::size_t bytes = 2 * waiting_bytes_ + item_bytes_;
    for (const ir::TableId table : tables_.ids()) bytes += size(table) * tables_[table].bytes_each;
    return static_cast<double>(bytes);
}

void Store::make_room(ir::TableId table, double count, Location where) {
    Table& growing = tables_[table];
    if (count <= static_cast<double>(growing.capacity)) return;

    const double others = bytes_in_use() - static_cast<double>(size(table) * growing.bytes_each);
    const auto limit = static_cast<double>(memory_limit_);
    const auto each = static_cast<double>(std::max<std::size_t>(growing.bytes_each, 1));
    const double most = std::min((limit - others) / each, most_in_a_table);
    if (count > most) {
        const std::string agents = fmt::format("{} {}", number_text(count), program_[table].name);
        const double needed = others + count * each;
        if (needed <= limit)
            throw Failure{{where, agents + " are more than memory can be addressed for", ""}};
        throw over_the_limit(where, fmt::format("{} would need {} of memory, which is over the limit of {}",
                                                agents, gigabytes(needed), gigabytes(limit)));
    }

    const double roomy = std::max(2.0 * static_cast<double>(growing.capacity), 256.0);
    const auto capacity = static_cast<std::size_t>(std::max(count, std::min(roomy, most)));
    for (const ir::FieldId field : program_[table].fields) {
        Column& column = columns_[field];
        column.spare = Buffer();
        Buffer larger(capacity * column.width);
        const bool holds_anything = column.is_written || field == program_[table].dead;
        threads_.for_ranges(holds_anything ? size(table) * column.width : 0, bytes_per_task,
                            [&](std::size_t begin, std::size_t end) {
                                std::memcpy(larger.as() + begin, column.now.as() + begin, end - begin);
                            });
        column.now = std::move(larger);
        publish(field);
    }
    growing.capacity = capacity;
    publish_room(table);
}

void Store::charge_waiting(std::size_t bytes, Location where) {
    waiting_bytes_ += bytes;
    if (bytes_in_use() <= static_cast<double>(memory_limit_)) return;
    waiting_bytes_ -= bytes;
    throw over_the_limit(
        where,
        fmt::format(
            "the births and additions that wait for this block to end are too many for a memory limit of {}",
            gigabytes(static_cast<double>(memory_limit_))));
}

void Store::charge_items(std::size_t bytes, Location where) {
    item_bytes_ += bytes;
    const double needed = bytes_in_use();
    const auto limit = static_cast<double>(memory_limit_);
    if (needed <= limit) return;
    item_bytes_ -= bytes;
    const std::string message =
        fmt::format("with this list or array the run would need {} of memory, which is over the limit of {}",
                    gigabytes(needed), gigabytes(limit));
    throw Failure{.problem = {where, message, fmt::format("keep it shorter, or {}", way_to_more_memory)},
                  .is_out_of_memory = true};
}

void Store::resize(ir::TableId table, double count, Location where) {
    make_room(table, count, where);
    environment_[layout_.size(table)] = static_cast<Word>(count);
}

std::int64_t Store::reserve_ids(ir::TableId table, double count, Location where) {
    make_room(table, static_cast<double>(size(table)) + count, where);
    Word& next = next_id_for(table);
    return static_cast<std::int64_t>(std::exchange(next, next + static_cast<Word>(count)));
}

std::int64_t Store::add_pet(ir::TableId table, std::int64_t id, std::span<const ir::FieldId> fields,
                            const Word* values, Location where) {
    Table& growing = tables_[table];
    const auto slot = static_cast<std::int64_t>(size(table));
    if (size(table) == growing.capacity) make_room(table, static_cast<double>(slot + 1), where);

    // Whole words are written whatever the width, which needs no branch: all that follows this slot is
    // unused.
    static_assert(std::endian::native == std::endian::little);
    const auto put = [&](ir::FieldId field, Word value) {
        std::memcpy(columns_[field].now.as() + slot * columns_[field].width, &value, sizeof value);
    };
    for (const ir::FieldId field : growing.written) put(field, 0);
    for (const ir::FieldId field : fields) put(field, *values++);
    auto* ids = column<std::int64_t>(program_[table].id);
    ids[slot] = id < 0 ? static_cast<std::int64_t>(next_id_for(table)++) : id;
    if (slot > 0 && ids[slot] < ids[slot - 1]) growing.in_id_order = false;
    ++environment_[layout_.size(table)];
    ++growing.version;
    return slot;
}

std::int64_t Store::add_rows(ir::TableId table, std::size_t count, Location where) {
    const std::size_t first = size(table);
    make_room(table, static_cast<double>(first + count), where);
    environment_[layout_.size(table)] += count;
    touch(table);
    return static_cast<std::int64_t>(first);
}

void Store::set_pet(ir::TableId table, std::int64_t slot, std::int64_t id,
                    std::span<const ir::FieldId> fields, const Word* values) {
    for (const ir::FieldId field : tables_[table].written) store(field, slot, 0);
    for (const ir::FieldId field : fields) store(field, slot, *values++);
    store(program_[table].id, slot, id);
}

void Store::add_blank_pets(ir::TableId table, std::int64_t first_id, std::size_t count, Location where) {
    const std::int64_t first = add_rows(table, count, where);
    std::int64_t* ids = column<std::int64_t>(program_[table].id) + first;
    threads_.for_ranges(count, rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (const ir::FieldId field : tables_[table].written) {
            const Column& column = columns_[field];
            std::memset(column.now.as() + (first + begin) * column.width, 0, (end - begin) * column.width);
        }
        std::iota(ids + begin, ids + end, first_id + begin);
    });
}

void Store::recount_deaths(ir::TableId table) {
    const auto* dead = column<std::uint8_t>(program_[table].dead);
    std::atomic<std::size_t> deaths = 0;
    threads_.for_ranges(size(table), 8 * rows_per_task, [&](std::size_t begin, std::size_t end) {
        deaths += std::reduce(dead + begin, dead + end, 0U);
    });
    environment_[layout_.deaths(table)] = deaths;
}

}  // namespace shoal::world
