// Lists of values. Generated code reads, writes and appends by itself, and calls the runtime to move a list.
#pragma once

#include "lower/agents.hpp"

namespace shoal::lower {

class Items {
public:
    Items(Frame& frame, Columns& columns, Members& members)
        : frame_(frame), columns_(columns), members_(members) {}

    // For any operation on items.
    Values translate(const Inst& inst, const Values& args);
    void clear(ir::ListId list);

    // With no jump: the item is written past the end in any case, and counted only if the condition holds.
    void append_if(Value condition, const Inst& append, const Values& args);

    // Call it as a kernel starts on a vector of agents.
    void clear_undo_log();

    // Starts to fetch the first items of a field's list.
    void prefetch(ir::FieldId field, Value slot);

private:
    // The list that an instruction works on.
    struct Place {
        const Inst& inst;
        Value owner;
    };

    Value get(const Place& place, ir::ItemColumn column);
    void set(const Place& place, ir::ItemColumn column, Value value);
    Value address_of(const Place& place, Value word);
    Value read(const Place& place, Value word);
    void write(const Place& place, Value word, std::span<const Value> parts);
    void append(const Place& place, const Values& args);
    void drop_first(const Place& place);
    std::pair<Value, Value> kept_words(const Place& place);
    Value is_kept(const Place& place, Value word);
    void log(const Place& place, Value address);
    void call_runtime(const Place& place, const Values& args);
    Value undo_log();

    Frame& frame_;
    Columns& columns_;
    Members& members_;
};

}  // namespace shoal::lower
