// Where in the model the checker is: which agents and locals are in sight, and which rules hold.
#pragma once

#include <memory>

#include "check/foundations/restore.hpp"
#include "check/foundations/values.hpp"

namespace shoal::check {

// How the agents of a block run.
enum class Timing : std::uint8_t { in_turn, together, staged, reduce };

// A `var`. It is some variables of the IR, or a list. At the top level it is a scratch field of the memory
// instead, since agent blocks must treat it as they do memory.
struct Variable {
    Regs parts;
    std::optional<Member> in_memory;
};

// Where `return` leads.
struct Exit {
    ir::LabelId label;
    std::function<void(const Statement&)> give_result;  // of a def
};

// Whether there is a loop for `break` to leave.
enum class Loop : std::uint8_t { absent, present, outside_the_block };

struct Local {
    std::string name;
    Value value;  // of a variable, only the type, or the list
    std::optional<Variable> variable;
    std::shared_ptr<const Local> outer;
};

struct Context {
    std::optional<ir::Section> section;  // none for declarations, and for a routine that nothing calls

    std::optional<Agent> self;
    std::optional<Agent> mine;
    std::optional<Agent> acting;  // whom a run error names
    std::shared_ptr<const Local> locals;

    bool in_query = false;            // `offset` and `distance` are measured from `origin`
    bool query_hides_locals = false;  // those two names win over locals, unless a call lies in between
    Regs origin;

    Timing step_timing = Timing::in_turn;  // as the step section's heading says
    Timing timing = Timing::in_turn;       // of the enclosing ask
    Agent owner;                           // the agent that the enclosing ask runs
    bool in_agent_block = false;
    bool in_def = false;
    bool params_only = false;
    Loop loop = Loop::absent;
    std::shared_ptr<const Exit> exit;

    // Inside the prelude: the built-in that the model called, and where.
    std::string builtin;
    Location builtin_call;

    [[nodiscard]] bool in_prelude() const { return !builtin.empty(); }
    [[nodiscard]] bool is_simultaneous() const { return timing != Timing::in_turn; }

    // A routine that nothing calls may be meant for the brush.
    [[nodiscard]] bool has_pointer() const { return !section || section == ir::Section::brush; }

    // The place to show the user, who cannot see the prelude's lines.
    [[nodiscard]] Location place_in_model(Location where) const {
        return in_prelude() ? builtin_call : where;
    }

    [[nodiscard]] const Value* find_local(std::string_view name) const;
    [[nodiscard]] const Local* find_variable(std::string_view name) const;

    // Whether a simultaneous block may change the agent's fields directly.
    [[nodiscard]] bool is_own(const Agent& agent) const {
        return agent.unborn || (agent.table == owner.table && agent.slot == owner.slot);
    }

    // Whether the agent's fields are read as they were when the block began.
    [[nodiscard]] bool reads_snapshot_of(const Agent& agent) const {
        return is_simultaneous() && (timing != Timing::together || !is_own(agent));
    }
};

// Read the context with `->`. It changes only in the ways below, and changes back when the guard ends.
class Scope {
public:
    using Guard = Restore<Context>;

    const Context* operator->() const { return &context_; }

    // A local lasts until the innermost guard ends.
    void bind(const std::string& name, Value value, std::optional<Variable> variable = {});
    Guard enter_block() { return Guard(context_); }

    // These keep nothing of the agents and locals around them.
    Guard enter_section(std::optional<ir::Section> section);
    Guard enter_top_level();
    Guard enter_params_only();

    Guard enter_step(Timing timing);
    Guard enter_ask(Timing timing, const Agent& owner);
    Guard with_timing(Timing timing);

    // Each of these makes an agent the current one.
    Guard act_as(const Agent& agent);
    Guard enter_agent_block(const Agent& agent, const std::optional<Agent>& mine);
    Guard enter_query(const Agent& candidate, const Regs& origin);
    Guard enter_imagined_query(const Agent& candidate, const Agent& asker, const Regs& origin);

    Guard enter_other_agent(const Agent& agent);

    Guard enter_each(const std::string& name, const Value& member);
    Guard enter_loop();
    Guard enter_routine(bool is_def);
    Guard with_exit(Exit exit);
    Guard enter_monitor();

    // A built-in that another one calls keeps the name and the place of the model's own call.
    Guard enter_builtin(const std::string& name, Location call);

private:
    Context context_;
};

}  // namespace shoal::check
