#include "cli/native/sweep_files.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "io/paths.hpp"
#include "io/trajectory.hpp"
#include "sweep/lines.hpp"

namespace shoal::cli {
namespace {

bool names_a_file(const std::string& path) {
    return !path.empty() && !io::is_stream(path);
}

std::string record_path_of(const Options& options) {
    return options.out + ".json";
}

}  // namespace

std::unique_ptr<sweep::Journal> journal_for(const Options& options) {
    if (io::is_hdf5_name(options.series))
        throw InputError(
            fmt::format("--series writes CSV, and not the HDF5 that {} suggests", options.series));
    const std::string& path = names_a_file(options.out) ? options.out : options.series;
    if (path.empty()) return nullptr;
    if (!names_a_file(path)) {
        throw InputError(
            fmt::format("--series {} is a device or a pipe, so --out must name a file, beside which the runs "
                        "can wait their turn",
                        path));
    }
    io::check_can_write(path, true);
    return std::make_unique<sweep::Journal>(path + ".partial");
}

SweepFiles::SweepFiles(const Options& options, const sweep::Design& design, sweep::Journal* journal)
    : options_(options), design_(design), journal_(journal), rows_(design.runs()) {
    if (journal_ != nullptr && journal_->earlier() != nullptr) {
        resume(journal_->earlier()->version);
    } else if (journal_ != nullptr) {
        check_paths(/*is_resumed=*/false);
        journal_->begin(design);
    }
    if (names_a_file(options.out)) return;
    stream_ = std::make_unique<io::RowWriter>(options.out);
    stream_->add(sweep::header_line(design));
}

std::vector<std::int64_t> SweepFiles::missing() const {
    std::vector<std::int64_t> runs;
    for (std::int64_t n = 0; n < std::ssize(rows_); ++n) {
        if (rows_[n].empty()) runs.push_back(n + 1);
    }
    return runs;
}

void SweepFiles::add(const sweep::Result& result) {
    rows_.at(sweep::run_in(result.row) - 1) = result.row;
    if (journal_ != nullptr) journal_->add(result);
    if (stream_) stream_rows();
}

// The rows come last, so that whoever waits for their file finds the others too.
void SweepFiles::finish() {
    if (design_.has_series()) write(options_.series, pieces_of_series());
    if (stream_) {
        stream_rows();
    } else {
        io::write_whole(record_path_of(options_), journal_->record());
        write(options_.out, pieces_of_rows());
    }
    if (journal_ != nullptr) journal_->remove();
}

SweepFiles::Pieces SweepFiles::pieces_of_rows() const {
    return [this](std::int64_t run) { return run == 0 ? sweep::header_line(design_) : rows_[run - 1]; };
}

SweepFiles::Pieces SweepFiles::pieces_of_series() const {
    return [this](std::int64_t run) {
        return run == 0 ? sweep::series_header_line(design_) : journal_->series_of(run);
    };
}

bool SweepFiles::is_written(const std::string& path, const Pieces& pieces) const {
    if (std::error_code ignored; !names_a_file(path) || !std::filesystem::is_regular_file(path, ignored))
        return false;
    std::ifstream file(path, std::ios::binary);
    for (std::int64_t run = 0; run <= std::ssize(rows_); ++run) {
        const std::string piece = pieces(run);
        std::string found(piece.size(), '\0');
        if (!file.read(found.data(), std::ssize(found)) || found != piece) return false;
    }
    return file.peek() == std::ifstream::traits_type::eof();
}

void SweepFiles::write(const std::string& path, const Pieces& pieces) const {
    constexpr std::size_t most_waiting = 1 << 20;
    std::optional<io::Replacement> replacement;
    if (names_a_file(path)) replacement.emplace(path);
    io::RowWriter writer(replacement ? replacement->temporary() : path, path);
    for (std::int64_t run = 0; run <= std::ssize(rows_); ++run) {
        writer.add(pieces(run));
        if (writer.waiting() > most_waiting) writer.flush();
    }
    writer.flush();
    if (replacement) replacement->commit();
}

void SweepFiles::check_paths(bool is_resumed) const {
    using Way = Output::Way;
    // A sweep may have been killed just after it wrote one of its files.
    const auto own = [&](const std::string& path, const Pieces& pieces) {
        return Output(path, Way::replaced, is_resumed && is_written(path, pieces));
    };
    std::vector<Output> outputs = {own(options_.out.empty() ? "/dev/stdout" : options_.out, pieces_of_rows()),
                                   {journal_->path(), Way::in_place, true}};
    if (names_a_file(options_.out)) outputs.emplace_back(record_path_of(options_), Way::replaced, is_resumed);
    outputs.push_back(own(options_.series, pieces_of_series()));
    check_outputs(options_, outputs);
}

void SweepFiles::resume(const std::string& first_version) {
    rows_ = journal_->resume(design_, sweep::Caller::command);
    check_paths(/*is_resumed=*/true);
    note(fmt::format("going on from {}: {} of {} runs are left", journal_->path(), missing().size(),
                     rows_.size()));
    if (first_version == version()) return;
    note(fmt::format(
        "note: the rows will come from two versions, since Shoal {} began this sweep and this is {}. "
        "A row replays exactly only in the version that made it",
        first_version, version()));
}

void SweepFiles::stream_rows() {
    while (streamed_ < rows_.size() && !rows_[streamed_].empty()) stream_->add(rows_[streamed_++]);
    stream_->flush();
}

}  // namespace shoal::cli
