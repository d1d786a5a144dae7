#include "check/queries/equalities.hpp"

#include "ir/effects.hpp"

namespace shoal::check {
namespace {

bool holds_a_query(const Expr& expr) {
    return expr.is_query() || std::ranges::any_of(expr.args, holds_a_query);
}

}  // namespace

void Equalities::note(Set& members, const Expr& condition) {
    if (members.base != Set::Base::table || members.tables.size() != 1 || !members.is_widespread()) return;
    for (const Expr* part : conjuncts_of(condition)) {
        if (part->kind != Expr::Kind::binary || part->text != "=") continue;
        for (std::size_t side = 0; side < 2 && !members.equality; ++side) {
            const Member* member = field_named(part->args[side], members.tables.front());
            const Expr& key = part->args[1 - side];
            if (member != nullptr && may_be_a_key(key)) try_key(members, *member, key, *part);
        }
    }
}

const Member* Equalities::field_named(const Expr& side, TableId table) const {
    if (side.kind != Expr::Kind::name || scope_->find_local(side.text) != nullptr) return nullptr;
    if (side.is_name("offset") || side.is_name("distance") || symbols_.names_enum_value(side)) return nullptr;
    const Member* member = symbols_.find_bare_member(table, side.text);
    if (member == nullptr || member->type.kind == Kind::vector || member->type.kind == Kind::list)
        return nullptr;
    const bool is_id = member->role == Member::Role::id && program_[table].id.exists();
    return is_id || member->role == Member::Role::plain ? member : nullptr;
}

// The name of an enum's value means something only beside the field, and is the same for all askers anyway.
bool Equalities::may_be_a_key(const Expr& side) const {
    const std::function<bool(const Expr&)> names_a_value = [&](const Expr& expr) {
        return symbols_.names_enum_value(expr) || std::ranges::any_of(expr.args, names_a_value);
    };
    return !holds_a_query(side) && !names_a_value(side);
}

// The key is lowered for a stand-in candidate. If the code does not use that, it can go before the loop.
void Equalities::try_key(Set& members, const Member& member, const Expr& key, const Expr& condition) {
    const TableId table = members.tables.front();
    const Agent candidate{table, b_.fresh(ir::Type::integer, table)};
    Value value;
    Inst code{.op = Op::scope};
    code.body = b_.nested([&] {
        const auto inside = scope_.enter_query(candidate, set_loops_.origin_for(members));
        const auto same_sites = draws_.same_as_next();
        const auto own_draws = draws_.keyed_by(candidate.slot);
        value = operands_.value(key);
    });
    if (value.type.kind != member.type.kind || value.type.tables != member.type.tables) return;
    if (value.reg() == candidate.slot || ir::free_regs(program_, code).contains(candidate.slot)) return;
    using enum ir::Effect;
    if (ir::contains_effect(code.body, may_fail | loops | starts_stage)) return;

    // An index of another field takes a pass to build, which repays only keys that differ.
    const bool is_id = member.role == Member::Role::id;
    const ir::RegInfo given = b_.info(value.reg());
    const bool is_from_memory = !code.body.empty() && ir::inputs_of(program_, code).empty();
    if (!is_id && (given.constant || given.top_level || is_from_memory)) return;
    b_.append(std::move(code.body));
    members.equality = {is_id ? program_[table].id : member.field, value.reg(), &condition};
}

}  // namespace shoal::check
