// Sites cut in two again and again, across the longer side of their box. A triangulation joins the pieces up
// again, and a search follows the cuts down to a place.
#pragma once

#include <vector>

#include "base/threads.hpp"
#include "space/plane.hpp"

namespace shoal::space {

class Bisection {
public:
    // Consecutive sites. A leaf has a few spots, in order along an axis, and the sites of a spot are
    // together.
    struct Piece {
        std::int32_t begin = 0;
        std::int32_t end = 0;
        std::int32_t middle = 0;  // where it is cut, or 0 for a leaf

        [[nodiscard]] bool is_leaf() const { return middle == 0; }
    };

    // Reorders the sites.
    void build(std::span<Site> sites, Threads& threads);

    // The first levels, whose pieces are each worth a task. Piece n has halves 2n and 2n + 1, and the whole
    // is 1. Those below a leaf are empty.
    [[nodiscard]] const std::vector<Piece>& top() const { return top_; }

    [[nodiscard]] int axis(const Piece& piece) const { return cuts_[piece.middle].axis; }
    [[nodiscard]] Piece lower(const Piece& piece) const {
        return {piece.begin, piece.middle, cuts_[piece.middle].lower_middle};
    }
    [[nodiscard]] Piece upper(const Piece& piece) const {
        return {piece.middle, piece.end, cuts_[piece.middle].upper_middle};
    }

    [[nodiscard]] Piece leaf_at(const Site& place) const;

private:
    struct Cut {
        Site pivot;  // the lower half is the sites that precede it
        int axis;
        std::int32_t lower_middle;
        std::int32_t upper_middle;
    };

    // Gives the middle, or sorts the sites as a leaf and gives 0.
    std::int32_t cut(std::span<Site> sites, std::int32_t begin, std::int32_t end);
    void cut_halves(std::span<Site> sites, const Piece& piece);
    void cut_below(std::span<Site> sites, const Piece& piece);

    std::vector<Piece> top_;
    std::vector<Cut> cuts_;  // each at its middle, so that threads need not share out places
};

}  // namespace shoal::space
