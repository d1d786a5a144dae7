// The storage behind one thread's abi::Context.
#pragma once

#include <exception>

#include "runner/answer_table.hpp"
#include "runner/compiled_program.hpp"
#include "runner/undo_log.hpp"
#include "world/reduction.hpp"

namespace shoal::runner {

class Runner;

// Aligned, so that no two threads write to one cache line.
struct alignas(64) ThreadState {
    ThreadState(Runner& owner, world::Worker& own_worker, const plan::Plan& plan)
        : runner(owner),
          worker(own_worker),
          memo(plan.memo_words),
          cursors(plan.cursors),
          runs(plan.cursors),
          candidates(plan.cursors) {
        context.lists = worker.lists.headers();
        context.item_lists = worker.item_lists.data();
        context.undo_log = undo_log.view();
        context.memo = memo.data();
        context.cursors = cursors.data();
        context.host = this;
    }
    ThreadState(const ThreadState&) = delete;
    ThreadState& operator=(const ThreadState&) = delete;

    static ThreadState& of(abi::Context* context) { return *static_cast<ThreadState*>(context->host); }

    void begin_section(const SectionCode& section) { sites = section.sites.data(); }
    [[gnu::noinline]] void keep_failure() { failure = std::current_exception(); }
    void begin_stage() {
        std::ranges::fill(memo, 0);
        answers.clear();
    }

    abi::Context context{};
    Runner& runner;
    world::Worker& worker;
    const ir::Inst* const* sites = nullptr;  // of the section that is running
    std::exception_ptr failure;              // of the last import that failed

    std::vector<ir::Word> memo;
    AnswerTable answers;
    UndoLog undo_log;
    std::map<ir::MemoId, Buffer> tallies;
    std::vector<abi::Cursor> cursors;
    ir::IdVector<ir::CursorId, space::Runs> runs;  // a cursor points into one of these two
    ir::IdVector<ir::CursorId, space::Candidates> candidates;
    std::vector<ir::Word> lane_words;  // one lane's arguments and results
};

}  // namespace shoal::runner
