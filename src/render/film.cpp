#include "render/film.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <utility>

namespace shoal::render {
namespace {

// So that ffmpeg takes no name for an option or an address.
std::string as_file(const io::Replacement& file) {
    return "file:" + std::filesystem::absolute(file.temporary()).string();
}

}  // namespace

void check_for_ffmpeg() {
    const char* path = std::getenv("PATH");
    for (std::string_view rest = path != nullptr ? path : "/usr/bin"; !rest.empty();) {
        const std::string_view folder = rest.substr(0, rest.find(':'));
        if (access((std::filesystem::path(folder) / "ffmpeg").c_str(), X_OK) == 0) return;
        rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
    }
    throw InputError("a .gif or .mp4 needs the program ffmpeg; on Debian, run: sudo apt-get install ffmpeg");
}

FilmKind best_mp4_kind() {
    try {
        Ffmpeg trial({"-loglevel", "quiet", "-f", "rawvideo", "-pixel_format", "gray", "-video_size", "16x16",
                      "-i", "pipe:0", "-c:v", "libx264", "-f", "null", "-"},
                     "a trial frame");
        trial.feed(std::string(std::size_t{16} * 16, '\0'));
        trial.finish();
        return FilmKind::h264;
    } catch (const io::OutputError&) {
        return FilmKind::mpeg4;
    }
}

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, std::string output) : output_(std::move(output)) {
    // Without -xerror, it reports success after failing to write.
    arguments.insert(arguments.begin(), {"ffmpeg", "-loglevel", "error", "-xerror", "-nostdin", "-y"});
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw io::write_failure(output_, errno);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    const int error = posix_spawnp(&child_, words[0], &files, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    input_ = ends[1];
    if (error == 0) return;
    close(input_);
    throw io::write_failure(output_, error);
}

Ffmpeg::~Ffmpeg() {
    if (child_ == 0) return;
    kill(child_, SIGKILL);
    close(input_);
    waitpid(child_, nullptr, 0);
}

void Ffmpeg::feed(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(input_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            throw io::OutputError(fmt::format("cannot write {}: ffmpeg stopped early", output_));
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void Ffmpeg::finish() {
    close(input_);
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    if (status != 0) throw io::OutputError(fmt::format("cannot write {}: ffmpeg failed", output_));
}

Film::Film(const std::string& path, FilmKind kind, Size size, int frames_per_second)
    : path_(path), result_(path) {
    std::vector<std::string> words = {"-f",
                                      "rawvideo",
                                      "-pixel_format",
                                      "bgr0",
                                      "-video_size",
                                      fmt::format("{}x{}", size.width, size.height),
                                      "-framerate",
                                      std::to_string(frames_per_second),
                                      "-i",
                                      "pipe:0"};
    const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
    if (kind == FilmKind::gif) {
        add({"-c:v", "ffv1", "-f", "nut", as_file(frames_.emplace(path + ".frames"))});
        add({"-vf", "palettegen", "-c:v", "png", "-f", "image2pipe",
             as_file(palette_.emplace(path + ".palette"))});
    } else {
        // What most players take: even sides, and colour at half the resolution.
        add({"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
        if (kind == FilmKind::h264) add({"-c:v", "libx264", "-crf", "18"});
        if (kind == FilmKind::mpeg4) add({"-c:v", "mpeg4", "-q:v", "2"});
        add({"-movflags", "+faststart", "-f", "mp4", as_file(result_)});
    }
    encoder_ = std::make_unique<Ffmpeg>(words, path);
}

void Film::finish() {
    encoder_->finish();
    if (frames_ && palette_) {
        Ffmpeg({"-i", as_file(*frames_), "-f", "png_pipe", "-i", as_file(*palette_), "-lavfi",
                "paletteuse=dither=none", "-f", "gif", as_file(result_)},
               path_)
            .finish();
    }
    // ffmpeg does not notice if its very last write fails.
    io::check_room(result_.temporary(), 1);
    result_.commit();
}

}  // namespace shoal::render
