// The functions that generated code may call.
#include <bit>

#include "runner/runner.hpp"
#include "world/items.hpp"
#include "world/services.hpp"

namespace shoal::runner {
namespace {

using ir::Inst;
using ir::Word;

// The arguments of an abi::Import.
struct Call {
    const Inst& inst;
    const Word* args;
    Word* results;
    std::uint64_t lanes;
    std::int64_t width;

    [[nodiscard]] Word arg(std::size_t n, int lane) const { return args[n * width + lane]; }
};

// No exception may pass through generated code, so it waits in the thread's state.
template <class Work>
bool catching(ThreadState& thread, const Work& work) noexcept {
    try {
        work();
        return true;
    } catch (...) {
        thread.keep_failure();
        return false;
    }
}

template <void (*Work)(ThreadState&, const Call&)>
[[gnu::noinline]] bool as_import(abi::Context* context, std::int64_t site, const Word* args, Word* results,
                                 std::uint64_t lanes, std::int64_t width) noexcept {
    ThreadState& thread = ThreadState::of(context);
    return catching(thread, [&] { Work(thread, {*thread.sites[site], args, results, lanes, width}); });
}

// Calls serve_one(args, results) for each running lane, with that lane's words side by side.
template <class ServeOne>
void for_each_lane(ThreadState& thread, const Call& call, const ServeOne& serve_one) {
    const std::size_t arg_count = call.inst.args.size();
    const std::size_t result_count = call.inst.results.size();
    thread.lane_words.resize(std::max(thread.lane_words.size(), arg_count + result_count));
    Word* own = thread.lane_words.data();
    for (std::uint64_t left = call.lanes; left != 0; left &= left - 1) {
        const int lane = thread.worker.lane = std::countr_zero(left);
        for (std::size_t n = 0; n < arg_count; ++n) own[n] = call.arg(n, lane);
        serve_one(std::span<const Word>(own, arg_count), std::span(own + arg_count, result_count));
        for (std::size_t n = 0; n < result_count; ++n)
            call.results[n * call.width + lane] = own[arg_count + n];
    }
    thread.worker.lane = 0;
}

template <world::Service& Service>
void serve_lanes(ThreadState& thread, const Call& call) {
    for_each_lane(thread, call, [&](std::span<const Word> args, std::span<Word> results) {
        Service(thread.worker, call.inst, args.data(), results.data());
    });
}

// One lane's words are already side by side.
template <world::Service& Service>
bool serve(abi::Context* context, std::int64_t site, const Word* args, Word* results, std::uint64_t lanes,
           std::int64_t width) noexcept {
    if (width > 1 || lanes == 0)
        return as_import<serve_lanes<Service>>(context, site, args, results, lanes, width);
    ThreadState& thread = ThreadState::of(context);
    return catching(thread, [&] { Service(thread.worker, *thread.sites[site], args, results); });
}

// Every pet may deposit something at every tick, so this service is worth a loop of its own.
void defer_additions(ThreadState& thread, const Call& call) {
    if (call.inst.for_new_link) return serve_lanes<world::services::defer_add>(thread, call);
    thread.worker.make_room_to_defer(call.inst, call.width);
    std::vector<world::Deferred>& waiting = thread.worker.deferred[call.inst.deferral];
    for (std::uint64_t left = call.lanes; left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        waiting.push_back({static_cast<std::int64_t>(call.arg(0, lane)),
                           static_cast<std::int64_t>(call.arg(1, lane)), ir::number_of(call.arg(2, lane))});
    }
}

void change_items(ThreadState& thread, const Call& call) {
    constexpr int first_argument = ir::item_columns + 2;
    for (std::uint64_t left = call.lanes; left != 0; left &= left - 1) {
        const int lane = thread.worker.lane = std::countr_zero(left);
        abi::Items::Words header{};
        std::array<Word, 5> args{};  // an owner, a place and a vector
        for (std::size_t n = 0; n < header.size(); ++n) header[n] = call.arg(n, lane);
        for (std::size_t n = 0; n < call.inst.args.size(); ++n) args[n] = call.arg(first_argument + n, lane);
        const auto end = [&](int n) {
            return abi::address_in<const Word>(call.arg(ir::item_columns + n, lane));
        };

        abi::Items list = abi::Items::from(header);
        world::change_items(thread.worker, call.inst, list, {end(0), end(1)}, args.data());
        header = list.words();
        for (std::size_t n = 0; n < header.size(); ++n) call.results[n * call.width + lane] = header[n];
    }
    thread.worker.lane = 0;
}

void extend_undo_log(ThreadState& thread, const Call&) {
    thread.undo_log.extend();
}

void look_up(ThreadState& thread, const Call& call) {
    for_each_lane(thread, call, [&](std::span<const Word> keys, std::span<Word> results) {
        const std::vector<Word>* answer = thread.answers.find(call.inst.memo, keys);
        std::ranges::fill(results, 0);
        if (answer == nullptr) return;
        results.front() = 1;
        std::ranges::copy(*answer, results.begin() + 1);
    });
}

void write_down(ThreadState& thread, const Call& call) {
    for_each_lane(thread, call, [&](std::span<const Word> args, std::span<Word>) {
        thread.answers.add(call.inst.memo, args.subspan(1, args.front()), args.subspan(1 + args.front()));
    });
}

void new_tally(ThreadState& thread, const Call& call) {
    auto* counts = thread.tallies[call.inst.memo].room_for<std::int32_t>(call.args[0]);
    std::fill_n(counts, call.args[0], 0);
    call.results[0] = abi::word_for(counts);
}

template <class Found>
void point_cursor_at(const Found& found, ThreadState& thread, ir::CursorId cursor) {
    thread.cursors[cursor.index()] = {found.first, found.count, found.no_wrap, found.capacity};
}

void find_runs(ThreadState& thread, const Call& call) {
    space::LaneQueries queries;
    queries.lanes = static_cast<std::uint32_t>(call.lanes);
    for (std::uint64_t left = call.lanes; left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        queries.reach[lane] = ir::number_of(call.arg(0, lane));
        for (std::size_t n = 1; n < call.inst.args.size(); ++n)
            queries.centre[n - 1][lane] = ir::number_of(call.arg(n, lane));
    }
    space::Runs& runs = thread.runs[call.inst.cursor];
    const space::CellIndex& index = thread.runner.cell_index(call.inst.grid);
    space::find_runs(index.grid(), index.starts(), queries, runs);
    point_cursor_at(runs, thread, call.inst.cursor);
}

void find_slots(ThreadState& thread, const Call& call) {
    const world::World& world = *thread.worker.world;
    const auto number = [&](int n) { return ir::number_of(call.args[n]); };
    const Vec centre{number(1), number(2), world.topology.dimensions == 3 ? number(3) : 0};
    space::Candidates& found = thread.candidates[call.inst.cursor];
    thread.runner.strip_index(call.inst.grid).collect(centre, number(0), found);
    point_cursor_at(found, thread, call.inst.cursor);
}

void enter_stage(ThreadState& thread, const Call& call) {
    thread.runner.enter(call.inst, call.args[0]);
}

void launch_stage(ThreadState& thread, const Call& call) {
    thread.runner.launch(call.inst, call.args, call.results);
}

}  // namespace

const std::map<std::string_view, abi::Import>& imports() {
    static const std::map<std::string_view, abi::Import> all = [] {
        std::map<std::string_view, abi::Import> made = {
#define SERVICE(name) {#name, serve<world::services::name>},
#include "world/services.def"
#undef SERVICE
        };
        made[ir::name_of(ir::Op::defer_add)] = as_import<defer_additions>;
        made[ir::name_of(ir::Op::find_runs)] = as_import<find_runs>;
        made[ir::name_of(ir::Op::find_slots)] = as_import<find_slots>;
        made[ir::name_of(ir::Op::look_up)] = as_import<look_up>;
        made[ir::name_of(ir::Op::write_down)] = as_import<write_down>;
        made[ir::name_of(ir::Op::new_tally)] = as_import<new_tally>;
        made[abi::change_items] = as_import<change_items>;
        made[abi::extend_undo_log] = as_import<extend_undo_log>;
        made[abi::enter_stage] = as_import<enter_stage>;
        made[abi::launch_stage] = as_import<launch_stage>;
        return made;
    }();
    return all;
}

}  // namespace shoal::runner
