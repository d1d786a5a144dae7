#include "plan/tally.hpp"

#include "plan/rewrite.hpp"

namespace shoal::plan {

using ir::Type;

Tally::Tally(Plan& plan, const Inst& loop, const CountTerms& terms, const CountTerm& term)
    : program_(&plan.program),
      grid_(loop.grid),
      handle_(plan.memo_words++),
      filter_{.op = Op::for_table, .table = loop.table},
      kind_(term.kind) {
    ir::Builder b(program_->regs, filter_.body);
    b.where = loop.where;
    filter_.results = {b.fresh(Type::integer, loop.table)};
    Renaming known{{loop.result(), filter_.result()}};
    for (const Reg condition : term.of_fields) {
        const Reg copy = terms.write(condition, known, b);
        passes_ = passes_.exists() ? b.op(Op::both, {passes_, copy}) : copy;
    }
    if (!kind_.exists()) return;
    const std::vector<int>& choices = (*program_)[kind_].choices;
    first_kind_ = choices.empty() ? 0 : std::ranges::min(choices);
    kinds_ = choices.empty() ? 2 : std::ranges::max(choices) - first_kind_ + 1;
}

bool Tally::counts_the_same_as(const Tally& other) const {
    if (grid_ != other.grid_ || kind_ != other.kind_ || filter_.body.size() != other.filter_.body.size())
        return false;
    Renaming ours{{other.filter_.result(), filter_.result()}};
    for (std::size_t n = 0; n < filter_.body.size(); ++n) {
        Inst theirs = other.filter_.body[n];
        rename(theirs, ours);
        if (ir::compare_heads(theirs, filter_.body[n]) != 0) return false;
        for (std::size_t r = 0; r < theirs.results.size(); ++r)
            ours[theirs.results[r]] = filter_.body[n].results[r];
    }
    return !passes_.exists() || ours.at(other.passes_) == passes_;
}

bool Tally::needs_only_constants() const {
    return ir::free_regs(*program_, filter_).empty();
}

bool Tally::is_changed_by(const Inst& inst) const {
    if (inst.table != table()) return false;
    if (inst.op != Op::store && inst.op != Op::defer_add) return inst.has(Effect::writes_members);
    return program_->is_coordinate(inst.field) || inst.field == kind_ ||
           std::ranges::count(filter_.body, inst.field, &Inst::field) > 0;
}

Reg Tally::write_handle(ir::Builder& b) const {
    return b.add({.op = Op::recall, .memo = handle_}, Type::integer);
}

void Tally::write_fill(ir::Builder& b) const {
    const Reg patches =
        b.op(Op::to_integer, {b.add({.op = Op::table_size, .table = ir::patch_table}, Type::number)});
    const Reg size = b.op(Op::multiply, {patches, b.integer(kinds_)});
    const Reg handle = b.add({.op = Op::new_tally, .args = {size}, .memo = handle_}, Type::integer);
    b.add({.op = Op::remember, .args = {handle}, .memo = handle_});

    const Reg pet = b.fresh(Type::integer, table());
    b.add({.op = Op::for_table, .results = {pet}, .table = table(), .body = b.nested([&] {
               write_change(handle, pet, write_patch_under(pet, b), 1, b);
           })});
}

Tally::Offset Tally::write_offset(Reg kind, ir::Builder& b) const {
    if (!kind_.exists()) return {b.integer(0), b.boolean(true)};
    const Reg patches =
        b.op(Op::to_integer, {b.add({.op = Op::table_size, .table = ir::patch_table}, Type::number)});
    Reg plane = b.op(Op::subtract, {b.op(Op::to_word, {kind}), b.integer(first_kind_)});
    const Reg exists = b.op(
        Op::both, {b.op(Op::less_equal, {b.integer(0), plane}), b.op(Op::less, {plane, b.integer(kinds_)})});
    plane = b.op(Op::select, {exists, plane, b.integer(0)});
    return {b.op(Op::multiply, {plane, patches}), exists};
}

// Whether a pet passes is chance, so one that does not adds 0, and there is no jump.
void Tally::write_change(Reg handle, Reg pet, Reg patch, int amount, ir::Builder& b) const {
    Reg change = b.integer(amount);
    if (passes_.exists()) {
        Inst pass = filter_;
        pass.body.push_back(
            {.op = Op::select, .results = {b.fresh(Type::integer)}, .args = {passes_, change, b.integer(0)}});
        Block code = pass_for(*program_, pass, pet);
        change = code.back().result();
        b.add(std::move(code));
    }
    Reg kind;
    if (kind_.exists())
        kind =
            b.add({.op = Op::load, .args = {pet}, .table = table(), .field = kind_}, (*program_)[kind_].type);
    const Reg place = b.op(Op::add, {patch, write_offset(kind, b).amount});
    b.add({.op = Op::add_to_tally, .args = {handle, place, change}});
}

Reg Tally::write_patch_under(Reg pet, ir::Builder& b) const {
    ir::Regs point;
    for (int a = 0; a < 2; ++a) {
        const ir::FieldId field = (*program_)[table()].position.plus(a);
        point.push_back(
            b.add({.op = Op::load, .args = {pet}, .table = table(), .field = field}, Type::number));
    }
    return b.add({.op = Op::patch_under, .args = point}, Type::integer, ir::patch_table);
}

}  // namespace shoal::plan
