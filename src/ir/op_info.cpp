#include "ir/op_info.hpp"

namespace shoal::ir {
namespace {

template <class... Attributes>
constexpr EnumSet<Attribute> attribute_set(Attributes... attributes) {
    return (EnumSet<Attribute>() | ... | attributes);
}

// The scope in which the rows of ops.def are read.
struct Rows : Cost {
    using enum Attribute;
    using enum Effect;
    using enum Operand;

    static constexpr EnumSet<Level> planned = Level::planned;
    static constexpr EnumSet<Level> lowered = Level::lowered;
    static constexpr EnumSet<Level> core = planned | Level::checked;
    static constexpr EnumSet<Level> everywhere = core | lowered;
    static constexpr EnumSet<Effect> reads_items = on_items | reads_field | reads_list;
    static constexpr EnumSet<Effect> writes_items = on_items | writes_field | writes_list;

#define gives(...) \
    Operands { __VA_ARGS__ }
#define takes(...) \
    Operands { __VA_ARGS__ }
#define has(...) attribute_set(__VA_ARGS__)
#define may_have(...) attribute_set(__VA_ARGS__)
#define OP(name, ...) OpInfo{#name, __VA_ARGS__},
    static constexpr auto all = std::to_array<OpInfo>({
#include "ir/ops.def"
    });
#undef OP
#undef may_have
#undef has
#undef takes
#undef gives
};

#define OP(name, ...)                                                   \
    static_assert(Rows::all[static_cast<int>(Op::name)].flaw().empty(), \
                  "the row of `" #name "` contradicts itself: see OpInfo::flaw()");
#include "ir/ops.def"
#undef OP

}  // namespace

std::span<const OpInfo> all_ops() {
    return Rows::all;
}

}  // namespace shoal::ir
