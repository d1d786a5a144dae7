// What a model declares to the world outside it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace shoal {

/// A number, a boolean, or the name of an enum's value. Text is also accepted for the first two.
using ParamValue = std::variant<double, bool, std::string>;
using Params = std::map<std::string, ParamValue>;

struct Param {
    struct Slider {
        double low = 0;
        double high = 0;
        std::optional<double> step;
    };

    std::string name;
    std::string help;
    ParamValue value;
    std::optional<Slider> slider;
    std::vector<std::string> choices;  ///< of an enum
    bool needs_restart = false;  ///< it sets the world's bounds, or setup reads it and nothing later does
};

struct Preset {
    std::string name;
    std::string help;
    Params values;
};

struct Monitor {
    enum class Type : std::uint8_t { number, boolean, vector };

    std::string name;
    std::string help;
    Type type = Type::number;
    bool has_bar = false;   ///< the view shows it as a share, from 0 to 1
    bool is_array = false;  ///< of that type; or, in the declarations of a run, an element of one
};

struct Button {
    std::string name;
    std::string help;
};

struct Plot {
    /// A histogram is `bars` with bins.
    enum class Kind : std::uint8_t { lines, path, histogram, bars, dots };

    std::string name;
    std::string help;
    Kind kind = Kind::lines;

    /// For `lines` and `path`, the names of monitors. For the others, a caption for each list.
    std::vector<std::string> series;
};

struct LinkBreed {
    std::string name;
    bool is_directed = false;
    bool decays = false;            ///< if so, it has the built-in field `renewed`
    std::vector<std::string> end1;  ///< the breeds that may be at each end
    std::vector<std::string> end2;
};

struct Declarations {
    std::string name;
    std::string description;
    std::vector<std::pair<std::string, std::string>> about;  ///< the lines of `model:`
    int dimensions = 2;
    std::vector<Param> params;
    std::vector<Preset> presets;
    std::vector<Monitor> monitors;
    std::vector<std::string> breeds;
    bool has_brush = false;
    bool has_stop = false;
    bool has_rings = false;
    bool has_trace = false;
    std::vector<LinkBreed> links;
    std::vector<std::string> zones;
    std::vector<Button> buttons;
    std::vector<Plot> plots;
    bool has_patches = true;
};

}  // namespace shoal
#pragma GCC visibility pop
