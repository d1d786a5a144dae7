// Columns, tables and lists. Any slot that an idle lane holds is safe to read, and so is nobody's.
#pragma once

#include <set>

#include "lower/frame.hpp"

namespace shoal::lower {

class Columns {
public:
    explicit Columns(Frame& frame) : frame_(frame) {}

    Value load(ir::FieldId field, Value slot);
    void store(ir::FieldId field, Value slot, Value value);
    void blend(ir::FieldId field, Value slot, Value value);
    void prefetch(ir::FieldId field, Value slot, bool spare = false);

    // A kernel's stores are all to its own agents, and wait in variables until those are done.
    void load_own(const std::set<ir::FieldId>& fields, Value slot);
    [[nodiscard]] std::optional<Variable> own(ir::FieldId field) const;
    void store_own(const std::set<ir::FieldId>& buffered, Value first, Value count);

    // A slot that is an offset within a window. Loads from it can pick among the window's values.
    Value slot_in_window(Value first, Value offset);

private:
    [[nodiscard]] ir::Access access_to(ir::FieldId field) const;
    Value column(ir::FieldId field, bool spare = false);

    Frame& frame_;
    std::map<ir::FieldId, Variable> own_;
    std::map<ir::Reg, std::pair<Value, Value>> windows_;
};

class Members {
public:
    Members(Frame& frame, Columns& columns) : frame_(frame), columns_(columns) {}

    // A kernel's lanes each have a list of their own, for those that it fills.
    void own_the_lists_of(const Inst& part);

    Value rows(ir::TableId table) { return frame_.integer_word(frame_.layout.size(table)); }
    Value table_size(ir::TableId table);
    Value population(ir::TableId table);
    Value list_size(ir::ListId list);
    Value list_has(const Inst& inst, const Values& args);

    // These give nobody in place of the dead, unless `reader` says that all are alive.
    Value living(const Inst& reader, ir::TableId table, Value slot);
    Value row_by_id(const Inst& reader, Value n);     // n must be below the rows
    Value table_member(const Inst& reader, Value n);  // n must be below the size
    Value match_at(const Inst& reader, Value handle, Value n);
    Value list_member(const Inst& reader, ir::TableId table, Value n);

    Values link_run(const Inst& inst, Value pet);
    Values link_at(const Inst& inst, const Values& args);

    // For code of one lane.
    void clear(ir::ListId list);
    void push(const Inst& inst, const Values& args);
    Value spawn(const Inst& inst, const Values& args, bool may_be_unfollowed);

    void kill(ir::TableId table, Value slot);

    // The address of an abi::List, or of the abi::Items of a list of values.
    Value header_of(ir::ListId list);

private:
    Frame& frame_;
    Columns& columns_;
    std::set<ir::ListId> own_lists_;
};

}  // namespace shoal::lower
