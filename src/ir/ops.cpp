// What is known of each operation.
#include <array>

#include "ir/code.hpp"

namespace shoal::ir {
namespace {

struct OpInfo {
    std::string_view name;
    Nature nature;
};

constexpr std::array op_table = {
#define OP(name, nature) OpInfo{#name, Nature::nature},
#include "ir/ops.def"
#undef OP
};

}  // namespace

Nature nature_of(Op op) {
    return op_table[static_cast<int>(op)].nature;
}

std::string_view name_of(Op op) {
    return op_table[static_cast<int>(op)].name;
}

int cost_of(Op op) {
    if (op >= Op::sin && op <= Op::pow) return 60;
    if (op == Op::divide || op == Op::sqrt || op == Op::remainder || op == Op::mix) return 10;
    return op == Op::closest ? 4000 : 1;
}

}  // namespace shoal::ir
