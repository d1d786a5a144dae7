#include "lower/translator.hpp"

#include "ir/cost.hpp"
#include "ir/effects.hpp"
#include "lower/arithmetic.hpp"
#include "lower/searches.hpp"

namespace shoal::lower {

using ir::Effect;
using ir::Reg;

constexpr ir::Access tally_counts{ir::Format::i32, sizeof(std::int32_t), 0, ir::Region::tally};

Translator::Translator(const plan::Plan& plan, Function& function, Sites& sites)
    : plan_(plan),
      program_(plan.program),
      frame_(plan.program, function, sites),
      columns_(frame_),
      members_(frame_, columns_),
      items_(frame_, columns_, members_),
      patches_(frame_),
      loops_(frame_, columns_, members_, items_, patches_, *this) {}

void Translator::find_variables_set_by_searches(const ir::Block& code) {
    ir::walk_all(code, [&](const Inst& loop) {
        if (loop.op != Op::for_offsets && loop.op != Op::for_patches) return;
        ir::walk_all(loop.body, [&](const Inst& inst) {
            if (inst.op == Op::assign) set_by_searches_.insert(inst.variable());
        });
    });
}

void Translator::translate_section(const ir::Block& code) {
    find_variables_set_by_searches(code);
    translate(code);
    frame_.finish();
}

void Translator::translate_kernel(const Inst& part) {
    const plan::Kernel& kernel = plan_.kernels[part.kernel];
    const ir::Access reached = SHOAL_MEMBER(abi::Context, reached);
    members_.own_the_lists_of(part);
    find_variables_set_by_searches(part.body);
    frame_.write(reached, frame_.context, frame_.begin);
    frame_.poll();
    frame_.for_vectors(frame_.begin, frame_.end, [&](Value slot, Value first, Value count) {
        frame_.write(reached, frame_.context, first);
        first_slot_ = first;
        set(part.result(), slot);
        for (const ir::FieldId field : kernel.prefetched) {
            const Value next_row = first + patches_.count_along(0);
            columns_.prefetch(field, next_row + patches_.count_along(0));
            columns_.prefetch(field, next_row, /*spare=*/true);
        }
        columns_.load_own(kernel.stored, slot);
        if (kernel.has_undo_log) items_.clear_undo_log();
        translate(part.body);
        columns_.store_own(kernel.buffered, first, count);
    });
    frame_.finish();
}

// The world updates such a register there whenever it reorders the pets.
bool Translator::lives_in_environment(Reg reg) const {
    const ir::RegInfo& info = program_[reg];
    return info.top_level && info.table.exists() && program_[info.table].is_dynamic();
}

// A kernel also finds in the environment what was computed before it.
Value Translator::get(Reg reg) {
    const ir::RegInfo& info = program_[reg];
    if (info.constant) return frame_.value(frame_.builder().constant(info.type, *info.constant));
    const auto found = values_.find(reg);
    return found != values_.end() ? found->second : frame_.word(frame_.layout.reg(reg), info.type);
}

void Translator::set(Reg reg, Value value) {
    if (lives_in_environment(reg)) return frame_.set_word(frame_.layout.reg(reg), value);
    values_[reg] = value;
}

void Translator::translate(std::span<const Inst> block) {
    for (const Inst& inst : block) {
        frame_.builder().where = inst.where;
        translate(inst);
    }
}

Values Translator::args_of(const Inst& inst) {
    Values args;
    for (const Reg arg : inst.args) args.push_back(get(arg));
    return args;
}

void Translator::translate_branch(const Inst& branch, Value condition) {
    const auto body = [&] { translate(branch.body); };
    const auto otherwise = [&] { translate(branch.otherwise); };
    // The version for tallies is the short one, so it is the one to spare a jump.
    if (tests_for_tallies_.contains(branch.args[0])) return frame_.seldom(!condition, otherwise, body);
    if (branch.predicated.body && frame_.lanes() == 1 && ir::only_appends_cheaply(branch.body)) {
        const Inst& append = branch.body.back();
        translate(std::span(branch.body).first(branch.body.size() - 1));
        return items_.append_if(condition, append, args_of(append));
    }
    frame_.branch(condition, body, otherwise, branch.predicated, branch.unlikely);
}

void Translator::translate_check(const Inst& check, const Values& args) {
    const auto fail_if = [&](Value condition) {
        frame_.seldom(frame_.any_lane(condition), [&] {
            frame_.call(check, args);
            frame_.add(Op::fail, {});
        });
    };
    if (!check.blended) return fail_if(!args[0]);
    // The mask is tested last, since it is there to spare a jump on that very condition.
    frame_.seldom(!args[0], [&] { fail_if(frame_.constant(true)); });
}

void Translator::translate(const Inst& inst) {
    if (inst.has(Effect::reads_variable | Effect::writes_variable)) return translate_variable(inst);
    const Values args = args_of(inst);
    if (inst.is_loop()) return loops_.translate(inst, args);

    switch (inst.op) {
        case Op::branch: return translate_branch(inst, args[0]);
        case Op::scope: return frame_.scope(inst.label, [&] { translate(inst.body); });
        case Op::leave: return frame_.leave(inst.label);
        case Op::break_loop:
        case Op::may_break: return loops_.translate_break();
        case Op::serial:
        case Op::ask:
        case Op::ask_newborns: return translate_stage(inst, args);
        case Op::moved:
            if (!may_be_unfollowed_) break;
            return frame_.branch(frame_.integer_word(frame_.layout.is_followed(inst.table)) != 0,
                                 [&] { frame_.call(inst, args); });
        case Op::add_to_tally: {
            const Value counts = from_bits(args[0], ir::Type::address);
            return frame_.write(tally_counts, counts, args[1],
                                frame_.read(tally_counts, counts, args[1]) + args[2]);
        }
        case Op::fetch_early: return columns_.prefetch(inst.field, args[0]);
        case Op::with_lanes:
            return frame_.with_lanes(inst.lanes, args[0], [&](Value) { translate(inst.body); });
        case Op::remember: return frame_.write(array_of<ir::Word>(), memo_word(inst.memo), bits_of(args[0]));
        case Op::poll: return frame_.poll();
        case Op::check: return translate_check(inst, args);
        case Op::store:
            return inst.blended ? columns_.blend(inst.field, args[0], args[1])
                                : columns_.store(inst.field, args[0], args[1]);
        case Op::output: return frame_.set_word(frame_.layout.output(inst.output), args[0]);
        case Op::contribute: return contribute(inst, args[0]);
        default: break;
    }
    if (inst.op == Op::die && inst.untracked) return members_.kill(inst.table, args[0]);
    if (inst.op == Op::clear && program_[inst.list].items.exist()) return items_.clear(inst.list);
    if (inst.op == Op::clear && frame_.lanes() == 1) return members_.clear(inst.list);
    if (inst.op == Op::push && frame_.lanes() == 1) return members_.push(inst, args);
    const Values results = results_of(inst, args);
    for (std::size_t n = 0; n < results.size(); ++n) set(inst.results[n], results[n]);
}

Values Translator::results_of(const Inst& inst, const Values& args) {
    if (inst.has(Effect::on_items)) return items_.translate(inst, args);
    switch (inst.op) {
        case Op::input:
            return {frame_.word(abi::EnvironmentLayout::input(inst.input), program_[inst.result()].type)};
        case Op::centre: return patches_.centre(args[0]);
        case Op::patch_under: return {patches_.under(args)};
        case Op::neighbor_count: return {to_number(patches_.neighbor_count(inst.directions))};
        case Op::neighbor: {
            // The steps beyond the last neighbour are zero.
            const Value exists = args[1] < patches_.neighbor_count(inst.directions);
            return {patches_.or_nobody(exists, patches_.neighbor(args[0], inst.directions, args[1]))};
        }
        case Op::patch_at_centre: return {patches_.at_centre(args, inst.fast_path)};
        case Op::patch_beside: return {patches_.beside(args[0], {args[1], args[2]})};
        case Op::is_interior: return {PatchLoops(frame_, patches_).is_interior(args[0], args[1])};
        case Op::has_whole_offsets: return {PatchLoops(frame_, patches_).has_whole_offsets(args[0], args[1])};
        case Op::interior_neighbor: return {patches_.interior_neighbor(args[0], inst.directions)};
        case Op::load: {
            const std::optional<Variable> own = inst.snapshot ? std::nullopt : columns_.own(inst.field);
            return {own ? own->get() : columns_.load(inst.field, args[0])};
        }
        case Op::living: return {members_.living(inst, inst.table, args[0])};
        case Op::population: return {to_number(members_.population(inst.table))};
        case Op::table_size: return {to_number(members_.table_size(inst.table))};
        case Op::table_member: {
            if (inst.table == ir::patch_table) return {args[0]};
            const Value exists = args[0] >= 0 && args[0] < members_.table_size(inst.table);
            return {select(exists, members_.table_member(inst, select(exists, args[0], 0)), ir::nobody)};
        }
        case Op::link_run: return members_.link_run(inst, args[0]);
        case Op::link_at: return members_.link_at(inst, args);
        case Op::match_at: return {members_.match_at(inst, args[0], args[1])};
        case Op::recall:
            return {from_bits(frame_.read(array_of<ir::Word>(), memo_word(inst.memo)),
                              program_[inst.result()].type)};
        case Op::any_lane:
        case Op::first_lane: return {apply(inst.op, args[0])};
        case Op::list_size: return {to_number(members_.list_size(inst.list))};
        case Op::list_has: return {members_.list_has(inst, args)};
        case Op::list_member: return {members_.list_member(inst, inst.table, args[0])};
        case Op::find_runs:
        case Op::find_slots: return {search(frame_, inst, args)};
        case Op::spawn: return {members_.spawn(inst, args, may_be_unfollowed_)};
        case Op::is_tallied:
            tests_for_tallies_.insert(inst.result());
            return {frame_.integer_word(frame_.layout.index(inst.grid)) == 0};
        case Op::tally_at: return {frame_.read(tally_counts, from_bits(args[0], ir::Type::address), args[1])};
        default: return inst.is_pure() ? calculate(frame_, inst, args) : frame_.call(inst, args);
    }
}

void Translator::translate_variable(const Inst& inst) {
    const Reg name = inst.variable();
    if (lives_in_environment(name)) {
        if (inst.op == Op::read) return set(inst.result(), get(name));
        // Unlike a variable's, this write takes no heed of a mask.
        const Value value = get(inst.args.back());
        return set(
            name, inst.op == Op::declare ? value : select(frame_.of_lanes(Op::is_running), value, get(name)));
    }
    if (inst.op == Op::accumulate) return variables_.at(name).front().add(get(inst.args[1]), inst.multiplied);

    // A variable that holds a patch also holds its column and row, which LLVM drops if they are not used.
    const bool holds_patch = program_[name].table == ir::patch_table && !set_by_searches_.contains(name);
    std::vector<Variable>& parts = variables_[name];
    if (inst.op == Op::read) {
        const Value value = parts.front().get();
        if (holds_patch) patches_.note_cell(value, {parts[1].get(), parts[2].get()});
        return set(inst.result(), value);
    }
    Values values{get(inst.args.back())};
    if (holds_patch) std::ranges::copy(patches_.cell_of(values.front()), std::back_inserter(values));
    if (inst.op == Op::declare) parts.clear();
    for (std::size_t n = 0; n < values.size(); ++n) {
        if (inst.op == Op::declare) {
            parts.push_back(frame_.declare(values[n], inst.uniform));
        } else {
            parts[n].set(values[n]);
        }
    }
}

void Translator::count_on_lanes(const Inst& loop, const std::function<void(Value)>& write) {
    // Rows of patches are short, so lanes beyond one vector would mostly be idle.
    const int lanes = loop.op == Op::count_offsets ? std::max(plan_.target.lanes, 4) : space::most_lanes;
    frame_.with_lanes(lanes, frame_.constant(0), [&](Value lane) {
        std::map<Reg, Variable> totals;
        ir::walk_all(loop.body, [&](const Inst& inst) {
            if (inst.op != Op::accumulate || totals.contains(inst.variable())) return;
            Variable& count = variables_.at(inst.variable()).front();
            totals[inst.variable()] = std::exchange(count, frame_.declare(frame_.constant(0)));
        });
        write(lane);
        for (const auto& [name, total] : totals)
            total.add(apply(Op::sum_lanes, std::exchange(variables_.at(name).front(), total).get()));
    });
}

void Translator::fetch_tally(ir::MemoId handle, Value patch) {
    const Value counts = from_bits(frame_.read(array_of<ir::Word>(), memo_word(handle)), ir::Type::address);
    frame_.add(Op::prefetch, {frame_.element(tally_counts, counts, patch)});
}

void Translator::translate_stage(const Inst& inst, const Values& args) {
    const plan::Stage& stage = plan_.stages[inst.stage];
    std::set<Reg> passed = stage.is_parallel() ? ir::free_regs(program_, inst) : std::set<Reg>();
    for (const ir::GridId grid : inst.grids) {
        if (program_[grid].radius.exists()) passed.insert(program_[grid].radius);
    }
    for (const Reg reg : passed) frame_.set_word(frame_.layout.reg(reg), get(reg));

    if (stage.is_parallel()) {
        const Values totals = frame_.call(abi::launch_stage, inst, args);
        for (std::size_t n = 0; n < totals.size(); ++n) set(inst.results[n], totals[n]);
        return;
    }
    frame_.call(abi::enter_stage, inst, args);
    may_be_unfollowed_ = !stage.tallied.empty();
    if (inst.op == Op::ask) {
        loops_.take_turns(inst, stage);
    } else {
        translate(inst.body);
    }
    may_be_unfollowed_ = false;
}

Value Translator::memo_word(ir::MemoId word) {
    const Value memo = frame_.context_member(SHOAL_MEMBER(abi::Context, memo));
    return frame_.element(array_of<ir::Word>(), memo, frame_.constant(word.index()));
}

void Translator::contribute(const Inst& inst, Value amount) {
    const int total = inst.total.index();
    if (inst.reduction == ir::Reduction::count) {
        const ir::Access count =
            array_of<std::int64_t>(offsetof(abi::Context, counts) + sizeof(std::int64_t) * total);
        const Value before = frame_.read(count, frame_.context);
        return frame_.write(count, frame_.context, before + frame_.of_lanes(Op::count_lanes));
    }
    const Value rows = frame_.context_member(SHOAL_MEMBER(abi::Context, contributions));
    const Value in_batch = first_slot_ - frame_.context_member(SHOAL_MEMBER(abi::Context, batch_start));
    const Value given = select(frame_.of_lanes(Op::is_running), amount, ir::identity_of(inst.reduction));
    frame_.add(Op::write_lanes, {rows, in_batch, given, frame_.constant(frame_.lanes())},
               array_of<double>(sizeof(double) * abi::contribution_row * total));
}

}  // namespace shoal::lower
