// Makes values of a type, and fits them to a wider type of the same kind.
#pragma once

#include <functional>

#include "check/agents/lists.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Conversions : Part {
public:
    Conversions(const Foundations& foundations, Lists& lists) : Part(foundations), lists_(lists) {}

    // What a field of that type starts as.
    Value zero_of(const Type& type);
    Value enum_value(int value) { return zero_of({.kind = Kind::enumeration, .values = {value}}); }
    [[nodiscard]] Value set_value(Set members) const;

    // Refuses a value that the type cannot hold. `role` names the value in that message.
    Value fit(Value value, const Type& type, Location where, std::string_view role);

    // One of two values, as their common type. Only the chosen side can fail or have an effect.
    Value choose(Reg condition, const std::function<Value()>& then, const std::function<Value()>& otherwise,
                 Location where);

private:
    Reg zero_like(Reg reg);
    Value fit_list(const Value& list, const Type& type, Location where, std::string_view role);

    Lists& lists_;
};

}  // namespace shoal::check
