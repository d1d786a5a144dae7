// FILE.partial: the rows that a sweep has so far. docs/files.md gives the format.
#pragma once

#include "base/stopwatch.hpp"
#include "sweep/design.hpp"

namespace shoal::sweep {

class Journal {
public:
    // Takes the file, if there is one, for this process alone. Throws InputError or OutputError.
    explicit Journal(std::string path);
    ~Journal();
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    // Of the sweep that was begun here, if any.
    [[nodiscard]] std::optional<std::uint64_t> seed() const;
    [[nodiscard]] const std::string& first_version() const { return first_version_; }

    // The rows that are already done. Throws InputError if they are of another sweep.
    std::vector<std::string> resume(const Design& design);

    void add(const std::string& row);

    // The model, the options and the version, as JSON to keep beside the results.
    [[nodiscard]] std::string record() const;

    void remove();

private:
    void open_and_lock(int flags);
    void append(const std::string& line);

    std::string path_;
    int descriptor_ = -1;
    std::string content_;
    std::string header_;
    std::string first_version_ = version();
    Stopwatch since_sync_;
};

}  // namespace shoal::sweep
