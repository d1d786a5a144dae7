#include "check/foundations/builder.hpp"

namespace shoal::check {

Reg Builder::is_finite(Reg value) {
    const Reg size = op(Op::abs, {value});
    return less(size, infinity());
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
    note_whole(loop.results[0], loop.results[1]);
    loop.body = nested([&] { body(loop.results[0], loop.results[1]); });
    emit(std::move(loop));
}

void Builder::for_places(Reg count, const std::function<void(Reg)>& body, bool is_long) {
    Inst loop{
        .op = Op::for_places, .results = {fresh(ir::Type::integer)}, .args = {count}, .bounded = !is_long};
    loop.body = nested([&] { body(loop.result()); });
    emit(std::move(loop));
}

void Builder::scope(ir::LabelId label, const Action& write) {
    ir::Block code = nested(write);
    const auto leaves_it = [&](const Inst& inst) { return inst.op == Op::leave && inst.label == label; };
    if (!ir::contains(code, leaves_it)) return append(std::move(code));
    emit({.op = Op::scope, .label = label, .body = std::move(code)});
}

Regs Builder::zeros_of(const Type& type, int dimensions) {
    if (type.kind == Kind::enumeration) return {enum_value(type.values.front())};
    if (type.kind == Kind::boolean) return {boolean(false)};
    Regs zeros;
    for (const TableId table : type.tables) zeros.push_back(nobody(table));
    if (type.kind != Kind::reference) zeros.assign(type.kind == Kind::vector ? dimensions : 1, number(0));
    return zeros;
}

}  // namespace shoal::check
