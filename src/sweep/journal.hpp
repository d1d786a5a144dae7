// FILE.partial: the runs that a sweep has made so far. docs/files.md gives the format.
#pragma once

#include "base/stopwatch.hpp"
#include "sweep/caller.hpp"
#include "sweep/locked_file.hpp"
#include "sweep/result.hpp"

namespace shoal::sweep {

class Journal {
public:
    // How the sweep in the file was begun.
    struct Beginning {
        std::string version;
        std::string model_source;
        std::uint64_t seed = 0;
    };

    // Takes the file for this process alone. Throws InputError or OutputError.
    explicit Journal(const std::string& path);

    // If no sweep was begun, no file is left.
    ~Journal();
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    // Null unless the file held a sweep when it was taken.
    [[nodiscard]] const Beginning* earlier() const { return earlier_ ? &*earlier_ : nullptr; }

    void begin(const Design& design);

    // A row for each run, which is empty unless it is done. Throws InputError if it is another sweep's file.
    std::vector<std::string> resume(const Design& design, Caller caller);

    void add(const Result& result);

    // Of a run that is done. It is read from the file, since those of a whole sweep may not fit in memory.
    [[nodiscard]] std::string series_of(std::int64_t run) const;

    // The model, the options and the versions, as JSON to keep beside the results.
    [[nodiscard]] std::string record() const;

    [[nodiscard]] const std::string& path() const { return file_.path(); }
    void sync() const { file_.sync(); }
    void remove() const { file_.remove(); }

private:
    struct Extent {
        std::uint64_t start = 0;
        std::size_t size = 0;
    };

    void check_is_of(const Design& design, Caller caller) const;

    LockedFile file_;
    std::vector<Extent> series_;  // where each run's is in the file; empty if the design keeps none
    std::string header_;
    std::optional<Beginning> earlier_;
    Stopwatch since_sync_;
};

}  // namespace shoal::sweep
