#include "check/statements/list_writes.hpp"

#include <fmt/format.h>

namespace shoal::check {

void ListWrites::require_storable(const Value& list, const Regs& parts) {
    const Storage& storage = list.list->storage;
    if (!storage.field.exists()) return;  // a newborn's lists are checked as it is made
    for (const Reg part : parts) agents_.require_storable(storage.field, part);
}

void ListWrites::write(const Value& list, const Target& target, bool adds, const Value& value) {
    if (target.places.empty())
        return lists_.assign(list, value, [&](const Value& item) { require_storable(list, item.parts); });

    const Storage& storage = list.list->storage;
    const std::string name = "`" + target.name + "`";
    const Reg place = places_.to_write(list, target.places, name);
    const int first_part = target.axis == none ? 0 : target.axis;
    const bool waits_for_link = adds && agents_.is_in_new_link();
    if (storage.field.exists() && scope_->is_simultaneous() &&
        (!scope_->is_own(storage.owner) || waits_for_link))
        return defer_addition(list, place, first_part, value.parts);

    Regs parts = value.parts;
    if (adds) {
        const bool reads_another_version = scope_->timing == Timing::staged;
        const Value before =
            lists_.at(list, reads_another_version ? places_.to_read(list, target.places, name) : place);
        for (int n = 0; n < std::ssize(parts); ++n) parts[n] = b_.add(before.parts[first_part + n], parts[n]);
    }
    require_storable(list, parts);
    lists_.set(list, place, parts, first_part);
}

void ListWrites::defer_addition(const Value& list, Reg place, int first_part, const Regs& amounts) {
    const Storage& storage = list.list->storage;
    const Reg adder = agents_.id_of(scope_->owner);
    for (int n = 0; n < std::ssize(amounts); ++n) {
        faults_.require(b_.equal(amounts[n], amounts[n]),
                        fmt::format("{{}} cannot be added to `{}`", program_[storage.field].name),
                        amounts[n]);
        b_.emit({.op = Op::defer_add_to_item,
                 .args = {adder, storage.owner.slot, lists_.word_of(list, place, first_part + n), amounts[n]},
                 .table = storage.owner.table,
                 .field = storage.field,
                 .deferral = ir::DeferralId(program_.deferrals++),
                 .for_new_link = agents_.is_in_new_link()});
    }
}

}  // namespace shoal::check
