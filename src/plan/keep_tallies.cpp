// `count sheep here where ill` need not visit any sheep, if each patch keeps that count as they move and
// change. While all of them stand at the centres of patches, a count within a radius adds up the patches'
// counts. The runner decides between tallies and an index as the stage starts, so the code has a version for
// each.
#include "plan/candidates.hpp"
#include "plan/rewrite.hpp"
#include "plan/tally.hpp"
#include "plan/tally_upkeep.hpp"

namespace shoal::plan {
namespace {

using ir::Type;

class TallyKeeper {
public:
    TallyKeeper(Planning& planning, Inst& holder)
        : planning_(planning),
          program_(planning.program),
          holder_(holder),
          stage_(planning.plan.stages[holder.stage]),
          centres_(planning.code) {}

    void run() {
        ir::walk_all(holder_.body, [&](const Inst& inst) {
            if (inst.op == Op::load) loaded_.insert({inst.field, inst.result()});
            if (inst.op == Op::for_nearby && inst.table == ir::patch_table)
                searched_patches_.insert(inst.result());
        });
        for (const ir::GridId grid : stage_.radius_grids) {
            if (program_[grid].by_patch || stay_at_centres(program_[grid].table)) stage_.tallied[grid] = {};
        }
        survey(holder_.body, false);
        if (stage_.tallied.empty()) return;

        const auto is_tallied = [&](const Inst& inst) {
            return inst.op == Op::for_nearby && stage_.tallied.contains(inst.grid);
        };
        replace_each(program_, holder_.body, is_tallied, [&](Inst& loop, ir::Builder& b) {
            planning_.record(loop.where, "each patch keeps a count of the pets that this asks about");
            b.branch(
                write_is_tallied(loop.grid, b), [&] { write_counts(loop, b); },
                [&] { b.add(std::move(loop)); });
        });
        keep_up_tallies(program_, holder_.body, kept_, centres_);
        if (holder_.op == Op::serial) fill_first(holder_.body);
        for (Inst& part : ir::parts_of(holder_)) fill_first(part.body);
        for (const Tally& tally : kept_) stage_.tallied.at(tally.grid()).can_last &= can_last(tally);
        share_values_in(program_, holder_.body);
    }

private:
    // A grid's index is spared only if all of its searches can do without it.
    void survey(const Block& block, bool is_among_patches) {
        constexpr double patches_in_a_search = 20;
        for (const Inst& inst : block) {
            const auto tallies = stage_.tallied.find(inst.grid);
            if (inst.op == Op::for_nearby && tallies != stage_.tallied.end()) {
                if (is_among_patches) tallies->second.searches_per_asker = patches_in_a_search;
                if (CountTerms(program_, inst).all().empty()) stage_.tallied.erase(tallies);
            }
            survey(inst.body,
                   is_among_patches || (inst.is_loop() && program_[inst.result()].table == ir::patch_table));
            survey(inst.otherwise, is_among_patches);
        }
    }

    // Whether pets that start at the centres of patches also end there. `create` puts its pets at one.
    [[nodiscard]] bool stay_at_centres(ir::TableId table) const {
        const ir::FieldId x = program_[table].position;
        std::set<std::pair<ir::FieldId, Reg>> whole = loaded_;
        ir::walk_all(planning_.code, [&](const Inst& inst) {
            if (inst.op == Op::centre) whole.insert({{x, inst.results[0]}, {x.plus(1), inst.results[1]}});
        });
        const auto is_off = [&](ir::FieldId field, Reg value) {
            return (field == x || field == x.plus(1)) && !whole.contains({field, value});
        };
        return !ir::contains(holder_.body, [&](const Inst& inst) {
            if (inst.op == Op::store) return is_off(inst.field, inst.args[1]);
            if (inst.op != Op::spawn || !program_[inst.args[0]].constant) return false;
            for (std::size_t n = 0; n < inst.fields.size(); ++n) {
                if (is_off(inst.fields[n], inst.args[n + 1])) return true;
            }
            return false;
        });
    }

    // Whether nothing else in the section changes what it counts.
    [[nodiscard]] bool can_last(const Tally& tally) const {
        int changes = 0;
        const auto is_change = [&](const Inst& inst) { return tally.is_changed_by(inst) ? 1 : 0; };
        ir::walk_all(planning_.code, [&](const Inst& inst) { changes += is_change(inst); });
        ir::walk_all(holder_.body, [&](const Inst& inst) { changes -= is_change(inst); });
        return changes == 0 && tally.needs_only_constants();
    }

    Reg write_is_tallied(ir::GridId grid, ir::Builder& b) {
        return b.add({.op = Op::is_tallied, .table = program_[grid].table, .grid = grid}, Type::boolean);
    }

    Tally tally_for(const Inst& loop, const CountTerms& terms, const CountTerm& term) {
        Tally wanted(planning_.plan, loop, terms, term);
        for (const Tally& tally : kept_) {
            if (tally.counts_the_same_as(wanted)) return tally;
        }
        stage_.tallied.at(loop.grid).per_patch += wanted.counts_per_patch();
        stage_.tallied.at(loop.grid).handles.push_back(wanted.handle());
        return kept_.emplace_back(std::move(wanted));
    }

    void write_counts(const Inst& loop, ir::Builder& b) {
        const CountTerms terms(program_, loop);
        for (const CountTerm& term : terms.all()) {
            const Reg count = b.op(Op::declare, {b.integer(0)});
            write_sum(loop, terms, term, count, b);
            if (term.left_out.exists()) write_subtraction(loop, terms, term, count, b);
            const Reg total = b.op(Op::read, {count});
            if (program_[term.variable].type == Type::number) {
                b.add({.op = Op::accumulate, .args = {term.variable, b.op(Op::to_number, {total})}});
            } else {
                const Reg is_any = b.op(Op::less, {b.integer(0), total});
                b.assign(term.variable, b.op(Op::either, {b.op(Op::read, {term.variable}), is_any}));
            }
        }
    }

    static Reg write_all_of(const ir::Regs& conditions, Reg first, const CountTerms& terms, Renaming& known,
                            ir::Builder& b) {
        for (const Reg condition : conditions)
            first = b.op(Op::both, {first, terms.write(condition, known, b)});
        return first;
    }

    void write_sum(const Inst& loop, const CountTerms& terms, const CountTerm& term, Reg count,
                   ir::Builder& b) {
        const Tally tally = tally_for(loop, terms, term);
        const Reg handle = tally.write_handle(b);
        Renaming of_asker;
        const Tally::Offset offset = tally.write_offset(terms.write(term.wanted_kind, of_asker, b), b);
        const auto add_patch = [&](Reg patch, Reg exists) {
            Renaming known = terms.at_centre_of(patch, b);
            b.branch(write_all_of(term.of_place, exists, terms, known, b), [&] {
                const Reg place = b.op(Op::add, {patch, offset.amount});
                b.add({.op = Op::accumulate, .args = {count, b.op(Op::tally_at, {handle, place})}});
            });
        };
        if (program_[loop.grid].by_patch) {
            const Reg patch = centres_.patch_under(centre_of(loop), b);
            if (searched_patches_.contains(patch)) return add_patch(patch, offset.exists);
            return add_patch(patch,
                             b.op(Op::both, {offset.exists, b.op(Op::less_equal, {b.integer(0), patch})}));
        }
        const Reg patch = b.fresh(Type::integer, ir::patch_table);
        b.branch(offset.exists, [&] {
            const Renaming centred = as_a_centre(loop, b);
            Inst near{.op = Op::for_nearby,
                      .results = {patch},
                      .args = loop.args,
                      .table = ir::patch_table,
                      .round = loop.round,
                      .body = b.nested([&] { add_patch(patch, b.boolean(true)); })};
            rename(near, centred);
            b.add(std::move(near));
        });
    }

    // A search around one of the pets themselves is known to be from the centre of a patch.
    Renaming as_a_centre(const Inst& loop, ir::Builder& b) const {
        const ir::Regs point(centre_of(loop).begin(), centre_of(loop).end());
        const ir::FieldId x = program_[loop.table].position;
        if (!loaded_.contains({x, point[0]}) || !loaded_.contains({x.plus(1), point[1]})) return {};
        const Inst lookup{.op = Op::patch_at_centre, .args = point, .fast_path = true};
        const ir::Regs centre = write_centre(b.add(lookup, Type::integer, ir::patch_table), b);
        return {{point[0], centre[0]}, {point[1], centre[1]}};
    }

    void write_subtraction(const Inst& loop, const CountTerms& terms, const CountTerm& term, Reg count,
                           ir::Builder& b) {
        Renaming known{{loop.result(), term.left_out}};
        Reg is_counted = write_is_alive(loop.table, term.left_out, b);
        is_counted = write_all_of(term.of_place, is_counted, terms, known, b);
        is_counted = write_all_of(term.of_fields, is_counted, terms, known, b);
        if (term.kind.exists()) {
            const Inst load{.op = Op::load, .args = {term.left_out}, .table = loop.table, .field = term.kind};
            const Reg kind = b.add(load, program_[term.kind].type);
            is_counted = b.op(Op::both,
                              {is_counted, b.op(Op::equal, {kind, terms.write(term.wanted_kind, known, b)})});
        }
        b.add({.op = Op::accumulate,
               .args = {count, b.op(Op::select, {is_counted, b.integer(-1), b.integer(0)})}});
    }

    void fill_first(Block& body) {
        Block old = std::exchange(body, {});
        ir::Builder b(program_.regs, body);
        b.where = holder_.where;
        for (const Tally& tally : kept_) {
            const Reg is_empty = b.op(Op::equal, {tally.write_handle(b), b.integer(0)});
            const Block fill =
                b.nested([&] { b.branch(write_is_tallied(tally.grid(), b), [&] { tally.write_fill(b); }); });
            b.add({.op = Op::branch, .args = {is_empty}, .unlikely = true, .body = fill});
        }
        b.add(std::move(old));
    }

    Planning& planning_;
    ir::Program& program_;
    Inst& holder_;
    Stage& stage_;
    PatchCentres centres_;
    std::set<std::pair<ir::FieldId, Reg>> loaded_;  // the values that the stage loads, by field
    std::set<Reg> searched_patches_;                // which are never nobody
    std::vector<Tally> kept_;
};

}  // namespace

void keep_tallies(Planning& planning) {
    if (!planning.program.world.has_patches) return;
    planning.for_each_stage([&](Inst& holder) {
        const Stage& stage = planning.plan.stages[holder.stage];
        const bool knows_its_askers = holder.op == Op::ask || holder.table.exists();
        if (knows_its_askers && !stage.is_parallel() && !stage.radius_grids.empty())
            TallyKeeper(planning, holder).run();
    });
}

}  // namespace shoal::plan
