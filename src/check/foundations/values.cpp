#include "check/foundations/values.hpp"

namespace shoal::check {

const Filter* Set::local_filter() const {
    const auto here = std::ranges::find(filters, Filter::Kind::here, &Filter::kind);
    const auto found = here != filters.end() ? here : std::ranges::find_if(filters, &Filter::is_local);
    return found == filters.end() ? nullptr : &*found;
}

Set Set::by_marks() const {
    Set members = *this;
    if (marks.empty()) return members;
    members.base = Base::table;
    members.filters.push_back({.kind = Filter::Kind::marked});
    return members;
}

}  // namespace shoal::check
