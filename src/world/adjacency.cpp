#include "world/adjacency.hpp"

#include "world/failure.hpp"

namespace shoal::world {
namespace {

using abi::LinkRun;

constexpr std::int64_t one_link = std::int64_t{1} << LinkRun::count_shift;
constexpr std::int64_t has_holes = INT64_MIN;

std::int64_t run_at(std::size_t start, std::int64_t count) {
    return static_cast<std::int64_t>(start) + count * one_link;
}

}  // namespace

Adjacency::Adjacency(const ir::Program& program, Store& store, ir::AdjacencyId id)
    : store_(store), id_(id), about_(program[id]), dead_(program[about_.links].dead) {
    const ir::LinkColumns& columns = program[about_.links].link;
    for (int end = 0; end < 2; ++end) {
        const Side side{columns.column(end, about_.owner), columns.column(1 - end, about_.other)};
        const auto opposite = end == 0 ? ir::Adjacency::Way::in : ir::Adjacency::Way::out;
        if (about_.way != opposite && side.owner.exists() && side.other.exists()) sides_.push_back(side);
    }
    allocate(0);
}

void Adjacency::allocate(std::size_t entries) {
    if (entries > LinkRun::mask)
        throw Failure{{{}, "there are more links than memory can be addressed for", "make fewer"}};
    capacity_ = entries;
    links_ = Buffer(entries * sizeof(std::int32_t));
    others_ = Buffer(entries * sizeof(std::int32_t));
    store_.environment()[store_.layout().links(id_)] = abi::word_for(links());
    store_.environment()[store_.layout().other_ends(id_)] = abi::word_for(others());
}

// Calls visit(pet, entry) in order of the links, for the pets in a range. Whether a link is theirs cannot be
// guessed, so a batch is gathered without a jump.
template <class Visit>
void Adjacency::for_each_entry(std::size_t first_pet, std::size_t end_pet, const Visit& visit) const {
    constexpr std::size_t batch = 512;
    std::array<std::pair<std::int32_t, Entry>, 2 * batch + 1> gathered;
    const std::size_t size = store_.size(about_.links);
    const std::uint8_t* dead = store_.deaths(about_.links) > 0 ? store_.column<std::uint8_t>(dead_) : nullptr;
    std::array<std::array<const std::int32_t*, 2>, 2> columns{};
    const std::size_t sides = sides_.size();
    for (std::size_t n = 0; n < sides; ++n)
        columns[n] = {store_.column<std::int32_t>(sides_[n].owner),
                      store_.column<std::int32_t>(sides_[n].other)};

    for (std::size_t first = 0; first < size; first += batch) {
        std::size_t count = 0;
        for (std::size_t link = first; link < std::min(size, first + batch); ++link) {
            if (dead != nullptr && dead[link] != 0) continue;
            for (std::size_t n = 0; n < sides; ++n) {
                const std::int32_t pet = columns[n][0][link];
                const std::int32_t other = columns[n][1][link];
                gathered[count] = {pet, {static_cast<std::int32_t>(link), other}};
                const bool is_theirs = static_cast<std::size_t>(pet) - first_pet < end_pet - first_pet;
                count += static_cast<std::size_t>(is_theirs) & static_cast<std::size_t>(other >= 0);
            }
        }
        visit(std::span(gathered.data(), count));
    }
}

// Each thread reads all links, and lists those of its own share of the pets.
void Adjacency::build(Threads& threads) {
    constexpr std::size_t links_per_thread = 32768;
    constexpr std::size_t most_shares = 8;
    const std::size_t pets = store_.size(about_.owner);
    const std::size_t shares = std::min({store_.size(about_.links) / task_size(links_per_thread) + 1,
                                         static_cast<std::size_t>(threads.count()), most_shares});
    const auto on_each_share = [&](const auto& visit) {
        threads.parallel_for(shares, [&](std::size_t share, int) {
            for_each_entry(pets * share / shares, pets * (share + 1) / shares, visit);
        });
    };

    std::int32_t* next = rooms();
    std::fill_n(next, pets, 0);
    on_each_share([next](auto entries) {
        for (const auto& [pet, entry] : entries) ++next[pet];
    });
    used_ = 0;
    for (std::size_t pet = 0; pet < pets; ++pet) {
        runs()[pet] = run_at(used_, next[pet]);
        used_ += std::exchange(next[pet], static_cast<std::int32_t>(used_));
    }
    if (used_ > capacity_ || used_ < capacity_ / 4) {
        allocate(0);
        allocate(used_);
    }

    // All places of a batch are found first, so that the processor waits for them together.
    on_each_share([next, links = links(), others = others()](auto entries) {
        for (auto& [place, entry] : entries) {
            place = next[place]++;
            __builtin_prefetch(links + place, 1);
            __builtin_prefetch(others + place, 1);
        }
        for (const auto& [place, entry] : entries) {
            links[place] = entry.link;
            others[place] = entry.other;
        }
    });
    for (std::size_t pet = 0; pet < pets; ++pet)
        next[pet] = static_cast<std::int32_t>(LinkRun::count(runs()[pet]));
    holes_.clear();
    is_built_ = true;
}

template <class Visit>
void Adjacency::for_each_side(std::int64_t link, const Visit& visit) const {
    for (const Side& side : sides_) {
        const std::int32_t pet = store_.column<std::int32_t>(side.owner)[link];
        const std::int32_t other = store_.column<std::int32_t>(side.other)[link];
        if (pet != ir::nobody && other != ir::nobody)
            visit(pet, Entry{static_cast<std::int32_t>(link), other});
    }
}

void Adjacency::add(std::int64_t link) {
    for_each_side(link, [&](std::int64_t pet, Entry entry) { append(pet, entry); });
}

void Adjacency::remove(std::int64_t link) {
    for_each_side(link, [&](std::int64_t pet, Entry entry) { erase(pet, entry.link); });
}

void Adjacency::append(std::int64_t pet, Entry entry) {
    if (std::cmp_equal(stored_length(runs()[pet]), rooms()[pet])) widen(pet);
    std::int64_t& run = runs()[pet];
    const std::size_t place = LinkRun::start(run) + stored_length(run);
    links()[place] = entry.link;
    others()[place] = entry.other;
    if (run < 0) ++holes_.at(LinkRun::start(run)).length;
    run += one_link;
}

// The run moves to the end of the arrays, with twice the room that it needs.
void Adjacency::widen(std::int64_t pet) {
    close_holes(pet);
    const std::int64_t length = count(pet);
    const std::size_t room = std::max<std::int64_t>(2 * length, 2);
    if (used_ + room > capacity_) repack(room);
    const std::int64_t start = LinkRun::start(runs()[pet]);
    std::copy_n(links() + start, length, links() + used_);
    std::copy_n(others() + start, length, others() + used_);
    runs()[pet] = run_at(used_, length);
    rooms()[pet] = static_cast<std::int32_t>(room);
    used_ += room;
}

// This leaves out what moved runs have left behind. It makes enough room that it is seldom needed.
void Adjacency::repack(std::size_t extra) {
    close_all_holes();
    const std::size_t pets = store_.size(about_.owner);
    std::size_t needed = extra;
    for (std::size_t pet = 0; pet < pets; ++pet) {
        rooms()[pet] =
            static_cast<std::int32_t>(std::min<std::int64_t>(rooms()[pet], 2 * LinkRun::count(runs()[pet])));
        needed += rooms()[pet];
    }
    const Buffer old_links = std::move(links_);
    const Buffer old_others = std::move(others_);
    allocate(std::max(needed, std::min<std::size_t>(2 * needed + pets, LinkRun::mask)));
    used_ = 0;
    for (std::size_t pet = 0; pet < pets; ++pet) {
        const std::int64_t start = LinkRun::start(runs()[pet]);
        const std::int64_t length = LinkRun::count(runs()[pet]);
        for (std::int64_t n = 0; n < length; ++n) {
            links()[used_ + n] = old_links.as<std::int32_t>()[start + n];
            others()[used_ + n] = old_others.as<std::int32_t>()[start + n];
        }
        runs()[pet] = run_at(used_, length);
        used_ += rooms()[pet];
    }
}

void Adjacency::erase(std::int64_t pet, std::int32_t link) {
    std::int64_t& run = runs()[pet];
    const std::span listed(links() + LinkRun::start(run), stored_length(run));
    const std::span ends(others() + LinkRun::start(run), listed.size());
    const auto place = static_cast<std::size_t>(std::ranges::lower_bound(listed, link) - listed.begin());
    if (place == listed.size() || listed[place] != link || ends[place] == ir::nobody) return;

    if (run < 0 || listed.size() - place > short_run) return make_hole(pet, place);
    for (std::size_t n = place + 1; n < listed.size(); ++n) {
        listed[n - 1] = listed[n];
        ends[n - 1] = ends[n];
    }
    run -= one_link;
}

void Adjacency::make_hole(std::int64_t pet, std::size_t place) {
    std::int64_t& run = runs()[pet];
    Holes& holes = holes_[LinkRun::start(run)];
    if (run >= 0) {
        holes.pet = pet;
        holes.length = LinkRun::count(run);
        holes.places.reset(2 * holes.length);
    }
    others()[LinkRun::start(run) + place] = ir::nobody;
    run = (run - one_link) | has_holes;
    if (place >= holes.places.capacity() || std::cmp_less(2 * count(pet), holes.length))
        return close_holes(pet);
    holes.places.add(place);
}

void Adjacency::close_holes(std::int64_t pet) {
    std::int64_t& run = runs()[pet];
    if (run >= 0) return;
    const std::int64_t start = LinkRun::start(run);
    std::size_t kept = start;
    for (std::size_t place = start, end = start + stored_length(run); place < end; ++place) {
        links()[kept] = links()[place];
        others()[kept] = others()[place];
        kept += others()[place] != ir::nobody ? 1 : 0;
    }
    holes_.erase(start);
    run &= ~has_holes;
}

void Adjacency::close_all_holes() {
    while (!holes_.empty()) close_holes(holes_.begin()->second.pet);
}

Adjacency::Entry Adjacency::nth(std::int64_t pet, std::int64_t n) {
    constexpr std::size_t entries_moved_in_a_lookup = 16;
    const std::int64_t start = LinkRun::start(runs()[pet]);
    if (runs()[pet] < 0) {
        Holes& holes = holes_.at(start);
        if (++holes.lookups * entries_moved_in_a_lookup > holes.length) {
            close_holes(pet);
        } else {
            n = static_cast<std::int64_t>(holes.places.nth_living(n));
        }
    }
    return {links()[start + n], others()[start + n]};
}

// The runs themselves stay where they are. Unused entries may hold slots that are long gone.
void Adjacency::on_reorder(ir::TableId table, std::span<const std::int32_t> new_slots, Threads& threads) {
    if (table == about_.owner) {
        for (auto& [start, holes] : holes_) holes.pet = new_slots[holes.pet];
    }
    if (table == about_.links) close_all_holes();
    if (table != about_.links && table != about_.other) return;
    std::int32_t* slots = table == about_.links ? links() : others();
    threads.for_ranges(used_, 4 * rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::int32_t& slot : std::span(slots + begin, end - begin))
            slot = static_cast<std::size_t>(slot) < new_slots.size() ? new_slots[slot] : ir::nobody;
    });
}

}  // namespace shoal::world
