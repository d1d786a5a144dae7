// Numbers that name the parts of a program. Each kind is a type of its own, so one cannot pass for another.
#pragma once

#include <compare>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

namespace shoal::ir {

template <class Tag>
class Id {
public:
    constexpr Id() = default;  // names nothing
    constexpr explicit Id(int index) : index_(index) {}

    [[nodiscard]] constexpr bool exists() const { return index_ >= 0; }
    [[nodiscard]] constexpr int index() const { return index_; }

    // For things that are numbered in a row, such as the columns of a vector.
    [[nodiscard]] constexpr Id plus(int count) const { return Id(index_ + count); }

    constexpr auto operator<=>(const Id&) const = default;

private:
    int index_ = -1;
};

using Reg = Id<struct RegTag>;
using TableId = Id<struct TableTag>;
using FieldId = Id<struct FieldTag>;
using ListId = Id<struct ListTag>;
using GridId = Id<struct GridTag>;
using FaultId = Id<struct FaultTag>;
using LabelId = Id<struct LabelTag>;
using InputId = Id<struct InputTag>;
using OutputId = Id<struct OutputTag>;
using DeferralId = Id<struct DeferralTag>;
using TotalId = Id<struct TotalTag>;
using PaletteId = Id<struct PaletteTag>;
using MemoId = Id<struct MemoTag>;
using CursorId = Id<struct CursorTag>;
using StageId = Id<struct StageTag>;
using KernelId = Id<struct KernelTag>;
using TextId = Id<struct TextTag>;
using SizeId = Id<struct SizeTag>;
using SiteId = Id<struct SiteTag>;
using AdjacencyId = Id<struct AdjacencyTag>;

using Regs = std::vector<Reg>;

// A vector that is indexed by one kind of id.
template <class SomeId, class T>
class IdVector {
public:
    IdVector() = default;
    explicit IdVector(std::size_t size) : items_(size) {}

    decltype(auto) operator[](SomeId id) { return items_[id.index()]; }
    decltype(auto) operator[](SomeId id) const { return items_[id.index()]; }

    SomeId add(T item) {
        items_.push_back(std::move(item));
        return SomeId(static_cast<int>(items_.size()) - 1);
    }

    [[nodiscard]] bool contains(SomeId id) const { return id.exists() && std::cmp_less(id.index(), size()); }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] auto ids() const {
        return std::views::iota(0, static_cast<int>(size())) |
               std::views::transform([](int index) { return SomeId(index); });
    }

    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }

private:
    std::vector<T> items_;
};

}  // namespace shoal::ir
