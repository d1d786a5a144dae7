#include "wasmgen/module.hpp"

#include "runner/code_generator.hpp"
#include "wasmgen/emitter.hpp"

namespace shoal::wasmgen {
namespace {

enum class Section : std::uint8_t {
    custom = 0,
    types = 1,
    imports = 2,
    functions = 3,
    exports = 7,
    code = 10
};

constexpr std::uint64_t magic_and_version = 0x0000'0001'6D73'6100;
constexpr std::uint8_t is_function = 0;
constexpr std::uint8_t is_memory = 2;
constexpr std::uint8_t type_of_function = 0;
constexpr std::uint8_t type_of_import = 1;
constexpr std::size_t words_for_masks = 2;

void add_section(Bytes& module, Section section, std::size_t entries, const Bytes& content) {
    Bytes whole;
    whole.count(entries);
    whole.append(content);
    module.byte(static_cast<std::uint8_t>(section));
    module.append_with_size(whole);
}

// Those of abi::Function and abi::Import.
void add_types(Bytes& module) {
    using enum ValueType;
    constexpr std::uint8_t is_signature = 0x60;
    Bytes types;
    for (const std::vector<ValueType>& parameters :
         {std::vector{i32, i32, i64, i64}, std::vector{i32, i64, i32, i32, i64, i64}}) {
        types.byte(is_signature);
        types.count(parameters.size());
        for (const ValueType parameter : parameters) types.type(parameter);
        types.count(1);
        types.type(i32);
    }
    add_section(module, Section::types, 2, types);
}

Imports add_imports(Bytes& module, const lower::Module& lowered) {
    Imports numbers;
    Bytes imports;
    for (const lower::Function& function : lowered.functions) {
        ir::walk_all(function.body, [&](const Inst& inst) {
            if (inst.op != Op::call || !numbers.emplace(inst.import, numbers.size()).second) return;
            // A pointer to a function is its place in the table.
            imports.name("table");
            imports.name(std::to_string(reinterpret_cast<std::uintptr_t>(runner::imports().at(inst.import))));
            imports.byte(is_function);
            imports.count(type_of_import);
        });
    }
    constexpr std::uint8_t has_no_maximum = 0;
    imports.name("engine");
    imports.name("memory");
    imports.byte(is_memory);
    imports.byte(has_no_maximum);
    imports.count(0);
    add_section(module, Section::imports, numbers.size() + 1, imports);
    return numbers;
}

// With these, a browser keeps its registers for the usual path. An older one passes them over.
void add_branch_hints(Bytes& module, const std::vector<Body>& bodies, std::size_t first_function) {
    constexpr std::uint8_t size_of_hint = 1;
    constexpr std::uint8_t is_not_taken = 0;
    Bytes hints;
    hints.name("metadata.code.branch_hint");
    hints.count(bodies.size());
    for (std::size_t n = 0; n < bodies.size(); ++n) {
        hints.count(first_function + n);
        hints.count(bodies[n].unlikely_jumps.size());
        for (const std::size_t place : bodies[n].unlikely_jumps) {
            hints.count(place);
            hints.byte(size_of_hint);
            hints.byte(is_not_taken);
        }
    }
    module.byte(static_cast<std::uint8_t>(Section::custom));
    module.append_with_size(hints);
}

std::size_t words_for_calls(const lower::Function& function) {
    std::size_t most = 0;
    ir::walk_all(function.body, [&](const Inst& inst) {
        if (inst.op == Op::call) most = std::max(most, inst.args.size() + inst.results.size());
    });
    return most;
}

}  // namespace

std::size_t scratch_words(const lower::Module& lowered) {
    std::size_t words = words_for_masks;
    for (const lower::Function& function : lowered.functions) words += words_for_calls(function);
    return words;
}

Bytes write_module(const lower::Module& lowered, std::span<ir::Word> scratch) {
    const auto address_of = [&](std::size_t word) {
        return static_cast<std::int32_t>(abi::word_for(scratch.data() + word));
    };
    Bytes module;
    module.word(magic_and_version);
    add_types(module);
    const Imports imports = add_imports(module, lowered);

    Bytes functions;
    Bytes exports;
    Bytes code;
    std::vector<Body> bodies;
    std::size_t next_word = words_for_masks;
    for (const lower::Function& function : lowered.functions) {
        functions.count(type_of_function);
        exports.name(std::to_string(bodies.size()));
        exports.byte(is_function);
        exports.count(imports.size() + bodies.size());
        bodies.push_back(
            emit_function(function, imports, {address_of(0), address_of(1), address_of(next_word)}));
        code.append_with_size(bodies.back().code);
        next_word += words_for_calls(function);
    }
    add_section(module, Section::functions, bodies.size(), functions);
    add_section(module, Section::exports, bodies.size(), exports);
    add_branch_hints(module, bodies, imports.size());
    add_section(module, Section::code, bodies.size(), code);
    return module;
}

}  // namespace shoal::wasmgen
