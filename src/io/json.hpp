// JSON as people write it by hand: with comments, trailing commas, unquoted keys, single quotes and a last
// `;`. Each value keeps its place, so that whoever reads it can point at a bad one.
#pragma once

#include <cstdint>

#include "base/source.hpp"

namespace shoal::io {

struct Json {
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    std::size_t offset = 0;
    double number = 0;  // a boolean is 0 or 1
    std::string text;   // of a number too, as it was written
    std::vector<Json> items;

    std::string key;  // as a member of an object
    std::size_t key_offset = 0;

    // The member of that name, unless it is absent or null.
    [[nodiscard]] const Json* find(std::string_view name) const;
};

class JsonFile {
public:
    // These throw InputError with the line and column.
    explicit JsonFile(Source source);
    static JsonFile read(const std::string& path);
    [[noreturn]] void refuse(std::size_t offset, const std::string& message,
                             const std::string& hint = "") const;

    [[nodiscard]] const Json& root() const { return root_; }

    // "file:line:column".
    [[nodiscard]] std::string place(std::size_t offset) const;

private:
    Source source_;
    Json root_;
};

// As a JSON string.
std::string json_string(const std::string& text);

}  // namespace shoal::io
