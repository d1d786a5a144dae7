// Types: what their names mean, how messages describe them, and how two of them join. Nothing here emits
// code.
#pragma once

#include "check/foundations/diagnostics.hpp"
#include "check/foundations/scope.hpp"
#include "check/foundations/symbols.hpp"

namespace shoal::check {

class Types {
public:
    Types(ir::Program& program, const Scope& scope, const Diagnostics& diagnostics, const Symbols& symbols)
        : program_(program), scope_(scope), diagnostics_(diagnostics), symbols_(symbols) {}

    // Writing an enum type declares those of its values that are new.
    Type resolve(const syntax::TypeName& name);

    // For a `let` or a parameter, which may also be a set.
    Type resolve_local(const syntax::TypeName& name);

    // A type that holds the values of both.
    [[nodiscard]] Type common(const Type& a, const Type& b, Location where) const;

    // The axis that `.x`, `.y` or `.z` selects from a vector.
    [[nodiscard]] int axis_named(const Expr& field) const;

    [[nodiscard]] std::string describe(const Type& type) const;
    [[nodiscard]] std::string describe_current_agent() const;

private:
    Type resolve_enum(const syntax::TypeName& values);
    [[noreturn]] void refuse_unknown(const syntax::Name& name) const;

    ir::Program& program_;
    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
};

}  // namespace shoal::check
