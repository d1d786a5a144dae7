// The state of one section's run. control.cpp runs blocks, loops and stages, and operations.cpp all else.
#pragma once

#include <set>

#include "interpret/queries.hpp"
#include "world/reduction.hpp"

namespace shoal::interpret {

using ir::Inst;
using ir::Op;
using ir::Word;

class Interpreter {
public:
    explicit Interpreter(world::World& world)
        : world_(world), program_(world.program), store_(world.store), worker_(world.main_worker) {}

    // The `leave` or break that ended a block early, or null if it ran to its end.
    using Jump = const Inst*;

    Jump run(const ir::Block& block);

private:
    Jump run(const Inst& inst);
    Jump run_loop(const Inst& loop);
    Jump repeat(const Inst& loop);
    Jump for_list(const Inst& loop);
    Jump for_nearest(const Inst& loop);
    template <class AgentAt>
    Jump for_each_agent(const Inst& loop, std::int64_t count, AgentAt agent_at);
    void enter(const Inst& stage);
    void ask(const Inst& inst);
    void take_turns(const Inst& ask, std::span<const abi::Turn> turns);
    void all_at_once(const Inst& ask, std::span<const abi::Turn> turns);

    void operate(const Inst& inst);
    void operate_on_items(const Inst& inst);
    void operate_on_links(const Inst& inst);
    void gather_args(const Inst& inst);
    void compute(const Inst& inst);
    void update_cells(ir::TableId table, std::int64_t slot);
    [[nodiscard]] std::int64_t living(ir::TableId table, std::int64_t agent) const;
    [[nodiscard]] std::int64_t neighbor_count(const Inst& inst) const;
    std::int64_t neighbor(const Inst& inst, std::int64_t n);
    std::int64_t list_member(ir::ListId list, std::int64_t n, ir::TableId table);

    Word value(ir::Reg reg) { return program_[reg].constant.value_or(world_.reg(reg)); }
    Word arg(const Inst& inst, int n) { return value(inst.args[n]); }
    double number(const Inst& inst, int n) { return ir::number_of(arg(inst, n)); }
    std::int64_t integer(const Inst& inst, int n) { return static_cast<std::int64_t>(arg(inst, n)); }
    Vec point(const Inst& inst, int first);
    void give(const Inst& inst, Word result) { world_.reg(inst.result()) = result; }
    void give_count(const Inst& inst, std::size_t count) {
        give(inst, ir::word_of(static_cast<double>(count)));
    }

    world::World& world_;
    const ir::Program& program_;
    world::Store& store_;
    world::Worker& worker_;
    std::vector<Word> args_;
    std::map<ir::GridId, CellLists> cells_;
    Matches matches_;
    LinkLists links_;
    std::vector<world::Total> totals_;

    // While a simultaneous ask runs, its stores wait in spare columns, and its deaths here.
    bool together_ = false;
    std::set<ir::FieldId> stored_;
    std::vector<std::pair<ir::TableId, std::int64_t>> dying_;
};

}  // namespace shoal::interpret
