#include "wasmgen/module.hpp"

#include "runner/code_generator.hpp"
#include "wasmgen/emitter.hpp"

namespace shoal::wasmgen {
namespace {

enum class Section : std::uint8_t { types = 1, imports = 2, functions = 3, exports = 7, code = 10 };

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
    std::size_t next_word = words_for_masks;
    for (std::size_t n = 0; n < lowered.functions.size(); ++n) {
        const lower::Function& function = lowered.functions[n];
        functions.count(type_of_function);
        exports.name(std::to_string(n));
        exports.byte(is_function);
        exports.count(imports.size() + n);
        code.append_with_size(
            emit_function(function, imports, {address_of(0), address_of(1), address_of(next_word)}));
        next_word += words_for_calls(function);
    }
    add_section(module, Section::functions, lowered.functions.size(), functions);
    add_section(module, Section::exports, lowered.functions.size(), exports);
    add_section(module, Section::code, lowered.functions.size(), code);
    return module;
}

}  // namespace shoal::wasmgen
