// References, which may hold nobody, a dead pet, or an agent of one of several tables.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class References : Part {
public:
    References(const Foundations& foundations, Faults& faults, Conversions& conversions, Agents& agents)
        : Part(foundations), faults_(faults), conversions_(conversions), agents_(agents) {}

    // The reference, with nobody in place of a dead pet. A value of any other type is left as it is.
    Value living(Value value);

    // Whether it holds an agent, dead or alive.
    Reg is_someone(const Value& reference);
    Reg is_alive(const Value& reference) { return is_someone(living(reference)); }

    // Stops the run with that message unless it holds a living agent.
    Value require_someone(const Value& reference, const std::string& message);

    // Runs the body for the agent that it holds, which must not be nobody.
    void for_agent(const Value& reference, const Visit& body);

    // What `read` gives for the agent that it holds. The run stops, for want of that name, if it is nobody.
    Value read_from(const Value& reference, const std::string& name,
                    const std::function<Value(const Agent&)>& read, Location where);
    Value read_field(const Value& reference, const std::string& name, Location where);

private:
    Faults& faults_;
    Conversions& conversions_;
    Agents& agents_;
};

}  // namespace shoal::check
