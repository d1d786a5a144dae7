// Where the results of `shoal sweep` go.
#pragma once

#include "cli/commands.hpp"
#include "io/output.hpp"
#include "sweep/journal.hpp"

namespace shoal::cli {

// The journal lies beside the rows' file, or else beside that of the series. It is null if the rows go to
// the standard output, a device or a pipe, and there is no series.
std::unique_ptr<sweep::Journal> journal_for(const Options& options);

// Results come in any order, and leave in the order of their runs. A file appears once it is whole, but rows
// go to a stream as soon as it is their turn.
class SweepFiles {
public:
    // Begins the journal, or resumes it. The arguments must outlive this.
    SweepFiles(const Options& options, const sweep::Design& design, sweep::Journal* journal);

    [[nodiscard]] std::vector<std::int64_t> missing() const;
    void add(const sweep::Result& result);
    void finish();

    // One for each run, which is empty unless it is done.
    [[nodiscard]] const std::vector<std::string>& rows() const { return rows_; }

private:
    // Gives a file's header for 0, and a run's lines for its number.
    using Pieces = std::function<std::string(std::int64_t)>;

    [[nodiscard]] Pieces pieces_of_rows() const;
    [[nodiscard]] Pieces pieces_of_series() const;
    [[nodiscard]] bool is_written(const std::string& path, const Pieces& pieces) const;
    void write(const std::string& path, const Pieces& pieces) const;

    void check_paths(bool is_resumed) const;
    void resume(const std::string& first_version);
    void stream_rows();

    const Options& options_;
    const sweep::Design& design_;
    sweep::Journal* journal_;
    std::vector<std::string> rows_;
    std::unique_ptr<io::RowWriter> stream_;  // null if the rows go to a file
    std::size_t streamed_ = 0;
};

}  // namespace shoal::cli
