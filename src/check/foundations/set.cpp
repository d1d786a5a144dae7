#include "check/foundations/set.hpp"

namespace shoal::check {

std::vector<const Expr*> conjuncts_of(const Expr& condition) {
    if (condition.kind != Expr::Kind::binary || condition.text != "and") return {&condition};
    std::vector<const Expr*> conjuncts;
    for (const Expr& side : condition.args)
        std::ranges::copy(conjuncts_of(side), std::back_inserter(conjuncts));
    return conjuncts;
}

const Filter* Set::local_filter() const {
    const auto here = std::ranges::find(filters, Filter::Kind::here, &Filter::kind);
    const auto found = here != filters.end() ? here : std::ranges::find_if(filters, &Filter::is_local);
    return found == filters.end() ? nullptr : &*found;
}

const Filter* Set::patches_to_visit() const {
    const auto is_on_a_few = [](const Filter& filter) {
        return filter.patches && !filter.patches->is_widespread();
    };
    const auto found = std::ranges::find_if(filters, is_on_a_few);
    return base == Base::table && local_filter() == nullptr && found != filters.end() ? &*found : nullptr;
}

bool Set::is_widespread() const {
    return (base == Base::table || is_long_list) && local_filter() == nullptr &&
           patches_to_visit() == nullptr;
}

Agent Set::as_member(Agent agent) const {
    if (!linked_pet) return agent;
    agent.outer = linked_pet;
    agent.is_link_of_outer = true;
    return agent;
}

Set Set::with_none_left_out() const {
    Set members = *this;
    std::erase_if(members.filters, std::mem_fn(&Filter::is_without));
    return members;
}

Set Set::without_equality() const {
    Set members = *this;
    members.equality.reset();
    return members;
}

Set Set::by_marks() const {
    Set members = *this;
    if (base != Base::list || !is_long_list) return members;
    members.base = Base::table;
    members.filters.push_back({.kind = marks.empty() ? Filter::Kind::listed : Filter::Kind::marked});
    return members;
}

}  // namespace shoal::check
