// What to say about a name that means nothing where it stands.
#pragma once

#include "check/diagnostics.hpp"
#include "check/scope.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"

namespace shoal::check {

class UnknownNames {
public:
    UnknownNames(const syntax::Model& model, const ir::Program& program, const Scope& scope,
                 const Diagnostics& diagnostics, const Symbols& symbols, const Types& types,
                 std::vector<std::string> builtins)
        : model_(model),
          program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          types_(types),
          builtins_(std::move(builtins)) {}

    // Whether a name is declared or built in, whatever it stands for.
    [[nodiscard]] bool is_known(const std::string& name) const { return has(known_names(), name); }

    // Refuses a name that would mean something elsewhere, such as another breed's field.
    void refuse_if_misplaced(const std::string& name, Location where) const;

    [[noreturn]] void refuse(const std::string& name, Location where) const;

private:
    [[nodiscard]] std::vector<std::string> known_names() const;
    [[nodiscard]] std::string hint_for_misplaced(const std::string& name, const std::string& owner) const;
    [[nodiscard]] std::string hint_for_unknown(const std::string& name) const;
    [[nodiscard]] bool is_on_patch() const;

    const syntax::Model& model_;
    const ir::Program& program_;
    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    const Types& types_;

    std::vector<std::string> builtins_;
};

}  // namespace shoal::check
