// GIF and MP4 files, made by ffmpeg.
#pragma once

#include <sys/types.h>

#include <memory>

#include "io/output.hpp"
#include "render/camera.hpp"

namespace shoal::render {

// Throws InputError, saying how to get it, if there is no ffmpeg.
void check_for_ffmpeg();

enum class FilmKind : std::uint8_t {
    gif,
    h264,   // an MP4 that browsers play too
    mpeg4,  // an MP4 that every build of ffmpeg can write
};

// Some builds of ffmpeg leave libx264 out, for its licence's sake.
FilmKind best_mp4_kind();

// One call of ffmpeg, which is ended if it is not finished. Throws OutputError.
class Ffmpeg {
public:
    Ffmpeg(std::vector<std::string> arguments, std::string output);
    ~Ffmpeg();
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;

    void feed(std::string_view bytes);
    void finish();

private:
    std::string output_;
    pid_t child_ = 0;
    int input_ = -1;
};

// The file appears whole, at finish(), or not at all.
class Film {
public:
    Film(const std::string& path, FilmKind kind, Size size, int frames_per_second);

    void add(const std::string& pixels) { encoder_->feed(pixels); }
    void finish();

private:
    std::string path_;
    io::Replacement result_;
    // A GIF's palette is known only at the end, so its frames wait on the disk.
    std::optional<io::Replacement> frames_;
    std::optional<io::Replacement> palette_;
    std::unique_ptr<Ffmpeg> encoder_;
};

}  // namespace shoal::render
