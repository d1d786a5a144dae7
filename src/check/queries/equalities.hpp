// Filters such as `where (town = mine.town)`, whose members an index can find.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class Equalities : Part {
public:
    Equalities(const Foundations& foundations, Draws& draws, Operands& operands, SetLoops& set_loops)
        : Part(foundations), draws_(draws), operands_(operands), set_loops_(set_loops) {}

    // Gives the set an equality, if a `where` with that condition implies one that is worth an index.
    void note(Set& members, const Expr& condition);

private:
    [[nodiscard]] const Member* field_named(const Expr& side, TableId table) const;
    [[nodiscard]] bool may_be_a_key(const Expr& side) const;
    void try_key(Set& members, const Member& member, const Expr& key, const Expr& condition);

    Draws& draws_;
    Operands& operands_;
    SetLoops& set_loops_;
};

}  // namespace shoal::check
