#include "io/column_names.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "base/text.hpp"
#include "io/csv.hpp"

namespace shoal::io {
namespace {

using Words = std::set<std::string_view>;

std::string_view before_brackets(std::string_view name) {
    return name.substr(0, name.find_first_of("(["));
}

std::vector<std::string> words_of(std::string_view name) {
    const std::string text = lowercase(trim_cell(name));
    std::vector<std::string> words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of(" \n._-#*/,:()[]", start), text.size());
        if (end > start) words.push_back(text.substr(start, end - start));
    }
    return words;
}

const std::map<std::string_view, double>& angle_units() {
    constexpr double radian = 180 / std::numbers::pi;
    static const std::map<std::string_view, double> degrees = {
        {"deg", 1},          {"degree", 1},           {"degrees", 1},       {"°", 1},
        {"rad", radian},     {"rads", radian},        {"рад", radian},      {"radian", radian},
        {"radians", radian}, {"radiant", radian},     {"radianes", radian}, {"radianos", radian},
        {"弧度", radian},    {"mrad", radian / 1000}, {"gon", 0.9},         {"turns", 360},
        {"rev", 360}};
    return degrees;
}

const std::map<std::string_view, double>& time_units() {
    static const std::map<std::string_view, double> in_a_second = {
        {"ms", 1000},   {"s", 1},          {"sec", 1},       {"secs", 1},
        {"seconds", 1}, {"min", 1 / 60.0}, {"h", 1 / 3600.0}};
    return in_a_second;
}

bool is_unit_word(const std::string& word) {
    static const Words others = {"km", "m",      "cm",     "mm",      "um",     "µm", "μm",
                                 "nm", "micron", "meters", "microns", "metres", "px", "pix",
                                 "bl", "mps",    "pixel",  "pixels",  "in",     "per"};
    return others.contains(word) || time_units().contains(word) || angle_units().contains(word);
}

// "X_mm" is "x", and "speed in cm/s" is "speed".
std::string without_units(std::string_view name) {
    std::vector<std::string> words = words_of(before_brackets(name));
    while (words.size() > 1 && is_unit_word(words.back())) words.pop_back();
    std::string joined;
    for (const std::string& word : words) joined += word;
    return joined;
}

}  // namespace

std::string plain_name(std::string_view name) {
    std::string text = lowercase(trim_cell(before_brackets(name)));
    std::erase_if(text, [](char c) { return std::string_view(" \n._-#*").find(c) != std::string::npos; });
    return text.size() == 9 && text.starts_with("position") ? text.substr(8) : text;
}

std::vector<std::size_t> matches_of(std::string_view written, const std::vector<std::string>& names) {
    std::vector<std::size_t> found;
    if (const auto exact = std::ranges::find(names, trim_cell(written)); exact != names.end())
        return {static_cast<std::size_t>(exact - names.begin())};

    // A name starts with a letter, and an array gives a table thousands of them to compare.
    const std::string plain = plain_name(written);
    if (plain.empty() || (plain.front() >= '0' && plain.front() <= '9')) return found;
    for (std::size_t n = 0; n < names.size(); ++n) {
        if (plain_name(names[n]) == plain) found.push_back(n);
    }
    return found;
}

std::string tracked_field(std::string_view name) {
    static const Words of_place = {"",      "pos",        "position", "loc",       "location", "cor",
                                   "coord", "coordinate", "centroid", "wcentroid", "center",   "centre"};
    static const Words of_motion = {"v", "vel", "velocity"};
    std::string bare = without_units(name);
    if (bare == "heading") return bare;
    for (const char* axis : {"x", "y", "z"}) {
        if (!bare.starts_with(axis) && !bare.ends_with(axis)) continue;
        const std::string rest = bare.substr(bare.starts_with(axis) ? 1 : 0, bare.size() - 1);
        if (of_place.contains(rest)) return axis;
        if (of_motion.contains(rest)) return std::string("velocity.") + axis;
    }
    return "";
}

bool names_an_axis(std::string_view name, std::string_view axis) {
    return std::ranges::count(words_of(name), axis) > 0;
}

bool is_unit(std::string_view cell) {
    cell = trim_cell(cell);
    const bool is_in_brackets = cell.size() > 2 && (cell.starts_with('(') || cell.starts_with('['));
    if (is_in_brackets) return cell.find_first_of("0123456789") != 1;
    const std::vector<std::string> words = words_of(cell);
    return !words.empty() && std::ranges::all_of(words, is_unit_word);
}

std::optional<Moment> moment_named(std::string_view name) {
    static const std::map<Moment, Words> names = {
        {Moment::frame,
         {"frame", "frames", "frameid", "frameidx", "frameindex", "frameno", "framenr", "framenum",
          "framenumber"}},
        {Moment::tick, {"tick", "ticks"}},
        {Moment::step, {"step", "timestep", "slice", "slicen°"}},
        {Moment::time, {"t", "time", "times", "positiont", "seconds"}},
        {Moment::timestamp, {"timestamp", "datetime"}}};
    const std::string bare = without_units(name);
    for (const auto& [kind, words] : names) {
        if (words.contains(bare)) return kind;
    }
    return std::nullopt;
}

double units_in_a_second(std::string_view name) {
    for (const std::string& word : words_of(name)) {
        if (const auto unit = time_units().find(word); unit != time_units().end()) return unit->second;
    }
    return 0;
}

bool names_an_identity(std::string_view name) {
    static const Words names = {"id",      "particle", "particleid", "track",    "trackid",     "trackidx",
                                "trackn°", "persid",   "personid",   "pedid",    "animalid",    "fishid",
                                "agentid", "objectid", "individual", "identity", "trajectoryid"};
    return names.contains(plain_name(name));
}

std::optional<std::array<std::size_t, 2>> places_of_ends(const std::vector<std::string>& header) {
    // An earlier pair wins, so beside `end1` and `end2` a column `source` is a field.
    constexpr auto pairs =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"end1", "end2"},
                                                                      {"source", "target"},
                                                                      {"from", "to"},
                                                                      {"sourceid", "targetid"},
                                                                      {"fromid", "toid"},
                                                                      {"fromnodeid", "tonodeid"},
                                                                      {"src", "dst"},
                                                                      {"node1", "node2"}});
    std::vector<std::string> names(header.size());
    std::ranges::transform(header, names.begin(), plain_name);
    const auto place_of = [&](std::string_view name) {
        return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    };
    for (const auto& [first, second] : pairs) {
        const std::array places{place_of(first), place_of(second)};
        if (std::ranges::max(places) < names.size()) return places;
    }
    return std::nullopt;
}

double degrees_in_unit(std::string_view name) {
    for (const std::string& word : words_of(name)) {
        if (const auto unit = angle_units().find(word); unit != angle_units().end()) return unit->second;
    }
    return 0;
}

}  // namespace shoal::io
