#include "check/expressions/builtins.hpp"

#include <set>

namespace shoal::check {
namespace {

template <class Group>
std::optional<Value> call_intrinsic(Group& group, const Expr& call, const Diagnostics& diagnostics) {
    const auto found = Group::table().find(call.text);
    if (found == Group::table().end()) return std::nullopt;
    found->second.check_arity(call, call.args.size(), diagnostics);
    return found->second.lower(group, call);
}

std::vector<std::string> gather_builtin_names() {
    std::set<std::string> all;
    const auto add_intrinsics = [&](const auto& table) {
        for (const auto& [name, intrinsic] : table) all.insert(name);
    };
    for (const std::string_view name : BuiltinSets::names) all.emplace(name);
    add_intrinsics(MathsIntrinsics::table());
    add_intrinsics(WorldIntrinsics::table());
    add_intrinsics(AgentIntrinsics::table());
    add_intrinsics(ListIntrinsics::table());
    add_intrinsics(LinkIntrinsics::table());
    add_intrinsics(TerrainIntrinsics::table());
    add_intrinsics(ViewValues::table());
    for (const syntax::Routine& def : prelude().defs) all.insert(def.name.text);
    for (const syntax::Routine& action : prelude().actions) all.insert(action.name.text);
    std::erase_if(all, is_core);
    return {all.begin(), all.end()};
}

}  // namespace

const std::vector<std::string>& Builtins::names() {
    static const std::vector<std::string> all = gather_builtin_names();
    return all;
}

std::optional<Value> Builtins::call(const Expr& expr) {
    if (std::optional<Set> members = builtin_sets_.lower(expr))
        return conversions_.set_value(std::move(*members));
    if (auto value = call_intrinsic(maths_intrinsics_, expr, diagnostics_)) return value;
    if (auto value = call_intrinsic(world_intrinsics_, expr, diagnostics_)) return value;
    if (auto value = call_intrinsic(agent_intrinsics_, expr, diagnostics_)) return value;
    if (auto value = call_intrinsic(list_intrinsics_, expr, diagnostics_)) return value;
    if (auto value = call_intrinsic(link_intrinsics_, expr, diagnostics_)) return value;
    if (auto value = call_intrinsic(terrain_intrinsics_, expr, diagnostics_)) return value;
    if (auto value = call_intrinsic(view_values_, expr, diagnostics_)) return value;
    const Overloads defs = prelude_defs(expr.text);
    if (defs.empty()) return std::nullopt;
    return inliner_.call(defs, expr.args, expr.where);
}

}  // namespace shoal::check
