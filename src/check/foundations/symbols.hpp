// The names that a model declares: globals, the members of each table, enum values and actions.
// The prelude sees none of them, so a model cannot change what a built-in means.
#pragma once

#include <map>
#include <span>

#include "check/foundations/diagnostics.hpp"
#include "check/foundations/scope.hpp"

namespace shoal::check {

// What a name means throughout the model.
struct Global {
    enum class Is : std::uint8_t { param, memory, monitor, def, breed, link_breed, zone_breed };

    Is is;
    int index;  // among the model's declarations of that kind
    Location where;

    [[nodiscard]] bool is_a_table() const {
        return is == Is::breed || is == Is::link_breed || is == Is::zone_breed;
    }
};

// Thrown where a model first uses the patches' `wall`. Only a model that does is given that field, and moves
// that heed it, so it is then checked again from the start.
struct UsesWalls {};

class Symbols {
public:
    Symbols(const syntax::Model& model, const ir::Program& program, const Scope& scope,
            Diagnostics& diagnostics)
        : model_(model), program_(program), scope_(scope), diagnostics_(diagnostics) {}

    // The same symbols, for a copy of the program.
    Symbols(const Symbols& other, const ir::Program& copy);

    void check_declarable(const syntax::Name& name) const;
    void declare_global(const syntax::Name& name, Global::Is is, int index);
    void add_member(TableId table, Member member) { members_[table].push_back(std::move(member)); }
    void add_param_type(Type type) { param_types_.push_back(std::move(type)); }

    // The expressions that give arrays their sizes, by their ids.
    void add_array_size(const Expr& size) { array_sizes_.push_back(&size); }
    [[nodiscard]] const std::vector<const Expr*>& array_sizes() const { return array_sizes_; }

    [[nodiscard]] const std::map<std::string, Global>& globals() const { return globals_; }
    [[nodiscard]] std::span<const Member> members(TableId table) const;
    [[nodiscard]] const Type& param_type(int index) const { return param_types_[index]; }
    [[nodiscard]] const syntax::Breed* syntax_of(TableId table) const;

    [[nodiscard]] TableId table_of(const Global& breed) const;

    // The patches, and then each breed of pets, links and zones.
    [[nodiscard]] std::vector<TableId> agent_tables() const;

    // These give null, or `none`, if there is no such thing.
    [[nodiscard]] const Global* find_global(const std::string& name) const;
    [[nodiscard]] const Global* find_global(const std::string& name, Global::Is is) const;
    [[nodiscard]] const Member* find_member(TableId table, std::string_view name) const;
    [[nodiscard]] const Member* find_bare_member(TableId table, const std::string& name) const;
    [[nodiscard]] const Member* find_state(TableId table) const;  // an enum field named `state`
    [[nodiscard]] const syntax::Routine* find_action(TableId table, std::string_view name) const;
    [[nodiscard]] int find_enum_value(std::string_view name) const;
    [[nodiscard]] bool names_enum_value(const Expr& expr) const;

    // These refuse the model instead.
    [[nodiscard]] const Member& member_of(TableId table, const std::string& name, Location where) const;
    [[nodiscard]] TableId breed_named(const syntax::Name& name) const;
    [[nodiscard]] TableId link_breed_named(const syntax::Name& name) const;
    [[nodiscard]] TableId link_breed_named(const Expr& name) const { return link_breed_named(bare(name)); }
    [[nodiscard]] TableId zone_breed_named(const Expr& name) const;
    [[nodiscard]] FieldId patch_field(const Expr& name) const;
    void need_patches(Location where, std::string_view what) const;

    // Whether that is the field `wall` of the patches, which every patch world has.
    [[nodiscard]] bool is_wall(TableId table, std::string_view name) const {
        return table == ir::patch_table && name == "wall" && program_.world.has_patches &&
               !scope_->in_prelude();
    }

private:
    [[nodiscard]] syntax::Name bare(const Expr& name) const;
    [[nodiscard]] TableId table_named(const syntax::Name& name, Global::Is is, std::string_view what,
                                      std::string_view section) const;

    const syntax::Model& model_;
    const ir::Program& program_;
    const Scope& scope_;
    Diagnostics& diagnostics_;

    std::map<std::string, Global> globals_;
    std::map<TableId, std::vector<Member>> members_;
    std::vector<Type> param_types_;
    std::vector<const Expr*> array_sizes_;
};

}  // namespace shoal::check
