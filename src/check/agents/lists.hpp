// Lists and arrays: their lengths and items, and the making and filling of their storage. Places are
// integers.
#pragma once

#include "check/foundations/faults.hpp"
#include "check/foundations/list_uses.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Lists : Part {
public:
    Lists(const Foundations& foundations, Faults& faults) : Part(foundations), faults_(faults) {}

    using VisitItem = std::function<void(const Value& item, Reg place)>;

    // An array with that item in every place.
    static Value uniform(const Type& type, Value item);

    // A new list, which is empty until it is filled. Its type may be given later, but before its first item
    // is.
    Value start(const Type& type);
    Storage reserve() { return {.list = b_.new_list()}; }
    Value as_list_of(const Storage& storage, const Type& type);
    void clear(const Storage& storage) { b_.emit({.op = Op::clear, .list = storage.list}); }

    Reg size_of(ir::SizeId size);
    Reg length(const Value& list);
    Value at(const Value& list, Reg place);  // which must exist
    void for_each(const Value& list, const VisitItem& body);

    // One that nothing else can change.
    Value copy(const Value& list);

    // The list as it is now, whatever those lines then do. It is copied only if they may change it.
    Value fixed(const Value& list, Lines later);

    // The same list, in a form that a loop can read quickly.
    Value for_a_loop(const Value& list);

    // The list as a type with the same items. An array takes only a list of its own length.
    Value reshape(const Value& list, const Type& type, std::string_view role);

    // These need storage that may be changed. `check` is given each item before it is stored.
    void assign(const Value& target, const Value& source,
                const std::function<void(const Value&)>& check = {});
    void set(const Value& target, Reg place, const Regs& parts, int first_part = 0);
    void change(Op op, const Value& target, const Regs& args = {});

    // In `step staged:` an assignment may have changed the length that reading gives.
    Reg length_to_write(const Value& target);
    Reg word_of(const Value& list, Reg place, int part);

private:
    Inst on_items(Op op, const Storage& storage, const Regs& args);
    Value choose_from_literal(const Value& list, Reg place);

    Faults& faults_;
};

}  // namespace shoal::check
