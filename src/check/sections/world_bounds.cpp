#include "check/sections/world_bounds.hpp"

#include <array>
#include <cmath>

#include "check/declarations/world_settings.hpp"

namespace shoal::check {

void WorldBounds::lower_section() {
    for (int a = 0; a < program_.dimensions(); ++a) {
        diagnostics_.attempt([&] {
            Ends ends = written_ends(a);
            if (program_.world.bounds_given) ends = given_ends(program_.world.topology.axes[a], ends);
            b_.emit({.op = Op::output, .args = {ends.lo}, .output = ir::OutputId(a)});
            b_.emit({.op = Op::output, .args = {ends.hi}, .output = ir::OutputId(3 + a)});
        });
    }
    // The radius is checked even if no query uses it.
    if (const syntax::Setting* radius = find_world_setting(model_, "search-radius"))
        operands_.of_params(radius->values[0], {Kind::number}, "the search radius");
}

WorldBounds::Ends WorldBounds::written_ends(int axis) {
    constexpr std::array<double, 3> default_reach = {25, 18, 0};
    const auto bound = [&](const Expr& expr) {
        return operands_.of_params(expr, {Kind::number}, "a bound of the world").reg();
    };
    Ends ends{b_.number(0 - default_reach[axis]), b_.number(default_reach[axis])};
    const syntax::Setting* size = find_world_setting(model_, "size");
    if (size != nullptr && axis < std::ssize(size->values)) ends = {b_.number(0), bound(size->values[axis])};
    if (const syntax::Setting* range = find_world_setting(model_, std::string(1, "xyz"[axis])))
        ends = {bound(range->values[0]), bound(range->values[1])};
    return ends;
}

// Where a given axis has no end, pets start in a stretch as long as the model's own world.
WorldBounds::Ends WorldBounds::given_ends(const Axis& given, Ends written) {
    const Reg length = b_.subtract(written.hi, written.lo);
    Ends ends = written;
    if (std::isfinite(given.lo)) {
        ends.lo = b_.number(given.lo);
        ends.hi = b_.add(ends.lo, length);
    }
    if (std::isfinite(given.hi)) {
        ends.hi = b_.number(given.hi);
        if (std::isinf(given.lo)) ends.lo = b_.subtract(ends.hi, length);
    }
    return ends;
}

void WorldBounds::lower_array_sizes() {
    for (ir::SizeId size(0); program_.array_sizes.contains(size); size = size.plus(1)) {
        const ir::OutputId output = ir::Program::output_for(size);
        program_.outputs = std::max(program_.outputs, output.index() + 1);
        diagnostics_.attempt([&] {
            const Expr& written = *symbols_.array_sizes()[size.index()];
            const Reg value = operands_.of_params(written, {Kind::number}, "an array's size").reg();
            if (const std::optional<ir::Word> literal = b_.info(value).constant) {
                if (const auto fault = ir::array_size_fault(ir::number_of(*literal)))
                    diagnostics_.refuse(written.where, *fault);
            }
            b_.emit({.op = Op::output, .args = {value}, .output = output});
        });
    }
}

}  // namespace shoal::check
