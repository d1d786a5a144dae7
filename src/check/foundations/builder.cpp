#include "check/foundations/builder.hpp"

#include <limits>

namespace shoal::check {

Reg Builder::is_finite(Reg value) {
    const Reg size = op(Op::abs, {value});
    return less(size, number(std::numeric_limits<double>::infinity()));
}

Reg Builder::declare(Reg first) {
    return emit_value({.op = Op::declare, .args = {first}}, info(first).type, info(first).table);
}

Regs Builder::declare(const Regs& firsts) {
    Regs variables;
    for (const Reg first : firsts) variables.push_back(declare(first));
    return variables;
}

Reg Builder::read(Reg variable) {
    return emit_value({.op = Op::read, .args = {variable}}, info(variable).type, info(variable).table);
}

Regs Builder::read(const Regs& variables) {
    Regs values;
    for (const Reg variable : variables) values.push_back(read(variable));
    return values;
}

void Builder::assign(const Regs& variables, const Regs& values) {
    for (std::size_t i = 0; i < variables.size(); ++i) assign(variables[i], values[i]);
}

void Builder::branch(Reg condition, const Action& then, const Action& otherwise) {
    Inst inst{.op = Op::branch, .args = {condition}, .body = nested(then)};
    if (otherwise) inst.otherwise = nested(otherwise);
    if (is(condition, true)) return append(std::move(inst.body));
    if (is(condition, false)) return append(std::move(inst.otherwise));
    emit(std::move(inst));
}

void Builder::repeat(Reg count, const std::function<void(Reg, Reg)>& body) {
    Inst loop{
        .op = Op::repeat, .results = {fresh(ir::Type::number), fresh(ir::Type::integer)}, .args = {count}};
    loop.body = nested([&] { body(loop.results[0], loop.results[1]); });
    emit(std::move(loop));
}

}  // namespace shoal::check
