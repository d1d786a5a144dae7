// Moving pets between slots: to remove the dead, or into the order that a block needs.
#include <cstring>
#include <numeric>

#include "world/store.hpp"

namespace shoal::world {
namespace {

constexpr std::size_t rows_per_task = 16384;

template <class T>
void permute(const Buffer& from, const Buffer& to, const std::uint32_t* order, std::size_t begin,
             std::size_t end) {
    const T* __restrict source = from.as<T>();
    T* __restrict target = to.as<T>();
    for (std::size_t i = begin; i < end; ++i) target[i] = source[order[i]];
}

}  // namespace

void Store::begin_reorder(ir::TableId table) {
    for (const ir::FieldId field : tables_[table].written) spare(field);
}

void Store::move_rows(ir::TableId table, const std::uint32_t* order, std::size_t begin, std::size_t end) {
    for (const ir::FieldId field : tables_[table].written) {
        const Column& column = columns_[field];
        if (column.width == 8) permute<std::uint64_t>(column.now, column.spare, order, begin, end);
        if (column.width == 4) permute<std::uint32_t>(column.now, column.spare, order, begin, end);
        if (column.width == 1) permute<std::uint8_t>(column.now, column.spare, order, begin, end);
    }
}

void Store::end_reorder(ir::TableId table, const std::uint32_t* order, std::size_t new_size) {
    for (const ir::FieldId field : tables_[table].written) use_spare(field);
    update_references(table, order, new_size);
    tables_[table].in_id_order = false;
    touch(table);
}

void Store::update_references(ir::TableId table, const std::uint32_t* order, std::size_t new_size) {
    const std::size_t old_size = std::exchange(environment_[layout_.size(table)], new_size);
    if (tables_[table].referrers.empty() && !tables_[table].has_top_level_references) return;

    std::vector<std::int32_t> new_slots(old_size, ir::nobody);
    threads_.for_ranges(new_size, rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) new_slots[order[i]] = static_cast<std::int32_t>(i);
    });
    for (const ir::FieldId field : tables_[table].referrers) {
        auto* references = column<std::int32_t>(field);
        threads_.for_ranges(size(program_[field].table), rows_per_task,
                            [&](std::size_t begin, std::size_t end) {
                                for (std::size_t i = begin; i < end; ++i) {
                                    if (references[i] != ir::nobody) references[i] = new_slots[references[i]];
                                }
                            });
    }
    if (tables_[table].has_top_level_references) on_reorder_(table, new_slots);
}

void Store::reorder(ir::TableId table, const std::vector<std::uint32_t>& order) {
    begin_reorder(table);
    threads_.for_ranges(order.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
        move_rows(table, order.data(), begin, end);
    });
    end_reorder(table, order.data(), order.size());
}

void Store::remove_dead(ir::TableId table) {
    if (deaths(table) == 0) return;
    const std::size_t count = size(table);
    auto* dead = column<std::uint8_t>(program_[table].dead);
    order_.resize(count);
    std::uint32_t* survivors = order_.data();
    std::size_t kept = 0;
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        survivors[kept] = slot;
        kept += 1 - dead[slot];
    }
    order_.resize(kept);
    std::memset(dead, 0, count);
    environment_[layout_.deaths(table)] = 0;
    ++tables_[table].burials;

    const bool in_id_order = tables_[table].in_id_order;
    reorder(table, order_);
    tables_[table].in_id_order = in_id_order;
}

void Store::find_id_order(ir::TableId table, std::vector<std::uint32_t>& order) const {
    const std::size_t count = size(table);
    order.resize(count);
    std::iota(order.begin(), order.end(), 0);
    if (is_in_id_order(table) || count == 0) return;

    const std::span ids(column<std::int64_t>(program_[table].id), count);
    const auto [lowest, highest] = std::ranges::minmax(ids);
    const auto range = static_cast<std::size_t>(highest - lowest) + 1;
    if (range > 8 * count) {
        std::ranges::sort(order, {}, [&](std::uint32_t slot) { return ids[slot]; });
        return;
    }
    constexpr std::uint32_t unused = UINT32_MAX;
    order.assign(range, unused);
    for (std::uint32_t slot = 0; slot < count; ++slot) order[ids[slot] - lowest] = slot;
    std::erase(order, unused);
}

void Store::put_in_id_order(ir::TableId table) {
    if (is_in_id_order(table)) return;
    remove_dead(table);
    find_id_order(table, order_);
    reorder(table, order_);
    tables_[table].in_id_order = true;
}

}  // namespace shoal::world
