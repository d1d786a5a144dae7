#include "lower/loops.hpp"

#include "base/buffer.hpp"
#include "lower/searches.hpp"
#include "plan/rewrite.hpp"

namespace shoal::lower {

using abi::Cursor;

// One planned loop may become several nested ones, so a break leaves a scope around them all.
void Loops::translate(const Inst& loop, const Values& args) {
    const ir::LabelId label(frame_.program.labels + static_cast<int>(break_labels_.size()));
    break_labels_.push_back(label);
    frame_.unless_idle([&] {
        if (!plan::has_break(loop.body)) return dispatch(loop, args);
        frame_.scope(label, [&] { dispatch(loop, args); });
    });
    break_labels_.pop_back();
}

void Loops::dispatch(const Inst& loop, const Values& args) {
    const Value zero = frame_.constant(0);
    const auto visit_with = [&](const Values& results) {
        for (std::size_t n = 0; n < results.size(); ++n) body_.set(loop.results[n], results[n]);
        body_.translate(loop.body);
    };
    switch (loop.op) {
        case Op::repeat: return repeat(loop, args[0]);
        case Op::for_places:
            return frame_.count_up(zero, args[0], 1, [&](Value place) { visit(loop, place); });
        case Op::for_table:
            return frame_.count_up(zero, members_.rows(loop.table), 1, [&](Value n) {
                const Value agent = members_.row_by_id(loop, n);
                if (loop.all_alive) {
                    visit(loop, agent);
                } else {
                    visit_if_someone(loop, agent);
                }
            });
        case Op::for_matches:
            return frame_.count_up(zero, truncate(args[1]), 1, [&](Value n) {
                visit_if_someone(loop, members_.match_at(loop, args[0], n));
            });
        case Op::for_neighbors:
            return frame_.count_up(zero, patches_.neighbor_count(loop.directions), 1, [&](Value n) {
                visit_if_someone(loop, patches_.neighbor(args[0], loop.directions, n));
            });
        case Op::for_patches:
            return PatchLoops(frame_, patches_).for_patches(loop.round, args, [&](Value patch) {
                visit(loop, patch);
            });
        case Op::for_offsets:
            if (!frame_.is_kernel && frame_.lanes() == 1) fetch_rows(loop, args);
            return PatchLoops(frame_, patches_).for_offsets(loop.round, args, visit_with);
        case Op::count_offsets: {
            const Cell cell = patches_.cell_of(args[1]);
            return body_.count_on_lanes(loop, [&](Value lane) {
                PatchLoops(frame_, patches_).count_offsets(loop.round, args, cell, lane, visit_with);
            });
        }
        case Op::for_chain: return for_chain(loop, args[0]);
        case Op::for_list: return for_list(loop);
        case Op::for_runs:
        case Op::for_runs_compacted: return for_runs(loop);
        case Op::for_slots:
        case Op::count_slots: return for_slots(loop);
        default: throw std::logic_error("the planner has left a `" + std::string(ir::name_of(loop.op)) + "`");
    }
}

void Loops::visit(const Inst& loop, Value agent) {
    body_.set(loop.result(), agent);
    body_.translate(loop.body);
}

// On several lanes, some lane nearly always has someone, so a jump would save nothing.
void Loops::visit_if_someone(const Inst& loop, Value agent) {
    frame_.branch(agent >= 0, [&] { visit(loop, agent); }, {}, {.body = frame_.lanes() > 1});
}

void Loops::visit_if_alive(const Inst& loop, Value agent) {
    if (loop.all_alive || !frame_.program[loop.table].is_dynamic()) return visit(loop, agent);
    frame_.branch(!columns_.load(frame_.program[loop.table].dead, agent), [&] { visit(loop, agent); });
}

// Agents that take turns come in no order, so the patches around each are seldom in the cache.
void Loops::fetch_rows(const Inst& loop, const Values& args) {
    std::set<ir::FieldId> fields;
    std::set<ir::MemoId> tallies;
    std::map<ir::Reg, ir::MemoId> handles;
    ir::walk_all(loop.body, [&](const Inst& inst) {
        if (inst.op == Op::load && inst.args[0] == loop.results[0]) fields.insert(inst.field);
        if (inst.op == Op::recall) handles[inst.result()] = inst.memo;
        if (inst.op == Op::tally_at && handles.contains(inst.args[0])) tallies.insert(handles[inst.args[0]]);
    });
    if (fields.empty() && tallies.empty()) return;
    PatchLoops(frame_, patches_).for_row_ends(loop.round, args, [&](Value patch) {
        for (const ir::FieldId field : fields) columns_.prefetch(field, patch);
        for (const ir::MemoId tally : tallies) body_.fetch_tally(tally, patch);
    });
}

void Loops::repeat(const Inst& loop, Value count) {
    frame_.loop(frame_.constant(0), 1, [&](Value pass) {
        const Value number = to_number(pass);
        frame_.loop_while(number < count);
        body_.set(loop.results[0], number);
        body_.set(loop.results[1], pass);
        body_.translate(loop.body);
    });
}

void Loops::for_list(const Inst& loop) {
    frame_.count_up(frame_.constant(0), members_.list_size(loop.list), 1, [&](Value n) {
        Value is_someone = frame_.constant(false);
        for (std::size_t i = 0; i < loop.tables.size(); ++i) {
            const Value agent = members_.list_member(loop, loop.tables[i], n);
            body_.set(loop.results[i], agent);
            is_someone = is_someone || agent != ir::nobody;
        }
        frame_.branch(is_someone, [&] { body_.translate(loop.body); }, {}, {.body = frame_.lanes() > 1});
    });
}

// All lanes look at one candidate at a time, so each adds in the order that it would alone.
void Loops::for_runs(const Inst& loop) {
    const Value cursor = cursor_of(frame_, loop);
    const Value runs = frame_.read(SHOAL_MEMBER(Cursor, first), cursor);
    const auto slot_at = [&](Value rank) {
        if (!loop.indirect) return rank;
        const Value order = frame_.read(SHOAL_MEMBER(space::IndexView, points), view_of(frame_, loop));
        return frame_.read(array_of<std::uint32_t>(), order, rank);
    };
    const auto self_test = std::ranges::find_if(loop.body, &Inst::is_self_test);
    const bool has_two_versions = self_test != loop.body.end();
    const Value first_asker =
        has_two_versions ? apply(Op::first_lane, body_.get(self_test->args[1])) : Value();

    frame_.count_up(frame_.constant(0), frame_.read(SHOAL_MEMBER(Cursor, count), cursor), 1, [&](Value n) {
        const Value begin = frame_.read(SHOAL_MEMBER(space::Run, begin), runs, n);
        const Value end = frame_.read(SHOAL_MEMBER(space::Run, end), runs, n);
        const auto on_its_lanes = [&](const Action& write) {
            if (frame_.lanes() == 1) return write();
            frame_.masked(apply(Op::is_lane_in, frame_.read(SHOAL_MEMBER(space::Run, lanes), runs, n)),
                          write);
        };
        const auto visit_run = [&] {
            if (loop.op == Op::for_runs_compacted) return compact_run(loop, begin, end);
            frame_.count_up(begin, end, 1, [&](Value rank) { visit_if_alive(loop, slot_at(rank)); });
        };
        if (!has_two_versions) return on_its_lanes(visit_run);
        const Value may_hold_an_asker = begin < first_asker + frame_.lanes() && first_asker < end;
        frame_.branch(
            may_hold_an_asker, [&] { on_its_lanes(visit_run); },
            [&] { on_its_lanes([&] { visit_strangers(loop, begin, end); }); });
    });
}

// For a run that holds no asker and no dead.
void Loops::visit_strangers(const Inst& loop, Value begin, Value end) {
    frame_.count_up(begin, end, 1, [&](Value slot) {
        body_.set(loop.result(), slot);
        for (const Inst& inst : loop.body) {
            if (inst.is_self_test) {
                body_.set(inst.result(), frame_.constant(false));
            } else {
                body_.translate({&inst, 1});
            }
        }
    });
}

void Loops::compact_run(const Inst& loop, Value begin, Value end) {
    constexpr int window = ir::compaction_window;
    static_assert(Buffer::margin >= window * sizeof(double));
    const Inst& filter = loop.body.back();
    const auto look_at = [&](Value candidate) {
        body_.set(loop.result(), candidate);
        body_.translate(std::span(loop.body).first(loop.body.size() - 1));
    };
    // A lane's bits stand for the candidates that it wants, from the top bit down.
    const auto bit_for = [](Value offset) { return INT64_MIN >> offset; };

    frame_.count_up(begin, end, window, [&](Value first) {
        const Variable wanted = frame_.declare(frame_.constant(0));
        const Value left = end - first;
        frame_.count_up(frame_.constant(0), select(left < window, left, window), 1, [&](Value offset) {
            look_at(first + offset);
            frame_.masked(body_.get(filter.args[0]), [&] { wanted.set(wanted.get() | bit_for(offset)); });
        });
        frame_.loop(frame_.constant(0), 1, [&](Value) {
            const Value bits = wanted.get();
            frame_.loop_while(bits != 0);
            const Value offset = apply(Op::leading_zeros, bits) & (window - 1);
            wanted.set(bits ^ bit_for(offset));
            look_at(columns_.slot_in_window(first, offset));
            body_.translate(filter.body);
        });
    });
}

void Loops::for_slots(const Inst& loop) {
    const ir::Access slots = array_of<std::int32_t>();
    const Value cursor = cursor_of(frame_, loop);
    const Value found = frame_.read(SHOAL_MEMBER(Cursor, first), cursor);
    const Value count = frame_.read(SHOAL_MEMBER(Cursor, count), cursor);
    const auto slot_at = [&](Value n) { return frame_.read(slots, found, n); };
    if (loop.op == Op::for_slots)
        return frame_.count_up(frame_.constant(0), count, 1,
                               [&](Value n) { visit_if_alive(loop, slot_at(n)); });

    // The last vector is filled up with nobody.
    const Value after = frame_.element(slots, found, count);
    for (int n = 0; n < space::copy_block; ++n)
        frame_.write(slots, after, frame_.constant(n), frame_.constant(ir::nobody));
    static_assert(space::copy_block == space::most_lanes);
    body_.count_on_lanes(loop, [&](Value lane) {
        frame_.count_up(frame_.constant(0), count, space::copy_block,
                        [&](Value first) { visit_if_someone(loop, slot_at(lane + first)); });
    });
}

// Nobody's chain is empty.
void Loops::for_chain(const Inst& loop, Value patch) {
    const Value view = view_of(frame_, loop);
    const Value heads = frame_.address_word(frame_.layout.chain_heads(loop.grid));
    const Variable pet = frame_.declare(frame_.read(array_of<std::int32_t>(), heads, patch), true);
    frame_.loop(frame_.constant(0), 1, [&](Value) {
        const Value slot = pet.get();
        frame_.loop_while(slot >= 0);
        visit(loop, slot);
        const Value links = frame_.read(SHOAL_MEMBER(space::IndexView, links), view);
        pet.set(frame_.read(SHOAL_MEMBER(space::ChainLink, next), links, slot));
    });
}

void Loops::take_turns(const Inst& ask, const plan::Stage& stage) {
    constexpr int turns_ahead = 8;
    constexpr int turns_in_cache = 8192;
    const Value turns = frame_.read(SHOAL_MEMBER(abi::Context, turns), frame_.context);
    const Value count = frame_.read(SHOAL_MEMBER(abi::Context, turn_count), frame_.context);
    const Value to_fetch = select(count > turns_in_cache, count - turns_ahead, 0);
    frame_.count_up(frame_.constant(0), count, 1, [&](Value n) {
        frame_.branch(n < to_fetch, [&] {
            const Value coming = frame_.read(SHOAL_MEMBER(abi::Turn, slot), turns, n + turns_ahead);
            for (const ir::FieldId field : stage.prefetched) columns_.prefetch(field, coming);

            // A list can be found only once its column has arrived.
            const Value sooner = frame_.read(SHOAL_MEMBER(abi::Turn, slot), turns, n + turns_ahead / 2);
            for (const ir::FieldId field : stage.prefetched) {
                if (frame_.program[field].items.exist() && ask.body.size() == 1)
                    items_.prefetch(field, sooner);
            }
        });
        const Value slot = frame_.read(SHOAL_MEMBER(abi::Turn, slot), turns, n);
        if (ask.body.size() == 1) return visit_if_alive(ask.body.front(), slot);
        const Value table = frame_.read(SHOAL_MEMBER(abi::Turn, table), turns, n);
        for (const Inst& part : ask.body)
            frame_.branch(table == part.table.index(), [&] { visit_if_alive(part, slot); });
    });
}

}  // namespace shoal::lower
