// What `setup:` does before its first line: it gives memory and the patches their first values.
#pragma once

#include "check/agents.hpp"
#include "check/assignments.hpp"
#include "check/births.hpp"
#include "check/builder.hpp"
#include "check/conversions.hpp"
#include "check/diagnostics.hpp"
#include "check/operands.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class Defaults {
public:
    Defaults(const syntax::Model& model, const ir::Program& program, Diagnostics& diagnostics,
             const Symbols& symbols, Builder& builder, Conversions& conversions, Agents& agents,
             Operands& operands, Stages& stages, Assignments& assignments, Births& births)
        : model_(model),
          program_(program),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          conversions_(conversions),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          assignments_(assignments),
          births_(births) {}

    void lower();

private:
    void check_all();
    void store_first_values(const Agent& agent);
    void initialize_memory(const Agent& memory);

    const syntax::Model& model_;
    const ir::Program& program_;
    Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Conversions& conversions_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    Assignments& assignments_;
    Births& births_;
};

}  // namespace shoal::check
