#include "sim/params.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "shoal/model.hpp"

namespace shoal {
namespace {

template <class Declared>
int index_named(const std::vector<Declared>& all, const std::string& name, std::string_view kind) {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Declared& declared : all) names.push_back(declared.name);
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    throw InputError(fmt::format("the model has no {} `{}`; {}", kind, name,
                                 names.empty() ? "it has none at all" : suggest_or_list(name, names)));
}

std::string text_of(const ParamValue& value) {
    if (const auto* number = std::get_if<double>(&value)) return number_text(*number);
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
    return std::string(trim(std::get<std::string>(value)));
}

ParamValue as_type_of(const Param& param, const ParamValue& given) {
    std::string text = text_of(given);
    std::string wanted;
    if (std::holds_alternative<double>(param.value)) {
        if (const std::optional<double> number = parse_number(text)) return *number;
        wanted = text.find(',') == std::string::npos ? "a number" : "a number, written as 0.5 or 1_000";
    } else if (std::holds_alternative<bool>(param.value)) {
        if (lowercase(text) == "true" || lowercase(text) == "false") return lowercase(text) == "true";
        wanted = "`true` or `false`";
    } else {
        if (std::ranges::count(param.choices, text) > 0) return text;
        wanted = list_of(param.choices);
    }
    throw InputError(fmt::format("the param `{}` must be {}, not `{}`", param.name, wanted, text));
}

}  // namespace

std::pair<int, ParamValue> resolve_param(const Declarations& declarations, const std::string& name,
                                         const ParamValue& given) {
    const int index = index_named(declarations.params, name, "param");
    return {index, as_type_of(declarations.params[index], given)};
}

int resolve_button(const Declarations& declarations, const std::string& name) {
    return index_named(declarations.buttons, name, "button");
}

Params Model::resolve_params(const Params& given, const std::string& preset) const {
    const Declarations& declared = declarations();
    Params params;
    if (!preset.empty()) params = declared.presets[index_named(declared.presets, preset, "preset")].values;
    for (const Param& param : declared.params) params.emplace(param.name, param.value);
    for (const auto& [name, value] : given) params[name] = resolve_param(declared, name, value).second;
    return params;
}

}  // namespace shoal
