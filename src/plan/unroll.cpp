#include "plan/unroll.hpp"

#include "base/result_constants.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

void unroll_neighbors(ir::Program& program, Inst loop, ir::Builder& builder) {
    const ir::LabelId end = program.new_label();
    const bool may_end_early = has_break(loop.body);
    for_each_break(loop.body,
                   [&](Inst& jump) { jump = {.op = Op::leave, .label = end, .where = jump.where}; });
    Block passes = builder.nested([&] {
        for (std::size_t n = 0; n < patch_directions.size(); ++n) {
            if (!loop.directions.has(n)) continue;
            Inst pass = clone(program, loop);
            builder.add({.op = Op::interior_neighbor,
                         .results = pass.results,
                         .args = pass.args,
                         .directions = {static_cast<std::uint8_t>(1 << n)}});
            builder.add(std::move(pass.body));
        }
    });
    if (may_end_early) {
        builder.add({.op = Op::scope, .label = end, .body = std::move(passes)});
    } else {
        builder.add(std::move(passes));
    }
}

}  // namespace shoal::plan
