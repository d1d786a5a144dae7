#include "lower/frame.hpp"

namespace shoal::lower {
namespace {

using ir::Type;

ir::Access word_access(ir::Format format) {
    return {.format = format, .stride = sizeof(ir::Word), .region = ir::Region::environment};
}

}  // namespace

Frame::Frame(const ir::Program& source, Function& function, Sites& sites)
    : Writer(function),
      program(source),
      layout(source),
      is_kernel(function.kernel.exists()),
      context(parameter(Type::address)),
      environment(parameter(Type::address)),
      begin(parameter(Type::integer)),
      end(parameter(Type::integer)),
      sites_(sites) {}

Value Frame::word(int index, Type type) {
    const auto load = [&] {
        if (type == Type::address)
            return read(word_access(ir::Format::pointer), environment, constant(index));
        const Value bits = read(word_access(ir::Format::i64), environment, constant(index));
        return type == Type::integer ? bits : from_bits(bits, type);
    };
    if (!is_kernel && !layout.is_constant_in_a_section(index)) return load();
    const auto found = words_.find(index);
    return found != words_.end() ? found->second : words_[index] = on_entry(load);
}

void Frame::set_word(int index, Value value) {
    write(word_access(ir::Format::i64), environment, constant(index), bits_of(value));
}

Value Frame::context_member(const ir::Access& member) {
    return on_entry([&] { return read(member, context); });
}

Values Frame::call(std::string_view import, const Inst& site, const Values& args,
                   const std::vector<Type>& result_types) {
    Inst inst{.op = Op::call, .import = import, .site = sites_.add(&site)};
    for (const Value arg : args) inst.args.push_back(arg.reg());
    Values results;
    for (const Type type : result_types)
        results.push_back(value(inst.results.emplace_back(builder().fresh(type))));
    builder().add(std::move(inst));
    return results;
}

Values Frame::call(std::string_view import, const Inst& site, const Values& args) {
    std::vector<Type> types;
    types.reserve(site.results.size());
    for (const ir::Reg result : site.results) types.push_back(program[result].type);
    return call(import, site, args, types);
}

void Frame::poll() {
    const ir::Access flag{.format = ir::Format::u8, .stride = 1, .region = ir::Region::shared};
    seldom(read(flag, address_word(layout.interrupt()), constant(0), Type::boolean),
           [&] { add(Op::fail, {}); });
}

}  // namespace shoal::lower
