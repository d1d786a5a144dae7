#include "render/camera.hpp"

#include <algorithm>
#include <cmath>

#include "render/style.hpp"

namespace shoal::render {

Size size_for(const Scene& scene, int longest) {
    const double width = scene.world.high[0] - scene.world.low[0];
    const double height = scene.world.high[1] - scene.world.low[1];
    const double shape = scene.dimensions == 3 || scene.is_open ? 0.75 : height / width;
    const int shorter = std::max(static_cast<int>(std::lround(longest * std::min(shape, 1 / shape))), 1);
    return shape <= 1 ? Size{longest, shorter} : Size{shorter, longest};
}

double line_scale(Size size) {
    return std::max(std::max(size.width, size.height) / style().enlarging.for_side, 1.0);
}

void Camera::follow(const Scene& scene) {
    Vec extent{};
    for (int a = 0; a < 3; ++a) {
        centre_[a] = (scene.focus.low[a] + scene.focus.high[a]) / 2;
        const double wanted = scene.focus.high[a] - scene.focus.low[a];
        extent[a] = extent_ ? std::lerp((*extent_)[a], wanted, style().camera.easing) : wanted;
    }
    extent_ = extent;
    is_3d_ = scene.dimensions == 3;
    if (!is_3d_) {
        scale_ = std::min(size_.width / extent[0], size_.height / extent[1]);
        return;
    }
    scale_ = size_.height / 2.0 / std::tan(style().camera.field_of_view / 2);
    distance_ = std::hypot(extent[0], extent[1], extent[2]) * scale_ / std::min(size_.width, size_.height);
}

Vec Camera::as_seen(const Vec& point) const {
    double right = point[0] - centre_[0];
    double up = point[1] - centre_[1];
    double depth = 1;
    if (is_3d_) {
        const double yaw = style().camera.yaw;
        const double pitch = style().camera.pitch;
        const double height = point[2] - centre_[2];
        const double towards = right * std::cos(yaw) + up * std::sin(yaw);
        right = up * std::cos(yaw) - right * std::sin(yaw);
        up = height * std::cos(pitch) - towards * std::sin(pitch);
        depth = distance_ - towards * std::cos(pitch) - height * std::sin(pitch);
    }
    return {right, up, depth};
}

double Camera::depth_of(const Vec& point) const {
    return as_seen(point)[2] / distance_;
}

Projected Camera::project(const Vec& point) const {
    const auto [right, up, depth] = as_seen(point);
    const double scale = depth > distance_ * style().camera.nearest ? scale_ / depth : 0;
    return {size_.width / 2.0 + right * scale, size_.height / 2.0 - up * scale, scale,
            std::clamp((depth / distance_ - 1) * style().haze.rate, 0.0, style().haze.most)};
}

}  // namespace shoal::render
