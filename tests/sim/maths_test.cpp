// Generated code gives the bits of maths/functions.hpp, which tests/maths holds to MPFR.
#include <fmt/format.h>

#include <limits>
#include <numbers>

#include "base/mix.hpp"
#include "maths/functions.hpp"
#include "support/models.hpp"

namespace shoal::test {
namespace {

// Usual and unusual arguments are mixed, so that one vector holds both.
std::vector<double> awkward_arguments() {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<double> sizes = {0,   5e-324, 1e-300, 0.5,    1,    2,     3,
                                 708, 709.8,  745.2,  0x1p20, 1e22, 1e308, infinity};
    for (int quarter = 1; quarter <= 8; ++quarter) sizes.push_back(quarter * std::numbers::pi / 4);
    for (int n = 0; n < 30; ++n) sizes.push_back(std::ldexp(1 + fraction_of(mix(1, n)), n - 15));
    std::vector<double> all;
    for (const double size : sizes) all.insert(all.end(), {size, -size});
    return all;
}

TEST(Maths, GeneratedCodeGivesTheBitsOfTheOneDefinition) {
    const std::map<std::string, double (*)(double, double)> calls = {
        {"sin(a)", [](double a, double) { return maths::sin(a); }},
        {"cos(a)", [](double a, double) { return maths::cos(a); }},
        {"tan(a)", [](double a, double) { return maths::tan(a); }},
        {"exp(a)", [](double a, double) { return maths::exp(a); }},
        {"log(a)", [](double a, double) { return maths::log(a); }},
        {"atan2(a, b)", maths::atan2},
        {"pow(a, b)", maths::pow},
        {"a % b", [](double a, double b) { return std::fmod(a, b); }},
    };
    Table probes{.name = "probes", .columns = {{.name = "a"}, {.name = "b"}}};
    for (const double b : awkward_arguments()) {
        for (const double a : awkward_arguments()) {
            probes.columns[0].values.push_back(a);
            probes.columns[1].values.push_back(b);
            ++probes.size;
        }
    }
    constexpr double for_nan = 12345;  // a field cannot hold NaN
    for (const auto& [call, function] : calls) {
        const std::string source = fmt::format(
            "pets:\n  probes:\n    a: number\n    b: number\n    got: number\n"
            "step together:\n  probes:\n    let value = {}\n    got := if (value = value) then value else "
            "{}\n",
            call, for_nan);
        for (const CompileOptions& options :
             {CompileOptions{.reference = true}, {.lanes = 1}, {.lanes = 4}, {.lanes = 8}}) {
            Simulation simulation(Model::from_source(source, "m.pet", options));
            simulation.replace_pets(probes);
            simulation.step();
            const std::vector<double> got = simulation.field("probes", "got");
            for (std::size_t n = 0; n < probes.size; ++n) {
                const double a = probes.columns[0].values[n];
                const double b = probes.columns[1].values[n];
                const double expected = std::isnan(function(a, b)) ? for_nan : function(a, b);
                ASSERT_EQ(std::bit_cast<std::uint64_t>(got[n]), std::bit_cast<std::uint64_t>(expected))
                    << call << " of " << a << " and " << b << " on " << options.lanes << " lanes";
            }
        }
    }
}

TEST(Maths, ADirectionStaysFiniteForAnyAngle) {
    const Model model = Model::from_source(
        "pets:\n  ants:\nsetup:\n  create ants 1\nmonitors:\n"
        "  found: number = count ants where (patch-left-and-ahead(1.2345e300, 1) != nobody)\n");
    EXPECT_EQ(row_at(0, model)["found"], 1);
}

}  // namespace
}  // namespace shoal::test
