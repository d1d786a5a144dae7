// The lines that `show` prints. Those of a block that runs on threads wait for its end, and are put in order.
#pragma once

#include <climits>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "ir/ids.hpp"

namespace shoal::world {

inline constexpr std::size_t most_lines_in_a_tick = 1000;

// Where an agent comes in a simultaneous block: pets by id, and then patches, links and zones.
using TurnRank = std::pair<int, std::int64_t>;

// One thread's lines. It keeps only those that could be among the first of the block.
class WaitingLines {
public:
    struct Line {
        TurnRank rank;
        std::size_t number;
        ir::TableId table;
        std::int64_t slot;
        std::string text;
    };

    [[nodiscard]] bool wants(TurnRank rank) const { return rank < limit_; }
    void add(TurnRank rank, ir::TableId table, std::int64_t slot, std::string text);
    void remove_if(const std::function<bool(const Line&)>& test);
    std::vector<Line> take();

private:
    static constexpr TurnRank no_limit{INT_MAX, INT64_MAX};

    std::vector<Line> lines_;
    std::size_t added_ = 0;
    TurnRank limit_ = no_limit;
};

class Console {
public:
    std::function<void(const std::string& line)> print;

    void begin_tick() { count_ = 0; }
    [[nodiscard]] bool is_full() const { return count_ > most_lines_in_a_tick; }
    void add(const std::string& line);

    // Prints the waiting lines of the agents up to the last, and forgets the rest.
    void add_in_order(std::span<WaitingLines* const> threads, TurnRank last = {INT_MAX, INT64_MAX});

private:
    std::size_t count_ = 0;
};

}  // namespace shoal::world
