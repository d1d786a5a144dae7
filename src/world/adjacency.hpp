// The links of each pet as one run of memory, in order of id. It holds slots, and follows their changes.
#pragma once

#include <unordered_map>

#include "world/dead_rows.hpp"
#include "world/store.hpp"

namespace shoal::world {

class Adjacency {
public:
    struct Entry {
        std::int32_t link;
        std::int32_t other;
    };

    // A run up to this long is searched by a scan, and closed up at once when a link goes.
    static constexpr std::int64_t short_run = 32;

    Adjacency(const ir::Program& program, Store& store, ir::AdjacencyId id);

    [[nodiscard]] const ir::Adjacency& about() const { return about_; }
    [[nodiscard]] bool is_built() const { return is_built_; }
    void build(Threads& threads);
    void drop() { is_built_ = false; }

    // Each takes constant time on average. A link that is not listed is ignored.
    void add(std::int64_t link);
    void remove(std::int64_t link);

    // Generated code on threads cannot read a run that has holes.
    void close_all_holes();

    void on_reorder(ir::TableId table, std::span<const std::int32_t> new_slots, Threads& threads);

    [[nodiscard]] std::int64_t count(std::int64_t pet) const { return abi::LinkRun::count(runs()[pet]); }
    Entry nth(std::int64_t pet, std::int64_t n);
    void prefetch_run(std::int64_t pet) const {
        __builtin_prefetch(runs() + pet);
        __builtin_prefetch(rooms() + pet);
    }

    // The run of a pet as it is stored. A hole has nobody at its other end.
    [[nodiscard]] std::span<const std::int32_t> others_of(std::int64_t pet) const {
        return {others() + abi::LinkRun::start(runs()[pet]), stored_length(runs()[pet])};
    }
    [[nodiscard]] const std::int32_t* links_of(std::int64_t pet) const {
        return links() + abi::LinkRun::start(runs()[pet]);
    }

private:
    // The columns in which a link names a pet that lists it, and the pet that it then leads to.
    struct Side {
        ir::FieldId owner;
        ir::FieldId other;
    };

    // Closing up a long run for each removal would be quadratic, so it keeps holes for a while.
    struct Holes {
        std::int64_t pet = 0;
        std::size_t length = 0;  // with the holes
        std::size_t lookups = 0;
        DeadRows places;
    };

    template <class Visit>
    void for_each_entry(std::size_t first_pet, std::size_t end_pet, const Visit& visit) const;
    template <class Visit>
    void for_each_side(std::int64_t link, const Visit& visit) const;
    void append(std::int64_t pet, Entry entry);
    void erase(std::int64_t pet, std::int32_t link);
    void make_hole(std::int64_t pet, std::size_t place);
    void close_holes(std::int64_t pet);
    void widen(std::int64_t pet);
    void repack(std::size_t extra);
    void allocate(std::size_t entries);

    [[nodiscard]] std::size_t stored_length(std::int64_t run) const {
        return run >= 0 ? abi::LinkRun::count(run) : holes_.at(abi::LinkRun::start(run)).length;
    }
    [[nodiscard]] std::int64_t* runs() const { return store_.column<std::int64_t>(about_.run); }
    [[nodiscard]] std::int32_t* rooms() const { return store_.column<std::int32_t>(about_.room); }
    [[nodiscard]] std::int32_t* links() const { return links_.as<std::int32_t>(); }
    [[nodiscard]] std::int32_t* others() const { return others_.as<std::int32_t>(); }

    Store& store_;
    ir::AdjacencyId id_;
    const ir::Adjacency& about_;
    ir::FieldId dead_;
    std::vector<Side> sides_;
    bool is_built_ = false;

    Buffer links_;
    Buffer others_;
    std::size_t used_ = 0;
    std::size_t capacity_ = 0;
    std::unordered_map<std::int64_t, Holes> holes_;  // by the start of the run
};

}  // namespace shoal::world
