// Writes the control flow and the memory accesses of one lowered function.
#pragma once

#include <cstddef>

#include "lower/lower.hpp"
#include "lower/value.hpp"

namespace shoal::lower {

using Action = std::function<void()>;

template <class T>
constexpr ir::Format format_of() {
    if constexpr (std::is_pointer_v<T>) {
        return ir::Format::pointer;
    } else if constexpr (sizeof(T) == 1) {
        return std::is_signed_v<T> ? ir::Format::i8 : ir::Format::u8;
    } else if constexpr (sizeof(T) == 4) {
        return std::is_signed_v<T> ? ir::Format::i32 : ir::Format::u32;
    } else {
        return std::is_floating_point_v<T> ? ir::Format::f64 : ir::Format::i64;
    }
}

// An element of a plain array, which starts `offset` bytes in.
template <class T>
constexpr ir::Access array_of(std::size_t offset = 0) {
    return {format_of<T>(), sizeof(T), static_cast<int>(offset)};
}

// A member of one of the ABI's structs, or of each in an array of them.
#define SHOAL_MEMBER(Struct, member) \
    (ir::Access{format_of<decltype(Struct::member)>(), sizeof(Struct), offsetof(Struct, member)})

class Variable {
public:
    Variable() = default;
    explicit Variable(Value name) : name_(name) {}

    [[nodiscard]] Value get() const { return apply(Op::read, name_); }
    void set(Value value) const { name_.builder().assign(name_.reg(), value.reg()); }
    void add(Value amount, bool multiplied = false) const {
        name_.builder().add(
            {.op = Op::accumulate, .args = {name_.reg(), amount.reg()}, .multiplied = multiplied});
    }

private:
    Value name_;
};

class Writer {
public:
    explicit Writer(Function& function);

    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    // Puts the body after the code that on_entry() has made.
    void finish();

    [[nodiscard]] ir::Builder& builder() { return builder_; }
    [[nodiscard]] int lanes() const { return lanes_; }

    Value value(ir::Reg reg) { return {builder_, reg}; }
    Value parameter(ir::Type type) { return value(function_.parameters.emplace_back(builder_.fresh(type))); }
    template <Operand T>
    Value constant(T literal) {
        return value(reg_of(builder_, literal));
    }

    // An operation on lanes that takes no arguments.
    Value of_lanes(Op op) { return value(builder_.op(op, {})); }
    Value any_lane(Value condition) { return apply(Op::any_lane, condition); }

    Variable declare(Value first, bool uniform = false);

    // Makes a value at the start of the function, so that no loop repeats the work.
    Value on_entry(const std::function<Value()>& make);

    // A read gives a number, an address or an integer, as the format suggests, unless it is given a type.
    Value read(const ir::Access& access, Value address, Value element, ir::Type type);
    Value read(const ir::Access& access, Value address, Value element);
    Value read(const ir::Access& access, Value address) { return read(access, address, constant(0)); }
    void write(const ir::Access& access, Value address, Value element, Value stored);
    void write(const ir::Access& access, Value address, Value stored) {
        write(access, address, constant(0), stored);
    }
    Value element(const ir::Access& access, Value address, Value index);
    void add(Op op, const Values& args, const ir::Access& access = {});

    void branch(Value condition, const Action& then, const Action& otherwise = {}, ir::Sides predicated = {},
                bool unlikely = false);
    void seldom(Value condition, const Action& then, const Action& otherwise = {}) {
        branch(condition, then, otherwise, {}, true);
    }
    void masked(Value condition, const Action& then) { branch(condition, then, {}, {.body = true}); }

    // On several lanes, code may be reached with none of them running.
    void unless_idle(const Action& write);

    void scope(ir::LabelId label, const Action& body);
    void leave(ir::LabelId label) { builder_.add({.op = Op::leave, .label = label}); }

    // The body must call loop_while().
    void loop(Value first, int step, const std::function<void(Value counter)>& body);
    void loop_while(Value condition) { add(Op::loop_while, {condition}); }
    void count_up(Value first, Value end, int step, const std::function<void(Value counter)>& body);
    void for_vectors(Value begin, Value end,
                     const std::function<void(Value slot, Value first, Value count)>& body);
    void with_lanes(int lanes, Value first, const std::function<void(Value number)>& body);

private:
    Function& function_;
    ir::Block body_;
    ir::Builder builder_;
    int lanes_;
};

}  // namespace shoal::lower
