#include "check/lowering.hpp"

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/agents/stages.hpp"
#include "check/expressions/agent_intrinsics.hpp"
#include "check/expressions/builtins.hpp"
#include "check/expressions/calls.hpp"
#include "check/expressions/expressions.hpp"
#include "check/expressions/inliner.hpp"
#include "check/expressions/locals.hpp"
#include "check/expressions/maths_intrinsics.hpp"
#include "check/expressions/monitors.hpp"
#include "check/expressions/names.hpp"
#include "check/expressions/operators.hpp"
#include "check/expressions/view_values.hpp"
#include "check/expressions/world_intrinsics.hpp"
#include "check/foundations/builder.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/recursion.hpp"
#include "check/foundations/types.hpp"
#include "check/foundations/unknown_names.hpp"
#include "check/foundations/warnings.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/aggregates.hpp"
#include "check/queries/builtin_sets.hpp"
#include "check/queries/filters.hpp"
#include "check/queries/nearest.hpp"
#include "check/queries/picks.hpp"
#include "check/queries/reductions.hpp"
#include "check/queries/set_loops.hpp"
#include "check/queries/sets.hpp"
#include "check/sections/defaults.hpp"
#include "check/sections/sections.hpp"
#include "check/sections/uncalled.hpp"
#include "check/sections/view.hpp"
#include "check/sections/world_bounds.hpp"
#include "check/statements/agent_blocks.hpp"
#include "check/statements/assignments.hpp"
#include "check/statements/births.hpp"
#include "check/statements/commands.hpp"
#include "check/statements/control_flow.hpp"
#include "check/statements/deaths.hpp"
#include "check/statements/match.hpp"
#include "check/statements/movement.hpp"
#include "check/statements/statements.hpp"
#include "check/statements/targets.hpp"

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
    void lines(const syntax::Statements& statements) override { statements_.lines(statements); }

    const syntax::Model& model_;
    ir::Program& program_;
    Limits& limits_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    Symbols& symbols_;

    // Foundations.
    Builder b_{program_, limits_};
    Types types_{program_, scope_, diagnostics_, symbols_};
    Foundations foundations_{model_, program_, scope_, diagnostics_, symbols_, types_, b_};

    // What code does besides computing.
    Warnings warnings_{foundations_};
    UnknownNames unknown_names_{foundations_, Builtins::names()};
    Draws draws_{foundations_};
    Faults faults_{foundations_};

    // Values and agents.
    Lists lists_{foundations_, faults_};
    Conversions conversions_{foundations_, lists_};
    Geometry geometry_{foundations_, faults_};
    Agents agents_{foundations_, faults_, conversions_, geometry_, *this};
    References references_{foundations_, faults_, conversions_, agents_};
    Comparisons comparisons_{foundations_, lists_, conversions_, references_};
    Operands operands_{foundations_, conversions_, geometry_, references_, *this};
    Places places_{foundations_, faults_, lists_, operands_};
    Stages stages_{foundations_, draws_};
    Links links_{foundations_};

    // Queries.
    SetLoops set_loops_{foundations_, draws_, geometry_, agents_, references_,
                        operands_,    *this,  lists_,    links_};
    AgentLists agent_lists_{foundations_, agents_, stages_, set_loops_};
    Reductions reductions_{foundations_, agents_, references_, stages_, set_loops_};
    SetEntries entries_{foundations_, geometry_, set_loops_, agent_lists_, lists_};
    Picks picks_{foundations_, draws_, conversions_, agents_, stages_, set_loops_, agent_lists_};
    Sharing sharing_{foundations_, draws_, operands_, set_loops_, agent_lists_};
    RandomPicks random_picks_{foundations_, draws_,   references_, stages_, set_loops_,
                              agent_lists_, entries_, picks_,      sharing_};
    WeightedPicks weighted_picks_{foundations_, draws_,       faults_, operands_, stages_,
                                  set_loops_,   agent_lists_, picks_,  sharing_,  entries_};
    Nearest nearest_{foundations_, warnings_, geometry_, agents_, stages_, set_loops_, agent_lists_, picks_};
    Orders orders_{foundations_, draws_, faults_, agents_, operands_, set_loops_, agent_lists_, sharing_};
    Others others_{foundations_, stages_, set_loops_, entries_, reductions_, picks_, sharing_};
    Extremes extremes_{foundations_, draws_, stages_,  set_loops_,    entries_,
                       reductions_,  picks_, sharing_, random_picks_, nearest_};
    Filters filters_{foundations_, faults_, geometry_, agents_, operands_, *this};
    BuiltinSets builtin_sets_{foundations_, geometry_, agents_, operands_, filters_};
    ListSets list_sets_{foundations_, faults_, lists_, conversions_, operands_, set_loops_};
    Equalities equalities_{foundations_, draws_, operands_, set_loops_};
    VoronoiSets voronoi_sets_{foundations_, geometry_,    agents_,  stages_,
                              set_loops_,   agent_lists_, sharing_, nearest_};
    Sets sets_{foundations_, operands_,  random_picks_, nearest_,        filters_,      equalities_,
               agent_lists_, list_sets_, orders_,       weighted_picks_, voronoi_sets_, references_};
    Aggregates aggregates_{foundations_, warnings_, draws_,    operands_, stages_, set_loops_, agent_lists_,
                           reductions_,  others_,   extremes_, nearest_,  sets_,   list_sets_};
    Listings listings_{foundations_, draws_,   lists_,     agents_, operands_, stages_,    set_loops_,
                       reductions_,  sharing_, list_sets_, orders_, sets_,     aggregates_};

    // Calls and expressions.
    Locals locals_{foundations_, lists_, conversions_, agents_, operands_, agent_lists_, listings_};
    DefBodies def_bodies_{foundations_, lists_, operands_, stages_, *this};
    Inliner inliner_{foundations_, conversions_, operands_, agent_lists_,
                     def_bodies_,  *this,        lists_,    list_sets_};
    Monitors monitors_{foundations_, draws_, operands_, inliner_, lists_, agents_};
    MathsIntrinsics maths_intrinsics_{foundations_, draws_, operands_};
    WorldIntrinsics world_intrinsics_{foundations_, geometry_, operands_};
    AgentIntrinsics agent_intrinsics_{foundations_, geometry_, agents_,  operands_,     stages_, agent_lists_,
                                      entries_,     picks_,    filters_, builtin_sets_, sets_};
    ListIntrinsics list_intrinsics_{foundations_, draws_,  lists_,  agents_,    references_,  comparisons_,
                                    operands_,    places_, stages_, set_loops_, agent_lists_, *this};
    LinkIntrinsics link_intrinsics_{foundations_, conversions_, agents_,      references_, links_,
                                    operands_,    stages_,      agent_lists_, sets_};
    TerrainIntrinsics terrain_intrinsics_{foundations_, faults_, geometry_, agents_, operands_};
    ViewValues view_values_{foundations_, operands_};
    Builtins builtins_{foundations_,      conversions_,      builtin_sets_,      inliner_,
                       maths_intrinsics_, world_intrinsics_, agent_intrinsics_,  view_values_,
                       list_intrinsics_,  link_intrinsics_,  terrain_intrinsics_};
    Calls calls_{foundations_, unknown_names_, agents_, stages_, inliner_, builtins_};
    Names names_{foundations_, warnings_, conversions_, geometry_, agents_, monitors_, calls_, locals_};
    Operators operators_{foundations_, warnings_,    conversions_, agents_,       references_,
                         operands_,    comparisons_, inliner_,     builtin_sets_, link_intrinsics_};
    ListValues list_values_{foundations_, lists_,  conversions_, references_, comparisons_,
                            operands_,    places_, stages_,      set_loops_,  faults_};
    Expressions expressions_{foundations_, limits_, conversions_, sets_,     aggregates_, view_values_,
                             calls_,       names_,  operators_,   listings_, list_values_};

    // Statements.
    Movement movement_{foundations_, faults_, geometry_, agents_, stages_};
    Targets targets_{foundations_, unknown_names_, agents_, operands_, places_};
    ListWrites list_writes_{foundations_, faults_, lists_, agents_, places_};
    Assignments assignments_{foundations_, faults_,   agents_,  references_, operands_,
                             stages_,      movement_, targets_, lists_,      list_writes_};
    ListCommands list_commands_{foundations_, lists_,   agents_,      operands_,   places_,
                                stages_,      targets_, list_writes_, assignments_};
    Shows shows_{foundations_, draws_,     lists_,  references_, operands_,
                 stages_,      set_loops_, orders_, agents_,     agent_lists_};
    AgentBlocks agent_blocks_{foundations_, draws_, agents_,   references_, stages_,  set_loops_,
                              agent_lists_, sets_,  movement_, *this,       operands_};
    Births births_{foundations_, conversions_, geometry_, agents_, operands_, stages_, agent_blocks_, lists_};
    Deaths deaths_{foundations_, agents_, references_, operands_, stages_, links_};
    FirstValues first_values_{foundations_, conversions_, agents_, assignments_, births_};
    LinkCommands link_commands_{foundations_, faults_,   agents_, references_,
                                links_,       operands_, stages_, births_};
    NetworkCommands network_commands_{foundations_, draws_,    faults_,   agents_,
                                      links_,       operands_, stages_,   set_loops_,
                                      agent_lists_, sets_,     movement_, first_values_};
    WorldCommands world_commands_{foundations_, faults_, operands_,        stages_,
                                  agent_lists_, sets_,   network_commands_};
    EventLoops event_loops_{foundations_, stages_};
    ControlFlow control_flow_{foundations_, draws_, faults_, operands_, event_loops_, *this, lists_};
    Commands commands_{foundations_, faults_,       operands_,      stages_, calls_,         births_,
                       deaths_,      control_flow_, list_commands_, shows_,  link_commands_, world_commands_};
    Match match_{foundations_, limits_, operands_, *this};
    Statements statements_{foundations_, limits_, locals_,   assignments_,  agent_blocks_,
                           births_,      deaths_, commands_, control_flow_, match_};

    // Sections.
    Annotations annotations_{foundations_, references_, operands_};
    View view_{foundations_, draws_, agents_, operands_, stages_, annotations_};
    Plots plots_{foundations_, draws_, faults_, lists_, agents_, operands_};
    WorldBounds world_bounds_{foundations_, operands_};
    WorldShapes world_shapes_{foundations_, faults_, operands_};
    Defaults defaults_{foundations_, first_values_, agents_, operands_, stages_, assignments_, births_};
    Sections sections_{foundations_, draws_,        geometry_, operands_,     stages_,
                       monitors_,    agent_blocks_, births_,   statements_,   view_,
                       plots_,       world_bounds_, defaults_, world_shapes_, link_commands_};
    Uncalled uncalled_{foundations_, draws_, conversions_, agents_, stages_, inliner_};
};

}  // namespace

std::vector<Problem> lower_model(const syntax::Model& model, ir::Program& program, Scope& scope,
                                 Diagnostics& diagnostics, Symbols& symbols, bool checks_uncalled) {
    Limits limits;
    Lowering lowering(model, program, limits, scope, diagnostics, symbols);
    std::vector<Problem> warnings = lowering.lower_sections();
    if (checks_uncalled) lowering.check_uncalled();
    return warnings;
}

}  // namespace shoal::check
