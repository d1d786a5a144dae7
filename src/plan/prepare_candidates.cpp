// A pet's `direction` is a sine and a cosine, which every neighbour that looks at it would work out again.
// Whatever is costly and depends on the candidate alone is worked out once, into a scratch column, by a part
// that runs before the ask's own. So is whether a candidate passes the filters of a `nearest`, which can then
// search among those that do.
#include <algorithm>
#include <tuple>

#include "plan/effects.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Inst;
using ir::Op;
using ir::Reg;

class Preparer {
public:
    Preparer(ir::Program& program, Inst& ask) : program_(program), ask_(ask) {}

    void run() {
        ir::walk_all(ask_.body, [&](Inst& inst) {
            for (const Reg result : inst.results) values_[result].source = &inst;
        });
        trace(ask_.body);

        // All are copied before any is replaced, since one may be made from another.
        std::vector<std::pair<Reg, int>> columns;
        columns.reserve(worth_keeping_.size());
        for (const Reg reg : worth_keeping_) {
            Inst& part = part_for(program_.info(values_.at(reg).candidate).table);
            columns.emplace_back(reg, column_for(part, copy_into(part, reg)));
        }
        for (const auto& [closest, loop] : batches_) mark_for(*closest, *loop);
        for (const auto& [reg, field] : columns) {
            const Traced& value = values_.at(reg);
            *value.source = {.op = Op::load,
                             .results = {reg},
                             .args = {value.candidate},
                             .table = program_.fields[field].table,
                             .field = field,
                             .frozen = true,
                             .where = value.source->where};
        }
        for (auto& [table, part] : parts_) ask_.otherwise.push_back(std::move(part));
    }

private:
    // What is known of a register that is defined inside the ask.
    struct Traced {
        Inst* source = nullptr;
        bool is_known = false;  // it depends on `candidate` at most, and on what is the same for all askers
        Reg candidate;
        bool is_costly = false;
    };

    void trace(ir::Block& block) {
        Inst* batch = nullptr;
        for (Inst& inst : block) {
            if (inst.op == Op::once) continue;
            if (inst.is_batch) batch = &inst;
            const bool is_over_batch =
                batch != nullptr && inst.is_each(ir::Over::list) && inst.index == batch->index;
            if (is_over_batch) batches_.emplace_back(batch, &inst);
            for (const Reg result : inst.results) {
                if (is_over_batch || (inst.op == Op::each && program_.info(result).table >= ir::first_breed))
                    values_[result] = {.is_known = true, .candidate = result};
            }
            if (!trace_value(inst)) {
                for (const Reg arg : inst.args) keep_if_costly(arg);
            }
            trace(inst.body);
            trace(inst.otherwise);
        }
    }

    bool trace_value(const Inst& inst) {
        const bool is_pure = ir::nature_of(inst.op) == ir::Nature::pure;
        const bool loads_safely =
            inst.op == Op::load && (inst.table == ir::memory_table || is_candidate(inst.args[0]));
        if (inst.results.size() != 1 || (!is_pure && !loads_safely)) return false;

        Traced made = values_.at(inst.result());
        made.is_costly = ir::cost_of(inst.op) > 1;
        for (const Reg arg : inst.args) {
            const auto found = values_.find(arg);
            if (found == values_.end()) continue;
            const Traced& given = found->second;
            if (!given.is_known) return false;
            if (!given.candidate.exists()) continue;
            if (made.candidate.exists() && made.candidate != given.candidate) return false;
            made.candidate = given.candidate;
            made.is_costly |= given.is_costly;
        }
        made.is_known = true;
        values_[inst.result()] = made;
        return true;
    }

    [[nodiscard]] bool is_candidate(Reg reg) const {
        const auto found = values_.find(reg);
        return found != values_.end() && found->second.candidate == reg;
    }

    void keep_if_costly(Reg reg) {
        const auto found = values_.find(reg);
        if (found == values_.end() || !found->second.candidate.exists() || !found->second.is_costly) return;
        if (program_.info(found->second.candidate).table == ir::patch_table) return;
        const ir::Type type = program_.info(reg).type;
        if (type == ir::Type::number || type == ir::Type::boolean) worth_keeping_.insert(reg);
    }

    void mark_for(Inst& closest, const Inst& loop) {
        // With a mark the filters meet other candidates, and so might meet other errors.
        if (effects_of(program_, loop).can_fail) return;
        Reg passes;
        for (const Reg gate : gates_of(program_, loop)) {
            const auto found = values_.find(gate);
            if (found == values_.end() || !found->second.is_known || found->second.candidate != loop.result())
                continue;
            Inst& part = part_for(closest.table);
            const Reg copy = copy_into(part, gate);
            passes = passes.exists()
                         ? add_to(part, {.op = Op::both, .args = {passes, copy}}, ir::Type::boolean)
                         : copy;
        }
        if (passes.exists()) closest.field = column_for(part_for(closest.table), passes);
    }

    Inst& part_for(int table) {
        const auto [entry, is_new] = parts_.try_emplace(table, Inst{.op = Op::part, .table = table});
        if (is_new) entry->second.results = {program_.add_reg({.type = ir::Type::integer, .table = table})};
        return entry->second;
    }

    // The same value, for the part's own pet. Two searches that work out one value get one copy.
    Reg copy_into(Inst& part, Reg reg) {
        const auto found = values_.find(reg);
        if (found == values_.end()) return reg;
        if (is_candidate(reg)) return part.result();
        if (const auto done = copies_.find({part.table, reg}); done != copies_.end()) return done->second;

        Inst copy = *found->second.source;
        for (Reg& arg : copy.args) arg = copy_into(part, arg);
        return copies_[{part.table, reg}] = add_to(part, std::move(copy), program_.info(reg).type);
    }

    Reg add_to(Inst& part, Inst inst, ir::Type type) {
        const auto [entry, is_new] =
            by_meaning_.try_emplace({part.table, inst.op, inst.args, inst.field, inst.index});
        if (is_new) {
            entry->second = program_.add_reg({.type = type});
            inst.results = {entry->second};
            part.body.push_back(std::move(inst));
        }
        return entry->second;
    }

    int column_for(Inst& part, Reg copy) {
        const int table = part.table;
        const auto [entry, is_new] = columns_.try_emplace(copy, static_cast<int>(program_.fields.size()));
        const int field = entry->second;
        if (!is_new) return field;

        // It counts as unwritten, so that sorting the pets does not move it.
        program_.fields.push_back(
            {.name = "(prepared)", .table = table, .type = program_.info(copy).type, .scratch = true});
        program_.tables[table].fields.push_back(field);
        program_.tables[table].prepared.push_back(field);
        part.body.push_back({.op = Op::store, .args = {part.result(), copy}, .table = table, .field = field});
        return field;
    }

    ir::Program& program_;
    Inst& ask_;
    std::map<Reg, Traced> values_;
    std::set<Reg> worth_keeping_;
    std::vector<std::pair<Inst*, const Inst*>> batches_;  // each `closest`, and the loop that filters it
    std::map<int, Inst> parts_;                           // by table
    std::map<std::pair<int, Reg>, Reg> copies_;
    std::map<std::tuple<int, Op, ir::Regs, int, int>, Reg> by_meaning_;
    std::map<Reg, int> columns_;
};

}  // namespace

void prepare_candidates(ir::Program& program, ir::Block& section) {
    for (Inst& inst : section) {
        if (inst.op != Op::ask) {
            prepare_candidates(program, inst.body);
            prepare_candidates(program, inst.otherwise);
        } else if (!find_obstacle(program, inst)) {
            Preparer(program, inst).run();
        }
    }
}

}  // namespace shoal::plan
