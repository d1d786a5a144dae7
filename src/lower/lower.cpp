#include "lower/lower.hpp"

#include <fmt/format.h>

#include "ir/print.hpp"
#include "ir/verify.hpp"
#include "lower/translator.hpp"

namespace shoal::lower {

Module lower(const plan::Plan& plan, ir::Section section) {
    Module module;
    const ir::Block& code = plan.program.sections[section];
    Translator(plan, module.functions.emplace_back(), module.sites).translate_section(code);
    ir::walk_all(code, [&](const ir::Inst& part) {
        if (!part.kernel.exists()) return;
        const plan::Kernel& kernel = plan.kernels[part.kernel];
        Function& function =
            module.functions.emplace_back(Function{part.kernel, kernel.lanes, kernel.may_use_wide_vectors});
        Translator(plan, function, module.sites).translate_kernel(part);
    });
    for (const Function& function : module.functions) {
        if (ir::is_verifying())
            ir::verify(plan.program, function.regs, function.body, ir::Level::lowered, "lowering",
                       function.parameters);
    }
    return module;
}

std::string to_text(const ir::Program& program, const Module& module) {
    std::string text;
    for (const Function& function : module.functions) {
        text += function.kernel.exists()
                    ? fmt::format("; kernel {} on {} lanes\n", function.kernel.index(), function.lanes)
                    : "; section\n";
        text += ir::to_text(program, function.regs, function.body, {}, function.parameters);
    }
    return text;
}

}  // namespace shoal::lower
