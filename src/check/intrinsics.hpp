// The built-ins that cannot be written in Pets. Those named core-... are for the prelude alone.
#pragma once

#include "check/values.hpp"

namespace shoal::check {

class Checker;

struct Intrinsic {
    std::size_t least_arguments;
    std::size_t most_arguments;
    std::function<Value(Checker&, const Expr&)> lower;
};

struct Intrinsics {
    using Table = std::map<std::string, Intrinsic>;
    static const Table& all();

private:
    static void add_maths(Table& table);
    static void add_vectors(Table& table);
    static void add_world(Table& table);
    static void add_patches(Table& table);
    static void add_core(Table& table);
    static Regs point(Checker& checker, const Expr& call, std::size_t first);
};

inline bool is_core(std::string_view name) {
    return name.starts_with("core-");
}

}  // namespace shoal::check
