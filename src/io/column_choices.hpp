// What the user says that a table's columns are, where their names leave it unclear.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace shoal::io {

struct ColumnChoices {
    // How the choices are made, which is how a message must spell them.
    enum class Spelling : std::uint8_t { option, keywords, dict };

    // By field, or by `frame` or `id`. An empty name means that no column is to be taken for it.
    std::map<std::string, std::string> names;
    Spelling spelling = Spelling::option;

    // If several files are read with the same choices, one that does not suit a file is passed over there.
    bool are_shared = false;

    // Such as `--column x=head_x --column y=head_y`, or `x="head_x", y="head_y"`.
    [[nodiscard]] std::string spelt(const std::map<std::string, std::string>& choices) const;

    [[nodiscard]] std::string_view frame_option() const {
        return spelling == Spelling::option ? "--frame" : "`frame=`";
    }
};

}  // namespace shoal::io
