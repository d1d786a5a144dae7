// The passes over a model: its declarations, and then its code.
#include "check/check.hpp"

#include "check/declarations/declarations.hpp"
#include "check/declarations/params.hpp"
#include "check/expressions/builtins.hpp"
#include "check/lowering.hpp"
#include "ir/verify.hpp"

namespace shoal::check {

namespace {

ir::Program check_once(const syntax::Model& model, const Source& source, const Options& options) {
    ir::Program program;
    Scope scope;
    Diagnostics diagnostics(scope);
    Symbols symbols(model, program, scope, diagnostics);
    Types types(program, scope, diagnostics, symbols);
    declare_all(model, options, program, diagnostics, symbols, types);
    refuse_if_any(diagnostics.problems(), source);

    std::vector<Problem> warnings;
    try {
        warnings = lower_model(model, program, scope, diagnostics, symbols);
    } catch (const TooLarge& limit) {
        diagnostics.record(limit.problem);
    }
    refuse_if_any(diagnostics.problems(), source);

    mark_restarting_params(program);
    program.warnings = diagnose_all(warnings, source);
    for (Diagnostic& warning : program.warnings) warning.is_warning = true;
    if (ir::is_verifying()) {
        for (const ir::Section section : ir::all_sections)
            ir::verify(program, program.regs, program.sections[section], ir::Level::checked, "the checker");
    }
    return program;
}

}  // namespace

ir::Program check(const syntax::Model& model, const Source& source, const Options& options) {
    try {
        return check_once(model, source, options);
    } catch (const UsesWalls&) {
        return check_once(model, source, {options.topology, /*has_walls=*/true});
    }
}

std::vector<std::string> builtin_names() {
    return Builtins::names();
}

}  // namespace shoal::check
