// Writes random, well-typed models that between them use every statement and every form of query.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/mix.hpp"

namespace shoal::test {

class Generator {
public:
    explicit Generator(std::uint64_t seed) : seed_(mix(seed, 0)) {}
    std::string model();

private:
    using Text = std::string;
    using Options = std::vector<std::function<Text()>>;

    // Both breeds have the same fields. Patches have `level`, `lit`, `state`, `friend` and the lists too.
    enum class Who : std::uint8_t { none, ant, bee, pet, patch };
    enum class Timing : std::uint8_t { in_turn, together, staged };

    struct Scope {
        Who self = Who::none;
        Who mine = Who::none;
        Timing timing = Timing::in_turn;
        bool has_origin = false;
        bool is_unborn = false;
        bool is_zone = false;  // a zone stands in for a patch, since it has all that a patch has
        bool in_routine = false;
        bool in_loop = false;
        int depth = 0;    // of the expression
        int queries = 0;  // around this place
        int blocks = 0;
        std::vector<Text> numbers;
        std::vector<Text> variables;        // those of the numbers that can change
        std::vector<Text> outer_variables;  // from outside this agent's block
        std::vector<Text> lists;
        std::vector<Text> list_variables;
        std::vector<std::pair<Text, Who>> sets;
        std::vector<std::pair<Text, Who>> references;

        [[nodiscard]] bool is_pet() const { return self != Who::none && self != Who::patch; }
        void enter(Who who);
    };

    std::size_t below(std::size_t bound) { return mix(seed_, draws_++) % bound; }
    bool chance(int percent) { return static_cast<int>(below(100)) < percent; }
    Text any_of(const std::vector<Text>& words) { return words[below(words.size())]; }
    Text any_made(const Options& options) { return options[below(options.size())](); }

    // expressions.cpp. A pattern is text in which $N, $B, $V and $E stand for a number, a boolean, a vector
    // and an enum; $R for a radius, and $K for a count; $H and $T for a heading and an argument near a tie;
    // $L and $A for a list of numbers and of ants, and $P for a place in an array.
    Text fill(std::string_view pattern, const Scope& scope);
    Text shared_query();
    Text number(const Scope& scope);
    Text boolean(const Scope& scope);
    Text vector(const Scope& scope);
    Text enumeration(const Scope& scope);
    Text reference(const Scope& scope, Who who);
    Text aggregate(const Scope& scope, const Text& word, std::string_view pattern);
    Text set(const Scope& scope, Who who);
    Text source(const Scope& scope, Who who);
    Text filters(const Scope& scope, Who who);
    Text ordered_set(const Scope& scope, Who who);
    Text near_a_multiple_of(double unit);
    Who someone();
    [[nodiscard]] static Scope candidate(Scope scope, Who who);
    [[nodiscard]] bool may_ask(const Scope& scope) const;

    // list_expressions.cpp
    static Text list_fields(const Text& indent);
    Text place(const Scope& scope);
    Text stored_list(const Scope& scope);
    std::pair<Text, Scope> each(const Scope& scope);
    Text list(const Scope& scope);
    Text list_of_ants(const Scope& scope);
    Text number_of_values(const Scope& scope);
    Text boolean_of_values(const Scope& scope);
    Text vector_of_values(const Scope& scope);

    // list_statements.cpp
    static Text list_defs();
    Text list_command(const Scope& scope, const Text& name, const Text& item);
    Text variable(Scope& scope, const Text& name);
    void add_list_changes(Options& options, const Scope& scope);
    void add_variable_changes(Options& options, const Scope& scope);
    void add_variables(Options& options, Scope& scope);

    // networks.cpp
    Text link_declarations();
    Text link_setup();
    Text network_command();
    Text own_links(const Scope& scope);
    Text linked_pets(const Scope& scope, Who who);
    Text number_of_links(const Scope& scope);
    Text link_block(const Scope& scope, const Text& head, bool has_other_end, bool is_new);
    Text make_link(const Scope& scope);
    void add_link_changes(Options& options, const Scope& scope);
    Text rewiring_step();

    // terrain.cpp
    Text terrain_declarations();
    Text number_of_terrain(const Scope& scope);
    Text voronoi_set(const Scope& scope, Who who);
    void add_terrain_changes(Options& options, const Scope& scope);

    // statements.cpp. Each line comes with the indent of its scope.
    Text world();
    Text declarations();
    Text setup();
    Text step();
    Text lattice_step();
    Text flock_step();
    Text event_step();
    Text buttons();
    Text plots_and_labels();
    Text block(Scope scope, std::size_t most);
    Text statement(Scope& scope);
    Text agent_block(const Scope& scope);
    void add_control(Options& options, Scope& scope);
    void add_changes(Options& options, const Scope& scope);
    void add_lives(Options& options, const Scope& scope);
    Text line(const Scope& scope, std::string_view pattern);
    Text under(const Scope& scope, std::string_view head);

    std::uint64_t seed_;
    std::uint64_t draws_ = 0;
    bool has_patches_ = false;
    bool has_lists_ = false;  // and variables, orders and early exits
    bool has_links_ = false;
    bool has_terrain_ = false;  // walls, and in a patch world zones and walks too
    bool has_cells_ = false;    // of Voronoi
    bool is_3d_ = false;
    bool is_large_ = false;
    bool is_lattice_ = false;  // its ants start one to a patch
    int queries_left_ = 0;
    int names_ = 0;
};

// How the interpreter and the machine code differ on a model, if they do. It must compile.
std::optional<std::string> disagreement(const std::string& source, std::uint64_t seed);

}  // namespace shoal::test
