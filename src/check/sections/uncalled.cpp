#include "check/sections/uncalled.hpp"

#include <algorithm>
#include <tuple>

namespace shoal::check {
namespace {

bool takes_a_set(const syntax::Routine& routine) {
    const auto is_set = [](const syntax::Variable& parameter) { return parameter.type.is("agents"); };
    return std::ranges::any_of(routine.parameters, is_set);
}

// The caller that was meant is likely the one with the fewest problems, or else with the latest first one.
bool is_likelier(const std::vector<Problem>& a, const std::vector<Problem>& b) {
    if (a.size() != b.size()) return a.size() < b.size();
    const Location& first_of_a = a.front().where;
    const Location& first_of_b = b.front().where;
    return std::tie(first_of_a.line, first_of_a.column) > std::tie(first_of_b.line, first_of_b.column);
}

}  // namespace

void Uncalled::check_all(const Inliner& sections) {
    const auto check_each = [&](const std::vector<syntax::Routine>& routines,
                                const std::vector<TableId>& breeds) {
        for (const syntax::Routine& routine : routines) {
            if (!sections.has_inlined(routine) && !inliner_.has_inlined(routine)) check(routine, breeds);
        }
    };
    check_each(model_.defs, program_.breeds);
    check_each(model_.actions, program_.breeds);
    for (const TableId breed : program_.breeds) check_each(symbols_.syntax_of(breed)->actions, {breed});
}

// No call says which agent the routine is for, so it is wrong only if it suits none.
void Uncalled::check(const syntax::Routine& routine, const std::vector<TableId>& breeds) {
    std::vector<Problem> likeliest;
    for (const Caller caller : callers_of(routine, breeds)) {
        std::vector<Problem> found = problems_with(routine, caller);
        if (found.empty()) return;
        if (likeliest.empty() || is_likelier(found, likeliest)) likeliest = std::move(found);
    }
    for (Problem& problem : likeliest) diagnostics_.record(std::move(problem));
}

// An action is for pets. A def may also be for any other agent, or for none.
std::vector<Uncalled::Caller> Uncalled::callers_of(const syntax::Routine& routine,
                                                   std::vector<TableId> agents) const {
    const bool is_def = !routine.result.empty();
    if (is_def && program_.world.has_patches) agents.push_back(ir::patch_table);
    if (is_def) {
        for (const auto* tables : {&program_.link_breeds, &program_.zone_breeds})
            agents.insert(agents.end(), tables->begin(), tables->end());
    }
    if (is_def || agents.empty()) agents.emplace_back();  // no current agent

    std::vector<TableId> sets = program_.dynamic_tables();
    sets.insert(sets.end(), program_.zone_breeds.begin(), program_.zone_breeds.end());
    sets.push_back(ir::patch_table);
    if (!takes_a_set(routine)) sets.resize(1);

    std::vector<Caller> callers;
    for (const TableId agent : agents) {
        for (const TableId set : sets) callers.push_back({agent, set});
    }
    return callers;
}

std::vector<Problem> Uncalled::problems_with(const syntax::Routine& routine, Caller caller) {
    const auto call = [&] {
        const auto inside = imagine_agent(caller.agent);
        inliner_.expand(routine, imagine_arguments(routine, caller.sets), routine.name.where);
    };
    const auto in_no_section = scope_.enter_section(std::nullopt);
    const auto own_draws = draws_.enter_section();
    return diagnostics_.collect(
        [&] { b_.section([&] { diagnostics_.attempt([&] { stages_.serial(call); }); }); });
}

// The agent is a query's candidate, since that is where the most names have a meaning.
Scope::Guard Uncalled::imagine_agent(TableId table) {
    if (!table.exists()) return scope_.enter_block();
    const auto some_agent = [&] {
        return Agent{table, b_.fresh(ir::Type::integer, table), program_.new_label()};
    };
    Agent candidate = some_agent();
    Agent asker = some_agent();
    if (program_[table].is_links()) {
        const TableId breed = program_[table].link.breeds[0].front();
        asker = {breed, b_.fresh(ir::Type::integer, breed), program_.new_label()};
        candidate.outer = std::make_shared<Agent>(asker);
    }
    return scope_.enter_imagined_query(candidate, asker, agents_.position_of(asker));
}

std::vector<Value> Uncalled::imagine_arguments(const syntax::Routine& routine, TableId sets) {
    std::vector<Value> args;
    for (const syntax::Variable& parameter : routine.parameters) {
        const Type type = types_.resolve_local(parameter.type);
        args.push_back(type.kind == Kind::set ? conversions_.set_value({.tables = {sets}})
                                              : conversions_.zero_of(type));
    }
    return args;
}

}  // namespace shoal::check
