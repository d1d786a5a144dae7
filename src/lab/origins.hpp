// Whom the server answers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shoal::lab {

struct Origin {
    std::string name;  // of the host
    std::string text;  // as a browser writes it
};

// Any site can point a name of its own at 127.0.0.1, or open a WebSocket to it. Those requests carry that
// site's name as their Host or Origin.
class Origins {
public:
    // Besides the lab's own, those of proxies in front of it. Throws InputError for what is not an origin.
    explicit Origins(const std::vector<std::string>& allowed);

    // The Host's port is free, so that a tunnel works.
    [[nodiscard]] bool trust(std::string_view host, std::optional<std::string_view> origin) const;

private:
    std::vector<Origin> allowed_;
};

}  // namespace shoal::lab
