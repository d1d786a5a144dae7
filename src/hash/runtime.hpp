// The scripts of js/, with the host that js/host.d.ts describes.
#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "hash/javascript.hpp"
#include "hash/neighbor_lists.hpp"
#include "io/hash_job.hpp"

namespace shoal::hash {

using Json = nlohmann::ordered_json;

class Runtime {
public:
    // `said` keeps a note from being made again for each run.
    Runtime(const Job& job, std::set<std::string>& said);

    // One of the calls of js/main.js. Throws what the project does wrong.
    Json call(const std::string& name, const Json& argument = nullptr);

    // The agents as they are, as JSON. It lasts until the next call.
    std::string_view frame();

private:
    void provide_files();
    void provide_space();
    void say_once(const std::string& note);

    const Job& job_;
    std::set<std::string>& said_;
    JavaScript script_;
    Topology topology_;
    bool names_its_metric_ = false;
    std::optional<NeighborLists> index_;
    std::string frame_;
};

}  // namespace shoal::hash
