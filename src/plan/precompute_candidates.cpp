// A pet's `direction` is a sine and a cosine, which every neighbour that looks at it would work out again.
// Whatever is costly and depends on the candidate alone is worked out once, into a scratch column, by a part
// that runs before the ask's own. So is whether a candidate passes the filters of a `nearest`, which can then
// search among those that do.
#include "ir/cost.hpp"
#include "plan/guards.hpp"
#include "plan/obstacle.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

class Precomputer {
public:
    Precomputer(Planning& planning, Inst& ask) : planning_(planning), program_(planning.program), ask_(ask) {}

    void run() {
        ir::walk_all(ask_.body, [&](Inst& inst) {
            for (const Reg result : inst.results) values_[result].source = &inst;
        });
        trace(ask_.body);

        // All are copied before any is replaced, since one may be made from another.
        std::vector<std::pair<Reg, ir::FieldId>> columns;
        columns.reserve(worth_keeping_.size());
        for (const Reg reg : worth_keeping_) {
            Inst& part = part_for(program_[values_.at(reg).candidate].table);
            columns.emplace_back(reg, column_for(part, copy_into(part, reg)));
        }
        for (Inst* loop : nearest_loops_) mark_for(*loop);
        for (const auto& [reg, field] : columns) {
            const Traced& value = values_.at(reg);
            planning_.record(value.source->where,
                             "a costly value of the candidate alone is computed once for each pet");
            *value.source = {.op = Op::load,
                             .results = {reg},
                             .args = {value.candidate},
                             .table = program_[field].table,
                             .field = field,
                             .snapshot = true,
                             .where = value.source->where};
        }
        for (auto& [table, part] : parts_) ask_.body.insert(ask_.body.begin(), std::move(part));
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
        for (Inst& inst : block) {
            if (inst.op == Op::memoize) continue;
            if (inst.op == Op::for_nearest) nearest_loops_.push_back(&inst);
            for (const Reg result : inst.results) {
                const ir::TableId table = program_[result].table;
                if (inst.op == Op::for_nearest ||
                    (inst.is_loop() && table.exists() && program_[table].is_breed()))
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
        const bool is_pure = inst.is_pure();
        const bool loads_safely =
            inst.op == Op::load && (inst.table == ir::memory_table || is_candidate(inst.args[0]));
        if (inst.results.size() != 1 || (!is_pure && !loads_safely)) return false;

        Traced made = values_.at(inst.result());
        made.is_costly = ir::is_worth_precomputing(inst);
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
        if (program_[found->second.candidate].table == ir::patch_table) return;
        const ir::Type type = program_[reg].type;
        if (type == ir::Type::number || type == ir::Type::boolean) worth_keeping_.insert(reg);
    }

    void mark_for(Inst& loop) {
        // With a mark the filters meet other candidates, and so might meet other errors.
        if (can_tell_its_candidates(loop)) return;
        Reg passes;
        for (const Reg guard : guards_of(program_, loop)) {
            const auto found = values_.find(guard);
            if (found == values_.end() || !found->second.is_known || found->second.candidate != loop.result())
                continue;
            Inst& part = part_for(loop.table);
            const Reg copy = copy_into(part, guard);
            passes = passes.exists()
                         ? add_to(part, {.op = Op::both, .args = {passes, copy}}, {.type = ir::Type::boolean})
                         : copy;
        }
        if (!passes.exists()) return;
        loop.mark = column_for(part_for(loop.table), passes);
        planning_.record(loop.where,
                         "the nearest is sought among those that pass the filters that all askers share");
    }

    Inst& part_for(ir::TableId table) {
        const auto [entry, is_new] =
            parts_.try_emplace(table, Inst{.op = Op::prepare_part, .table = table, .where = ask_.where});
        if (is_new) entry->second.results = {program_.regs.add({.type = ir::Type::integer, .table = table})};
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
        return copies_[{part.table, reg}] = add_to(part, std::move(copy), program_[reg]);
    }

    Reg add_to(Inst& part, Inst inst, const ir::RegInfo& result) {
        const auto [entry, is_new] = computed_[part.table].try_emplace(inst);
        if (!is_new) return entry->second;
        entry->second = program_.regs.add(result);
        inst.results = {entry->second};
        part.body.push_back(std::move(inst));
        return entry->second;
    }

    ir::FieldId column_for(Inst& part, Reg copy) {
        if (const auto found = columns_.find(copy); found != columns_.end()) return found->second;

        // It counts as unwritten, so that sorting the pets does not move it.
        const ir::TableId table = part.table;
        const ir::FieldId field = columns_[copy] = program_.add_field(
            {.name = "(precomputed)", .table = table, .type = program_[copy].type, .scratch = true});
        program_.tables[table].precomputed.push_back(field);
        part.body.push_back({.op = Op::store, .args = {part.result(), copy}, .table = table, .field = field});
        return field;
    }

    Planning& planning_;
    ir::Program& program_;
    Inst& ask_;
    std::map<Reg, Traced> values_;
    std::set<Reg> worth_keeping_;
    std::vector<Inst*> nearest_loops_;
    std::map<ir::TableId, Inst> parts_;
    std::map<std::pair<ir::TableId, Reg>, Reg> copies_;
    std::map<ir::TableId, std::map<Inst, Reg, ir::HeadOrder>> computed_;
    std::map<Reg, ir::FieldId> columns_;
};

}  // namespace

void precompute_candidates(Planning& planning) {
    planning.for_each_stage([&](Inst& stage) {
        if (stage.op == Op::ask && !find_obstacle(planning.program, stage))
            Precomputer(planning, stage).run();
    });
}

}  // namespace shoal::plan
