#include "check/declarations/declarations.hpp"

#include <fmt/format.h>

#include <set>

#include "check/declarations/params.hpp"
#include "check/declarations/tables.hpp"
#include "check/declarations/world_settings.hpp"

namespace shoal::check {
namespace {

void declare_about(const syntax::Model& model, Declarations& declared) {
    declared.description = model.description;
    declared.about = model.about;
    for (const auto& [key, text] : model.about) {
        if (key == "name") declared.name = text;
    }
    declared.has_stop = model.stop.has_value();
    declared.has_brush = !model.brush.empty();
}

Monitor::Type monitor_type(const syntax::TypeName& name, Types& types) {
    const Type type = types.resolve(name);
    switch (type.sizes.size() == 1 ? type.item->kind : type.kind) {
        case Kind::number: return Monitor::Type::number;
        case Kind::boolean: return Monitor::Type::boolean;
        case Kind::vector: return Monitor::Type::vector;
        default:
            throw Problem{
                name.where(), "a monitor is a number, a boolean or a vector, or a row of those",
                type.kind == Kind::list ? "every row needs the same columns, so write `number[10]`" : ""};
    }
}

Monitor checked_monitor(const syntax::Variable& monitor, Types& types) {
    const auto& [name, where] = monitor.name;
    const Monitor::Type type = monitor_type(monitor.type, types);
    if (!monitor.value) throw Problem{where, "this monitor has no value", "add `=` and an expression"};
    if (name == "tick") throw Problem{where, "every row has a `tick` column already", "name it `ticks`"};
    return {.name = name, .help = monitor.help, .type = type, .is_array = !monitor.type.sizes.empty()};
}

void declare_buttons(const syntax::Model& model, Declarations& declared, Diagnostics& diagnostics) {
    std::set<std::string> names;
    for (const syntax::Button& button : model.buttons) {
        const auto& [name, where] = button.name;
        if (!names.insert(name).second)
            diagnostics.record(
                {where, fmt::format("there are two buttons named `{}`", name), "rename one of them"});
        declared.buttons.push_back({name, button.help});
    }
}

void check_signature(const syntax::Routine& routine, const Symbols& symbols, Types& types) {
    if (!routine.result.empty()) types.resolve(routine.result);
    std::set<std::string> names;
    for (const syntax::Variable& parameter : routine.parameters) {
        const auto& [name, where] = parameter.name;
        symbols.check_declarable(parameter.name);
        types.resolve_local(parameter.type);
        if (!names.insert(name).second)
            throw Problem{where, fmt::format("there are two parameters named `{}`", name)};
    }
}

void check_heads(const std::vector<syntax::Routine>& routines, Diagnostics& diagnostics,
                 const Symbols& symbols, Types& types) {
    std::set<std::string> names;
    for (const syntax::Routine& routine : routines) {
        diagnostics.attempt([&] {
            const auto& [name, where] = routine.name;
            symbols.check_declarable(routine.name);
            if (!names.insert(name).second)
                throw Problem{where, fmt::format("`{}` is declared twice", name), "rename one of them"};
            check_signature(routine, symbols, types);
        });
    }
}

}  // namespace

void declare_all(const syntax::Model& model, const Options& options, ir::Program& program,
                 Diagnostics& diagnostics, Symbols& symbols, Types& types) {
    declare_about(model, program.declarations);
    declare_world(model, options.topology, program, diagnostics);
    program.declarations.has_patches = program.world.has_patches;
    declare_tables(model, options.has_walls, program, diagnostics, symbols, types);
    declare_params(model, program, diagnostics, symbols, types);

    for (int i = 0; i < std::ssize(model.memory); ++i)
        symbols.declare_global(model.memory[i].name, Global::Is::memory, i);
    for (int i = 0; i < std::ssize(model.defs); ++i)
        symbols.declare_global(model.defs[i].name, Global::Is::def, i);
    for (int i = 0; i < std::ssize(model.monitors); ++i) {
        const syntax::Variable& monitor = model.monitors[i];
        symbols.declare_global(monitor.name, Global::Is::monitor, i);
        diagnostics.attempt(
            [&] { program.declarations.monitors.push_back(checked_monitor(monitor, types)); });
    }

    declare_buttons(model, program.declarations, diagnostics);

    check_heads(model.defs, diagnostics, symbols, types);
    check_heads(model.actions, diagnostics, symbols, types);
    for (const syntax::Breed& breed : model.breeds) check_heads(breed.actions, diagnostics, symbols, types);
}

}  // namespace shoal::check
