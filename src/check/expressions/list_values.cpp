#include "check/expressions/list_values.hpp"

#include <fmt/format.h>

namespace shoal::check {

Value ListValues::literal(const Expr& expr, const Type* expected) {
    const bool is_expected = expected != nullptr && expected->kind == Kind::list && expected->item;
    if (is_expected && expected->sizes.size() == 2) return grid(expr, *expected);
    if (expr.args.empty()) return list_value(is_expected ? list_type(*expected->item) : Type{Kind::list}, {});

    List list;
    std::optional<Type> item;
    for (const Expr& element : expr.args) {
        const Value& value =
            list.literal.emplace_back(operands_.value(element, is_expected ? expected->item.get() : nullptr));
        types_.check_item(value.type, element.where);
        item = types_.common(item.value_or(value.type), value.type, element.where);
        types_.check_item(*item, element.where);
    }
    for (Value& value : list.literal) value = conversions_.fit(value, item.value_or(Type()), expr.where, "");
    return list_value(list_type(item.value_or(Type())), std::move(list));
}

// `[[3, 0], [5, 1]]`, where an array of two dimensions is wanted.
Value ListValues::grid(const Expr& rows, const Type& type) {
    const auto require_length = [&](const Expr& written, ir::SizeId size, std::string_view what) {
        const Reg wanted = lists_.size_of(size);
        const Reg given = b_.integer(std::ssize(written.args));
        faults_.require(b_.equal(wanted, given),
                        fmt::format("this array has {{}} {}, but is given {{}}", what), b_.to_number(wanted),
                        b_.to_number(given), "");
    };
    require_length(rows, type.sizes[0], "rows");
    List list;
    for (const Expr& row : rows.args) {
        if (row.kind != Expr::Kind::list)
            diagnostics_.refuse(row.where, "an array of two dimensions is written row by row",
                                "write `[[3, 0], [5, 1]]`");
        require_length(row, type.sizes[1], "columns");
        for (const Expr& element : row.args)
            list.literal.push_back(operands_.typed(element, *type.item, "an element"));
    }
    return list_value(type, std::move(list));
}

Value ListValues::element(const Expr& index) {
    const Value list = operands_.value(index.args.front());
    const Regs numbers = places_.numbers_of(index, list.type);
    return lists_.at(list, places_.to_read(list, numbers, Places::name_of(index.args.front())));
}

Value ListValues::contains(const Expr& expr) {
    // The list goes first if it says which enum is meant.
    std::optional<Value> subject;
    if (!symbols_.names_enum_value(expr.args[0])) subject = operands_.value(expr.args[0]);
    const Value source = operands_.value(expr.args[1]);
    if (!subject) subject = operands_.value(expr.args[0], source.type.item.get());

    if (source.type.kind != Kind::set) {
        const Value list = operands_.require_list(source, expr.args[1].where, "what follows `in`");
        return boolean_value(b_.at_most(b_.integer(0), comparisons_.place_of(*subject, list, expr.where)));
    }
    if (subject->type.kind != Kind::reference) {
        diagnostics_.refuse(expr.args[0].where,
                            "only an agent can be in a set, but this is " + types_.describe(subject->type),
                            "for the members' values, write `list birds report (value)`");
    }
    return boolean_value(is_member(*subject, *source.set));
}

Reg ListValues::is_member(const Value& reference, const Set& members) {
    const Reg found = b_.declare(b_.boolean(false));
    stages_.serial([&] {
        const Regs origin = set_loops_.origin_for(members);
        const Value living = references_.living(reference);
        for (std::size_t n = 0; n < living.parts.size(); ++n) {
            if (!has(members.tables, living.type.tables[n])) continue;

            // A register of its own, since a query sees even the asker as the block began.
            const Reg slot = b_.read(b_.declare(living.parts[n]));
            const Agent agent{living.type.tables[n], slot};
            b_.branch(b_.is_someone(slot), [&] {
                b_.branch(set_loops_.is_entry(members, agent), [&] {
                    set_loops_.if_member(members, agent, origin,
                                         [&](const Agent&) { b_.assign(found, b_.boolean(true)); });
                });
            });
        }
    });
    return b_.read(found);
}

}  // namespace shoal::check
