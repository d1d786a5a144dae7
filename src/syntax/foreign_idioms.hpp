// Idioms of NetLogo, Python and JavaScript, with hints on what to write in Pets instead.
#pragma once

#include <optional>
#include <string_view>

#include "base/source.hpp"
#include "syntax/lexer.hpp"

namespace shoal::syntax {

struct ForeignIdiom {
    std::string_view written;
    std::string_view hint;
};

// The foreign symbol that the text starts with, if any.
const ForeignIdiom* foreign_symbol(std::string_view text);

// The idiom behind an unknown name, method or section, if any.
const ForeignIdiom* foreign_name(std::string_view name);
const ForeignIdiom* foreign_method(std::string_view name);
const ForeignIdiom* foreign_section(std::string_view name);

// The idiom behind a statement that did not parse, if any.
std::optional<Problem> foreign_statement(const std::vector<Token>& tokens);

Problem stray_character(char32_t character, Location where);

}  // namespace shoal::syntax
