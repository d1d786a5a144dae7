#include "io/paths.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace shoal::io {
namespace {

namespace fs = std::filesystem;

std::optional<int> as_descriptor(const fs::path& path) {
    constexpr auto standard = std::to_array<std::string_view>({"/dev/stdin", "/dev/stdout", "/dev/stderr"});
    if (const auto found = std::ranges::find(standard, path.native()); found != standard.end())
        return static_cast<int>(found - standard.begin());
    std::error_code ignored;
    if (!fs::equivalent(path.parent_path(), "/proc/self/fd", ignored)) return std::nullopt;
    const std::string name = path.filename();
    int descriptor = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
    return error == std::errc() && *end == '\0' ? std::optional(descriptor) : std::nullopt;
}

}  // namespace

// A descriptor's name is a link too, but opening its target anew would write over what has gone through it.
fs::path link_target(const std::string& path) {
    constexpr int most_links = 40;  // as in Linux, so that a circle ends
    std::error_code ignored;
    fs::path place = path;
    for (int n = 0; n < most_links && !as_descriptor(place) && fs::is_symlink(place, ignored); ++n)
        place = place.parent_path() / fs::read_symlink(place, ignored);
    return place;
}

std::optional<int> descriptor_named(const std::string& path) {
    return as_descriptor(link_target(path));
}

bool is_stream(const std::string& path) {
    std::error_code ignored;
    return descriptor_named(path) || fs::is_other(path, ignored);
}

bool is_named(int descriptor, const std::string& path) {
    struct stat opened = {};
    struct stat named = {};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

bool are_one_file(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty() || (is_stream(a) && is_stream(b))) return false;
    std::error_code ignored;
    const auto place_of = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(link_target(path), ignored), ignored);
    };
    return fs::equivalent(a, b, ignored) || (!place_of(a).empty() && place_of(a) == place_of(b));
}

}  // namespace shoal::io
