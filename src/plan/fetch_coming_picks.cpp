// An event waits on memory for the agent that it has picked. A draw depends only on its key, so a loop of
// events can work out whom a later pass will try first, and start to fetch that agent's fields.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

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
        : planning_(planning), program_(planning.program), loop_(loop) {
        ir::walk_all(loop.body, [&](const Inst& inst) {
            for (const Reg result : inst.results) sources_[result] = &inst;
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
    [[nodiscard]] const Inst* source_of(Reg reg) const {
        const auto found = sources_.find(reg);
        return found == sources_.end() ? nullptr : found->second;
    }

    [[nodiscard]] bool is_foreseeable(Reg reg) const {
        const Inst* source = source_of(reg);
        if (source == nullptr || (source->op == Op::repeat && source->bounded) ||
            source->op == Op::table_size)
            return true;
        return source->is_pure() &&
               std::ranges::all_of(source->args, [&](Reg arg) { return is_foreseeable(arg); });
    }

    // The table may have changed by then, which costs only a wasted fetch.
    void write_fetches(const Inst& pick, const std::set<ir::FieldId>& fields, ir::Builder& b) {
        const Reg pass = b.op(Op::add, {loop_.results[1], b.integer(passes_ahead)});
        has_tries_ = false;
        for (int attempt = 0; attempt == 0 || (has_tries_ && attempt < tries_to_fetch); ++attempt) {
            Renaming known{{loop_.results[1], pass}};
            const Reg index = write(pick.args[0], attempt, known, b);
            for (const ir::FieldId field : fields)
                b.add({.op = Op::fetch_early, .args = {index}, .table = pick.table, .field = field});
        }
    }

    Reg write(Reg reg, int attempt, Renaming& known, ir::Builder& b) {
        if (const auto found = known.find(reg); found != known.end()) return found->second;
        const Inst* source = source_of(reg);
        if (source == nullptr) return reg;
        if (source->bounded) {
            has_tries_ = true;
            return b.integer(attempt);
        }
        Inst copy = *source;
        for (Reg& arg : copy.args) arg = write(arg, attempt, known, b);
        for (Reg& result : copy.results) {
            const ir::RegInfo info = program_[result];
            result = known[result] = b.fresh(info.type, info.table);
        }
        b.add(std::move(copy));
        return known.at(reg);
    }

    Planning& planning_;
    ir::Program& program_;
    Inst& loop_;
    std::map<Reg, const Inst*> sources_;
    std::vector<const Inst*> picks_;
    std::map<ir::TableId, std::set<ir::FieldId>> fields_;
    bool has_tries_ = false;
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
