// Params and presets.
#include "check/checker.hpp"

namespace shoal::check {

ParamValue Checker::literal(const Expr& expr, const Type& type) const {
    if (type.kind == Kind::number) {
        const bool is_negative = expr.kind == Expr::Kind::unary && expr.text == "-";
        const Expr& digits = is_negative ? expr.args[0] : expr;
        if (digits.kind == Expr::Kind::number) return is_negative ? -digits.number : digits.number;
        refuse(expr.where, "this must be a plain number",
               "a value worked out from params goes under `defs:`");
    }
    if (type.kind == Kind::boolean) {
        if (expr.is_name("true") || expr.is_name("false")) return expr.is_name("true");
        refuse(expr.where, "this must be `true` or `false`");
    }
    if (expr.kind == Expr::Kind::name && has(type.values, find_enum_value(expr.text))) return expr.text;
    refuse(expr.where, "this must be " + describe(type));
}

void Checker::declare_params() {
    for (const syntax::Param& param : model_.params) {
        declare_global(param.name, Global::Is::param, static_cast<int>(param_types_.size()));
        Param& declared = program_.declarations.params.emplace_back(Param{param.name.text, param.help});
        Type& type = param_types_.emplace_back(Type{Kind::broken});
        attempt([&] {
            const Type written = resolve(param.type);
            static const std::map<Kind, std::string> controls = {
                {Kind::number, "slider"}, {Kind::boolean, "toggle"}, {Kind::enumeration, "select"}};
            const auto control = controls.find(written.kind);
            if (control == controls.end())
                refuse(param.type[0].where, "a param is a number, a boolean or an enum");
            if (!param.control.empty() && param.control != control->second) {
                refuse(param.name.where,
                       fmt::format("a `{}` cannot set {}", param.control, describe(written)),
                       fmt::format("use `{}`", control->second));
            }
            type = written;
            for (const int value : type.values) declared.choices.push_back(program_.enum_values[value]);
            if (param.value) declared.value = literal(*param.value, type);
            if (!param.slider) return;

            const auto plain = [&](const Expr& expr) { return std::get<double>(literal(expr, type)); };
            Param::Slider slider{plain(param.slider->low), plain(param.slider->high)};
            if (slider.low > slider.high) refuse(param.slider->low.where, "a slider's lower end comes first");
            if (param.slider->step) {
                slider.step = plain(*param.slider->step);
                if (slider.step <= 0) refuse(param.slider->step->where, "a slider's step must be above 0");
            }
            declared.slider = slider;
        });
    }
}

void Checker::declare_presets() {
    std::vector<Preset>& presets = program_.declarations.presets;
    std::vector<std::string> params;
    params.reserve(model_.params.size());
    for (const syntax::Param& param : model_.params) params.push_back(param.name.text);

    for (const syntax::Preset& preset : model_.presets) {
        attempt([&] {
            if (std::ranges::count(presets, preset.name.text, &Preset::name) > 0) {
                refuse(preset.name.where, fmt::format("there are two presets named `{}`", preset.name.text));
            }
            Preset& declared = presets.emplace_back(Preset{preset.name.text, preset.help});
            for (const syntax::Setting& setting : preset.settings) {
                const auto& [name, where] = setting.key;
                const auto index = std::ranges::find(params, name) - params.begin();
                if (index == std::ssize(params)) {
                    refuse(where, fmt::format("`{}` is not a param", name), suggest_or_list(name, params));
                }
                if (param_types_[index].kind == Kind::broken) continue;
                if (!declared.values.emplace(name, literal(setting.values[0], param_types_[index])).second) {
                    refuse(where, fmt::format("this preset sets `{}` twice", name));
                }
            }
        });
    }
}

Value Checker::param_value(int index) {
    params_read_.insert(index);
    const Type& type = param_types_[index];
    const ir::Type held = program_[zero_of(type).reg()].type;
    return {type, {b_.input(ir::Input::first_param.plus(index), held)}};
}

}  // namespace shoal::check
