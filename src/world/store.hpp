// The agents: a column for each field. A reference is a slot, and follows its pet when pets are reordered.
#pragma once

#include <atomic>
#include <functional>
#include <span>

#include "abi/abi.hpp"
#include "abi/environment.hpp"
#include "base/buffer.hpp"
#include "base/scratch.hpp"
#include "base/threads.hpp"
#include "space/geometry.hpp"

namespace shoal::world {

using ir::Word;

// Enough rows that copying them is worth a task.
inline constexpr std::size_t rows_per_task = 16384;

class Store {
public:
    // Told the new slot (or nobody) of each old one, for references that are held outside columns.
    using OnReorder = std::function<void(ir::TableId table, std::span<const std::int32_t> new_slots)>;

    Store(const ir::Program& program, Threads& threads, std::size_t memory_limit, OnReorder on_reorder);

    [[nodiscard]] const abi::EnvironmentLayout& layout() const { return layout_; }
    [[nodiscard]] Word* environment() { return environment_.data(); }
    [[nodiscard]] const Word* environment() const { return environment_.data(); }

    // The dead keep their slots until remove_dead().
    [[nodiscard]] std::size_t size(ir::TableId table) const { return environment_[layout_.size(table)]; }
    [[nodiscard]] std::size_t deaths(ir::TableId table) const { return environment_[layout_.deaths(table)]; }
    [[nodiscard]] std::size_t population(ir::TableId table) const { return size(table) - deaths(table); }
    [[nodiscard]] bool is_dead(ir::TableId table, std::int64_t slot) const;
    [[nodiscard]] std::int64_t id(ir::TableId table, std::int64_t slot) const;
    [[nodiscard]] std::int64_t next_id() const {
        return static_cast<std::int64_t>(environment_[layout_.next_id()]);
    }
    void set_next_id(std::int64_t id) { environment_[layout_.next_id()] = id; }
    [[nodiscard]] std::int64_t next_link_id() const { return static_cast<std::int64_t>(next_link_id_); }
    void set_next_link_id(std::int64_t id) { next_link_id_ = id; }
    [[nodiscard]] space::Points points(ir::TableId table) const;
    [[nodiscard]] Vec position(ir::TableId table, std::int64_t slot) const {
        const ir::FieldId x = program_[table].position;
        return {column<double>(x)[slot], column<double>(x.plus(1))[slot],
                program_.dimensions() == 3 ? column<double>(x.plus(2))[slot] : 0};
    }

    template <class T>
    [[nodiscard]] T* column(ir::FieldId field) const {
        return columns_[field].now.as<T>();
    }
    [[nodiscard]] Word load(ir::FieldId field, std::int64_t slot) const {
        return read(columns_[field].now, field, slot);
    }
    void store(ir::FieldId field, std::int64_t slot, Word value) {
        write(columns_[field].now, field, slot, value);
    }

    // A whole column from outside the model. One that the model never writes is kept from then on.
    void fill(ir::FieldId field, std::span<const Word> values);
    [[nodiscard]] bool is_written(ir::FieldId field) const { return columns_[field].is_written; }

    [[nodiscard]] std::span<const ir::FieldId> written(ir::TableId table) const {
        return tables_[table].written;
    }
    [[nodiscard]] std::size_t width(ir::FieldId field) const { return columns_[field].width; }

    // The columns of a field with items, or their spare copies.
    [[nodiscard]] abi::Items items(ir::FieldId field, std::int64_t slot, bool spare = false) const;
    void set_items(ir::FieldId field, std::int64_t slot, const abi::Items& list, bool spare = false);

    // For memory that holds items. Any thread may ask; the first throws a Failure if there is no room.
    void charge_items(std::size_t bytes, Location where);
    void refund_items(std::size_t bytes) { item_bytes_ -= bytes; }
    [[nodiscard]] double free_bytes() const { return static_cast<double>(memory_limit_) - bytes_in_use(); }

    // Each column has a spare copy, in which a simultaneous block's stores wait.
    std::byte* spare(ir::FieldId field);
    void copy_to_spare(ir::FieldId field);
    [[nodiscard]] Word load_spare(ir::FieldId field, std::int64_t slot) const {
        return read(columns_[field].spare, field, slot);
    }
    void store_spare(ir::FieldId field, std::int64_t slot, Word value) {
        write(columns_[field].spare, field, slot, value);
    }
    void use_spare(ir::FieldId field);

    // These throw a Failure at `where` if the agents would not fit in memory.
    void resize(ir::TableId table, double count, Location where);  // of memory, patches or zones
    void make_room(ir::TableId table, double count, Location where);
    std::int64_t reserve_ids(ir::TableId table, double count, Location where);

    // An id of -1 is the next. `values` are those of `fields`, and the other fields are zero.
    std::int64_t add_pet(ir::TableId table, std::int64_t id, std::span<const ir::FieldId> fields,
                         const Word* values, Location where);

    // Adds that many rows, for set_pet() to fill on any threads. It gives the first slot.
    std::int64_t add_rows(ir::TableId table, std::size_t count, Location where);
    void set_pet(ir::TableId table, std::int64_t slot, std::int64_t id, std::span<const ir::FieldId> fields,
                 const Word* values);

    // Adds pets with consecutive ids that have been reserved, and with fields that are zero.
    void add_blank_pets(ir::TableId table, std::int64_t first_id, std::size_t count, Location where);

    // For what waits until its block ends. Any thread may ask; throws a Failure if there is no room.
    void charge_waiting(std::size_t bytes, Location where);

    void kill(ir::TableId table, std::int64_t slot) {
        std::uint8_t& dead = column<std::uint8_t>(program_[table].dead)[slot];
        environment_[layout_.deaths(table)] += 1 - std::exchange(dead, 1);
    }
    void recount_deaths(ir::TableId table);
    void remove_dead(ir::TableId table);
    [[nodiscard]] std::uint64_t burials(ir::TableId table) const { return tables_[table].burials; }

    // Reordering: slot i takes the pet from slot order[i], which must leave out the dead. Pieces may be moved
    // on any threads.
    void begin_reorder(ir::TableId table);
    void move_rows(ir::TableId table, const std::uint32_t* order, std::size_t begin, std::size_t end);
    void end_reorder(ir::TableId table, const std::uint32_t* order, std::size_t new_size);

    [[nodiscard]] bool is_in_id_order(ir::TableId table) const { return tables_[table].in_id_order; }
    // Of the living.
    void find_id_order(ir::TableId table, Scratch<std::uint32_t>& order) const;
    void put_in_id_order(ir::TableId table);
    // Gives each slot that id, and leaves the table in id order.
    void renumber(ir::TableId table, std::span<const Word> ids);

    // Changes whenever the table's slots or positions may have, so that an index knows when it is stale.
    [[nodiscard]] std::uint64_t version(ir::TableId table) const { return tables_[table].version; }
    // The same, but for the changes that the table's Tracker is told of one by one.
    [[nodiscard]] std::uint64_t generation(ir::TableId table) const { return tables_[table].generation; }
    void note_tracked_change(ir::TableId table) { ++tables_[table].version; }
    void touch(ir::TableId table) {
        ++tables_[table].version;
        ++tables_[table].generation;
    }

private:
    struct Column {
        Buffer now;
        Buffer spare;
        std::size_t width = 0;
        bool is_written = false;
    };

    struct Table {
        std::vector<ir::FieldId> written;    // the fields that move with their pets
        std::vector<ir::FieldId> referrers;  // those that refer to this table, or whose items do
        std::size_t capacity = 0;
        std::size_t bytes_each = 0;
        std::uint64_t version = 1;
        std::uint64_t generation = 1;
        std::uint64_t burials = 0;
        bool in_id_order = true;
        bool has_outside_references = false;  // in a register, a list or an adjacency
    };

    [[nodiscard]] Word read(const Buffer& from, ir::FieldId field, std::int64_t slot) const;
    void write(Buffer& to, ir::FieldId field, std::int64_t slot, Word value);
    [[nodiscard]] double bytes_in_use() const;
    Word& next_id_for(ir::TableId table) {
        return program_[table].is_links() ? next_link_id_ : environment_[layout_.next_id()];
    }
    void find_survivors(ir::TableId table, Scratch<std::uint32_t>& slots) const;
    void reorder(ir::TableId table, const Scratch<std::uint32_t>& order);
    void update_references(ir::TableId table, const std::uint32_t* order, std::size_t new_size);
    void update_references_in(ir::FieldId field, std::span<const std::int32_t> new_slots);
    void publish(ir::FieldId field);
    void publish_room(ir::TableId table);
    void start_keeping(ir::FieldId field);

    const ir::Program& program_;
    Threads& threads_;
    std::size_t memory_limit_;
    OnReorder on_reorder_;
    abi::EnvironmentLayout layout_;
    std::vector<Word> environment_;
    ir::IdVector<ir::FieldId, Column> columns_;
    ir::IdVector<ir::TableId, Table> tables_;
    Word next_link_id_ = 0;
    Scratch<std::uint32_t> order_;
    std::atomic<std::size_t> waiting_bytes_ = 0;
    std::atomic<std::size_t> item_bytes_ = 0;
};

inline Word Store::read(const Buffer& from, ir::FieldId field, std::int64_t slot) const {
    const std::size_t width = columns_[field].width;
    if (width == 8) return from.as<Word>()[slot];
    return width == 4 ? static_cast<Word>(from.as<std::int32_t>()[slot]) : from.as<std::uint8_t>()[slot];
}

inline abi::Items Store::items(ir::FieldId field, std::int64_t slot, bool spare) const {
    const auto buffer = [&](int n) -> const Buffer& {
        return spare ? columns_[field.plus(n)].spare : columns_[field.plus(n)].now;
    };
    const auto count = [&](int n) { return buffer(n).as<std::int32_t>()[slot]; };
    return {abi::address_in<Word>(buffer(0).as<Word>()[slot]), count(1), count(2), count(3)};
}

inline void Store::set_items(ir::FieldId field, std::int64_t slot, const abi::Items& list, bool spare) {
    const abi::Items::Words words = list.words();
    for (int n = 0; n < ir::item_columns; ++n) {
        Column& column = columns_[field.plus(n)];
        write(spare ? column.spare : column.now, field.plus(n), slot, words[n]);
    }
}

inline void Store::write(Buffer& to, ir::FieldId field, std::int64_t slot, Word value) {
    const std::size_t width = columns_[field].width;
    if (width == 8) {
        to.as<Word>()[slot] = value;
    } else if (width == 4) {
        to.as<std::int32_t>()[slot] = static_cast<std::int32_t>(value);
    } else {
        to.as<std::uint8_t>()[slot] = static_cast<std::uint8_t>(value);
    }
}

}  // namespace shoal::world
