// An event waits on memory for the agent that it has picked. A draw depends only on its key, so a loop of
// events can work out whom a later pass will try first, and start to fetch that agent's fields.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"
#include "plan/sources.hpp"

namespace shoal::plan {
namespace {

using ir::Type;

constexpr int passes_ahead = 4;
constexpr int tries_to_fetch = 2;
constexpr std::size_t most_fields = 6;
constexpr double bytes_in_cache = 500'000;

class PickFetcher {
public:
    PickFetcher(Planning& planning, Inst& loop)
        : planning_(planning), program_(planning.program), loop_(loop), sources_(loop.body) {
        ir::walk_all(loop.body, [&](const Inst& inst) {
            if (inst.op == Op::repeat && inst.bounded) try_counters_.insert(inst.results[1]);
            if (inst.op == Op::table_member) picks_.push_back(&inst);
            if ((inst.op == Op::load || inst.op == Op::store) && program_[inst.field].written)
                fields_[inst.table].insert(inst.field);
        });
    }

    void run() {
        Block fetches;
        ir::Builder b(program_.regs, fetches);
        b.where = loop_.where;
        for (const Inst* pick : picks_) {
            const std::set<ir::FieldId>& fields = fields_[pick->table];
            if (fields.empty() || fields.size() > most_fields || !is_foreseeable(pick->args[0])) continue;
            planning_.record(pick->where, "in a large table, the fields of coming agents are fetched early");
            const Reg size = b.add({.op = Op::table_size, .table = pick->table}, Type::number);
            const double most_in_cache = bytes_in_cache / static_cast<double>(sizeof(double) * fields.size());
            b.branch(b.op(Op::less, {b.number(most_in_cache), size}),
                     [&] { write_fetches(*pick, fields, b); });
        }
        loop_.body.insert(loop_.body.begin(), fetches.begin(), fetches.end());
    }

private:
    [[nodiscard]] bool is_foreseeable(Reg reg) const {
        const Inst* source = sources_.of(reg);
        if (source == nullptr || try_counters_.contains(reg) || source->op == Op::table_size) return true;
        return source->is_pure() &&
               std::ranges::all_of(source->args, [&](Reg arg) { return is_foreseeable(arg); });
    }

    [[nodiscard]] bool differs_with_each_try(Reg reg) const {
        if (try_counters_.contains(reg)) return true;
        const Inst* source = sources_.of(reg);
        return source != nullptr &&
               std::ranges::any_of(source->args, [&](Reg arg) { return differs_with_each_try(arg); });
    }

    // The table may have changed by then, which costs only a wasted fetch.
    void write_fetches(const Inst& pick, const std::set<ir::FieldId>& fields, ir::Builder& b) const {
        const Reg pass = b.op(Op::add, {loop_.results[1], b.integer(passes_ahead)});
        const int tries = differs_with_each_try(pick.args[0]) ? tries_to_fetch : 1;
        for (int attempt = 0; attempt < tries; ++attempt) {
            Renaming known{{loop_.results[1], pass}};
            for (const Reg counter : try_counters_) known[counter] = b.integer(attempt);
            const Reg index = sources_.write(pick.args[0], known, b);
            for (const ir::FieldId field : fields)
                b.add({.op = Op::fetch_early, .args = {index}, .table = pick.table, .field = field});
        }
    }

    Planning& planning_;
    ir::Program& program_;
    Inst& loop_;
    Sources sources_;
    std::set<Reg> try_counters_;  // of the loops in which a pick tries one agent after another
    std::vector<const Inst*> picks_;
    std::map<ir::TableId, std::set<ir::FieldId>> fields_;
};

}  // namespace

void fetch_coming_picks(Planning& planning) {
    planning.for_each_stage([&](Inst& stage) {
        for (Inst& inst : stage.body) {
            if (inst.op == Op::repeat && !inst.bounded) PickFetcher(planning, inst).run();
        }
    });
}

}  // namespace shoal::plan
