// An intrinsic is a built-in function that cannot be written in Pets. Those named core-... are the prelude's.
#pragma once

#include <functional>
#include <map>

#include "check/foundations/values.hpp"

namespace shoal::check {

// `Group` is the part that lowers it.
template <class Group>
struct Intrinsic {
    std::size_t least_arguments;
    std::size_t most_arguments;
    std::function<Value(Group&, const Expr& call)> lower;
};

template <class Group>
using IntrinsicTable = std::map<std::string, Intrinsic<Group>>;

}  // namespace shoal::check
