// The loops of planned IR.
#pragma once

#include "lower/agents.hpp"
#include "lower/items.hpp"
#include "lower/patch_loops.hpp"

namespace shoal::lower {

// What a loop needs of the translator.
class BodyTranslator {
public:
    virtual Value get(ir::Reg reg) = 0;
    virtual void set(ir::Reg reg, Value value) = 0;
    virtual void translate(std::span<const Inst> block) = 0;

    // Runs what `write` adds on several lanes, each with counts of its own, which are then added to the
    // loop's.
    virtual void count_on_lanes(const Inst& loop, const std::function<void(Value lane)>& write) = 0;

    virtual void fetch_tally(ir::MemoId handle, Value patch) = 0;

protected:
    ~BodyTranslator() = default;
};

class Loops {
public:
    Loops(Frame& frame, Columns& columns, Members& members, Items& items, Patches& patches,
          BodyTranslator& body)
        : frame_(frame),
          columns_(columns),
          members_(members),
          items_(items),
          patches_(patches),
          body_(body) {}

    void translate(const Inst& loop, const Values& args);

    // Leaves the innermost loop.
    void translate_break() { frame_.leave(break_labels_.back()); }

    // The turns of an ask that runs one agent at a time.
    void take_turns(const Inst& ask, const plan::Stage& stage);

private:
    void dispatch(const Inst& loop, const Values& args);
    void fetch_rows(const Inst& loop, const Values& args);
    void repeat(const Inst& loop, Value count);
    void for_list(const Inst& loop);
    void for_runs(const Inst& loop);
    void visit_strangers(const Inst& loop, Value begin, Value end);
    void compact_run(const Inst& loop, Value begin, Value end);
    void for_slots(const Inst& loop);
    void for_chain(const Inst& loop, Value patch);
    void visit(const Inst& loop, Value agent);
    void visit_if_someone(const Inst& loop, Value agent);
    void visit_if_alive(const Inst& loop, Value agent);

    Frame& frame_;
    Columns& columns_;
    Members& members_;
    Items& items_;
    Patches& patches_;
    BodyTranslator& body_;
    std::vector<ir::LabelId> break_labels_;
};

}  // namespace shoal::lower
