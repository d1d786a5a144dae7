// `match`, and the search for a case that it misses.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/limits.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"

namespace shoal::check {

class Match : Part {
public:
    Match(const Foundations& foundations, Limits& limits, Operands& operands, BlockLowering& block_lowering)
        : Part(foundations), limits_(limits), operands_(operands), block_lowering_(block_lowering) {}

    void lower(const Statement& statement);

private:
    [[nodiscard]] std::vector<std::string> cases_of(const Type& type, Location where) const;
    Reg is_case(const Value& subject, const std::string& name);

    Limits& limits_;
    Operands& operands_;
    BlockLowering& block_lowering_;
};

}  // namespace shoal::check
