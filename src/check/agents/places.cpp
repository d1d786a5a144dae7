#include "check/agents/places.hpp"

#include <fmt/format.h>

namespace shoal::check {

std::string Places::name_of(const Expr& list) {
    const bool is_named = list.kind == Expr::Kind::name || list.kind == Expr::Kind::field;
    return is_named ? "`" + list.text + "`" : "this list";
}

Regs Places::numbers_of(const Expr& index, const Type& type) {
    const Expr& list = index.args.front();
    if (type.kind != Kind::list) {
        std::string hint =
            type.kind == Kind::set ? "pick a member with `one-of`, or write `(list birds)[i]`" : "";
        if (type.kind == Kind::vector) hint = "a vector's parts are `.x` and `.y`";
        diagnostics_.refuse(
            index.where,
            fmt::format("only a list or an array has places, but this is {}", types_.describe(type)), hint);
    }
    const std::size_t wanted = std::max<std::size_t>(type.sizes.size(), 1);
    if (index.args.size() != 1 + wanted) {
        diagnostics_.refuse(
            index.where,
            fmt::format("{} has {}", name_of(list), wanted == 1 ? "one dimension" : "two dimensions"),
            wanted == 1 ? "write one place, as in `values[i]`" : "write both places, as in `grid[i, j]`");
    }
    Regs numbers;
    for (const Expr& place : std::span(index.args).subspan(1))
        numbers.push_back(operands_.number(place, "a place"));
    return numbers;
}

Reg Places::to_read(const Value& list, const Regs& numbers, const std::string& name) {
    return within(list, numbers, lists_.length(list), name);
}

Reg Places::to_write(const Value& list, const Regs& numbers, const std::string& name) {
    return within(list, numbers, lists_.length_to_write(list), name);
}

Reg Places::to_insert(const Value& list, Reg number, const std::string& name) {
    const Reg length = lists_.length_to_write(list);
    return below(number, b_.add(length, b_.integer(1)), length,
                 "nothing can be inserted at place {} of " + name + ", whose length is {}");
}

Reg Places::within(const Value& list, const Regs& numbers, Reg length, const std::string& name) {
    if (numbers.size() == 1)
        return below(numbers[0], length, length, "there is no place {} in " + name + ", whose length is {}");
    const Reg rows = lists_.size_of(list.type.sizes[0]);
    const Reg columns = lists_.size_of(list.type.sizes[1]);
    const Reg row = below(numbers[0], rows, rows, "there is no row {} in " + name + ", which has {}");
    const Reg column =
        below(numbers[1], columns, columns, "there is no column {} in " + name + ", which has {}");
    return b_.add(b_.multiply(row, columns), column);
}

Reg Places::below(Reg number, Reg end, Reg length, const std::string& message) {
    const std::optional<Reg> known = b_.as_integer(number);
    const Reg place = known ? *known : b_.op(Op::to_integer, {number});
    const Reg is_valid = known ? b_.at_most(b_.integer(0), place) : b_.equal(b_.to_number(place), number);
    faults_.require(b_.both(is_valid, b_.less(place, end)), message, number, b_.to_number(length),
                    "places are whole numbers, and count from 0; `last(values)` is the last element");
    return place;
}

void Places::require_any(Reg length, const std::string& message) {
    faults_.require(b_.less(b_.integer(0), length), message, {},
                    "test it first, as in `where length(values) > 0:`");
}

}  // namespace shoal::check
