#include "check/declarations/params.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace shoal::check {
namespace {

double number_literal(const Expr& expr) {
    const bool is_negative = expr.kind == Expr::Kind::unary && expr.text == "-";
    const Expr& digits = is_negative ? expr.args[0] : expr;
    if (digits.kind == Expr::Kind::number) return is_negative ? -digits.number : digits.number;
    throw Problem{expr.where, "this must be a plain number",
                  "a value worked out from params goes under `defs:`"};
}

ParamValue param_literal(const Expr& expr, const Type& type, const Symbols& symbols, const Types& types) {
    if (type.kind == Kind::number) return number_literal(expr);
    if (type.kind == Kind::boolean) {
        if (expr.is_name("true") || expr.is_name("false")) return expr.is_name("true");
        throw Problem{expr.where, "this must be `true` or `false`"};
    }
    if (expr.kind == Expr::Kind::name && has(type.values, symbols.find_enum_value(expr.text)))
        return expr.text;
    throw Problem{expr.where, "this must be " + types.describe(type)};
}

Type resolve_param_type(const syntax::Param& param, Types& types) {
    static const std::map<Kind, std::string> controls = {
        {Kind::number, "slider"}, {Kind::boolean, "toggle"}, {Kind::enumeration, "select"}};
    Type type = types.resolve(param.type);
    const auto control = controls.find(type.kind);
    if (control == controls.end())
        throw Problem{param.type.where(), "a param is a number, a boolean or an enum"};
    if (!param.control.empty() && param.control != control->second) {
        throw Problem{param.name.where,
                      fmt::format("a `{}` cannot set {}", param.control, types.describe(type)),
                      fmt::format("use `{}`", control->second)};
    }
    return type;
}

Param::Slider slider_of(const syntax::Slider& written) {
    Param::Slider slider{number_literal(written.low), number_literal(written.high)};
    if (slider.low > slider.high) throw Problem{written.low.where, "a slider's lower end comes first"};
    if (written.step) {
        slider.step = number_literal(*written.step);
        if (slider.step <= 0) throw Problem{written.step->where, "a slider's step must be above 0"};
    }
    return slider;
}

void declare_preset(const syntax::Preset& preset, Declarations& declarations, const Symbols& symbols,
                    const Types& types) {
    if (std::ranges::count(declarations.presets, preset.name.text, &Preset::name) > 0)
        throw Problem{preset.name.where, fmt::format("there are two presets named `{}`", preset.name.text)};
    Preset& declared = declarations.presets.emplace_back(Preset{preset.name.text, preset.help});

    std::vector<std::string> params;
    std::ranges::transform(declarations.params, std::back_inserter(params), &Param::name);
    for (const syntax::Setting& setting : preset.settings) {
        const auto& [name, where] = setting.key;
        const auto param = std::ranges::find(params, name);
        if (param == params.end())
            throw Problem{where, fmt::format("`{}` is not a param", name), suggest_or_list(name, params)};
        const Type& type = symbols.param_type(static_cast<int>(param - params.begin()));
        if (type.kind == Kind::broken) continue;
        const ParamValue value = param_literal(setting.values[0], type, symbols, types);
        if (!declared.values.emplace(name, value).second)
            throw Problem{where, fmt::format("this preset sets `{}` twice", name)};
    }
}

}  // namespace

void declare_params(const syntax::Model& model, ir::Program& program, Diagnostics& diagnostics,
                    Symbols& symbols, Types& types) {
    std::vector<Param>& params = program.declarations.params;
    for (const syntax::Param& param : model.params) {
        symbols.declare_global(param.name, Global::Is::param, static_cast<int>(params.size()));
        Param& declared = params.emplace_back(Param{param.name.text, param.help});
        Type type{Kind::broken};
        diagnostics.attempt([&] {
            type = resolve_param_type(param, types);
            for (const int value : type.values) declared.choices.push_back(program.enum_values[value]);
            if (param.value) declared.value = param_literal(*param.value, type, symbols, types);
            if (param.slider) declared.slider = slider_of(*param.slider);
        });
        symbols.add_param_type(type);
    }
    for (const syntax::Preset& preset : model.presets)
        diagnostics.attempt([&] { declare_preset(preset, program.declarations, symbols, types); });
}

void mark_restarting_params(ir::Program& program) {
    using enum ir::Section;
    std::vector<Param>& params = program.declarations.params;
    for (int n = 0; n < std::ssize(params); ++n) {
        const auto reads_it = [&](ir::Section section) {
            return ir::contains(program.sections[section], [&](const Inst& inst) {
                return inst.op == Op::input && inst.input == ir::Input::first_param.plus(n);
            });
        };
        const bool is_read_at_start = reads_it(defaults) || reads_it(setup);
        const bool is_read_later = reads_it(step) || reads_it(brush) || reads_it(buttons);
        params[n].needs_restart = reads_it(world) || (is_read_at_start && !is_read_later);
    }
}

}  // namespace shoal::check
