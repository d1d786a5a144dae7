// The code generator for this processor: optimises, assembles and loads what the emitter writes.
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/ScopedPrinter.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "codegen/emitter.hpp"
#include "runner/code_generator.hpp"

namespace shoal::codegen {
namespace {

// The emitter has put the code on lanes already, so these only clean up. None changes a floating-point
// result.
constexpr const char* clean_up_passes =
    "function(sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg,"
    "loop-mssa(loop-rotate,licm),gvn,instcombine<no-verify-fixpoint>,adce,sink,simplifycfg)";

// Optimising would take longer than most runs. Its time grows with the square of a function's loops.
bool is_too_large_to_optimise(llvm::Module& module) {
    constexpr std::size_t most_instructions = 60'000;
    constexpr std::size_t most_blocks = 3000;
    return module.getInstructionCount() > most_instructions ||
           std::ranges::any_of(module,
                               [](const llvm::Function& function) { return function.size() > most_blocks; });
}

void require(llvm::Error error) {
    if (error) throw std::logic_error("LLVM: " + llvm::toString(std::move(error)));
}

template <class T>
T require(llvm::Expected<T> expected) {
    require(expected.takeError());
    return std::move(*expected);
}

// SHOAL_CPU names an older processor to compile for, such as x86-64 for plain SSE2.
const llvm::orc::JITTargetMachineBuilder& processor() {
    static const llvm::orc::JITTargetMachineBuilder described = [] {
        llvm::InitializeNativeTarget();
        llvm::InitializeNativeTargetAsmPrinter();
        auto host = require(llvm::orc::JITTargetMachineBuilder::detectHost());
        if (const char* name = std::getenv("SHOAL_CPU")) {
            if (!require(host.createTargetMachine())->getMCSubtargetInfo()->isCPUStringValid(name)) {
                throw InputError("SHOAL_CPU names no processor that LLVM knows: " + std::string(name));
            }
            host.setCPU(name).getFeatures() = llvm::SubtargetFeatures();
        }
        // Otherwise each constant and import would take an extra instruction, to load its whole address.
        host.setCodeModel(llvm::CodeModel::Small).setRelocationModel(llvm::Reloc::PIC_);
        host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
        return host;
    }();
    return described;
}

struct Vectors {
    int bits = 128;
    bool has_fma = false;
    bool are_512_bits_free = false;  // some processors slow their clocks for them
};

const Vectors& native_vectors() {
    static const Vectors found = []() -> Vectors {
        if (!processor().getTargetTriple().isX86()) return {};
        const auto machine = require(llvm::orc::JITTargetMachineBuilder(processor()).createTargetMachine());
        const auto has = [&](const char* feature) {
            return machine->getMCSubtargetInfo()->checkFeatures(feature);
        };
        return {.bits = has("+avx512f") ? 512
                        : has("+avx")   ? 256
                                        : 128,
                .has_fma = has("+fma"),
                .are_512_bits_free = has("+avx512f") && !has("+prefer-256-bit")};
    }();
    return found;
}

void optimise(llvm::Module& module, llvm::TargetMachine& machine) {
    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager call_graphs;
    llvm::ModuleAnalysisManager modules;
    llvm::PassBuilder builder(&machine);
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(call_graphs);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, call_graphs, modules);
    llvm::ModulePassManager manager;
    require(builder.parsePassPipeline(manager, clean_up_passes));
    manager.run(module, modules);
}

// Sections compile side by side, so each is written in one piece.
void dump(const llvm::Module& module) {
    std::fputs(llvm::to_string(module).c_str(), stderr);
}

std::unique_ptr<llvm::MemoryBuffer> assemble(llvm::Module& module) {
    std::string faults;
    llvm::raw_string_ostream report(faults);
    if (llvm::verifyModule(module, &report)) throw std::logic_error("the emitter wrote bad code: " + faults);

    const bool is_huge = is_too_large_to_optimise(module);
    llvm::orc::JITTargetMachineBuilder builder = processor();
    builder.setCodeGenOptLevel(is_huge ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Default);
    const auto machine = require(builder.createTargetMachine());
    module.setDataLayout(machine->createDataLayout());
    module.setTargetTriple(machine->getTargetTriple().str());
    if (!is_huge) optimise(module, *machine);
    if (std::getenv("SHOAL_DUMP_LLVM") != nullptr) dump(module);
    return require(llvm::orc::SimpleCompiler(*machine)(module));
}

class LlvmGenerator final : public runner::CodeGenerator {
public:
    LlvmGenerator()
        : loader_(require(llvm::orc::LLJITBuilder().setJITTargetMachineBuilder(processor()).create())) {
        llvm::orc::SymbolMap symbols;
        for (const auto& [name, function] : runner::imports()) {
            symbols[loader_->mangleAndIntern(symbol_of(name))] = {llvm::orc::ExecutorAddr::fromPtr(function),
                                                                  llvm::JITSymbolFlags::Callable};
        }
        require(loader_->getMainJITDylib().define(llvm::orc::absoluteSymbols(std::move(symbols))));
    }

    [[nodiscard]] plan::Target target(int lanes) const override {
        const Vectors& vectors = native_vectors();
        return {.lanes = lanes > 0 ? lanes : vectors.bits / 64,
                .multiplies_by_masks = vectors.has_fma && vectors.bits < 512};
    }

    std::vector<abi::Function> generate(const lower::Module& lowered) override {
        llvm::LLVMContext context;
        context.setDiscardValueNames(true);
        llvm::Module module("shoal", context);
        std::vector<std::string> names;
        for (const lower::Function& function : lowered.functions) {
            const bool is_wide = function.may_use_wide_vectors || native_vectors().are_512_bits_free;
            const int bits = std::min(native_vectors().bits, is_wide ? 512 : 256);
            emit_function(function, names.emplace_back("generated_" + std::to_string(functions_made_++)),
                          bits, module);
        }
        return load(assemble(module), names);
    }

private:
    // One object is linked at a time. Two that both need a function of the C library, such as memcpy, can
    // otherwise both define it in the loader, and the second then fails.
    std::vector<abi::Function> load(std::unique_ptr<llvm::MemoryBuffer> object,
                                    const std::vector<std::string>& names) {
        const std::scoped_lock lock(linking_);
        require(loader_->addObjectFile(std::move(object)));
        std::vector<abi::Function> functions;
        functions.reserve(names.size());
        for (const std::string& name : names)
            functions.push_back(require(loader_->lookup(name)).toPtr<abi::Function>());
        return functions;
    }

    std::unique_ptr<llvm::orc::LLJIT> loader_;
    std::mutex linking_;
    std::atomic<int> functions_made_ = 0;
};

}  // namespace
}  // namespace shoal::codegen

std::unique_ptr<const shoal::backend::Backend> shoal::backend::make_fastest(ir::Program program, int lanes) {
    return runner::make_backend(std::move(program), std::make_unique<codegen::LlvmGenerator>(), lanes);
}
