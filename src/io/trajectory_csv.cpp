#include <fmt/format.h>

#include <algorithm>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "io/tick_rows.hpp"
#include "io/trajectory_formats.hpp"

namespace shoal::io {
namespace {

// Of all breeds together.
std::vector<std::string> column_names(const std::vector<Table>& pets) {
    std::vector<std::string> names;
    for (const Table& breed : pets) {
        for (const Column& column : breed.columns) {
            if (std::ranges::count(names, column.name) == 0) names.push_back(column.name);
        }
    }
    return names;
}

std::string header_for(const std::vector<Table>& pets) {
    std::string header = "tick,breed";
    for (const std::string& name : column_names(pets)) header += ',' + name;
    return header + '\n';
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
    CsvTrajectory(const std::string& path, const std::vector<Table>& pets, const KeptRows& kept)
        : rows_(path, header_for(pets), kept), names_(column_names(pets)) {
        for (const Table& breed : pets) breeds_.push_back(breed.name);
    }

    void add(Simulation& simulation) override {
        for (const std::string& breed : breeds_) add_rows(simulation.tick(), pets_of(simulation, breed));
        if (since_flush_.ms() > most_waiting_ms) flush();
    }

    void flush() override {
        rows_.flush();
        since_flush_ = {};
    }

    void sync() override { rows_.sync(); }

    [[nodiscard]] Fingerprint fingerprint() const override { return rows_.fingerprint(); }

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

    TickRows rows_;
    std::vector<std::string> names_;
    std::vector<std::string> breeds_;
    Stopwatch since_flush_;
};

}  // namespace

std::optional<KeptRows> csv_rows_before(const std::string& path, const std::vector<Table>& pets,
                                        std::int64_t tick) {
    return TickRows::rows_before(path, header_for(pets), tick);
}

std::unique_ptr<Trajectory> open_csv_trajectory(const std::string& path, const std::vector<Table>& pets,
                                                const KeptRows& kept) {
    return std::make_unique<CsvTrajectory>(path, pets, kept);
}

}  // namespace shoal::io
