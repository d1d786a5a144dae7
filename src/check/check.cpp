// The passes over a model: its declarations, and then its code.
#include "check/check.hpp"

#include "check/declarations/declarations.hpp"
#include "check/declarations/params.hpp"
#include "check/expressions/builtins.hpp"
#include "check/foundations/limits.hpp"
#include "check/lowering.hpp"
#include "ir/verify.hpp"

namespace shoal::check {

namespace {

ir::Program check_once(const syntax::Model& model, const Source& source, const Options& options,
                       bool checks_uncalled = true) {
    ir::Program program;
    Scope scope;
    Diagnostics diagnostics(scope);
    Symbols symbols(model, program, scope, diagnostics);
    Types types(program, scope, diagnostics, symbols);
    declare_all(model, options, program, diagnostics, symbols, types);
    refuse_if_any(diagnostics.problems(), source);

    std::vector<Problem> warnings;
    try {
        warnings = lower_model(model, program, scope, diagnostics, symbols, checks_uncalled);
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

bool is_annotation(const syntax::Setting& setting) {
    return setting.key.text == "label" || setting.key.text == "line-to";
}

// Plots and annotations may need lists and adjacencies, which every tick would then have to keep up.
std::optional<syntax::Model> unwatched_version(const syntax::Model& model) {
    const auto is_annotated = [](const syntax::ViewRule& rule) {
        return std::ranges::any_of(rule.settings, is_annotation);
    };
    if (model.plots.empty() && std::ranges::none_of(model.view, is_annotated)) return std::nullopt;
    syntax::Model bare = model;
    bare.plots.clear();
    for (syntax::ViewRule& rule : bare.view) std::erase_if(rule.settings, is_annotation);
    return bare;
}

}  // namespace

ir::Program check(const syntax::Model& model, const Source& source, const Options& options) {
    Options used = options;
    ir::Program whole;
    try {
        whole = check_once(model, source, used);
    } catch (const UsesWalls&) {
        used.has_walls = true;
        whole = check_once(model, source, used);
    }
    const std::optional<syntax::Model> bare = options.is_watched ? std::nullopt : unwatched_version(model);
    if (!bare) return whole;
    ir::Program program = check_once(*bare, source, used, /*checks_uncalled=*/false);
    program.warnings = std::move(whole.warnings);
    return program;
}

std::vector<std::string> builtin_names() {
    return Builtins::names();
}

}  // namespace shoal::check
