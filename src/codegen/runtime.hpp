// What machine code is given, and what it may call. No exception crosses it: a call that fails keeps its
// exception in the Context and returns false, and the code returns false in turn.
#pragma once

#include <exception>

#include "plan/plan.hpp"
#include "world/world.hpp"

namespace shoal::codegen {

using ir::Word;

class Runner;

// A survey's kernel runs at most this many agents a call, and leaves what each gives in a row of
// Context::given.
inline constexpr std::size_t survey_batch = 4096;
inline constexpr std::size_t survey_stride = survey_batch + 64;
inline constexpr std::size_t most_tallies = 4;

// One thread's view of a run.
struct Context {
    world::List* lists = nullptr;
    Word* memo = nullptr;
    double* given = nullptr;
    space::Runs* runs = nullptr;          // by cursor
    space::Gathered* gathered = nullptr;  // by cursor
    const world::Turn* turns = nullptr;
    std::int64_t turn_count = 0;
    std::array<std::int64_t, most_tallies> counts{};
    std::int64_t batch_start = 0;
    std::int64_t reached = 0;  // the first agent that a failed kernel did not finish
    space::Probe probe{};

    Runner* runner = nullptr;
    world::Worker* worker = nullptr;
    std::exception_ptr* failure = nullptr;
};

// A kernel runs the agents in slots [begin, end); a section ignores them.
using Function = bool (*)(Context* context, Word* board, std::int64_t begin, std::int64_t end);

// `args` and `results` hold `width` lanes of each value; the service runs for those in `lanes`.
bool call_service(Context* context, world::Service service, const ir::Inst* inst, const Word* args,
                  Word* results) noexcept;
bool call_service_on_lanes(Context* context, world::Service service, const ir::Inst* inst, const Word* args,
                           Word* results, std::uint64_t lanes, std::int64_t width) noexcept;

// These fill a cursor. A grid of ir::none stands for the patches.
bool find_runs(Context* context, std::int64_t grid, space::Runs* runs) noexcept;
bool gather(Context* context, std::int64_t grid, space::Gathered* gathered) noexcept;

bool enter_stage(Context* context, const plan::Stage* stage, Word argument) noexcept;
bool leave_stage(Context* context, const plan::Stage* stage) noexcept;
bool launch_stage(Context* context, const plan::Stage* stage, Word key) noexcept;

}  // namespace shoal::codegen
