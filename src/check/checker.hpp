// The checker's state. Each group of functions below has a file of its own.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.hpp"
#include "check/values.hpp"

namespace shoal::check {

using Visit = std::function<void(const Agent&)>;
using Timing = Context::Timing;

const syntax::Model& prelude();

template <class Range, class T>
bool has(const Range& range, const T& item) {
    return std::find(range.begin(), range.end(), item) != range.end();
}

// Notes, while it lives, that a def, action or monitor is being written out.
class Expansion {
public:
    using Stack = std::vector<std::pair<const void*, std::string>>;
    Expansion(Stack& stack, const void* callee, const std::string& name) : stack_(stack) {
        stack.emplace_back(callee, name);
    }
    ~Expansion() { stack_.pop_back(); }
    Expansion(const Expansion&) = delete;
    Expansion& operator=(const Expansion&) = delete;

private:
    Stack& stack_;
};

class Checker {
public:
    Checker(const syntax::Model& model, const std::optional<Topology>& topology);
    ir::Program run(const Source& source);

private:
    friend struct Intrinsics;

    // What a name means throughout the model.
    struct Global {
        enum class Is : std::uint8_t { param, memory, monitor, def, breed };
        Is is;
        int index;
        Location where;
    };

    // Something that can be assigned to.
    struct Place {
        std::optional<Agent> agent;
        Value reference;  // if there is no agent
        std::string name;
        int axis = none;
        Type type;
        Location where;
    };

    // check.cpp: the sections.
    void attempt(const Action& check);
    void lower_section(ir::Section section, const Action& write);
    void lower_setup();
    void lower_brush();
    void check_uncalled(const syntax::Routine& routine, TableId breed);
    [[noreturn]] void refuse(Location where, std::string message, std::string hint = "") const;

    // warnings.cpp
    void warn(Location where, std::string message, std::string hint);
    bool is_about_agent(const Expr& name, TableId table, std::set<int>& seen_defs) const;
    void warn_if_meant_for_candidate(const Expr& logic);
    void warn_of_hiding_fields();
    void warn_of_hidden_params();
    void warn_if_ties_drift(const Set& members, Location where);

    // monitors.cpp
    void lower_monitors();
    Value read_monitor(int index, Location where);
    Value expand_monitor(int index, Location where);

    // declarations.cpp
    void declare_all();
    void declare_global(const syntax::Name& name, Global::Is is, int index);
    void declare_table(TableId table, const std::vector<syntax::Variable>& fields);
    void declare_builtin_members(TableId table);
    void check_routine_heads(const std::vector<syntax::Routine>& routines);
    void check_declarable(const syntax::Name& name, bool is_enum_value = false) const;
    FieldId add_field(TableId table, const std::string& name, ir::Type type, TableId target = {});
    FieldId add_scratch(TableId table, const std::string& name, ir::Type type);
    Type resolve(const syntax::TypeName& name, bool allows_sets = false);
    [[nodiscard]] const Member* find_member(TableId table, std::string_view name) const;
    [[nodiscard]] const syntax::Breed* syntax_of(TableId table) const;
    TableId breed_named(const syntax::Name& name);

    // params.cpp
    void declare_params();
    void declare_presets();
    [[nodiscard]] ParamValue literal(const Expr& expr, const Type& type) const;
    Value param_value(int index);

    // world.cpp
    void declare_world();
    void declare_shape();
    void declare_edges(const syntax::Setting& setting);
    void lower_world();
    [[nodiscard]] const syntax::Setting* world_setting(std::string_view key) const;
    Value of_params(const Expr& expr, const Type& type, std::string_view role);
    Reg search_radius(Location where);

    // types.cpp
    [[nodiscard]] std::string describe(const Type& type) const;
    [[nodiscard]] std::string describe(const std::optional<Agent>& agent) const;
    Value convert(Value value, const Type& type, Location where, std::string_view role);
    Type common_type(const Type& a, const Type& b, Location where);
    Value zero_of(const Type& type);
    Value choose(Reg condition, const std::function<Value()>& then, const std::function<Value()>& otherwise,
                 Location where);

    // expressions.cpp
    Value expression(const Expr& expr, const Type* expected = nullptr);
    Value typed(const Expr& expr, const Type& type, std::string_view role);
    Reg number(const Expr& expr, std::string_view role) { return typed(expr, {Kind::number}, role).reg(); }
    Reg condition(const Expr& expr) { return typed(expr, {Kind::boolean}, "a condition").reg(); }
    Value unary(const Expr& expr);
    Value binary(const Expr& expr);
    Value arithmetic(const Expr& expr, const Value& left, const Value& right);
    Value conditional(const Expr& expr, const Type* expected);
    Value membership(const Expr& expr);
    Reg are_equal(const Value& left, const Value& right, Location where);
    Value field_of(const Expr& expr);
    int axis_named(const Expr& field);

    // names.cpp
    Value name(const Expr& expr, const Type* expected);
    std::optional<Value> expected_name(const Expr& expr, const Type& expected);
    std::optional<Value> reserved_name(const Expr& expr);
    std::optional<Value> query_name(const Expr& expr);
    Value global_value(const Expr& expr, const Global& global);
    [[nodiscard]] const Value* find_local(std::string_view name) const;
    [[nodiscard]] const Global* find_global(const std::string& name) const;
    [[nodiscard]] int find_enum_value(std::string_view name) const;
    void bind(const std::string& name, Value value);
    [[nodiscard]] std::vector<std::string> names_in_sight() const;
    [[noreturn]] void unknown_name(const std::string& name, Location where) const;
    void explain_misplaced(const std::string& name, Location where) const;

    // calls.cpp
    Value call(const Expr& expr);
    Value call_builtin(const Expr& expr);
    Value call_prelude(const std::string& name, const std::vector<Value>& args);
    Value call_routine(const std::vector<const syntax::Routine*>& overloads, const std::string& name,
                       const std::vector<Expr>& args, Location where);
    Value argument(const Expr& expr, const Type& type, bool for_def);
    void refuse_recursion(const void* callee, const std::string& name, Location where) const;
    Value expand(const syntax::Routine& routine, std::vector<Value> args, Location where);
    void call_action(const Statement& statement);
    [[nodiscard]] const syntax::Routine* find_action(TableId table, std::string_view name) const;

    // agents.cpp: fields, references and positions.
    const Agent& current_agent(Location where, std::string_view what);
    const Agent& current_pet(Location where, std::string_view what);
    std::optional<Agent> agent_named(const Expr& expr);
    Value reference_to(const Agent& agent, Location where);
    Value living(Value reference);
    Reg is_someone(const Value& reference);
    Value someone(const Value& reference, const std::string& message);
    void for_agent(const Value& reference, const Visit& visit);
    Reg load(const Agent& agent, FieldId field);
    Reg id_of(const Agent& agent);
    Value read(const Agent& agent, const Member& member, Location where);
    const Member& member_of(TableId table, const std::string& name, Location where);
    Value read_through(const Value& reference, const std::string& name, Location where);
    Value motion_of(const Agent& agent);
    Reg draw();
    Reg draw_key(Reg attempt = {});
    void check_that(Reg holds, const std::string& message, Reg value = {}, const std::string& hint = "");

    // places.cpp: points and patches.
    void need_patches(Location where, std::string_view what) const;
    Regs position_of(const Agent& agent);
    Regs to_point(const Value& value, Location where);
    Regs fold(const Regs& point);
    Regs offset(const Regs& from, const Regs& to);
    Reg rank_of(const Regs& offset);
    Reg length_of(const Regs& offset);
    Reg is_inside(const Regs& point, bool seams_count);
    Reg within_a_turn(Reg degrees);
    Regs pointer();
    Reg patch_under(const Agent& agent);
    Reg patch_at(const Regs& point);
    Reg patch_under(const Regs& point);

    // sets.cpp: the query grammar, as far as a description.
    Set set(const Expr& expr);
    std::optional<Set> builtin_set(const Expr& expr);
    Set ways_from_here(ir::Directions ways, Location where, std::string_view what);
    ir::Directions ways_named(const std::vector<Expr>& names);
    void add_filter(Set& members, const Expr& filter);
    void add_reach(Set& members, Filter::Kind kind, Reg radius, Location where, const Expr* around);
    void check_radius(Reg radius);
    Regs centre_of(const Expr& around);
    void add_here(Set& members, Reg patch);
    void leave_out_self(Set& members) const;
    Value set_value(Set members);

    // visits.cpp: loops over a description.
    void in_region(const Action& write, TableId growing = {}, Reg coming = {});
    Regs origin_for(const Set& members);
    void visit(const Set& members, const Visit& body);
    void visit_table(const Set& members, TableId table, const Regs& origin, const Visit& body);
    void visit_list(ListId list, const std::vector<TableId>& tables, const Visit& body);
    void admit(const Set& members, const Agent& candidate, const Regs& origin, const Visit& body);
    Reg passes(const Filter& filter, const Set& members, const Agent& candidate);
    [[nodiscard]] static Set by_marks(Set members);
    void push(ListId list, const Agent& agent, Reg rank = {}, Reg tie = {});
    Set make_list(const Set& members, Reg is_wanted, const std::function<void(ListId list)>& fill);
    Set fixed(const Set& members);

    // aggregates.cpp
    [[nodiscard]] bool suits_a_survey(const Set& members) const;
    Value aggregate(const Expr& expr);
    Reg missing() { return b_.number(std::nan("")); }
    Value count(const Set& members);
    Value any(const Set& members);
    Value deviation(const Expr& expr, const Set& members);
    Value median(const Expr& expr, const Set& members);
    Value report(const Expr& aggregate, bool allows_vectors);
    Regs tally(const Set& members, ir::Reduction kind, const std::function<Regs()>& give, Reg* counted);
    Regs survey(const Set& members, ir::Reduction kind, const std::function<Regs()>& give, Reg* counted);

    // picks.cpp
    Value pick(const Expr& expr, const Set& members);
    void choose_agent(const Regs& variables, const Set& members, const Agent& agent);
    Value best(const Set& members, const std::function<std::pair<Reg, Reg>(const Agent&)>& score);
    Value one_of(const Set& members);
    Set few(const Expr& expr);
    void push_random(const Set& members, Reg wanted, ListId list);
    Reg places_in(const Set& members, TableId table);
    Reg places_in(const Set& members);
    Reg member_at(const Set& members, TableId table, Reg place);
    void try_members(const Set& members, Reg tries, const Visit& body);

    // nearest.cpp
    Value nearest_of(const Set& members);
    Set without_self_for_nearest(Set members, Location where);
    void push_nearest(const Set& members, Reg wanted, ListId list);
    void push_nearest(const Set& members, TableId table, Reg wanted, ListId list);

    // statements.cpp
    void block(const Statements& statements);
    void statement(const Statement& statement);
    void let(const Statement& statement);
    void where(const Statement& statement);
    void repeat(const Statement& statement);
    void loop(const Statement& statement);
    void command(const Statement& statement);
    void diffuse(const Statement& statement);
    FieldId patch_field(const Expr& expr);
    void refuse_if_staged(Location where, std::string_view what) const;
    void refuse_if_simultaneous(Location where, std::string_view what) const;

    // match.cpp
    void match(const Statement& statement);

    // assignments.cpp
    void assign(const Statement& statement);
    Place place(const Expr& target);
    void write(const Agent& agent, const Place& place, const std::string& sign, Value value);
    void defer(const Agent& agent, const Member& member, int axis, const Regs& amounts);
    void store(const Agent& agent, FieldId field, Reg value);
    void check_storable(FieldId field, Reg value);
    Regs confine(const Regs& point, const std::function<void(const Regs&)>& on_mirrored = {});
    void store_number(const Agent& agent, FieldId field, Reg value);
    void set_heading(const Agent& agent, Reg heading);
    void set_position(const Agent& agent, const Regs& point, int only_axis = none);
    void stage_position(const Agent& pet, const Regs& point, int only_axis);
    void check_finite(const Regs& point);
    void turn_back(const Agent& agent, const Regs& mirrored);
    [[nodiscard]] bool is_own(const Agent& agent) const;

    // blocks.cpp: agent blocks.
    void agent_block(const Statement& statement);
    void shuffled_list(const Set& members, const Statements& body);
    void in_turn(const Set& members, const Statements& body);
    void together(const Set& members, const Statements& body);
    void staged(const Statements& section);
    void with_edges_last(const Agent& agent, const Action& write);
    void ask(Timing timing, const std::vector<TableId>& tables, const Visit& body,
             const std::function<void(Inst&)>& finish = {});
    void run_as(Agent agent, const Statements& body);
    void run_member(const Context& outside, const Agent& agent, const Statements& body);
    void settle();

    // births.cpp: and deaths.
    void create(const Statement& statement);
    void create(TableId table, Reg wanted, const Statements& body);
    void lower_newcomers();
    void birth(const Statement& statement);
    Value default_of(const Member& member);
    void give_birth(TableId table, Reg id, const std::optional<Agent>& parent, const Regs& point,
                    const Statements& body);
    std::map<FieldId, Reg> first_values(TableId table, const std::optional<Agent>& parent, const Regs& point);
    void die(const Statement& statement);
    void kill(const Statement& statement);
    void stop_if_killed(std::size_t since);

    // view.cpp
    void lower_view();
    void lower_overlay(const syntax::Setting& overlay);
    void draw_agent(const Agent& agent, const syntax::ViewRule* look);
    Value text(const Expr& expr, const Type* expected);
    Value scale(const Expr& expr);

    const syntax::Model& model_;
    std::optional<Topology> given_topology_;
    ir::Program program_;
    Builder b_;
    Context context_;
    std::vector<Problem> problems_;

    std::vector<Problem> warnings_;
    std::map<const Expr*, std::vector<TableId>> candidate_tables_;  // of each aggregate, as last written out
    std::set<int> params_read_;
    std::map<int, Location> params_hidden_at_;  // where a local of the param's name is first read

    std::map<int, Value> row_values_;  // by monitor
    ir::Block row_code_;               // which works those out, and is not yet part of the section

    std::map<std::string, Global> globals_;
    ir::IdVector<TableId, std::vector<Member>> members_;
    std::vector<Type> param_types_;
    std::map<TableId, FieldId> turn_marks_;  // who takes part in a filtered block
    std::set<Regs> patch_centres_;           // points that no edge can move
    std::set<const syntax::Routine*> called_;
    Expansion::Stack expanding_;
    std::map<TableId, Location> unsettled_;  // tables whose positions or headings a `+=` has pushed about
    ir::Section section_ = ir::Section::world;
    int draw_sites_ = 0;
    int depth_ = 0;
    Location model_place_;  // where the model called the prelude
};

}  // namespace shoal::check
