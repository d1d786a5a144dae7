#include "lab/origins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.hpp"
#include "shoal/error.hpp"

namespace shoal::lab {
namespace {

constexpr std::size_t most_address_bytes = 2000;

Origin parse_origin(const std::string& given) {
    const std::regex form(R"((https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?([/?#].*)?)");
    const std::string address = lowercase(trim(given));
    std::smatch parts;
    const bool is_address = address.size() <= most_address_bytes && std::regex_match(address, parts, form);
    const int usual_port = is_address && parts[1] == "https" ? 443 : 80;
    const int port = is_address && parts[3].matched ? std::stoi(parts[3]) : usual_port;
    if (!is_address || port > UINT16_MAX) {
        throw InputError(fmt::format(
            "--allow-origin needs the start of the page's address, such as https://hub.example.org, not `{}`",
            given));
    }
    Origin origin{parts[2], fmt::format("{}://{}", parts.str(1), parts.str(2))};
    if (port != usual_port) origin.text += fmt::format(":{}", port);
    if (parts[4].matched && parts[4] != "/") {
        throw InputError(
            fmt::format("--allow-origin allows a whole site, so it takes no path: write `{}`, not `{}`",
                        origin.text, given));
    }
    return origin;
}

std::string without_port(const std::string& host) {
    const std::size_t colon = host.find_last_not_of("0123456789");
    return colon != std::string::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

}  // namespace

Origins::Origins(const std::vector<std::string>& allowed) {
    for (const std::string& given : allowed) allowed_.push_back(parse_origin(given));
}

bool Origins::trust(std::string_view host, std::optional<std::string_view> origin) const {
    const std::string address = lowercase(host);
    const std::string name = without_port(address);
    const bool is_loopback = name == "localhost" || name == "127.0.0.1" || name == "[::1]";
    // Some proxies pass on the browser's Host, and some write their own.
    if (!is_loopback && std::ranges::count(allowed_, name, &Origin::name) == 0) return false;
    if (!origin) return true;
    const std::string site = lowercase(*origin);
    return (is_loopback && site == "http://" + address) ||
           std::ranges::count(allowed_, site, &Origin::text) > 0;
}

}  // namespace shoal::lab
