#include "check/agents/lists.hpp"

#include <fmt/format.h>

namespace shoal::check {
namespace {

// A literal up to this length stays in registers, and an item is selected from them.
constexpr std::size_t longest_in_registers = 8;

}  // namespace

Value Lists::uniform(const Type& type, Value item) {
    return list_value(type, {.literal = {std::move(item)}, .is_uniform = true});
}

Value Lists::start(const Type& type) {
    const Storage storage = reserve();
    clear(storage);
    return as_list_of(storage, type);
}

Value Lists::as_list_of(const Storage& storage, const Type& type) {
    program_.lists[storage.list].items = items_of(type, program_);
    return list_value(type, {storage});
}

Inst Lists::on_items(Op op, const Storage& storage, const Regs& args) {
    Inst inst{.op = op, .args = {b_.integer(0)}, .list = storage.list};
    if (storage.field.exists()) {
        const bool reads = op == Op::item || op == Op::item_count;
        inst = {.op = op,
                .args = {storage.owner.slot},
                .table = storage.owner.table,
                .field = storage.field,
                .snapshot = reads && scope_->reads_snapshot_of(storage.owner)};
    }
    inst.args.insert(inst.args.end(), args.begin(), args.end());
    return inst;
}

Reg Lists::size_of(ir::SizeId size) {
    const Expr& written = *symbols_.array_sizes()[size.index()];
    if (written.kind == Expr::Kind::number) {
        if (const std::optional<Reg> literal = b_.as_integer(b_.number(written.number))) return *literal;
    }
    if (scope_->section == ir::Section::world)
        diagnostics_.refuse(written.where,
                            "an array that sizes the world, or another array, needs a literal size");
    return b_.input(program_.input_for(size), ir::Type::integer);
}

Reg Lists::length(const Value& list) {
    const std::vector<ir::SizeId>& sizes = list.type.sizes;
    if (sizes.size() > 1) return b_.multiply(size_of(sizes[0]), size_of(sizes[1]));
    if (!sizes.empty()) return size_of(sizes[0]);
    if (!list.list->storage.exists()) return b_.integer(std::ssize(list.list->literal));
    return b_.emit_value(on_items(Op::item_count, list.list->storage, {}), ir::Type::integer);
}

Reg Lists::length_to_write(const Value& target) {
    if (!target.type.sizes.empty()) return length(target);
    Inst count = on_items(Op::item_count, target.list->storage, {});
    count.snapshot &= !scope_->is_own(target.list->storage.owner);
    return b_.emit_value(std::move(count), ir::Type::integer);
}

Reg Lists::word_of(const Value& list, Reg place, int part) {
    const int width = items_of(list.type, program_).width;
    return width == 1 ? place : b_.add(b_.multiply(place, b_.integer(width)), b_.integer(part));
}

Value Lists::at(const Value& list, Reg place) {
    if (!list.list->storage.exists()) {
        const bool is_known = list.list->literal.size() <= longest_in_registers || b_.info(place).constant;
        return is_known ? choose_from_literal(list, place) : at(copy(list), place);
    }
    const ir::Items items = items_of(list.type, program_);
    Value item{*list.type.item};
    for (int part = 0; part < items.width; ++part) {
        const Inst read = on_items(Op::item, list.list->storage, {word_of(list, place, part)});
        item.parts.push_back(b_.emit_value(read, items.type, items.target));
    }
    return item;
}

// An empty one has no place, so that what it gives is never used.
Value Lists::choose_from_literal(const Value& list, Reg place) {
    const std::vector<Value>& literal = list.list->literal;
    Value item{list.type.item ? *list.type.item : Type()};
    item.parts = literal.empty() ? b_.zeros_of(item.type, program_.dimensions()) : literal.front().parts;
    for (std::int64_t n = 1; n < std::ssize(literal); ++n) {
        const Reg is_it = b_.equal(place, b_.integer(n));
        for (std::size_t part = 0; part < item.parts.size(); ++part)
            item.parts[part] = b_.select(is_it, literal[n].parts[part], item.parts[part]);
    }
    return item;
}

Value Lists::for_a_loop(const Value& list) {
    return list.list->literal.size() > longest_in_registers ? copy(list) : list;
}

void Lists::for_each(const Value& list, const VisitItem& body) {
    const Value source = for_a_loop(list);
    b_.for_places(length(source), [&](Reg place) { body(at(source, place), place); });
}

Value Lists::copy(const Value& list) {
    Type type = list.type;
    if (!type.says_what_it_holds()) type = types_.for_variable(type, b_.where);
    Value made = start(type);
    if (list.list->storage.exists() || list.list->is_uniform) {
        assign(made, list);
    } else {
        for (const Value& item : list.list->literal) change(Op::append_item, made, item.parts);
    }
    return made;
}

// At the top level its owner may also die, and be removed.
Value Lists::fixed(const Value& list, Lines later) {
    const Storage& storage = list.list->storage;
    const bool may_vanish =
        b_.at_top_level() && storage.field.exists() && program_[storage.owner.table].is_dynamic();
    if (may_vanish || may_change(list.list->changed_as, later, model_)) return copy(list);
    return for_a_loop(list);
}

Value Lists::reshape(const Value& list, const Type& type, std::string_view role) {
    Value shaped = list;
    if (list.list->is_uniform && list.type.sizes != type.sizes) shaped = copy(list);
    const auto require_equal = [&](Reg wanted, Reg given, std::string_view what) {
        const std::string message = fmt::format("{} has {{}} {}, but is given {{}}", role, what);
        faults_.require(b_.equal(wanted, given), message, b_.to_number(wanted), b_.to_number(given),
                        "an array's size is fixed; for one that can change, write `list of`");
    };
    if (type.sizes.size() == 1 && type.sizes != list.type.sizes)
        require_equal(size_of(type.sizes[0]), length(list), "places");
    if (type.sizes.size() == 2 && type.sizes != list.type.sizes) {
        require_equal(size_of(type.sizes[0]), size_of(list.type.sizes[0]), "rows");
        require_equal(size_of(type.sizes[1]), size_of(list.type.sizes[1]), "columns");
    }
    shaped.type = type;
    return shaped;
}

// If the two are one list, its length and its items stay as they are.
void Lists::assign(const Value& target, const Value& source, const std::function<void(const Value&)>& check) {
    const auto put = [&](const Value& item, Reg place) {
        if (check) check(item);
        set(target, place, item.parts);
    };
    const Reg count = length(source);
    change(Op::resize_items, target, {count});
    if (source.list->storage.exists() || source.list->is_uniform)
        return b_.for_places(count, [&](Reg place) { put(at(source, place), place); });
    for (std::int64_t place = 0; const Value& item : source.list->literal) put(item, b_.integer(place++));
}

void Lists::set(const Value& target, Reg place, const Regs& parts, int first_part) {
    for (int n = 0; n < std::ssize(parts); ++n)
        change(Op::set_item, target, {word_of(target, place, first_part + n), parts[n]});
}

void Lists::change(Op op, const Value& target, const Regs& args) {
    b_.emit(on_items(op, target.list->storage, args));
}

}  // namespace shoal::check
