#include "check/queries/listings.hpp"

#include <array>

namespace shoal::check {

Value Listings::lower(const Expr& listing, const ListUses& uses) {
    const Restore place(b_.where, scope_->place_in_model(listing.where));
    const Set members = sets_.lower(listing.args[0]);
    const Expr* report = listing.args.size() > 1 ? &listing.args[1] : nullptr;
    if (uses.needs_items) return store(members, report);
    const Type item = item_type(members, report);
    if (!can_summarise(members, report, item, uses)) return store(members, report);

    List list;
    if (uses.is_shown) {
        const auto as_in_the_summaries = draws_.same_as_next();
        list.storage = store(members, report).list->storage;
    }
    summarise(members, report, item, uses, list);
    return list_value(list_type(item), std::move(list));
}

Value Listings::item_of(const Set& members, const Agent& member, const Expr* report) {
    if (report != nullptr) return operands_.value(*report);
    return members.each ? *scope_->find_local(Each::current) : agents_.reference_to(member, b_.where);
}

// The code is written only to learn the type, and is thrown away.
Type Listings::item_type(const Set& members, const Expr* report) {
    std::optional<Type> type;
    const auto same_sites = draws_.same_as_next();
    b_.nested([&] {
        stages_.serial([&] {
            set_loops_.for_each(members, [&](const Agent& member) {
                const Type found = item_of(members, member, report).type;
                type = types_.common(type.value_or(found), found, b_.where);
            });
        });
    });
    types_.check_item(type.value_or(Type()), b_.where);
    return type.value_or(Type());
}

Value Listings::store(const Set& members, const Expr* report) {
    const Storage storage = lists_.reserve();
    std::optional<Type> type;
    stages_.serial([&] {
        const Set ordered = orders_.for_a_list(members);
        lists_.clear(storage);
        set_loops_.for_each(ordered, [&](const Agent& member) {
            const Value item = item_of(members, member, report);
            type = types_.common(type.value_or(item.type), item.type, b_.where);
            types_.check_item(*type, b_.where);
            // A list of `nobody` has no type, which this refuses.
            if (item.parts.empty()) std::ignore = types_.for_variable(list_type(*type), b_.where);
            lists_.change(Op::append_item, lists_.as_list_of(storage, list_type(*type)), item.parts);
        });
    });
    return list_value(list_type(type.value_or(Type())), {storage});
}

// Where all askers may share one list, to pick from it is quicker than any pass.
bool Listings::can_summarise(const Set& members, const Expr* report, const Type& item,
                             const ListUses& uses) const {
    return std::ranges::all_of(uses.summaries, [&](const std::string& word) {
        if (word == "length") return true;
        if (word == "sum" || word == "mean") return item.kind == Kind::number || item.kind == Kind::vector;
        if (word == "min" || word == "max") return item.kind == Kind::number;
        if (item.kind == Kind::reference && report != nullptr) return false;  // a query would skip nobody
        return word == "one-of" ? !sharing_.is_at_stake(members)
                                : word == "count" || item.kind != Kind::boolean;
    });
}

void Listings::summarise(const Set& members, const Expr* report, const Type& item, const ListUses& uses,
                         List& list) {
    const Expr own_value = Aggregates::own_value(b_.where);
    const Reg key = uses.summaries.contains("one-of") ? draws_.key() : Reg();
    std::map<std::string, Value>& answers = list.summaries;
    std::vector<Action> passes;
    const auto counts = [](const std::string& word) {
        return has(std::array{"length", "count", "any", "one-of"}, word);
    };
    if (std::ranges::any_of(uses.summaries, counts)) {
        passes.emplace_back([&] {
            const Reg count = reductions_.count(members);
            answers["length"] = answers["count"] = number_value(count);
            answers["any"] = boolean_value(b_.less(b_.number(0), count));
        });
    }
    for (const std::string& word : uses.summaries) {
        if (counts(word)) continue;
        passes.emplace_back([&] {
            answers[word] = aggregates_.reduction(word, members, report != nullptr ? *report : own_value);
        });
    }
    if (key.exists()) {
        passes.emplace_back([&] {
            const Reg count = b_.op(Op::to_integer, {answers.at("count").reg()});
            answers["one-of"] = nth_item(members, report, item, b_.op(Op::below, {key, count}));
        });
    }
    draws_.alike(passes);
}

Value Listings::nth_item(const Set& members, const Expr* report, const Type& item, Reg wanted) {
    const Regs found = b_.declare(b_.zeros_of(item, program_.dimensions()));
    stages_.serial([&] {
        const Reg to_skip = b_.declare(wanted);
        set_loops_.for_each(members, [&](const Agent& member) {
            const Reg left = b_.read(to_skip);
            b_.assign(to_skip, b_.subtract(left, b_.integer(1)));
            b_.branch(b_.equal(left, b_.integer(0)),
                      [&] { b_.assign(found, item_of(members, member, report).parts); });
        });
    });
    return {item, b_.read(found)};
}

std::optional<Value> Listings::summary(const Expr& query) {
    if (!is_summary(query) || symbols_.find_global(query.text, Global::Is::def) != nullptr)
        return std::nullopt;
    const Expr& source = query.args.front();
    const Value* local = source.kind == Expr::Kind::name ? scope_->find_local(source.text) : nullptr;
    if (local != nullptr && local->list && local->list->summaries.contains(query.text))
        return answer(query, *local);
    if (!is_listing(source)) return std::nullopt;

    // If it has had to be stored after all, the query is asked of it under a name.
    const Value list = lower(source, {.summaries = {query.text}});
    if (!list.list->summaries.empty()) return answer(query, list);
    const auto inside = scope_.enter_block();
    scope_.bind("(list)", list);
    return operands_.value(
        {query.kind, query.where, query.text, {{Expr::Kind::name, source.where, "(list)"}}});
}

Value Listings::answer(const Expr& query, const Value& list) {
    const std::map<std::string, Value>& answers = list.list->summaries;
    if (query.text == "one-of" && list.type.item->kind != Kind::reference)
        list_sets_.require_found(answers.at("any").reg(), query.text);
    return answers.at(query.text);
}

}  // namespace shoal::check
