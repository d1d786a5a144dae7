#include "lower/writer.hpp"

namespace shoal::lower {

using ir::Inst;
using ir::Type;

Writer::Writer(Function& function)
    : function_(function), builder_(function.regs, body_), lanes_(function.lanes) {}

void Writer::finish() {
    std::ranges::move(body_, std::back_inserter(function_.body));
}

Variable Writer::declare(Value first, bool uniform) {
    return Variable(
        value(builder_.add({.op = Op::declare, .args = {first.reg()}, .uniform = uniform}, first.type())));
}

Value Writer::on_entry(const std::function<Value()>& make) {
    Value made;
    builder_.in_block(function_.body, [&] { made = make(); });
    return made;
}

Value Writer::read(const ir::Access& access, Value address, Value element, Type type) {
    return value(builder_.add(
        {.op = Op::read_memory, .args = {address.reg(), element.reg()}, .access = access}, type));
}

Value Writer::read(const ir::Access& access, Value address, Value element) {
    if (access.format == ir::Format::f64) return read(access, address, element, Type::number);
    return read(access, address, element,
                access.format == ir::Format::pointer ? Type::address : Type::integer);
}

void Writer::write(const ir::Access& access, Value address, Value element, Value stored) {
    add(Op::write_memory, {address, element, stored}, access);
}

Value Writer::element(const ir::Access& access, Value address, Value index) {
    return value(builder_.add({.op = Op::element, .args = {address.reg(), index.reg()}, .access = access},
                              Type::address));
}

void Writer::add(Op op, const Values& args, const ir::Access& access) {
    Inst inst{.op = op, .access = access};
    for (const Value arg : args) inst.args.push_back(arg.reg());
    builder_.add(std::move(inst));
}

void Writer::branch(Value condition, const Action& then, const Action& otherwise, ir::Sides predicated,
                    bool unlikely) {
    Inst inst{.op = Op::branch, .args = {condition.reg()}, .unlikely = unlikely, .predicated = predicated};
    inst.body = builder_.nested(then);
    if (otherwise) inst.otherwise = builder_.nested(otherwise);
    builder_.add(std::move(inst));
}

void Writer::unless_idle(const Action& write) {
    if (lanes_ == 1) {
        write();
    } else {
        branch(any_lane(constant(true)), write);
    }
}

void Writer::scope(ir::LabelId label, const Action& body) {
    builder_.add({.op = Op::scope, .label = label, .body = builder_.nested(body)});
}

void Writer::loop(Value first, int step, const std::function<void(Value)>& body) {
    Inst inst{.op = Op::loop,
              .results = {builder_.fresh(Type::integer)},
              .args = {first.reg(), builder_.integer(step)}};
    inst.body = builder_.nested([&] { body(value(inst.result())); });
    builder_.add(std::move(inst));
}

void Writer::count_up(Value first, Value end, int step, const std::function<void(Value)>& body) {
    loop(first, step, [&](Value counter) {
        loop_while(counter < end);
        body(counter);
    });
}

void Writer::for_vectors(Value begin, Value end, const std::function<void(Value, Value, Value)>& body) {
    Inst inst{.op = Op::for_vectors, .args = {begin.reg(), end.reg()}};
    for (int n = 0; n < 3; ++n) inst.results.push_back(builder_.fresh(Type::integer));
    inst.body = builder_.nested(
        [&] { body(value(inst.results[0]), value(inst.results[1]), value(inst.results[2])); });
    builder_.add(std::move(inst));
}

void Writer::with_lanes(int lanes, Value first, const std::function<void(Value)>& body) {
    Inst inst{.op = Op::with_lanes,
              .results = {builder_.fresh(Type::integer)},
              .args = {first.reg()},
              .lanes = lanes};
    const int outer_lanes = std::exchange(lanes_, lanes);
    inst.body = builder_.nested([&] { body(value(inst.result())); });
    lanes_ = outer_lanes;
    builder_.add(std::move(inst));
}

}  // namespace shoal::lower
