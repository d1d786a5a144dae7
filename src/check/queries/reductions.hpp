// Sums, extremes and counts over a set. A top-level one is an `ask`, which runs on threads.
#pragma once

#include <functional>

#include "check/agents/agents.hpp"
#include "check/agents/references.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class Reductions : Part {
public:
    // Lowers what the current member contributes: a number, the parts of a vector, or nothing.
    using Contribution = std::function<Regs()>;

    struct Totals {
        Regs parts;
        Reg count;  // of the members, if it was asked for
    };
    enum class Count : std::uint8_t { unwanted, wanted };

    Reductions(const Foundations& foundations, Agents& agents, References& references, Stages& stages,
               SetLoops& set_loops)
        : Part(foundations),
          agents_(agents),
          references_(references),
          stages_(stages),
          set_loops_(set_loops) {}

    Totals reduce(const Set& members, ir::Reduction kind, const Contribution& contribution, Count counting);
    Reg count(const Set& members);
    Reg any(const Set& members);

private:
    Totals reduce_in_loop(const Set& members, ir::Reduction kind, const Contribution& contribution,
                          Count counting);
    Totals reduce_in_ask(const Set& members, ir::Reduction kind, const Contribution& contribution,
                         Count counting);
    Reg count_links(const Set& members);
    void combine(ir::Reduction kind, Reg total, Reg value);

    Agents& agents_;
    References& references_;
    Stages& stages_;
    SetLoops& set_loops_;
};

}  // namespace shoal::check
