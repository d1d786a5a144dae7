// FILE.partial: the rows that a sweep has so far. docs/files.md gives the format.
#pragma once

#include "base/stopwatch.hpp"
#include "sweep/design.hpp"
#include "sweep/locked_file.hpp"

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

    // The lines that are already done. Throws InputError if they are of another sweep.
    std::vector<std::string> resume(const Design& design);

    void add(const std::string& line);

    // The model, the options and the versions, as JSON to keep beside the results.
    [[nodiscard]] std::string record() const;

    void remove() const { file_.remove(); }

private:
    LockedFile file_;
    std::string content_;
    std::string header_;
    std::optional<Beginning> earlier_;
    Stopwatch since_sync_;
};

}  // namespace shoal::sweep
