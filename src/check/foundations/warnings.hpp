// Lines that compile, but are unlikely to do what their author meant.
#pragma once

#include <map>
#include <set>

#include "check/foundations/part.hpp"

namespace shoal::check {

class Warnings : Part {
public:
    explicit Warnings(const Foundations& foundations) : Part(foundations) {}

    // What other parts have seen, for the warnings below.
    void note_candidates(const Expr& query, const Set& members) {
        candidate_tables_[&query] = members.tables;
    }
    void note_param_read(int index) { params_read_.insert(index); }
    void note_local_read(const Expr& name);

    void warn_if_meant_for_candidate(const Expr& logic);
    void warn_if_ties_drift(const Set& members, Location where);
    void warn_if_builtin_hides(const Expr& name, TableId table, const Member& member);
    void warn_of_hiding_fields();
    void warn_of_hidden_params();  // once every section is lowered

    [[nodiscard]] const std::vector<Problem>& all() const { return found_; }

private:
    void warn(Location where, std::string message, std::string hint);
    void warn_if_hiding(TableId table, const Member& member);
    bool is_about_agent(const Expr& name, TableId table, std::set<int>& seen_defs) const;

    std::vector<Problem> found_;
    std::map<const Expr*, std::vector<TableId>> candidate_tables_;  // of each aggregate, as last lowered
    std::set<int> params_read_;
    std::map<int, Location> params_hidden_at_;  // where a local of the param's name is first read
};

}  // namespace shoal::check
