// The maps that one tab's runs start with: those of --map, and those that its page has sent.
#pragma once

#include "lab/notices.hpp"
#include "lab/request.hpp"

namespace shoal::lab {

class SessionMaps {
public:
    // The page's maps may take that many bytes in all, once they are read.
    SessionMaps(Maps given, std::size_t most_bytes) : given_(std::move(given)), most_bytes_(most_bytes) {}

    // Reads the request's file, and keeps it unless it is damaged or does not suit the model.
    MapAnswer add(const Request& request, const std::optional<Model>& model);
    void remove(const std::string& field) { from_page_.erase(field); }
    void remove_all() { from_page_.clear(); }

    [[nodiscard]] const Maps& from_page() const { return from_page_; }

    // Those of --map were given for the opening model, whose run fails if they do not suit it. Any other map
    // that the model cannot take is left out, with a note.
    [[nodiscard]] Maps for_run(const Model& model, bool is_opening,
                               const std::function<void(const std::string&)>& note) const;

private:
    Maps given_;
    Maps from_page_;
    std::size_t most_bytes_;
};

}  // namespace shoal::lab
