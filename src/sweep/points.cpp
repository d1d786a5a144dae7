#include "sweep/points.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/rows.hpp"
#include "sim/sha256.hpp"

namespace shoal::sweep {

Points::Points(std::vector<Varied> columns) : Points(std::move(columns), 0, 0) {
    count_ = end();
}

Points::Points(std::vector<Varied> columns, std::size_t first, std::size_t count)
    : columns_(std::make_shared<std::vector<Varied>>(std::move(columns))), first_(first), count_(count) {}

std::size_t Points::end() const {
    return columns().empty() ? 1 : first_ + columns().front().values.size();
}

void Points::set_params(std::size_t point, Params& params) const {
    for (const auto& [name, values] : columns()) params[name] = values.at(point - first_);
}

std::string Points::sha256() const {
    std::string text;
    for (const auto& [name, values] : columns()) {
        text += name;
        for (const ParamValue& value : values) text += ',' + io::param_text(value);
        text += '\n';
    }
    return sha256_of(text);
}

const Param& param_of_column(const std::string& name, const Model& model,
                             const std::vector<Varied>& earlier) {
    const std::vector<Param>& params = model.declarations().params;
    std::vector<std::string> names(params.size());
    std::ranges::transform(params, names.begin(), &Param::name);

    const std::vector<std::size_t> found = io::matches_of(name, names);
    if (found.empty()) {
        throw InputError(fmt::format("the model has no param `{}`; {}", name,
                                     names.empty() ? "it has none at all" : suggest_or_list(name, names)));
    }
    if (found.size() > 1) {
        throw InputError(fmt::format("this could be `{}` or `{}`; write it as the model does",
                                     names[found[0]], names[found[1]]));
    }
    const Param& param = params[found.front()];
    if (std::ranges::count(earlier, param.name, &Varied::name) > 0)
        throw InputError(fmt::format("this is a second column for `{}`; keep one", param.name));
    return param;
}

}  // namespace shoal::sweep
