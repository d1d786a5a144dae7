// The code generator for WebAssembly: it has the host compile what the emitter writes, and link it to the
// engine.
#include <list>

#include "base/host.hpp"
#include "runner/code_generator.hpp"
#include "wasmgen/module.hpp"

namespace shoal::wasmgen {

// Puts the module's functions in the engine's table.
SHOAL_FROM_HOST(load)
void load_on_host(const std::uint8_t* bytes, std::size_t size, abi::Function* functions);
SHOAL_FROM_HOST(unload) void unload_on_host(abi::Function function);

namespace {

class WasmGenerator final : public runner::CodeGenerator {
public:
    ~WasmGenerator() override {
        for (const abi::Function function : loaded_) unload_on_host(function);
    }

    // No result depends on the lanes, so a wish for more is no error.
    [[nodiscard]] plan::Target target(int /*lanes*/) const override {
        return {.lanes = 1, .has_vectors = false};
    }

    std::vector<abi::Function> generate(const lower::Module& lowered) override {
        const Bytes module = write_module(lowered, scratch_.emplace_back(scratch_words(lowered)));
        std::vector<abi::Function> functions(lowered.functions.size());
        load_on_host(module.all().data(), module.all().size(), functions.data());
        loaded_.insert(loaded_.end(), functions.begin(), functions.end());
        return functions;
    }

private:
    std::list<std::vector<ir::Word>> scratch_;
    std::vector<abi::Function> loaded_;
};

}  // namespace
}  // namespace shoal::wasmgen

std::unique_ptr<const shoal::backend::Backend> shoal::backend::make_fastest(ir::Program program, int lanes) {
    return runner::make_backend(std::move(program), std::make_unique<wasmgen::WasmGenerator>(), lanes);
}
