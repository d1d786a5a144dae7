// A lowered function's view of the ABI: its parameters, the environment, the context and the imports.
#pragma once

#include "abi/abi.hpp"
#include "abi/environment.hpp"
#include "lower/writer.hpp"

namespace shoal::lower {

using ir::Inst;

class Frame : public Writer {
public:
    Frame(const ir::Program& source, Function& function, Sites& sites);

    const ir::Program& program;
    const abi::EnvironmentLayout layout;
    const bool is_kernel;

    // As in abi::Function.
    const Value context;
    const Value environment;
    const Value begin;
    const Value end;

    // A word of the environment.
    Value word(int index, ir::Type type);
    void set_word(int index, Value value);
    Value integer_word(int index) { return word(index, ir::Type::integer); }
    Value address_word(int index) { return word(index, ir::Type::address); }
    Value input(ir::InputId id) { return word(abi::EnvironmentLayout::input(id), ir::Type::number); }

    // For the members that stay as they are while the function runs.
    Value context_member(const ir::Access& member);

    // Calls an import for a planned instruction, which also gives the types of the results unless they are
    // given.
    Values call(std::string_view import, const Inst& site, const Values& args,
                const std::vector<ir::Type>& result_types);
    Values call(std::string_view import, const Inst& site, const Values& args);
    Values call(const Inst& site, const Values& args) { return call(ir::name_of(site.op), site, args); }

    void poll();

private:
    Sites& sites_;
    std::map<int, Value> words_;  // those that are read once, on entry
};

}  // namespace shoal::lower
