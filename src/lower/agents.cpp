#include "lower/agents.hpp"

namespace shoal::lower {

ir::Access Columns::access_to(ir::FieldId field) const {
    const ir::Format format = abi::format_of(frame_.program[field]);
    return {.format = format, .stride = ir::size_of(format), .region = ir::Region::column, .field = field};
}

Value Columns::column(ir::FieldId field, bool spare) {
    return frame_.address_word(spare ? frame_.layout.spare_column(field) : frame_.layout.column(field));
}

Value Columns::load(ir::FieldId field, Value slot) {
    const ir::Type type = frame_.program[field].type;
    const auto window = windows_.find(slot.reg());
    if (window == windows_.end()) return frame_.read(access_to(field), column(field), slot, type);
    const auto [first, offset] = window->second;
    const Inst read{.op = Op::read_window,
                    .args = {column(field).reg(), first.reg(), offset.reg()},
                    .access = access_to(field)};
    return frame_.value(frame_.builder().add(read, type));
}

void Columns::store(ir::FieldId field, Value slot, Value value) {
    if (frame_.is_kernel) {
        own_.at(field).set(value);
    } else {
        frame_.write(access_to(field), column(field), slot, value);
    }
}

// A variable heeds the mask, and memory does not.
void Columns::blend(ir::FieldId field, Value slot, Value value) {
    const Variable blended = frame_.declare(load(field, slot));
    blended.set(value);
    store(field, slot, blended.get());
}

void Columns::prefetch(ir::FieldId field, Value slot, bool spare) {
    frame_.add(Op::prefetch, {frame_.element(access_to(field), column(field, spare), slot)});
}

void Columns::load_own(const std::set<ir::FieldId>& fields, Value slot) {
    for (const ir::FieldId field : fields) own_[field] = frame_.declare(load(field, slot));
}

std::optional<Variable> Columns::own(ir::FieldId field) const {
    const auto found = own_.find(field);
    return found == own_.end() ? std::nullopt : std::optional(found->second);
}

// The slots after a last, short vector may be another thread's.
void Columns::store_own(const std::set<ir::FieldId>& buffered, Value first, Value count) {
    const auto store_all = [&](Value lanes) {
        for (const auto& [field, variable] : own_)
            frame_.add(Op::write_lanes,
                       {column(field, buffered.contains(field)), first, variable.get(), lanes},
                       access_to(field));
    };
    const Value all = frame_.constant(frame_.lanes());
    if (frame_.lanes() == 1) return store_all(all);
    frame_.seldom(count < all, [&] { store_all(count); }, [&] { store_all(all); });
}

Value Columns::slot_in_window(Value first, Value offset) {
    const Value slot = first + offset;
    windows_[slot.reg()] = {first, offset};
    return slot;
}

void Members::own_the_lists_of(const Inst& part) {
    ir::walk_all(part.body, [&](const Inst& inst) {
        if (inst.op == Op::clear) own_lists_.insert(inst.list);
    });
}

Value Members::table_size(ir::TableId table) {
    if (frame_.is_kernel || !frame_.program[table].is_dynamic()) return rows(table);
    return rows(table) - frame_.integer_word(frame_.layout.earlier_deaths(table));
}

Value Members::population(ir::TableId table) {
    const Value all = rows(table);
    return all - frame_.integer_word(frame_.layout.deaths(table));
}

Value Members::header_of(ir::ListId list) {
    const bool has_items = frame_.program[list].items.exist();
    const ir::Access headers = has_items ? SHOAL_MEMBER(abi::Items, first) : SHOAL_MEMBER(abi::List, first);
    const Value first = frame_.constant(list.index() * space::most_lanes);
    if (!own_lists_.contains(list)) {
        const int word = has_items ? frame_.layout.top_level_items() : frame_.layout.top_level_lists();
        return frame_.element(headers, frame_.address_word(word), first);
    }
    const Value lists = frame_.context_member(has_items ? SHOAL_MEMBER(abi::Context, item_lists)
                                                        : SHOAL_MEMBER(abi::Context, lists));
    return frame_.element(headers, lists,
                          frame_.program[list].is_shared ? first : first + frame_.of_lanes(Op::lane_number));
}

Value Members::list_size(ir::ListId list) {
    return frame_.read(SHOAL_MEMBER(abi::List, size), header_of(list));
}

// The runtime keeps a hash set for a long list.
Value Members::list_has(const Inst& inst, const Values& args) {
    if (frame_.lanes() > 1) return frame_.call(inst, args).front();
    constexpr int longest_to_scan = 16;
    const Variable is_there = frame_.declare(frame_.constant(false));
    const Value size = list_size(inst.list);
    const auto scan = [&] {
        const Value entries = frame_.read(SHOAL_MEMBER(abi::List, first), header_of(inst.list));
        frame_.count_up(frame_.constant(0), size, 1, [&](Value n) {
            const Value slot = frame_.read(SHOAL_MEMBER(abi::ListEntry, slot), entries, n);
            const Value table = frame_.read(SHOAL_MEMBER(abi::ListEntry, table), entries, n);
            is_there.set(is_there.get() || (slot == args[0] && table == inst.table.index()));
        });
    };
    frame_.branch(size <= longest_to_scan, scan, [&] { is_there.set(frame_.call(inst, args).front()); });
    return is_there.get();
}

Value Members::living(const Inst& reader, ir::TableId table, Value slot) {
    if (reader.all_alive || !frame_.program[table].is_dynamic()) return slot;
    return select(columns_.load(frame_.program[table].dead, slot), ir::nobody, slot);
}

// Before a kernel, pets are sorted by cell, and their order by id is listed apart.
Value Members::row_by_id(const Inst& reader, Value n) {
    if (!frame_.is_kernel || !frame_.program[reader.table].is_dynamic())
        return living(reader, reader.table, n);
    return frame_.read(array_of<std::int32_t>(), frame_.address_word(frame_.layout.id_order(reader.table)),
                       n);
}

Value Members::table_member(const Inst& reader, Value n) {
    if (reader.all_alive || !frame_.program[reader.table].is_dynamic()) return row_by_id(reader, n);
    const Variable row = frame_.declare(n);
    frame_.branch(frame_.integer_word(frame_.layout.earlier_deaths(reader.table)) != 0,
                  [&] { row.set(frame_.call(reader, {n}).front()); });
    return living(reader, reader.table, row.get());
}

// world/matches.cpp says what the handle is.
Value Members::match_at(const Inst& reader, Value handle, Value n) {
    if (reader.field == frame_.program[reader.table].id) return living(reader, reader.table, handle);
    const Value no_slots = bits_of(frame_.environment);  // for idle lanes, whose handle is null
    const Value slots = from_bits(select(handle != 0, handle, no_slots), ir::Type::address);
    return living(reader, reader.table, frame_.read(array_of<std::int32_t>(), slots, n));
}

Value Members::list_member(const Inst& reader, ir::TableId table, Value n) {
    const Value exists = n >= 0 && n < list_size(reader.list);
    const Value entries = frame_.read(SHOAL_MEMBER(abi::List, first), header_of(reader.list));
    const Value entry = frame_.element(SHOAL_MEMBER(abi::ListEntry, slot), entries, select(exists, n, 0));
    const Value slot = frame_.read(SHOAL_MEMBER(abi::ListEntry, slot), entry);
    const Value is_of_table = frame_.read(SHOAL_MEMBER(abi::ListEntry, table), entry) == table.index();
    return living(reader, table, select(exists && is_of_table, slot, ir::nobody));
}

Values Members::link_run(const Inst& inst, Value pet) {
    const Value run = columns_.load(frame_.program[inst.adjacency].run, pet);
    return {run, abi::LinkRun::count(run)};
}

// Before a kernel, all holes are closed.
Values Members::link_at(const Inst& inst, const Values& args) {
    const auto read_both = [&] {
        const Value place = abi::LinkRun::start(args[1]) + args[2];
        const auto read = [&](int word) {
            return frame_.read(array_of<std::int32_t>(), frame_.address_word(word), place);
        };
        return Values{read(frame_.layout.links(inst.adjacency)),
                      read(frame_.layout.other_ends(inst.adjacency))};
    };
    if (frame_.is_kernel) return read_both();
    const std::array found{frame_.declare(args[0]), frame_.declare(args[0])};
    const auto keep = [&](const Values& values) {
        found[0].set(values[0]);
        found[1].set(values[1]);
    };
    frame_.seldom(args[1] < 0, [&] { keep(frame_.call(inst, args)); }, [&] { keep(read_both()); });
    return {found[0].get(), found[1].get()};
}

void Members::clear(ir::ListId list) {
    frame_.write(SHOAL_MEMBER(abi::List, size), header_of(list), frame_.constant(0));
    frame_.write(SHOAL_MEMBER(abi::List, hashed), header_of(list), frame_.constant(0));
}

void Members::push(const Inst& inst, const Values& args) {
    const Value header = header_of(inst.list);
    const Value size = list_size(inst.list);
    const auto append = [&] {
        const Value entries = frame_.read(SHOAL_MEMBER(abi::List, first), header);
        frame_.write(SHOAL_MEMBER(abi::ListEntry, slot), entries, size, args[0]);
        frame_.write(SHOAL_MEMBER(abi::ListEntry, table), entries, size, frame_.constant(inst.table.index()));
        frame_.write(SHOAL_MEMBER(abi::ListEntry, rank), entries, size, args[1]);
        frame_.write(SHOAL_MEMBER(abi::ListEntry, tie), entries, size, args[2]);
        frame_.write(SHOAL_MEMBER(abi::List, size), header, size + 1);
    };
    frame_.seldom(
        size == frame_.read(SHOAL_MEMBER(abi::List, capacity), header), [&] { frame_.call(inst, args); },
        append);
}

// The runtime is needed only to make room, to tell an index, or to note that the ids are out of order.
Value Members::spawn(const Inst& inst, const Values& args, bool may_be_unfollowed) {
    const ir::Table& table = frame_.program[inst.table];
    if (table.is_links() || (!inst.untracked && !may_be_unfollowed)) return frame_.call(inst, args).front();
    const bool takes_next_id = frame_.program[inst.args[0]].constant.has_value();
    const Value slot = rows(inst.table);
    const auto add_row = [&] {
        for (const ir::FieldId field : table.fields) {
            const auto given = std::ranges::find(inst.fields, field);
            if (!frame_.program[field].written || field == table.id) continue;
            const Value zero = frame_.value(frame_.builder().constant(frame_.program[field].type, 0));
            columns_.store(field, slot,
                           given == inst.fields.end() ? zero : args[1 + (given - inst.fields.begin())]);
        }
        const Value id = takes_next_id ? frame_.integer_word(frame_.layout.next_id()) : args[0];
        columns_.store(table.id, slot, id);
        if (takes_next_id) frame_.set_word(frame_.layout.next_id(), id + 1);
        frame_.set_word(frame_.layout.size(inst.table), slot + 1);
    };
    Value needs_runtime = slot >= frame_.integer_word(frame_.layout.room(inst.table));
    if (!inst.untracked)
        needs_runtime = needs_runtime || frame_.integer_word(frame_.layout.is_followed(inst.table)) != 0;
    if (!takes_next_id) needs_runtime = needs_runtime || args[0] < columns_.load(table.id, slot - 1);
    frame_.seldom(needs_runtime, [&] { frame_.call(inst, args); }, add_row);
    return slot;
}

// The deaths in a kernel are counted when it ends.
void Members::kill(ir::TableId table, Value slot) {
    const ir::FieldId dead = frame_.program[table].dead;
    if (!frame_.is_kernel) {
        const Value more = select(columns_.load(dead, slot), 0, 1);
        frame_.set_word(frame_.layout.deaths(table), frame_.integer_word(frame_.layout.deaths(table)) + more);
    }
    columns_.store(dead, slot, frame_.constant(true));
}

}  // namespace shoal::lower
