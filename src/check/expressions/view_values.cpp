#include "check/expressions/view_values.hpp"

#include <algorithm>

#include "base/appearance.hpp"
#include "base/text.hpp"

namespace shoal::check {

const IntrinsicTable<ViewValues>& ViewValues::table() {
    static const IntrinsicTable<ViewValues> all = {{"scale", {2, 4, &ViewValues::scale}}};
    return all;
}

Value ViewValues::quoted(const Expr& text, const Type* expected) {
    const Kind kind = expected != nullptr ? expected->kind : Kind::broken;
    if (kind == Kind::color) {
        if (const std::optional<std::uint32_t> color = color_named(text.text))
            return {{kind}, {b_.number(*color)}};
        const std::string guess = did_you_mean(text.text, color_names());
        diagnostics_.refuse(text.where, "this is not a colour",
                            guess.empty() ? R"(write a name such as "orange", or "#4cc9f0")" : guess);
    }
    if (kind == Kind::shape) {
        const std::vector<std::string> shapes = shape_names();
        const auto found = std::ranges::find(shapes, lowercase(text.text));
        if (found != shapes.end()) return {{kind}, {b_.number(static_cast<double>(found - shapes.begin()))}};
        diagnostics_.refuse(text.where, "this is not a shape", suggest_or_list(text.text, shapes));
    }
    if (scope_->section == ir::Section::view) {
        diagnostics_.refuse(
            text.where, "text in quotes can only be the whole of a colour, a shape or a label",
            R"(it cannot be joined or compared, but `if` can choose it: `if (ill) then "!" else ""`)");
    }
    diagnostics_.refuse(text.where, "text in quotes is for a view's `color:`, `shape:` and `label:` only",
                        "an enum's values go without quotes, as in `state: calm | scared`");
}

// An enum's values are categories, in the order of their declaration.
Reg ViewValues::number_to_show(const Expr& expr, bool is_category) {
    const Value value = operands_.value(expr);
    if (!is_category || value.type.kind != Kind::enumeration)
        return operands_.convert(value, {Kind::number}, expr.where, "what `scale` shows").reg();
    Reg number = b_.number(0);
    for (double place = 0; const int choice : value.type.values)
        number = b_.select(b_.equal(value.reg(), b_.enum_value(choice)), b_.number(place++), number);
    return number;
}

Value ViewValues::scale(const Expr& call) {
    if (scope_->section != ir::Section::view)
        diagnostics_.refuse(call.where, "`scale` makes a colour, so it belongs in `view:`");
    const Expr& name = call.args[0];
    const std::vector<std::string> palettes = palette_names();
    const auto palette = std::ranges::find(palettes, lowercase(name.text));
    if (name.kind != Expr::Kind::string || palette == palettes.end()) {
        diagnostics_.refuse(name.where, "this must be a palette's name, in quotes",
                            suggest_or_list(name.text, palettes));
    }
    const bool is_category = *palette == category_palette;
    if (call.args.size() != 4 && (call.args.size() != 2 || !is_category))
        diagnostics_.refuse(call.where, wrong_arity(call.text, call.args.size()),
                            "write `scale(palette, value, low, high)`");
    Reg along = number_to_show(call.args[1], is_category);
    if (call.args.size() == 4) {
        const Reg low = operands_.number(call.args[2], "an end of `scale`");
        const Reg high = operands_.number(call.args[3], "an end of `scale`");
        along = b_.subtract(along, low);
        if (!is_category) along = b_.op(Op::divide, {along, b_.subtract(high, low)});
    }
    Inst shade{.op = Op::shade,
               .args = {along},
               .palette = ir::PaletteId(static_cast<int>(palette - palettes.begin()))};
    return {{Kind::color}, {b_.emit_value(std::move(shade), ir::Type::number)}};
}

}  // namespace shoal::check
