#include "check/foundations/limits.hpp"

namespace shoal::check {

void Limits::count_operation(Location where) {
    constexpr int most_operations = 200'000;
    if (++operations_ <= most_operations) return;
    throw TooLarge{{where,
                    "with its defs and actions written out, the model has more than 200,000 operations",
                    "a def is written out at each call, so call it once and keep the result with `let`"}};
}

Restore<int> Limits::enter_expression(Location where) {
    constexpr int deepest = 1500;  // an expression's 1,000, and room for the blocks and built-ins around it
    count_operation(where);
    if (depth_ >= deepest) {
        throw TooLarge{{where,
                        "with its defs written out, this expression is more than 1,000 operations deep",
                        "shorten the chain of defs"}};
    }
    return {depth_, depth_ + 1};
}

Restore<int> Limits::enter_block(Location where, bool in_prelude) {
    constexpr int deepest = 400;
    if (depth_ >= deepest && !in_prelude) {
        throw TooLarge{{where, "with the actions written out, blocks are nested too deeply here",
                        "shorten the chain of actions"}};
    }
    return {depth_, depth_ + 1};
}

}  // namespace shoal::check
