// What people bring from NetLogo, Python and JavaScript, and what to write in Pets instead.
#pragma once

#include <optional>
#include <string_view>

#include "base/source.hpp"
#include "syntax/lexer.hpp"

namespace shoal::syntax {

struct Habit {
    std::string_view written;
    std::string_view hint;
};

// The foreign symbol that the text starts with, if any.
const Habit* symbol_habit(std::string_view text);

// The habit behind an unknown name or section, if any.
const Habit* name_habit(std::string_view name);
const Habit* section_habit(std::string_view name);

// The habit behind a statement that did not parse, if any.
std::optional<Problem> statement_habit(const std::vector<Token>& tokens);

Problem stray_character(char32_t character, Location where);

}  // namespace shoal::syntax
