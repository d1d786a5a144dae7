#include "sweep/varied.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"

namespace shoal::sweep {
namespace {

constexpr double most_values = 1e6;

int decimals_of(double number) {
    int decimals = 0;
    while (parse_number(fmt::format("{:.{}f}", number, decimals)) != number) ++decimals;
    return decimals;
}

std::vector<std::string> range_of(const std::string& text, const std::string& option) {
    const auto refuse = [&](std::string_view why) {
        return InputError(fmt::format("--vary {}: {}", option, why));
    };
    const std::size_t dots = text.find("..");
    const std::size_t colon = text.find(':', dots);
    const std::optional<double> low = parse_number(trim(text.substr(0, dots)));
    const std::optional<double> high = parse_number(trim(text.substr(dots + 2, colon - dots - 2)));
    const std::string after_colon = colon == std::string::npos ? "" : text.substr(colon + 1);
    const std::optional<double> step = parse_number(trim(after_colon));
    if (!low || !high || !step) throw refuse("a range is written lo..hi:step, such as 0.1..0.5:0.1");
    if (*step == 0) throw refuse("a step of 0 would never reach the end");
    const double steps = std::floor((*high - *low) / *step + 1e-9);
    if (steps < 0) throw refuse("the step leads away from the end");
    if (steps >= most_values) throw refuse("that is more than a million values");

    // Rounded to the decimals that were typed, so that 0.1 + 2 * 0.1 is 0.3.
    const int decimals = std::max(decimals_of(*low), decimals_of(*step));
    std::vector<std::string> values;
    for (int n = 0; n <= steps; ++n) {
        const double value = *low + n * *step;
        values.push_back(
            fmt::format("{:.{}f}", std::abs(value) < std::abs(*step) * 1e-9 && n > 0 ? 0 : value, decimals));
    }
    return values;
}

std::vector<std::string> list_in(const std::string& text) {
    std::vector<std::string> values(1);
    for (const char c : text) {
        if (c == ',') {
            values.emplace_back();
        } else {
            values.back() += c;
        }
    }
    return values;
}

}  // namespace

Varied parse_varied(const std::string& text, const Model& model) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos)
        throw InputError(fmt::format("--vary needs name=a,b,c or name=lo..hi:step, not `{}`", text));
    Varied varied{std::string(trim(text.substr(0, sign)))};
    const std::string given = text.substr(sign + 1);
    for (const std::string& value :
         given.find("..") == std::string::npos ? list_in(given) : range_of(given, text)) {
        varied.values.push_back(model.resolve_params({{varied.name, value}}).at(varied.name));
    }
    return varied;
}

}  // namespace shoal::sweep
