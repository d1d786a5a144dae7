#include "tracks/frame_rate.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace shoal::tracks {
namespace {

constexpr std::string_view number_parts = "0123456789.,/";

// With either decimal mark, or as a fraction such as 30000/1001.
std::optional<double> rate_of(std::string_view written) {
    std::string text(written.substr(0, written.find_last_of("0123456789") + 1));
    std::ranges::replace(text, ',', '.');
    const std::size_t slash = text.find('/');
    const double frames = plain_number(text.substr(0, slash)).value_or(0);
    const double seconds = slash == std::string::npos ? 1 : plain_number(text.substr(slash + 1)).value_or(0);
    return frames > 0 && seconds > 0 ? std::optional(frames / seconds) : std::nullopt;
}

std::optional<double> rate_at_start(std::string_view text) {
    for (const std::string_view unit : {" (fps)", " [fps]", " (hz)", " [hz]", " is", " of"}) {
        if (text.starts_with(unit)) text.remove_prefix(unit.size());
    }
    text.remove_prefix(std::min(text.find_first_not_of(" \t:=,;\""), text.size()));
    return rate_of(text.substr(0, text.find_first_not_of(number_parts)));
}

// The number must be a word of its own, unlike that in a file's name such as "tank_50fps".
std::optional<double> rate_at_end(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    const std::size_t start = text.find_last_not_of(number_parts) + 1;
    const bool is_a_word =
        start == 0 || std::string_view(" \t\n#:=(").find(text[start - 1]) != std::string::npos;
    return is_a_word ? rate_of(text.substr(start)) : std::nullopt;
}

}  // namespace

std::optional<double> frame_rate_in(std::string_view comments) {
    constexpr std::size_t most_bytes = 65536;
    const std::string lower = lowercase(comments.substr(0, comments.rfind('\n', most_bytes) + 1));
    const std::string_view text = lower;
    for (const std::string_view name :
         {"framerate", "frame rate", "frame_rate", "frame-rate", "fps", "frames per second"}) {
        const bool is_a_unit = name == "fps" || name.ends_with("second");
        for (std::size_t at = 0; (at = text.find(name, at)) != std::string_view::npos; at += name.size()) {
            const std::string_view after = text.substr(at + name.size());
            const bool is_a_label = trim(after).starts_with(':') || trim(after).starts_with('=');
            std::optional<double> rate =
                is_a_unit && !is_a_label ? rate_at_end(text.substr(0, at)) : std::nullopt;
            if (!rate) rate = rate_at_start(after);
            if (rate) return rate;
        }
    }
    return std::nullopt;
}

}  // namespace shoal::tracks
