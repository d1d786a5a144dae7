// A picture as a map of brightness. Cairo reads PNG through libpng, but keeps only 8 bits of a terrain's 16,
// so this calls libpng itself.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>

#include "io/map_formats.hpp"
#include "shoal/error.hpp"

namespace shoal::io {
namespace {

// Red, green, blue and alpha, each of two bytes with the high one first.
using Pixel = std::array<png_byte, 8>;

class PngDecoder {
public:
    PngDecoder(std::string_view bytes, const std::string& path)
        : rest_(bytes),
          path_(path),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, on_read);
    }

    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;

    // Row by row from the top. Samples are as they were stored, with no gamma, since they may be heights.
    std::vector<Pixel> read_pixels() {
        attempt([&] {
            // The limit is the one that all maps have.
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            png_read_info(png_, info_);
        });
        const std::size_t rows = png_get_image_height(png_, info_);
        check_map_size(path_, columns(), rows);

        std::vector<Pixel> pixels(columns() * rows);
        attempt([&] {
            png_set_expand_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
            const int passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            for (int pass = 0; pass < passes; ++pass) {
                for (std::size_t row = 0; row < rows; ++row)
                    png_read_row(png_, pixels[row * columns()].data(), nullptr);
            }
            png_read_end(png_, nullptr);
        });
        return pixels;
    }

    [[nodiscard]] std::size_t columns() const { return png_get_image_width(png_, info_); }

private:
    // libpng fails by a long jump, so `calls` may own nothing that has a destructor.
    template <class Calls>
    void attempt(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) throw InputError(fmt::format("{} is damaged: {}", path_, fault_));
        calls();
    }

    static void on_read(png_structp png, png_bytep into, std::size_t size) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) png_error(png, "it is cut short");
        std::copy_n(rest.begin(), size, into);
        rest.remove_prefix(size);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->fault_ = message;
        png_longjmp(png, 1);
    }

    // These are about such things as colour profiles, which a map does not use.
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    std::string_view rest_;
    const std::string& path_;
    std::string fault_;
    png_structp png_;
    png_infop info_;
};

double brightness_of(const Pixel& pixel) {
    constexpr int full = 0xFFFF;
    const auto sample = [&](int n) { return pixel[2 * n] * 256 + pixel[2 * n + 1]; };
    if (sample(3) <= full / 2) return no_data;
    // The weights of Rec. 601. In whole numbers, they leave a grey exactly as it is.
    return (299 * sample(0) + 587 * sample(1) + 114 * sample(2)) / (1000.0 * full);
}

}  // namespace

Raster read_png_map(std::string_view bytes, const std::string& path) {
    if (!bytes.starts_with("\x89PNG"))
        throw InputError(fmt::format("{} is not a PNG inside; open it, and save it as one", path));
    PngDecoder decoder(bytes, path);
    const std::vector<Pixel> pixels = decoder.read_pixels();
    Raster raster{decoder.columns(), std::vector<double>(pixels.size())};
    std::ranges::transform(pixels, raster.cells.begin(), brightness_of);
    return raster;
}

}  // namespace shoal::io
