#include "io/trajectory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "io/checkpoints.hpp"
#include "io/output.hpp"

namespace shoal::io {
namespace {

constexpr std::int64_t trajectory_version = 1;
constexpr std::size_t most_waiting_bytes = std::size_t{4} << 20;
constexpr double most_waiting_ms = 1000;

std::string extension_of(const std::string& path) {
    return lowercase(std::filesystem::path(path).extension().string());
}

Table pets_of(Simulation& simulation, const std::string& breed) {
    Table table = simulation.table(breed);
    for (Column& column : table.columns) {
        if (column.name == "tick" || column.name == "breed") column.name.insert(0, "field.");
    }
    return table;
}

void add_cell(std::string& row, const Column& column, double value) {
    switch (column.type) {
        case Column::Type::number: row += number_text(value); break;
        case Column::Type::boolean: row += value != 0 ? "true" : "false"; break;
        case Column::Type::choice: row += column.choices[static_cast<std::size_t>(value)]; break;
        case Column::Type::id:
            row += value >= 0 ? std::to_string(static_cast<std::int64_t>(value)) : "";
            break;
    }
}

class CsvTrajectory final : public Trajectory {
public:
    CsvTrajectory(const std::string& path, std::vector<std::string> breeds, Simulation& simulation)
        : rows_(path), breeds_(std::move(breeds)) {
        std::string header = "tick,breed";
        for (const std::string& breed : breeds_) {
            for (const Column& column : pets_of(simulation, breed).columns) {
                if (std::ranges::count(names_, column.name) == 0)
                    header += ',' + names_.emplace_back(column.name);
            }
        }
        rows_.add(header + '\n');
    }

    void add(Simulation& simulation) override {
        for (const std::string& breed : breeds_) add_rows(simulation.tick(), pets_of(simulation, breed));
        if (since_flush_.ms() > most_waiting_ms) flush();
    }

    void flush() override {
        rows_.flush();
        since_flush_ = {};
    }

private:
    void add_rows(std::int64_t tick, const Table& table) {
        std::vector<const Column*> columns;
        for (const std::string& name : names_) {
            const auto found = std::ranges::find(table.columns, name, &Column::name);
            columns.push_back(found == table.columns.end() ? nullptr : &*found);
        }
        const std::string start = fmt::format("{},{}", tick, table.name);
        std::string row;
        for (std::size_t n = 0; n < table.size; ++n) {
            row = start;
            for (const Column* column : columns) {
                row += ',';
                if (column != nullptr) add_cell(row, *column, column->values[n]);
            }
            rows_.add(row += '\n');
            if (rows_.waiting() > most_waiting_bytes) flush();
        }
    }

    RowWriter rows_;
    std::vector<std::string> breeds_;
    std::vector<std::string> names_;
    Stopwatch since_flush_;
};

class Hdf5Trajectory final : public Trajectory {
public:
    Hdf5Trajectory(const std::string& path, const std::vector<std::string>& breeds, Simulation& simulation)
        : path_(path), file_(hdf5::Group::create_file(path, false)) {
        describe_run(file_, "shoal trajectory", simulation.checkpoint());
        file_.set("format_version", trajectory_version);
        const hdf5::Group pets = file_.add_group("pets");
        for (const std::string& breed : breeds) {
            std::ignore = pets.add_group(breed);
            Table& waiting = waiting_.emplace_back(pets_of(simulation, breed));
            waiting.columns.insert(waiting.columns.begin(), Column{"tick", Column::Type::id});
            for (Column& column : waiting.columns) column.values.clear();
            chunk_rows_ = std::clamp<std::size_t>(8 * waiting.size, chunk_rows_, 16384);
        }
        flush();
    }

    void add(Simulation& simulation) override {
        const auto tick = static_cast<double>(simulation.tick());
        ticks_.values.push_back(tick);
        for (Table& waiting : waiting_) {
            const Table now = pets_of(simulation, waiting.name);
            std::vector<double>& ticks = waiting.columns.front().values;
            ticks.insert(ticks.end(), now.size, tick);
            for (std::size_t n = 0; n < now.columns.size(); ++n) {
                std::ranges::copy(now.columns[n].values, std::back_inserter(waiting.columns[n + 1].values));
            }
            waiting_bytes_ += sizeof(double) * now.size * waiting.columns.size();
        }
        if (waiting_bytes_ > most_waiting_bytes || since_flush_.ms() > most_waiting_ms) flush();
    }

    void flush() override {
        // The library cannot take back a write that fails part way, so the room is made sure of first.
        std::size_t columns = 2;
        for (const Table& waiting : waiting_) columns += waiting.columns.size();
        check_room(path_,
                   waiting_bytes_ + waiting_bytes_ / 4 + columns * (chunk_rows_ * sizeof(double) + 16384));
        const auto write = [&](const hdf5::Group& group, Column& column) {
            group.append(column, chunk_rows_);
            column.values.clear();
        };
        try {
            for (Table& waiting : waiting_) {
                for (Column& column : waiting.columns) write(file_.group("pets").group(waiting.name), column);
            }
            write(file_, ticks_);
            file_.flush();
        } catch (const hdf5::Failure& failure) {
            throw OutputError(fmt::format("cannot write {}: {}", path_, failure.what()));
        }
        waiting_bytes_ = 0;
        since_flush_ = {};
    }

private:
    std::string path_;
    hdf5::Group file_;
    std::vector<Table> waiting_;
    Column ticks_{"ticks", Column::Type::id};
    std::size_t waiting_bytes_ = 0;
    std::size_t chunk_rows_ = 256;  // more for a large population
    Stopwatch since_flush_;
};

}  // namespace

void Trajectory::check_name(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".csv" || extension == ".h5" || extension == ".hdf5") return;
    throw InputError(fmt::format("--agents needs a name that ends in .csv or .h5, not `{}`", path));
}

std::unique_ptr<Trajectory> Trajectory::create(const std::string& path, const Model& model,
                                               Simulation& simulation) {
    const std::vector<std::string>& breeds = model.declarations().breeds;
    if (extension_of(path) == ".csv") return std::make_unique<CsvTrajectory>(path, breeds, simulation);
    try {
        return std::make_unique<Hdf5Trajectory>(path, breeds, simulation);
    } catch (const hdf5::Failure& failure) {
        throw OutputError(fmt::format("cannot write {}: {}", path, failure.what()));
    }
}

}  // namespace shoal::io
