// The way through a model: declarations first, then each section.
#include "check/check.hpp"

#include "check/checker.hpp"
#include "ir/verify.hpp"

namespace shoal::check {
namespace {

void mark_restarting_params(ir::Program& program) {
    using enum ir::Section;
    std::vector<Param>& params = program.declarations.params;
    for (int n = 0; n < std::ssize(params); ++n) {
        const auto reads_it = [&](ir::Section section) {
            return ir::contains(program.sections[section], [&](const Inst& inst) {
                return inst.op == Op::input && inst.input == ir::Input::first_param.plus(n);
            });
        };
        params[n].needs_restart = reads_it(world) || (reads_it(setup) && !reads_it(step) && !reads_it(brush));
    }
}

}  // namespace

ir::Program check(const syntax::Model& model, const Source& source, const std::optional<Topology>& topology) {
    ir::Program program = Checker(model, topology).run(source);
    for (const ir::Section section : ir::all_sections) {
        if (ir::is_verifying())
            ir::verify(program, program.regs, program.sections[section], ir::Level::checked, "the checker");
    }
    return program;
}

Checker::Checker(const syntax::Model& model, const std::optional<Topology>& topology)
    : model_(model), given_topology_(topology), b_(program_) {}

void Checker::refuse(Location where, std::string message, std::string hint) const {
    throw Problem{context_.in_prelude() ? model_place_ : where, std::move(message), std::move(hint)};
}

// A problem without a message is the echo of one that is already reported.
void Checker::attempt(const Action& check) {
    try {
        check();
    } catch (const Problem& problem) {
        if (context_.in_prelude()) throw;
        if (!problem.message.empty()) problems_.push_back(problem);
    }
}

ir::Program Checker::run(const Source& source) {
    ir::Program checked;
    try {
        declare_all();
        refuse_if_any(problems_, source);
        warn_of_hiding_fields();
        lower_section(ir::Section::world, [&] { lower_world(); });
        lower_section(ir::Section::setup, [&] { lower_setup(); });
        lower_section(ir::Section::step, [&] {
            for (const syntax::Step& step : model_.steps) {
                context_.section =
                    step.kind == syntax::Step::Kind::together ? Timing::together : Timing::in_turn;
                step.kind == syntax::Step::Kind::staged ? staged(step.body) : block(step.body);
            }
        });
        lower_section(ir::Section::monitors, [&] { lower_monitors(); });
        lower_section(ir::Section::stop, [&] {
            if (model_.stop)
                b_.add({.op = Op::output, .args = {condition(*model_.stop)}, .output = ir::OutputId(0)});
        });
        lower_section(ir::Section::brush, [&] { lower_brush(); });
        lower_section(ir::Section::view, [&] { lower_view(); });
        lower_section(ir::Section::newcomers, [&] { lower_newcomers(); });
        program_.declarations.has_stop = model_.stop.has_value();
        program_.declarations.has_brush = !model_.brush.empty();
        mark_restarting_params(program_);
        warn_of_hidden_params();
        checked = program_;
        checked.warnings = diagnose_all(warnings_, source);
        for (Diagnostic& warning : checked.warnings) warning.is_warning = true;

        for (const syntax::Routine& def : model_.defs) check_uncalled(def, {});
        for (const syntax::Routine& action : model_.actions) check_uncalled(action, {});
        for (const TableId breed : program_.breeds) {
            for (const syntax::Routine& action : syntax_of(breed)->actions) {
                check_uncalled(action, breed);
            }
        }
    } catch (const TooLarge& limit) {
        problems_.push_back(limit.problem);
    }
    refuse_if_any(problems_, source);
    return checked;
}

void Checker::lower_section(ir::Section section, const Action& write) {
    section_ = section;
    draw_sites_ = 0;
    context_ = {};
    program_.sections[section] = b_.section([&] { attempt(write); });
}

void Checker::lower_setup() {
    // A default is checked even if no agent is ever made with it.
    for (const TableId table : members_.ids()) {
        if (table == ir::memory_table) continue;
        for (const Member& member : members_[table]) attempt([&] { b_.nested([&] { default_of(member); }); });
    }
    const auto store_all = [&](const Agent& agent, const Member& member, const Value& value) {
        for (int part = 0; part < std::ssize(value.parts); ++part) {
            if (!b_.is(value.parts[part], false))
                store_number(agent, member.field.plus(part), value.parts[part]);
        }
    };
    const auto store_defaults = [&](const Agent& agent) {
        for (const Member& member : members_[agent.table]) {
            if (member.declared == nullptr) continue;
            const bool waits = agent.table == ir::memory_table && member.declared->value;
            attempt([&] { store_all(agent, member, waits ? zero_of(member.type) : default_of(member)); });
        }
    };
    const Agent memory{ir::memory_table, b_.integer(0)};
    store_defaults(memory);
    if (!model_.patch_fields.empty()) ask(Timing::together, {ir::patch_table}, store_defaults);
    for (const Member& member : members_[ir::memory_table]) {
        if (!member.declared->value) continue;
        attempt([&] {
            const Value value = typed(*member.declared->value, member.type, fmt::format("`{}`", member.name));
            write(memory, {.name = member.name}, ":=", value);
        });
    }
    block(model_.setup);
}

void Checker::lower_brush() {
    if (model_.brush.empty() || !program_.world.has_patches) return block(model_.brush);
    b_.where = model_.brush.front().where;
    in_region([&] {
        const Agent patch{ir::patch_table,
                          patch_at({b_.input(ir::Input::pointer), b_.input(ir::Input::pointer.plus(1))})};
        b_.branch(b_.is_someone(patch.slot), [&] {
            context_.self = context_.acting = patch;
            block(model_.brush);
        });
    });
}

// What is never called has no caller to say which agent it is for, so it is wrong only if it suits none.
void Checker::check_uncalled(const syntax::Routine& routine, TableId breed) {
    if (called_.contains(&routine)) return;
    std::vector<TableId> tables = !breed.exists() ? program_.breeds : std::vector{breed};
    if (!routine.result.empty() && program_.world.has_patches) tables.push_back(ir::patch_table);
    if (!routine.result.empty() || tables.empty()) tables.emplace_back();

    const auto try_for = [&](TableId table, TableId set_table) {
        const Restore fresh(problems_, {});
        const auto agent = [&] {
            return Agent{table, b_.fresh(ir::Type::integer, table), program_.new_label()};
        };
        lower_section(ir::Section::brush, [&] {
            in_region([&] {
                if (table.exists()) context_ = {.self = agent(), .mine = agent(), .in_query = true};
                if (table.exists()) context_.origin = position_of(agent());
                std::vector<Value> args;
                for (const syntax::Variable& parameter : routine.parameters) {
                    const Type type = resolve(parameter.type, true);
                    args.push_back(type.kind == Kind::set ? set_value({.tables = {set_table}})
                                                          : zero_of(type));
                }
                expand(routine, args, routine.name.where);
            });
        });
        return problems_;
    };
    std::vector<TableId> set_tables = program_.breeds;
    set_tables.push_back(ir::patch_table);
    const auto is_set = [](const syntax::Variable& parameter) {
        return parameter.type.front().text == "agents";
    };
    if (std::ranges::none_of(routine.parameters, is_set)) set_tables.resize(1);

    std::optional<std::vector<Problem>> fewest;
    const auto badness = [](const std::vector<Problem>& found) {
        return std::tuple(found.size(), -found.front().where.line, -found.front().where.column);
    };
    for (const TableId table : tables) {
        for (const TableId set_table : set_tables) {
            std::vector<Problem> found = try_for(table, set_table);
            if (found.empty()) return;
            if (!fewest || badness(found) < badness(*fewest)) fewest = std::move(found);
        }
    }
    if (fewest) std::ranges::move(*fewest, std::back_inserter(problems_));
}

}  // namespace shoal::check
