// What to say about a name that means nothing where it stands.
#pragma once

#include "check/foundations/part.hpp"

namespace shoal::check {

class UnknownNames : Part {
public:
    UnknownNames(const Foundations& foundations, const std::vector<std::string>& builtins)
        : Part(foundations), builtins_(builtins) {}

    // Whether a name is declared or built in, whatever it stands for.
    [[nodiscard]] bool is_known(const std::string& name) const { return has(known_names(), name); }

    // Whether it is a command of the language itself, and not of the prelude.
    static bool is_command(std::string_view name);

    // Refuses a name that would mean something elsewhere, such as another breed's field.
    void refuse_if_misplaced(const std::string& name, Location where) const;

    [[noreturn]] void refuse(const std::string& name, Location where) const;

private:
    [[nodiscard]] std::vector<std::string> known_names() const;
    [[nodiscard]] std::string hint_for_misplaced(const std::string& name, const std::string& owner) const;
    [[nodiscard]] std::string hint_for_unknown(const std::string& name) const;
    [[nodiscard]] bool is_on_patch() const;

    const std::vector<std::string>& builtins_;
};

}  // namespace shoal::check
