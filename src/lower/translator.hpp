// Walks the planned code of one function, and hands each instruction to the part that can lower it.
#pragma once

#include "lower/loops.hpp"

namespace shoal::lower {

class Translator final : BodyTranslator {
public:
    Translator(const plan::Plan& plan, Function& function, Sites& sites);

    void translate_section(const ir::Block& code);
    void translate_kernel(const Inst& part);

private:
    Value get(ir::Reg reg) override;
    void set(ir::Reg reg, Value value) override;
    void translate(std::span<const Inst> block) override;

    void count_on_lanes(const Inst& loop, const std::function<void(Value lane)>& write) override;
    void fetch_tally(ir::MemoId handle, Value patch) override;
    void translate(const Inst& inst);
    Values args_of(const Inst& inst);
    void translate_check(const Inst& check, const Values& args);
    void translate_branch(const Inst& branch, Value condition);
    Values results_of(const Inst& inst, const Values& args);
    void find_variables_set_by_searches(const ir::Block& code);
    void translate_variable(const Inst& inst);
    void translate_stage(const Inst& inst, const Values& args);
    Value memo_word(ir::MemoId word);
    void contribute(const Inst& inst, Value amount);
    [[nodiscard]] bool lives_in_environment(ir::Reg reg) const;

    const plan::Plan& plan_;
    const ir::Program& program_;
    Frame frame_;
    Columns columns_;
    Members members_;
    Items items_;
    Patches patches_;
    Loops loops_;
    std::map<ir::Reg, Value> values_;
    std::map<ir::Reg, std::vector<Variable>> variables_;
    // It is cheaper to work out the column and row of the best patch once, than to carry each candidate's.
    std::set<ir::Reg> set_by_searches_;
    std::set<ir::Reg> tests_for_tallies_;
    bool may_be_unfollowed_ = false;  // tallies may have taken the place of the indexes in this stage
    Value first_slot_;                // of the vector that a kernel is running
};

}  // namespace shoal::lower
