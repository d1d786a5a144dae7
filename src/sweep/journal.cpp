#include "sweep/journal.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "sweep/lines.hpp"
#include "sweep/record.hpp"

namespace shoal::sweep {
namespace {

constexpr std::string_view opening = R"({"format":"shoal sweep")";
constexpr double sync_every_ms = 10'000;

// A run takes one line, so that it is kept whole or not at all. No series holds these characters.
constexpr char end_of_series_row = ';';
constexpr char end_of_series = '|';

constexpr std::size_t checksum_size = 9;  // with the space after it

std::string checksum_of(std::string_view entry) {
    return fmt::format("{:08x} ", crc32_z(0, reinterpret_cast<const Bytef*>(entry.data()), entry.size()));
}

bool is_intact(std::string_view line) {
    return line.size() > checksum_size && line.starts_with(checksum_of(line.substr(checksum_size)));
}

}  // namespace

Journal::Journal(const std::string& path) : file_(path) {
    const std::string first = file_.line_at(0);
    const bool is_whole = first.ends_with('\n');
    const bool was_hardly_begun = !is_whole && first.starts_with(opening.substr(0, first.size()));
    if (was_hardly_begun) return;
    header_ = first.substr(0, first.find('\n'));
    try {
        const Record begun = Record::parse(header_);
        const std::string first_version = begun.at("version");
        if (const Record& format = begun.at("format_version"); format < 1 || format > latest_format_version)
            throw InputError(
                fmt::format("{} is from Shoal {}, and needs one as new to finish it", path, first_version));
        earlier_ = {first_version, begun.at("model"), begun.at("options").at("seed")};
    } catch (const Record::exception&) {
        throw InputError(
            fmt::format("{} is damaged, or is not an unfinished sweep; move it out of the way", path));
    }
}

Journal::~Journal() {
    if (header_.empty()) file_.remove();
}

void Journal::begin(const Design& design) {
    series_.resize(design.has_series() ? design.runs() : 0);
    file_.clear();
    // A map's file may have a name that is not UTF-8.
    header_ = record_of(design).dump(-1, ' ', false, Record::error_handler_t::replace);
    file_.append(header_ + '\n');
}

void Journal::check_is_of(const Design& design, Caller caller) const {
    std::string changed;
    try {
        changed = difference(Record::parse(header_), record_of(design), caller);
    } catch (const Record::exception&) {
        changed = "options that cannot be read";
    }
    if (changed.empty()) return;
    if (caller == Caller::python) {
        throw InputError(
            fmt::format("{} is the journal of a sweep with {}\n"
                        "Give the same model and arguments to go on with it, or another path to start again.",
                        path(), changed));
    }
    throw InputError(
        fmt::format("{} is an unfinished sweep with {}\n"
                    "Give the same model and options to finish it, or delete it to start again.",
                    path(), changed));
}

std::vector<std::string> Journal::resume(const Design& design, Caller caller) {
    check_is_of(design, caller);
    series_.resize(design.has_series() ? design.runs() : 0);

    // A run whose line was torn or damaged is simply made again.
    std::vector<std::string> rows(design.runs());
    std::uint64_t start = header_.size() + 1;
    for (std::string line; !(line = file_.line_at(start)).empty(); start += line.size()) {
        if (!line.ends_with('\n')) {
            file_.append("\n");
            break;
        }
        if (!is_intact(line)) continue;
        const std::size_t series_end = design.has_series() ? line.find(end_of_series) : checksum_size - 1;
        if (series_end == std::string::npos) continue;
        std::string row = line.substr(series_end + 1);
        const std::int64_t run = run_in(row);
        if (run < 1 || run > std::ssize(rows)) continue;
        rows[run - 1] = std::move(row);
        if (design.has_series()) series_[run - 1] = {start + checksum_size, series_end - checksum_size};
    }
    return rows;
}

void Journal::add(const Result& result) {
    std::string entry;
    if (!series_.empty()) {
        series_.at(run_in(result.row) - 1) = {file_.size() + checksum_size, result.series.size()};
        entry = result.series + end_of_series;
        std::ranges::replace(entry, '\n', end_of_series_row);
    }
    entry += result.row;
    file_.append(checksum_of(entry) + entry);
    if (since_sync_.ms() < sync_every_ms) return;
    file_.sync();
    since_sync_ = {};
}

std::string Journal::series_of(std::int64_t run) const {
    if (series_.empty()) return "";
    const auto [start, size] = series_.at(run - 1);
    std::string lines = file_.read(start, size);
    if (lines.size() != size) throw Error(fmt::format("{} was cut short while it was in use", file_.path()));
    std::ranges::replace(lines, end_of_series_row, '\n');
    return lines;
}

std::string Journal::record() const {
    Record all = Record::parse(header_);
    if (all.at("version") != version()) all["finished_by_version"] = version();
    return all.dump(2) + '\n';
}

}  // namespace shoal::sweep
