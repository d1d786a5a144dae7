// Types: what their names mean, how messages describe them, and how two of them join. Nothing here emits
// code.
#pragma once

#include "check/foundations/diagnostics.hpp"
#include "check/foundations/scope.hpp"
#include "check/foundations/symbols.hpp"

namespace shoal::check {

class Types {
public:
    Types(ir::Program& program, const Scope& scope, const Diagnostics& diagnostics, Symbols& symbols)
        : program_(program), scope_(scope), diagnostics_(diagnostics), symbols_(symbols) {}

    // Writing an enum type declares those of its values that are new.
    Type resolve(const syntax::TypeName& name);

    // For a `let` or a parameter, which may also be a set.
    Type resolve_local(const syntax::TypeName& name);

    // The size of an array or a zone, which the world section works out.
    ir::SizeId size_for(const Expr& size);

    // A type that holds the values of both.
    [[nodiscard]] Type common(const Type& a, const Type& b, Location where) const;

    // The type for a variable or a list that starts with such a value. One enum value stands for its whole
    // enum.
    [[nodiscard]] Type for_variable(const Type& type, Location where) const;

    // Refuses a type that no list can hold.
    void check_item(const Type& item, Location where) const;

    // The axis that `.x`, `.y` or `.z` selects from a vector.
    [[nodiscard]] int axis_named(const Expr& field) const;

    [[nodiscard]] std::string describe(const Type& type) const;
    [[nodiscard]] std::string describe_current_agent() const;

private:
    Type resolve_names(const std::vector<syntax::Name>& names);
    Type resolve_enum(const std::vector<syntax::Name>& values);
    [[nodiscard]] Type whole_enum(const Type& some) const;
    [[nodiscard]] std::string describe_list(const Type& type) const;
    [[noreturn]] void refuse_unknown(const syntax::Name& name) const;

    ir::Program& program_;
    const Scope& scope_;
    const Diagnostics& diagnostics_;
    Symbols& symbols_;
};

}  // namespace shoal::check
