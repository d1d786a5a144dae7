// An intrinsic is a built-in function that cannot be written in Pets. Those named core-... are the prelude's.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>

#include "check/expressions/inliner.hpp"
#include "check/foundations/values.hpp"

namespace shoal::check {

// `Group` is the part that lowers it.
template <class Group>
struct Intrinsic {
    std::size_t least_arguments;
    std::size_t most_arguments;
    std::function<Value(Group&, const Expr& call)> lower;
    std::string_view parameters;  // as in "(set, breed)", where their number would not be hint enough

    void check_arity(const Expr& call, std::size_t given, const Diagnostics& diagnostics) const {
        if (given < least_arguments || given > most_arguments)
            diagnostics.refuse(call.where, wrong_arity(call.text, given), hint(call.text));
    }

    [[nodiscard]] std::string hint(const std::string& name) const {
        if (!parameters.empty()) return fmt::format("write `{}{}`", name, parameters);
        if (least_arguments == 0 && most_arguments > 0)
            return fmt::format("it takes at most {}", most_arguments);
        return fmt::format("it takes {}{}", least_arguments,
                           least_arguments == most_arguments ? "" : " or more");
    }
};

template <class Group>
using IntrinsicTable = std::map<std::string, Intrinsic<Group>>;

}  // namespace shoal::check
