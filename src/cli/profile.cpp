#include "cli/profile.hpp"

#include <fmt/format.h>

#include "base/source.hpp"
#include "base/text.hpp"

namespace shoal::cli {
namespace {

constexpr double least_share = 0.0005;  // less would be shown as 0.0%

std::string percent(double part, double whole, int decimals) {
    return fmt::format("{:.{}f}%", whole > 0 ? 100 * part / whole : 0, decimals);
}

std::string what_it_is(const ProfileEntry& entry, const Source& source) {
    if (entry.line == 0) return "lines outside any block";
    if (entry.work == Work::sorting) return fmt::format("line {}, sorting", entry.line);
    if (entry.work == Work::committing) return fmt::format("line {}, births and additions", entry.line);
    return fmt::format("line {}: {}", entry.line, trim(source.line(entry.line)));
}

std::string row(const ProfileEntry& entry, double total_ms, const std::string& what) {
    return fmt::format("{:>7} {:>10.1f} {:>11}  {}\n", percent(entry.ms, total_ms, 1), entry.ms,
                       percent(entry.one_thread_ms, entry.ms, 0), what);
}

template <class Test>
ProfileEntry sum_of(const Profile& profile, const Test& counts) {
    ProfileEntry sum;
    for (const ProfileEntry& entry : profile) {
        if (!counts(entry)) continue;
        sum.ms += entry.ms;
        sum.one_thread_ms += entry.one_thread_ms;
    }
    return sum;
}

}  // namespace

std::string profile_text(const Profile& profile, const Model& model) {
    const Source source{.text = model.source()};
    const ProfileEntry all = sum_of(profile, [](const ProfileEntry&) { return true; });
    std::string text = fmt::format("{:>7} {:>10} {:>11}  {}\n", "share", "ms", "one thread", "where");
    for (const char* section : {"world", "setup", "step", "monitors", "stop", "brush", "buttons"}) {
        const auto is_in_it = [&](const ProfileEntry& entry) { return entry.section == section; };
        const ProfileEntry whole = sum_of(profile, is_in_it);
        if (whole.ms <= least_share * all.ms) continue;
        text += row(whole, all.ms, section);
        for (const ProfileEntry& entry : profile) {
            if (is_in_it(entry) && entry.ms > least_share * all.ms)
                text += row(entry, all.ms, "  " + what_it_is(entry, source));
        }
    }
    const ProfileEntry sorting =
        sum_of(profile, [](const ProfileEntry& entry) { return entry.work == Work::sorting; });
    return text + fmt::format("Of {:.1f} ms, {} went on sorting, and {} ran on one thread.\n", all.ms,
                              percent(sorting.ms, all.ms, 1), percent(all.one_thread_ms, all.ms, 1));
}

}  // namespace shoal::cli
