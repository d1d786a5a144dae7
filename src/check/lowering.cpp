#include "check/lowering.hpp"

#include "check/agent_blocks.hpp"
#include "check/agent_intrinsics.hpp"
#include "check/agent_lists.hpp"
#include "check/agents.hpp"
#include "check/aggregates.hpp"
#include "check/assignments.hpp"
#include "check/births.hpp"
#include "check/builder.hpp"
#include "check/builtin_sets.hpp"
#include "check/builtins.hpp"
#include "check/calls.hpp"
#include "check/commands.hpp"
#include "check/control_flow.hpp"
#include "check/conversions.hpp"
#include "check/deaths.hpp"
#include "check/defaults.hpp"
#include "check/draws.hpp"
#include "check/expressions.hpp"
#include "check/faults.hpp"
#include "check/filters.hpp"
#include "check/geometry.hpp"
#include "check/inliner.hpp"
#include "check/locals.hpp"
#include "check/match.hpp"
#include "check/maths_intrinsics.hpp"
#include "check/monitors.hpp"
#include "check/movement.hpp"
#include "check/names.hpp"
#include "check/nearest.hpp"
#include "check/operands.hpp"
#include "check/operators.hpp"
#include "check/picks.hpp"
#include "check/recursion.hpp"
#include "check/reductions.hpp"
#include "check/references.hpp"
#include "check/sections.hpp"
#include "check/set_loops.hpp"
#include "check/sets.hpp"
#include "check/stages.hpp"
#include "check/statements.hpp"
#include "check/targets.hpp"
#include "check/types.hpp"
#include "check/uncalled.hpp"
#include "check/unknown_names.hpp"
#include "check/view.hpp"
#include "check/view_values.hpp"
#include "check/warnings.hpp"
#include "check/world_bounds.hpp"
#include "check/world_intrinsics.hpp"

namespace shoal::check {
namespace {

// Owns the parts that lower code into one program. Each is made from earlier parts in this list, and
// reaches later ones only through the two interfaces.
class Lowering final : ExpressionLowering, BlockLowering {
public:
    Lowering(const syntax::Model& model, ir::Program& program, Limits& limits, Scope& scope,
             Diagnostics& diagnostics, Symbols& symbols)
        : model_(model),
          program_(program),
          limits_(limits),
          scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols) {}
    Lowering(const Lowering&) = delete;
    Lowering& operator=(const Lowering&) = delete;

    // Returns the warnings.
    std::vector<Problem> lower_sections() {
        warnings_.warn_of_hiding_fields();
        sections_.lower_all();
        warnings_.warn_of_hidden_params();
        return warnings_.all();
    }

    // A second lowering does this on a copy of the program, so that it leaves no trace but its errors.
    void check_uncalled() const {
        ir::Program scratch_program = program_;
        Symbols scratch_symbols(symbols_, scratch_program);
        Lowering scratch(model_, scratch_program, limits_, scope_, diagnostics_, scratch_symbols);
        scratch.uncalled_.check_all(inliner_);
    }

private:
    Value expression(const Expr& expr, const Type* expected) override {
        return expressions_.lower(expr, expected);
    }
    Value call_prelude(const std::string& name, const std::vector<Value>& args) override {
        return inliner_.call_prelude(name, args);
    }
    void block(const syntax::Statements& statements) override { statements_.block(statements); }

    const syntax::Model& model_;
    ir::Program& program_;
    Limits& limits_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    Symbols& symbols_;

    // Foundations.
    Builder b_{program_, limits_};
    Types types_{program_, scope_, diagnostics_, symbols_};
    Warnings warnings_{model_, program_, scope_, symbols_};
    UnknownNames unknown_names_{model_, program_, scope_, diagnostics_, symbols_, types_, Builtins::names()};
    Draws draws_{scope_, diagnostics_, b_};
    Faults faults_{program_, scope_, b_};

    // Values and agents.
    Conversions conversions_{program_, scope_, diagnostics_, b_, types_};
    Geometry geometry_{program_, b_, faults_};
    Agents agents_{program_, scope_,  diagnostics_, symbols_,  b_,
                   types_,   faults_, conversions_, geometry_, *this};
    References references_{program_, scope_, diagnostics_, b_, faults_, conversions_, agents_};
    Operands operands_{program_, scope_, diagnostics_, b_, conversions_, geometry_, references_, *this};
    Stages stages_{scope_, diagnostics_, b_, draws_};

    // Queries.
    SetLoops set_loops_{program_, scope_, b_, draws_, geometry_, agents_, references_, operands_, *this};
    AgentLists agent_lists_{program_, b_, agents_, stages_, set_loops_};
    Reductions reductions_{program_, scope_, b_, agents_, references_, stages_, set_loops_};
    Picks picks_{scope_, b_, draws_, conversions_, agents_, references_, stages_, set_loops_, agent_lists_};
    Nearest nearest_{scope_, b_, warnings_, geometry_, agents_, stages_, set_loops_, agent_lists_, picks_};
    Filters filters_{scope_, diagnostics_, symbols_, b_, faults_, geometry_, agents_, operands_, *this};
    BuiltinSets builtin_sets_{model_, program_, diagnostics_, symbols_, b_, agents_, operands_, filters_};
    Sets sets_{scope_, diagnostics_, symbols_, b_, types_, operands_, picks_, nearest_, filters_};
    Aggregates aggregates_{b_,         types_,       warnings_,   draws_, operands_, stages_,
                           set_loops_, agent_lists_, reductions_, picks_, nearest_,  sets_};

    // Calls and expressions.
    Locals locals_{scope_, diagnostics_, symbols_, types_, conversions_, operands_, agent_lists_};
    Inliner inliner_{scope_,       diagnostics_, symbols_,     b_,      types_,
                     conversions_, operands_,    agent_lists_, locals_, *this};
    Monitors monitors_{model_, program_, scope_, diagnostics_, b_, types_, draws_, operands_, inliner_};
    MathsIntrinsics maths_intrinsics_{b_, draws_, operands_};
    WorldIntrinsics world_intrinsics_{program_, scope_, diagnostics_, symbols_, b_, geometry_, operands_};
    AgentIntrinsics agent_intrinsics_{scope_,  symbols_,     b_,     geometry_, agents_,       operands_,
                                      stages_, agent_lists_, picks_, filters_,  builtin_sets_, sets_};
    ViewValues view_values_{scope_, diagnostics_, b_, operands_};
    Builtins builtins_{diagnostics_,      conversions_,      builtin_sets_,     inliner_,
                       maths_intrinsics_, world_intrinsics_, agent_intrinsics_, view_values_};
    Calls calls_{model_,         program_, scope_,  diagnostics_, symbols_, types_,
                 unknown_names_, agents_,  stages_, inliner_,     builtins_};
    Names names_{program_,     scope_,    diagnostics_, symbols_,  b_,    warnings_,
                 conversions_, geometry_, agents_,      monitors_, calls_};
    Operators operators_{scope_,    diagnostics_, symbols_, b_,          types_,
                         warnings_, conversions_, agents_,  references_, operands_};
    Expressions expressions_{limits_,     scope_,       b_,     conversions_, sets_,
                             aggregates_, view_values_, calls_, names_,       operators_};

    // Statements.
    Movement movement_{program_, scope_, b_, faults_, geometry_, agents_, stages_};
    Targets targets_{scope_, diagnostics_, symbols_, b_, types_, unknown_names_, agents_, operands_};
    Assignments assignments_{program_, scope_,      diagnostics_, symbols_, b_,        types_,  faults_,
                             agents_,  references_, operands_,    stages_,  movement_, targets_};
    AgentBlocks agent_blocks_{program_, scope_,     diagnostics_, b_,    draws_,    agents_,
                              stages_,  set_loops_, agent_lists_, sets_, movement_, *this};
    Births births_{program_,  scope_,  symbols_,  b_,      conversions_,
                   geometry_, agents_, operands_, stages_, agent_blocks_};
    Deaths deaths_{program_, scope_, diagnostics_, b_, types_, agents_, references_, operands_, stages_};
    Commands commands_{scope_,    diagnostics_, symbols_, b_,      faults_,
                       operands_, stages_,      calls_,   births_, deaths_};
    ControlFlow control_flow_{scope_, diagnostics_, symbols_, b_, draws_, faults_, operands_, stages_, *this};
    Match match_{program_, limits_, diagnostics_, symbols_, b_, types_, operands_, *this};
    Statements statements_{limits_,       scope_,  diagnostics_, b_,        locals_,       assignments_,
                           agent_blocks_, births_, deaths_,      commands_, control_flow_, match_};

    // Sections.
    View view_{model_, program_, scope_, diagnostics_, symbols_, b_, draws_, agents_, operands_, stages_};
    WorldBounds world_bounds_{model_, program_, diagnostics_, b_, operands_};
    Defaults defaults_{model_,  program_,  diagnostics_, symbols_,     b_,     conversions_,
                       agents_, operands_, stages_,      assignments_, births_};
    Sections sections_{model_,        program_, scope_,    diagnostics_,  b_,      draws_,      geometry_,
                       operands_,     stages_,  monitors_, agent_blocks_, births_, statements_, view_,
                       world_bounds_, defaults_};
    Uncalled uncalled_{model_, program_, scope_,       diagnostics_, symbols_, b_,
                       types_, draws_,   conversions_, agents_,      stages_,  inliner_};
};

}  // namespace

std::vector<Problem> lower_model(const syntax::Model& model, ir::Program& program, Scope& scope,
                                 Diagnostics& diagnostics, Symbols& symbols) {
    Limits limits;
    Lowering lowering(model, program, limits, scope, diagnostics, symbols);
    std::vector<Problem> warnings = lowering.lower_sections();
    lowering.check_uncalled();
    return warnings;
}

}  // namespace shoal::check
