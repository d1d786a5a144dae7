#include "lower/items.hpp"

#include "abi/abi.hpp"

namespace shoal::lower {
namespace {

using Column = ir::ItemColumn;
using ir::Protection;
using ir::Type;

constexpr int word_bytes = sizeof(ir::Word);

ir::Access member_of_header(Column column) {
    return {.format = column == Column::first ? ir::Format::pointer : ir::Format::i64,
            .stride = sizeof(abi::Items),
            .offset = static_cast<int>(column) * word_bytes};
}

ir::Access masked(ir::Access access) {
    access.is_masked = true;
    return access;
}

ir::Access word_of_items(const Inst& inst, Type type) {
    return masked({.format = type == Type::number ? ir::Format::f64 : ir::Format::i64,
                   .stride = word_bytes,
                   .region = ir::Region::items,
                   .field = inst.field});
}

ir::FieldId column_of(const Inst& inst, Column column) {
    return inst.field.plus(static_cast<int>(column));
}

}  // namespace

Values Items::translate(const Inst& inst, const Values& args) {
    const Place place{inst, args[0]};
    const auto call = [&] { call_runtime(place, args); };
    switch (inst.op) {
        case Op::item_count: return {get(place, Column::size)};
        case Op::item: return {read(place, args[1])};
        case Op::set_item: {
            const auto overwrite = [&] { write(place, args[1], std::span(args).last(1)); };
            if (inst.protection == Protection::copied) {
                frame_.branch(is_kept(place, args[1]), call, overwrite);
            } else {
                overwrite();
            }
            break;
        }
        case Op::append_item: append(place, args); break;
        case Op::drop_first: drop_first(place); break;
        case Op::drop_last: set(place, Column::size, get(place, Column::size) - 1); break;
        case Op::resize_items:
            frame_.seldom(get(place, Column::room) < args[1], call);
            set(place, Column::size, args[1]);
            break;
        default: call();
    }
    return {};
}

void Items::clear(ir::ListId list) {
    frame_.write(masked(member_of_header(Column::size)), members_.header_of(list), frame_.constant(0));
}

Value Items::get(const Place& place, Column column) {
    const Inst& inst = place.inst;
    if (!inst.field.exists()) {
        const Value member = frame_.read(member_of_header(column), members_.header_of(inst.list));
        return column == Column::first ? bits_of(member) : member;
    }
    const std::optional<Variable> own = inst.snapshot ? std::nullopt : columns_.own(column_of(inst, column));
    return own ? own->get() : columns_.load(column_of(inst, column), place.owner);
}

void Items::set(const Place& place, Column column, Value value) {
    const Inst& inst = place.inst;
    if (inst.field.exists()) return columns_.store(column_of(inst, column), place.owner, value);
    if (column == Column::first) value = from_bits(value, Type::address);
    frame_.write(masked(member_of_header(column)), members_.header_of(inst.list), value);
}

Value Items::address_of(const Place& place, Value word) {
    return frame_.element(array_of<ir::Word>(), from_bits(get(place, Column::first), Type::address), word);
}

Value Items::read(const Place& place, Value word) {
    const Type type = frame_.program.items_of(place.inst).type;
    return frame_.read(word_of_items(place.inst, type), address_of(place, word), frame_.constant(0), type);
}

void Items::write(const Place& place, Value word, std::span<const Value> parts) {
    for (int n = 0; n < std::ssize(parts); ++n) {
        const Value address = address_of(place, word + n);
        if (place.inst.protection == Protection::logged) log(place, address);
        frame_.write(word_of_items(place.inst, parts[n].type()), address, parts[n]);
    }
}

void Items::append(const Place& place, const Values& args) {
    const auto end = [&] { return get(place, Column::size) * frame_.program.items_of(place.inst).width; };
    Value must_move = get(place, Column::size) == get(place, Column::room);
    if (place.inst.protection == Protection::copied) must_move = must_move || is_kept(place, end());
    const auto add = [&] {
        write(place, end(), std::span(args).subspan(1));
        set(place, Column::size, get(place, Column::size) + 1);
    };
    frame_.seldom(must_move, [&] { call_runtime(place, args); }, add);
}

void Items::append_if(Value condition, const Inst& append, const Values& args) {
    const Place place{append, args[0]};
    const Value size = get(place, Column::size);
    const auto grow = [&] { frame_.branch(condition, [&] { call_runtime(place, args); }); };
    frame_.seldom(size == get(place, Column::room), grow, [&] {
        write(place, size * frame_.program.items_of(append).width, std::span(args).subspan(1));
        set(place, Column::size, size + select(condition, frame_.constant(1), 0));
    });
}

void Items::drop_first(const Place& place) {
    const int item_bytes = frame_.program.items_of(place.inst).width * word_bytes;
    set(place, Column::first, get(place, Column::first) + item_bytes);
    set(place, Column::size, get(place, Column::size) - 1);
    set(place, Column::room, get(place, Column::room) - 1);
}

// A kernel's columns hold the list as it was, until its vector of agents is done.
std::pair<Value, Value> Items::kept_words(const Place& place) {
    const Inst& inst = place.inst;
    if (!frame_.is_kernel || !inst.field.exists()) return {frame_.constant(0), frame_.constant(0)};
    const Value begin = columns_.load(column_of(inst, Column::first), place.owner);
    const Value size = columns_.load(column_of(inst, Column::size), place.owner);
    return {begin, begin + size * (frame_.program.items_of(inst).width * word_bytes)};
}

Value Items::is_kept(const Place& place, Value word) {
    const auto [begin, end] = kept_words(place);
    const Value address = bits_of(address_of(place, word));
    return address >= begin && address < end;
}

void Items::call_runtime(const Place& place, const Values& args) {
    Values given;
    for (int n = 0; n < ir::item_columns; ++n) given.push_back(get(place, static_cast<Column>(n)));
    const auto [begin, end] = kept_words(place);
    given.insert(given.end(), {begin, end});
    given.insert(given.end(), args.begin(), args.end());
    const std::vector<Type> types(ir::item_columns, Type::integer);
    const Values changed = frame_.call(abi::change_items, place.inst, given, types);
    for (int n = 0; n < ir::item_columns; ++n) set(place, static_cast<Column>(n), changed[n]);
}

Value Items::undo_log() {
    return frame_.context_member(SHOAL_MEMBER(abi::Context, undo_log));
}

void Items::clear_undo_log() {
    frame_.write(SHOAL_MEMBER(abi::UndoLog, size), undo_log(), frame_.constant(0));
}

void Items::log(const Place& place, Value address) {
    const Value log = undo_log();
    const auto size = [&] { return frame_.read(SHOAL_MEMBER(abi::UndoLog, size), log); };
    frame_.seldom(frame_.read(SHOAL_MEMBER(abi::UndoLog, capacity), log) < size() + frame_.lanes(),
                  [&] { frame_.call(abi::extend_undo_log, place.inst, {}, {}); });

    const Value first = size();
    const auto note = [&](const ir::Access& array, Value word) {
        frame_.add(Op::write_lanes, {frame_.read(array, log), first, word, frame_.constant(frame_.lanes())},
                   array_of<ir::Word>());
    };
    note(SHOAL_MEMBER(abi::UndoLog, words), frame_.read(word_of_items(place.inst, Type::integer), address));
    note(SHOAL_MEMBER(abi::UndoLog, places), select(frame_.of_lanes(Op::is_running), bits_of(address), 0));
    frame_.write(SHOAL_MEMBER(abi::UndoLog, size), log, first + frame_.lanes());
}

void Items::prefetch(ir::FieldId field, Value slot) {
    frame_.add(Op::prefetch, {from_bits(columns_.load(field, slot), Type::address)});
}

}  // namespace shoal::lower
