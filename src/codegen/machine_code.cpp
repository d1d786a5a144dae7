// Optimising, assembling and loading what the emitter writes.
#include "codegen/machine_code.hpp"

#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <cstdlib>

#include "codegen/emitter.hpp"

namespace shoal::codegen {
namespace {

// The emitter has put the code on lanes already, so these only clean up. None changes a floating-point
// result.
constexpr const char* usual_passes =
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
        host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
        return host;
    }();
    return described;
}

Target target() {
    static const Target found = [] {
        if (!processor().getTargetTriple().isX86()) return Target{2, false};
        const auto machine = require(llvm::orc::JITTargetMachineBuilder(processor()).createTargetMachine());
        const llvm::MCSubtargetInfo& features = *machine->getMCSubtargetInfo();
        return Target{features.checkFeatures("+avx512f") ? 8 : features.checkFeatures("+avx") ? 4 : 2, true};
    }();
    return found;
}

// Many processors slow their clocks for a while after any 512-bit instruction, which only heavy work repays.
Target target_for(const plan::Kernel* kernel) {
    constexpr double heavy_work = 100;
    Target chosen = target();
    if (kernel == nullptr || kernel->work < heavy_work) chosen.lanes = std::min(chosen.lanes, 4);
    return chosen;
}

void optimise(llvm::Module& module, llvm::TargetMachine& machine, const char* passes) {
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
    require(builder.parsePassPipeline(manager, passes));
    manager.run(module, modules);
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
    if (!is_huge) optimise(module, *machine, usual_passes);
    if (std::getenv("SHOAL_DUMP_LLVM") != nullptr) module.print(llvm::errs(), nullptr);
    return require(llvm::orc::SimpleCompiler(*machine)(module));
}

}  // namespace

int native_lanes() {
    return target().lanes;
}

struct MachineCode::Jit {
    std::unique_ptr<llvm::orc::LLJIT> loader =
        require(llvm::orc::LLJITBuilder().setJITTargetMachineBuilder(processor()).create());
};

MachineCode::MachineCode(const plan::Plan& plan, int lanes)
    : plan_(plan), lanes_(lanes), jit_(std::make_unique<Jit>()) {}

MachineCode::~MachineCode() = default;

const SectionCode& MachineCode::code(ir::Section section) const {
    const auto index = static_cast<std::size_t>(section);
    std::call_once(compiled_[index], [&] {
        if (!plan_.program.code(section).empty())
            with_deep_stack([&] { sections_[index] = compile(section); });
    });
    return sections_[index];
}

SectionCode MachineCode::compile(ir::Section section) const {
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module("shoal", context);
    SectionCode code;
    std::vector<std::pair<std::string, Function*>> functions;
    const auto add = [&](Function& function, const plan::Kernel* kernel, int lanes,
                         const std::function<void(Emitter&)>& write) {
        const std::string name =
            "shoal_" + std::to_string(static_cast<int>(section)) + "_" + std::to_string(functions.size());
        Emitter emitter(plan_, module, target_for(kernel), lanes, name);
        write(emitter);
        code.cursors = std::max(code.cursors, emitter.cursors());
        functions.emplace_back(name, &function);
    };

    add(code.main, nullptr, 1, [&](Emitter& emitter) { emitter.emit_section(plan_.program.code(section)); });
    for (const auto& [inst, stage] : plan_.stages) {
        if (stage.section != section) continue;
        for (const plan::Kernel& kernel : stage.preparations) {
            add(code.kernels[&kernel].all, &kernel, lanes_,
                [&](Emitter& emitter) { emitter.emit_kernel(stage, kernel, false); });
        }
        for (const plan::Kernel& kernel : stage.kernels) {
            const int lanes = kernel.is_narrow && lanes_ > 1 ? 8 * lanes_ : lanes_;
            KernelCode& made = code.kernels[&kernel];
            add(made.all, &kernel, kernel.is_stencil ? 1 : lanes,
                [&](Emitter& emitter) { emitter.emit_kernel(stage, kernel, false); });
            if (kernel.is_stencil)
                add(made.interior, &kernel, lanes,
                    [&](Emitter& emitter) { emitter.emit_kernel(stage, kernel, true); });
        }
    }
    require(jit_->loader->addObjectFile(assemble(module)));
    for (const auto& [name, function] : functions)
        *function = require(jit_->loader->lookup(name)).toPtr<Function>();
    return code;
}

}  // namespace shoal::codegen
