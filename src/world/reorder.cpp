// Moving pets between slots: to remove the dead, or into the order that a block needs.
#include <cstring>

#include "base/key_sort.hpp"
#include "world/store.hpp"

namespace shoal::world {
namespace {

// The slots from which a few consecutive rows come.
using Origins = std::array<std::uint32_t, 8>;

template <class T>
void gather(const T* source, const Origins& from, T* target) {
    for (std::size_t i = 0; i < from.size(); ++i) target[i] = source[from[i]];
}

// Stores are what limits the speed, so words are stored two at a time.
void gather(const std::uint64_t* source, const Origins& from, std::uint64_t* target) {
    using Pair [[gnu::vector_size(16)]] = std::uint64_t;
    for (std::size_t i = 0; i < from.size(); i += 2) {
        const Pair pair{source[from[i]], source[from[i + 1]]};
        std::memcpy(target + i, &pair, sizeof pair);
    }
}

template <class T>
struct ColumnToMove {
    const T* source;
    T* target;
};

// Several columns at a time share each load of the order. The processor does not foresee so many streams.
template <class T>
void permute(std::span<const ColumnToMove<T>> columns, const std::uint32_t* order, std::size_t begin,
             std::size_t end) {
    constexpr std::size_t ahead = 512 / sizeof(T);
    Origins from{};
    if (end - begin < from.size()) {
        for (const auto [source, target] : columns) {
            for (std::size_t row = begin; row < end; ++row) target[row] = source[order[row]];
        }
        return;
    }
    for (std::size_t next = begin; next < end; next += from.size()) {
        // The last batch may repeat some rows of the one before.
        const std::size_t first = std::min(next, end - from.size());
        for (std::size_t i = 0; i < from.size(); ++i) from[i] = order[first + i];
        const std::uint32_t coming = order[std::min(first + ahead, end - 1)];
        for (const auto [source, target] : columns) {
            __builtin_prefetch(source + coming);
            gather(source, from, target + first);
        }
    }
}

}  // namespace

void Store::begin_reorder(ir::TableId table) {
    for (const ir::FieldId field : tables_[table].written) spare(field);
}

void Store::move_rows(ir::TableId table, const std::uint32_t* order, std::size_t begin, std::size_t end) {
    const auto move_columns_of = [&]<class T>(T) {
        std::array<ColumnToMove<T>, 8> waiting;
        std::size_t count = 0;
        for (const ir::FieldId field : tables_[table].written) {
            const Column& column = columns_[field];
            if (column.width == sizeof(T)) waiting[count++] = {column.now.as<T>(), column.spare.as<T>()};
            if (count < waiting.size()) continue;
            permute<T>(waiting, order, begin, end);
            count = 0;
        }
        if (count > 0) permute<T>(std::span(waiting).first(count), order, begin, end);
    };
    move_columns_of(std::uint64_t{});
    move_columns_of(std::uint32_t{});
    move_columns_of(std::uint8_t{});
}

void Store::end_reorder(ir::TableId table, const std::uint32_t* order, std::size_t new_size) {
    for (const ir::FieldId field : tables_[table].written) use_spare(field);
    if (std::exchange(environment_[layout_.deaths(table)], 0) > 0) {
        auto* dead = column<std::uint8_t>(program_[table].dead);
        threads_.for_ranges(size(table), 16 * rows_per_task, [&](std::size_t begin, std::size_t end) {
            std::memset(dead + begin, 0, end - begin);
        });
        ++tables_[table].burials;
    }
    update_references(table, order, new_size);
    tables_[table].in_id_order = false;
    touch(table);
}

void Store::update_references(ir::TableId table, const std::uint32_t* order, std::size_t new_size) {
    const std::size_t old_size = std::exchange(environment_[layout_.size(table)], new_size);
    if (tables_[table].referrers.empty() && !tables_[table].has_outside_references) return;

    Scratch<std::int32_t> new_slots(old_size);
    threads_.for_ranges(new_size < old_size ? old_size : 0, 4 * rows_per_task,
                        [&](std::size_t begin, std::size_t end) {
                            std::fill(new_slots.data() + begin, new_slots.data() + end, ir::nobody);
                        });
    threads_.for_ranges(new_size, rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) new_slots[order[i]] = static_cast<std::int32_t>(i);
    });
    for (const ir::FieldId field : tables_[table].referrers) update_references_in(field, new_slots);
    if (tables_[table].has_outside_references) on_reorder_(table, new_slots);
}

void Store::update_references_in(ir::FieldId field, std::span<const std::int32_t> new_slots) {
    // A variable that has never been set holds slot 0, even of a table that is empty.
    const auto update = [new_slots]<class Slot>(std::span<Slot> references) {
        for (Slot& slot : references) {
            const bool exists = static_cast<std::size_t>(slot) < new_slots.size();
            slot = static_cast<Slot>(exists ? new_slots[slot] : ir::nobody);
        }
    };
    const bool has_items = program_[field].items.exist();
    threads_.for_ranges(size(program_[field].table), rows_per_task, [&](std::size_t begin, std::size_t end) {
        if (!has_items) return update(std::span(column<std::int32_t>(field) + begin, end - begin));
        for (std::size_t slot = begin; slot < end; ++slot) {
            const abi::Items list = items(field, static_cast<std::int64_t>(slot));
            update(std::span(list.first, list.size));
        }
    });
}

void Store::reorder(ir::TableId table, const Scratch<std::uint32_t>& order) {
    begin_reorder(table);
    threads_.for_ranges(order.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
        move_rows(table, order.data(), begin, end);
    });
    end_reorder(table, order.data(), order.size());
}

void Store::find_survivors(ir::TableId table, Scratch<std::uint32_t>& slots) const {
    const auto slot_of = [](std::size_t slot) { return static_cast<std::uint32_t>(slot); };
    slots.clear();
    if (deaths(table) == 0)
        return append_if(threads_, size(table), slots, [](std::size_t) { return true; }, slot_of);
    const auto* dead = column<std::uint8_t>(program_[table].dead);
    append_if(threads_, size(table), slots, [dead](std::size_t slot) { return dead[slot] == 0; }, slot_of);
}

void Store::remove_dead(ir::TableId table) {
    if (deaths(table) == 0) return;
    const bool in_id_order = tables_[table].in_id_order;
    find_survivors(table, order_);
    reorder(table, order_);
    tables_[table].in_id_order = in_id_order;
}

void Store::find_id_order(ir::TableId table, Scratch<std::uint32_t>& order) const {
    find_survivors(table, order);
    if (is_in_id_order(table)) return;
    const std::int64_t* ids = column<std::int64_t>(program_[table].id);
    const Scratch<std::uint32_t> slots = order;
    sort_by_key(
        threads_, slots.size(), order.data(), [&](std::size_t n) { return slots[n]; },
        [ids](std::uint32_t slot) { return ids[slot]; });
}

void Store::put_in_id_order(ir::TableId table) {
    if (is_in_id_order(table)) return;
    find_id_order(table, order_);
    reorder(table, order_);
    tables_[table].in_id_order = true;
}

void Store::renumber(ir::TableId table, std::span<const Word> ids) {
    fill(program_[table].id, ids);
    tables_[table].in_id_order = std::ranges::is_sorted(ids);
    put_in_id_order(table);
}

}  // namespace shoal::world
