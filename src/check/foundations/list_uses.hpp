// What the rest of a block does with a list, as far as its text tells. That decides whether the list must be
// copied, and whether it must be stored at all.
#pragma once

#include <set>

#include "check/foundations/values.hpp"

namespace shoal::check {

using Lines = std::span<const Statement>;

// Whether the lines, or an action that they call, may change a field or a variable of that name.
bool may_change(const std::string& name, Lines lines, const syntax::Model& model);

struct ListUses {
    std::set<std::string> summaries;  // `length`, and queries such as `sum`
    bool needs_items = false;
    bool is_shown = false;  // what `show` needs is not counted, so that it decides nothing
};

// Of a local.
ListUses uses_of(const std::string& name, Lines lines, const syntax::Model& model);

// Whether a query makes one value of a list in one pass, such as `sum values` or `length(values)`.
bool is_summary(const Expr& expr);

bool is_list_command(std::string_view name);

}  // namespace shoal::check
