#include "lower/arithmetic.hpp"

#include "base/mix.hpp"
#include "maths/arctangent.hpp"
#include "maths/exponential.hpp"
#include "maths/logarithm.hpp"
#include "maths/power.hpp"
#include "maths/trigonometric.hpp"
#include "space/geometry.hpp"

namespace shoal::lower {
namespace {

// `usual` is right on the lanes where `is_usual` holds. The others call the runtime.
Value usual_or_call(Frame& frame, const Inst& inst, const Values& args, Value usual, Value is_usual) {
    const Variable result = frame.declare(usual);
    frame.seldom(!is_usual, [&] { result.set(frame.call(inst, args).front()); });
    return result.get();
}

template <class Function, class... Arguments>
Value written_out(Frame& frame, const Inst& inst, Arguments... args) {
    const Value usual = Function::usual(args...);
    return usual_or_call(frame, inst, {args...}, usual, Function::is_usual(args...));
}

Value transcendental(Frame& frame, const Inst& inst, const Values& args) {
    switch (inst.op) {
        case Op::sin: return written_out<maths::Sin>(frame, inst, args[0]);
        case Op::cos: return written_out<maths::Cos>(frame, inst, args[0]);
        case Op::sin_near_zero: return maths::sin_near_zero(args[0]);
        case Op::cos_near_zero: return maths::cos_near_zero(args[0]);
        case Op::tan: return written_out<maths::Tan>(frame, inst, args[0]);
        case Op::atan2: return written_out<maths::Atan2>(frame, inst, args[0], args[1]);
        case Op::exp: return written_out<maths::Exp>(frame, inst, args[0]);
        case Op::log: return written_out<maths::Log>(frame, inst, args[0]);
        case Op::pow: return written_out<maths::Pow>(frame, inst, args[0], args[1]);
        default: throw std::logic_error("`" + std::string(ir::name_of(inst.op)) + "` has no fast path");
    }
}

// The quotient of small whole numbers is exact enough to round down.
Value remainder(Frame& frame, const Inst& inst, const Values& args) {
    const Value dividend = abs(args[0]);
    const Value divisor = abs(args[1]);
    const auto is_small_whole = [](Value size) { return floor(size) == size && size < 0x1p50; };
    const Value rest = dividend - floor(dividend / divisor) * divisor;
    const Value sign = bits_of(args[0]) & ir::word_of(-0.0);
    return usual_or_call(frame, inst, args, from_bits(bits_of(rest) | sign),
                         is_small_whole(dividend) && is_small_whole(divisor));
}

Values offset(Frame& frame, const Inst& inst, const Values& args) {
    const Topology& topology = frame.program.world.topology;
    if (!space::is_regular(topology)) return frame.call(inst, args);
    Values gaps;
    for (int a = 0; a < topology.dimensions; ++a) {
        Value& gap = gaps.emplace_back(args[topology.dimensions + a] - args[a]);
        if (topology.axes[a].edge != Edge::wrap) continue;
        gap = space::short_way(gap, frame.input(ir::Input::hi.plus(a)) - frame.input(ir::Input::lo.plus(a)));
    }
    return gaps;
}

Value in_square(const Values& args) {
    Value within = abs(args[1]) <= args[0];
    for (std::size_t a = 2; a < args.size(); ++a) within = within && abs(args[a]) <= args[0];
    return within;
}

}  // namespace

Values calculate(Frame& frame, const Inst& inst, const Values& args) {
    if (inst.fast_path) return {transcendental(frame, inst, args)};
    const Value a = args.front();
    const Value b = args.back();
    switch (inst.op) {
        case Op::remainder: return {remainder(frame, inst, args)};
        case Op::min: return {select(a < b || a != a, a, b)};  // NOLINT(misc-redundant-expression): only NaN
        case Op::max: return {select(a > b || a != a, a, b)};  // NOLINT(misc-redundant-expression): only NaN
        case Op::to_integer: return {select(a >= 0.0 && a < 0x1p31, truncate(a), 0)};
        case Op::mix: return {split_mix(a, b)};
        case Op::shuffled_place: {
            const auto below = [](Value key, std::uint64_t bound) { return apply(Op::below, key, bound); };
            return {nth_of_shuffle(a, inst.directions.count(), b, below)};
        }
        case Op::fraction: return {from_bits(one_to_two(a)) - 1.0};
        case Op::offset: return offset(frame, inst, args);
        case Op::in_square: return {in_square(args)};
        default: break;
    }
    if (!ir::info_of(inst.op).levels.has(ir::Level::lowered)) return frame.call(inst, args);
    ir::Regs regs;
    for (const Value arg : args) regs.push_back(arg.reg());
    return {frame.value(frame.builder().op(inst.op, regs))};
}

}  // namespace shoal::lower
