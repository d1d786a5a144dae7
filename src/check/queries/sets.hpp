// From a set as it is written to a description of it.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/equalities.hpp"
#include "check/queries/filters.hpp"
#include "check/queries/list_sets.hpp"
#include "check/queries/nearest.hpp"
#include "check/queries/orders.hpp"
#include "check/queries/random_picks.hpp"
#include "check/queries/voronoi_sets.hpp"
#include "check/queries/weighted_picks.hpp"

namespace shoal::check {

class Sets : Part {
public:
    Sets(const Foundations& foundations, Operands& operands, RandomPicks& random_picks, Nearest& nearest,
         Filters& filters, Equalities& equalities, AgentLists& agent_lists, ListSets& list_sets,
         Orders& orders, WeightedPicks& weighted_picks, VoronoiSets& voronoi_sets, References& references)
        : Part(foundations),
          operands_(operands),
          random_picks_(random_picks),
          nearest_(nearest),
          filters_(filters),
          equalities_(equalities),
          agent_lists_(agent_lists),
          list_sets_(list_sets),
          orders_(orders),
          weighted_picks_(weighted_picks),
          voronoi_sets_(voronoi_sets),
          references_(references) {}

    // Refuses an expression that is not a set.
    Set lower(const Expr& expr);

    // The same, for the value that the expression has given already.
    Set from(const Value& value, const Expr& expr);

    // `one-of`, with or without weights.
    Value one_of(const Expr& expr, const std::function<void(const Set&)>& note);

    // The two halves of `3 random birds`, and of its like with `nearest` or `first`.
    Reg number_wanted(const Expr& expr);
    Set few(const Expr& expr, Reg wanted);

    // Whether a set is written as `1 random birds` or `1 nearest birds`; and then its member, or nobody.
    static bool is_one_member(const Expr& expr);
    Value only_member(const Expr& expr);

    // Refuses a set of values, for a construct that needs agents.
    [[nodiscard]] Set of_agents(Set members, Location where) const;

    // An argument of that built-in, which must be a set of pets.
    Set of_pets(const Expr& expr, const std::string& builtin);
    [[nodiscard]] Set of_pets(Set members, Location where, const std::string& builtin) const;

    // A set of agents, or a reference as a set of its one agent.
    Set of_one_or_more(const Expr& expr);

private:
    Set first(const Expr& expr, Reg wanted);
    Set random_or_nearest(const Expr& expr, const Expr& source, Reg wanted);
    void add_on(Set& members, const Expr& filter);

    Operands& operands_;
    RandomPicks& random_picks_;
    Nearest& nearest_;
    Filters& filters_;
    Equalities& equalities_;
    AgentLists& agent_lists_;
    ListSets& list_sets_;
    Orders& orders_;
    WeightedPicks& weighted_picks_;
    VoronoiSets& voronoi_sets_;
    References& references_;
};

}  // namespace shoal::check
