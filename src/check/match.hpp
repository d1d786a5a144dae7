// `match`, and the search for a case that it misses.
#pragma once

#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/limits.hpp"
#include "check/operands.hpp"
#include "check/recursion.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"

namespace shoal::check {

class Match {
public:
    Match(const ir::Program& program, Limits& limits, const Diagnostics& diagnostics, const Symbols& symbols,
          Builder& builder, const Types& types, Operands& operands, BlockLowering& block_lowering)
        : program_(program),
          limits_(limits),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          types_(types),
          operands_(operands),
          block_lowering_(block_lowering) {}

    void lower(const Statement& statement);

private:
    [[nodiscard]] std::vector<std::string> cases_of(const Type& type, Location where) const;
    Reg is_case(const Value& subject, const std::string& name);

    const ir::Program& program_;
    Limits& limits_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    const Types& types_;
    Operands& operands_;
    BlockLowering& block_lowering_;
};

}  // namespace shoal::check
