#include "io/checkpoints.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "io/list_columns.hpp"
#include "io/output.hpp"

namespace shoal::io {
namespace {

using hdf5::Group;

constexpr std::string_view format_name = "shoal checkpoint";
constexpr std::int64_t first_version = 1;
constexpr std::int64_t version_with_bookmarks = 2;
constexpr std::int64_t version_with_lists = 3;
constexpr std::int64_t version_with_links = 4;
constexpr std::size_t most_chunk_rows = 65536;

std::string along(std::string_view name, int axis) {
    return fmt::format("{}_{}", name, "xyz"[axis]);
}

template <class Enum>
Enum named(const std::string& name, Enum last) {
    for (int n = 0; n <= static_cast<int>(last); ++n) {
        if (name_of(static_cast<Enum>(n)) == name) return static_cast<Enum>(n);
    }
    throw hdf5::Failure("its topology has an unknown `" + name + "`");
}

void write_params(const Group& group, const Params& params) {
    for (const auto& param : params)
        std::visit([&](const auto& value) { group.set(param.first, value); }, param.second);
}

Params params_in(const Group& group) {
    Params params;
    for (const std::string& name : group.attributes()) params[name] = group.get_any(name);
    return params;
}

// The oldest format that will do, so that as many versions as possible can open it.
std::int64_t version_for(const Checkpoint& saved, const Bookmarks& bookmarks) {
    if (saved.next_link_id != 0) return version_with_links;
    if (!saved.setup_params.empty() || has_lists_or_arrays(saved.tables)) return version_with_lists;
    return bookmarks.empty() ? first_version : version_with_bookmarks;
}

void write_topology(const Group& group, const Topology& topology) {
    group.set<std::int64_t>("dimensions", topology.dimensions);
    group.set("metric", std::string(name_of(topology.metric)));
    group.set("confines", topology.confines);
    if (topology.search_radius) group.set("search_radius", *topology.search_radius);
    for (int a = 0; a < 3; ++a) {
        group.set(along("lo", a), topology.axes[a].lo);
        group.set(along("hi", a), topology.axes[a].hi);
        group.set(along("edge", a), std::string(name_of(topology.axes[a].edge)));
    }
}

Topology read_topology(const Group& group) {
    Topology topology{.dimensions = static_cast<int>(group.get<std::int64_t>("dimensions")),
                      .metric = named(group.get<std::string>("metric"), Metric::chebyshev),
                      .confines = group.get<bool>("confines")};
    if (std::ranges::count(group.attributes(), "search_radius") > 0)
        topology.search_radius = group.get<double>("search_radius");
    for (int a = 0; a < 3; ++a) {
        topology.axes[a] = {group.get<double>(along("lo", a)), group.get<double>(along("hi", a)),
                            named(group.get<std::string>(along("edge", a)), Edge::offset_reflect)};
    }
    return topology;
}

void write_state(const Group& file, const Checkpoint& saved) {
    file.set("tick", saved.tick);
    file.set("clicks", saved.clicks);
    file.set("next_id", saved.next_id);
    for (int a = 0; a < 3; ++a) {
        file.set(along("min", a), saved.bounds.low[a]);
        file.set(along("max", a), saved.bounds.high[a]);
    }
    // By place, since a breed may be named `memory`.
    const Group tables = file.add_group("tables");
    for (std::size_t n = 0; n < saved.tables.size(); ++n) {
        const Table& table = saved.tables[n];
        const Group group = tables.add_group(fmt::format("{} {}", n, table.name));
        group.set<std::uint64_t>("size", table.size);
        for (const Column& column : table.columns)
            group.append(column, table.size, std::clamp<std::size_t>(table.size, 1, most_chunk_rows));
    }
}

Checkpoint read_state(const Group& file) {
    Checkpoint saved{.version = file.get<std::string>("version"),
                     .source = file.get<std::string>("model"),
                     .seed = file.get<std::uint64_t>("seed"),
                     .tick = file.get<std::int64_t>("tick"),
                     .clicks = file.get<std::int64_t>("clicks"),
                     .next_id = file.get<std::int64_t>("next_id")};
    for (int a = 0; a < 3; ++a) {
        saved.bounds.low[a] = file.get<double>(along("min", a));
        saved.bounds.high[a] = file.get<double>(along("max", a));
    }
    if (std::ranges::count(file.members(), "topology") > 0)
        saved.topology = read_topology(file.group("topology"));
    saved.params = read_params(file);
    if (file.get<std::int64_t>("format_version") >= version_with_lists)
        saved.setup_params = params_in(file.group("setup_params"));
    if (file.get<std::int64_t>("format_version") >= version_with_links)
        saved.next_link_id = file.get<std::int64_t>("next_link_id");
    for (const std::string& name : file.group("tables").members()) {
        const Group group = file.group("tables").group(name);
        saved.tables.push_back(
            {name.substr(name.find(' ') + 1), group.get<std::uint64_t>("size"), group.columns()});
    }
    return saved;
}

void write_bookmarks(const Group& outputs, const Bookmarks& bookmarks) {
    for (const auto& [option, bookmark] : bookmarks) {
        const Group group = outputs.add_group(option);
        group.set("name", bookmark.name);
        group.set("first_tick", bookmark.first_tick);
        group.set("rows", bookmark.earlier.rows);
        group.set("checksum", bookmark.earlier.checksum);
    }
}

std::optional<Bookmarks> bookmarks_in(const Group& file) {
    if (file.get<std::string>("version") == "0.1.0") return std::nullopt;
    Bookmarks bookmarks;
    if (file.get<std::int64_t>("format_version") < version_with_bookmarks) return bookmarks;
    for (const std::string& option : file.group("outputs").members()) {
        const Group group = file.group("outputs").group(option);
        bookmarks[option] = {group.get<std::string>("name"),
                             group.get<std::int64_t>("first_tick"),
                             {group.get<std::uint64_t>("rows"), group.get<std::uint64_t>("checksum")}};
    }
    return bookmarks;
}

template <class Read>
auto read_from_checkpoint(const std::string& path, Read read) {
    if (access(path.c_str(), R_OK) != 0)
        throw InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
    // The library would wait for ever on a pipe, which it cannot seek in anyway.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        throw InputError(fmt::format(
            "cannot read {}: a checkpoint is a file, and not a folder, a device or a pipe", path));
    try {
        const Group file = Group::open_file(path);
        if (const auto format = file.get<std::string>("format"); format != format_name) {
            throw InputError(
                fmt::format("{} is a {}, and not a checkpoint; --save makes those", path, format));
        }
        const auto found = file.get<std::int64_t>("format_version");
        if (found < first_version || found > version_with_links) {
            throw InputError(fmt::format(
                "{} has format {}, from Shoal {}; this Shoal reads formats up to {}, so it needs a newer one",
                path, found, file.get<std::string>("version"), version_with_links));
        }
        return read(file);
    } catch (const hdf5::Failure& failure) {
        throw InputError(fmt::format("{} is damaged, or is not a checkpoint: {}", path, failure.what()));
    }
}

}  // namespace

Params read_params(const Group& file) {
    return params_in(file.group("params"));
}

void describe_run(const Group& file, const std::string& format, const Checkpoint& run) {
    file.set("format", format);
    file.set("version", run.version);
    file.set("model", run.source);
    file.set("seed", run.seed);
    write_params(file.add_group("params"), run.params);
    if (run.topology) write_topology(file.add_group("topology"), *run.topology);
}

void check_can_hold_hdf5(const std::string& path) {
    check_is_no_stream(path);
}

void save_checkpoint(const Checkpoint& saved, const std::string& path, const Bookmarks& bookmarks) {
    Replacement replacement(path);
    try {
        const Group file = Group::create_file(replacement.temporary(), true);
        describe_run(file, std::string(format_name), saved);
        const std::int64_t format = version_for(saved, bookmarks);
        file.set("format_version", format);
        write_state(file, saved);
        if (format >= version_with_bookmarks) write_bookmarks(file.add_group("outputs"), bookmarks);
        if (format >= version_with_lists) write_params(file.add_group("setup_params"), saved.setup_params);
        if (format >= version_with_links) file.set("next_link_id", saved.next_link_id);
        file.flush();
    } catch (const hdf5::Failure& failure) {
        throw OutputError(fmt::format("cannot write {}: {}", path, failure.what()));
    }
    replacement.commit();
}

Checkpoint read_checkpoint(const std::string& path) {
    return read_from_checkpoint(path, read_state);
}

std::optional<Bookmarks> read_bookmarks(const std::string& path) {
    return read_from_checkpoint(path, bookmarks_in);
}

}  // namespace shoal::io
