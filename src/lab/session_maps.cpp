#include "lab/session_maps.hpp"

#include <fmt/format.h>

#include "io/maps.hpp"
#include "world/memory_limit.hpp"

namespace shoal::lab {

MapAnswer SessionMaps::add(const Request& request, const std::optional<Model>& model) {
    constexpr std::size_t most_maps = 64;
    try {
        io::MapFile file = io::parse_map(request.source, request.name);
        if (model) Simulation::check_maps(*model, {{request.field, file.map}});
        Maps kept = from_page_;
        kept[request.field] = file.map;
        std::size_t cells = 0;
        for (const auto& [field, map] : kept) cells += map.cells().size();
        if (kept.size() > most_maps || cells * sizeof(double) > most_bytes_)
            return {fmt::format("there is no room for {} in this tab; remove another map, or {}",
                                request.name, world::way_to_more_memory)};
        from_page_ = std::move(kept);
        return {.warnings = std::move(file.warnings)};
    } catch (const InputError& refusal) {
        return {refusal.what()};
    }
}

Maps SessionMaps::for_run(const Model& model, bool is_opening,
                          const std::function<void(const std::string&)>& note) const {
    Maps maps = from_page_;
    maps.insert(given_.begin(), given_.end());
    std::erase_if(maps, [&](const auto& entry) {
        const std::string& field = entry.first;
        const bool is_from_page = from_page_.contains(field);
        if (is_opening && !is_from_page) return false;
        try {
            Simulation::check_maps(model, {entry});
            return false;
        } catch (const InputError& misfit) {
            note(fmt::format("this run has no {} for `{}`: {}", is_from_page ? "map" : "--map", field,
                             misfit.what()));
            return true;
        }
    });
    return maps;
}

}  // namespace shoal::lab
