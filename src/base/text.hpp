// Text as people save it and as they read it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shoal {

// Bytes as UTF-8 with "\n" line ends and no byte-order mark. They may be UTF-8, UTF-16, or in a code
// page that uchardet recognises. Throws InputError, naming `name`, for what is not text at all.
std::string decode_text(std::string_view bytes, std::string_view name);

std::string_view without_byte_order_marks(std::string_view text);

// Whether they are text in UTF-8, with lines that end in LF or CRLF.
bool is_plain_text(std::string_view bytes);

// In lower case, with its dot.
std::string extension_of(const std::string& path);

// The bytes of a file. Throws InputError if it cannot be read or holds more than `most_bytes`.
std::string read_file(const std::string& path, std::size_t most_bytes);

// The same, decoded.
std::string read_text(const std::string& path, std::size_t most_bytes);

std::u32string code_points(std::string_view utf8);
std::string to_utf8(std::u32string_view text);
std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);

// The shortest text that reads back as exactly this number, in any locale.
std::string number_text(double value);

// A finite number as Pets writes it, with an optional sign.
std::optional<double> parse_number(std::string_view text);

// The same, but only in the barest form: with no `+`, `_` or spaces. It copies nothing.
std::optional<double> plain_number(std::string_view text);

// "`a`, `b` or `c`".
std::string list_of(const std::vector<std::string>& names, std::string_view last_joint = "or");

// "did you mean `x`?" for the known name closest to a misspelt one, or nothing if none is close.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& known);

// Whether a name is no more than a slip of the fingers from the known one. This is stricter than
// did_you_mean(), for names such as `cos`, whose near neighbours are other functions.
bool is_typo_of(std::string_view name, std::string_view known);

// As did_you_mean(), or else "choose from `a` or `b`".
std::string suggest_or_list(std::string_view name, const std::vector<std::string>& known);

}  // namespace shoal
