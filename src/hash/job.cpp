#include "io/hash_job.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "hash/frames.hpp"
#include "hash/runtime.hpp"
#include "io/output.hpp"

namespace shoal::hash {
namespace {

namespace fs = std::filesystem;

constexpr const char* frames_name = "json_state.json";
constexpr const char* globals_name = "globals.json";

class Runs {
public:
    explicit Runs(const Job& job) : job_(job) {
        std::error_code ignored;
        if (!fs::is_directory(fs::path(job.project) / "src", ignored))
            throw InputError(fmt::format("{} is not a HASH project: it has no folder `src`", job.project));
        plans_ = job.experiment ? Runtime(job, said_).call("plan", *job.experiment)
                                : Json::array({{{"steps", job.steps}, {"changes", Json::array()}}});
        for (std::size_t n = 0; n < plans_.size(); ++n) {
            total_ += plans_[n]["steps"].get<std::int64_t>();
            if (!fs::is_directory(folder_of(n), ignored)) continue;
            for (const char* name : {frames_name, globals_name})
                io::check_can_write(folder_of(n) / name, job.force);
        }
    }

    void make_all() {
        for (std::size_t n = 0; n < plans_.size(); ++n) make(n);
    }

private:
    [[nodiscard]] fs::path folder_of(std::size_t run) const {
        return fs::path(job_.out) / std::to_string(run + 1);
    }

    void make(std::size_t run) {
        Runtime runtime(job_, said_);
        const Json globals = runtime.call("prepare", {{"seed", fmt::format("{} {}", job_.seed, run + 1)},
                                                      {"settings", job_.settings},
                                                      {"changes", plans_[run]["changes"]}});
        std::unique_ptr<FrameFile> file;
        job_.uninterrupted([&] {
            std::error_code error;
            fs::create_directories(folder_of(run), error);
            if (error) throw io::write_failure(folder_of(run), error.value());
            io::write_whole(folder_of(run) / globals_name, globals.dump(2) + '\n');
            file = std::make_unique<FrameFile>(folder_of(run) / frames_name);
        });

        runtime.call("begin");
        const auto steps = plans_[run]["steps"].get<std::int64_t>();
        for (std::int64_t step = 0; step < steps && (step == 0 || runtime.call("advance").get<bool>());
             ++step) {
            const std::string_view frame = runtime.frame();
            job_.uninterrupted([&] { file->add(frame); });
            job_.on_frame(done_ + step + 1, total_);
        }
        done_ += steps;
    }

    const Job& job_;
    std::set<std::string> said_;
    Json plans_;
    std::int64_t total_ = 0;
    std::int64_t done_ = 0;
};

}  // namespace
}  // namespace shoal::hash

void shoal_run_hash(const shoal::hash::Job& job) {
    shoal::hash::Runs(job).make_all();
}
