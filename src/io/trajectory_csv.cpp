#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "io/list_columns.hpp"
#include "io/tick_rows.hpp"
#include "io/trajectory_formats.hpp"

namespace shoal::io {
namespace {

// Of all breeds together.
std::vector<std::string> column_names(const std::vector<Table>& breeds) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const Table& breed : breeds) {
        for (const Column& column : with_arrays_spread(breed).columns) {
            if (seen.insert(column.name).second) names.push_back(column.name);
        }
    }
    return names;
}

std::string header_for(const std::vector<Table>& breeds) {
    std::string header = "tick,breed";
    for (const std::string& name : column_names(breeds)) header += ',' + name;
    return header + '\n';
}

void add_value(std::string& row, const Column& column, double value) {
    switch (column.type) {
        case Column::Type::number: row += number_text(value); break;
        case Column::Type::boolean: row += value != 0 ? "true" : "false"; break;
        case Column::Type::choice: row += column.choices[static_cast<std::size_t>(value)]; break;
        case Column::Type::id:
            row += value >= 0 ? std::to_string(static_cast<std::int64_t>(value)) : "";
            break;
    }
}

void add_cell(std::string& row, const Column& column, std::span<const double> values) {
    if (!column.lengths) return add_value(row, column, values.front());
    row += "\"[";
    for (std::size_t n = 0; n < values.size(); ++n) {
        if (n > 0) row += ", ";
        if (column.type == Column::Type::id && values[n] < 0) row += "nobody";
        add_value(row, column, values[n]);
    }
    row += "]\"";
}

// Gives the line of one row after another. The table, whose arrays are spread, must outlive it.
class RowFormatter {
public:
    RowFormatter(const Table& table, const std::vector<std::string>& names) : breed_(table.name) {
        std::map<std::string_view, const Column*> by_name;
        for (const Column& column : table.columns) by_name[column.name] = &column;
        for (const std::string& name : names) {
            const Column* column = by_name[name];
            columns_.emplace_back(column,
                                  column != nullptr ? std::optional(RowReader(*column)) : std::nullopt);
        }
    }

    const std::string& next(std::int64_t tick) {
        row_.clear();
        fmt::format_to(std::back_inserter(row_), "{},{}", tick, breed_);
        for (auto& [column, reader] : columns_) {
            row_ += ',';
            if (reader) add_cell(row_, *column, reader->next());
        }
        return row_ += '\n';
    }

private:
    std::string breed_;
    std::vector<std::pair<const Column*, std::optional<RowReader>>> columns_;
    std::string row_;
};

class CsvTrajectory final : public Trajectory {
public:
    CsvTrajectory(const std::string& path, const std::vector<Table>& breeds, const KeptRows& kept)
        : rows_(path, header_for(breeds), kept), names_(column_names(breeds)) {
        for (const Table& breed : breeds) breeds_.push_back(breed.name);
    }

    void add(Simulation& simulation) override {
        for (const std::string& breed : breeds_)
            add_rows(simulation.tick(), with_arrays_spread(trajectory_table(simulation, breed)));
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
        RowFormatter formatter(table, names_);
        for (std::size_t n = 0; n < table.size; ++n) {
            rows_.add(formatter.next(tick));
            if (rows_.waiting() > most_waiting_bytes) flush();
        }
    }

    TickRows rows_;
    std::vector<std::string> names_;
    std::vector<std::string> breeds_;
    Stopwatch since_flush_;
};

}  // namespace

std::string csv_trajectory_text(std::vector<Table> breeds, const std::vector<double>& ticks) {
    std::vector<std::vector<double>> ticks_of_rows;
    for (Table& breed : breeds) {
        ticks_of_rows.push_back(std::move(breed.columns.front().values));
        breed.columns.erase(breed.columns.begin());
        breed = with_arrays_spread(std::move(breed));
    }
    const std::vector<std::string> names = column_names(breeds);
    std::string text = header_for(breeds);
    for (std::size_t n = 0; n < breeds.size(); ++n) {
        RowFormatter formatter(breeds[n], names);
        for (const double tick : ticks_of_rows[n]) text += formatter.next(static_cast<std::int64_t>(tick));
        for (const double tick : ticks) {
            if (std::ranges::binary_search(ticks_of_rows[n], tick)) continue;
            text +=
                fmt::format("{},{}{}\n", number_text(tick), breeds[n].name, std::string(names.size(), ','));
        }
    }
    return text;
}

std::optional<KeptRows> csv_rows_before(const std::string& path, const std::vector<Table>& breeds,
                                        std::int64_t tick) {
    return TickRows::rows_before(path, header_for(breeds), tick);
}

std::unique_ptr<Trajectory> open_csv_trajectory(const std::string& path, const std::vector<Table>& breeds,
                                                const KeptRows& kept) {
    return std::make_unique<CsvTrajectory>(path, breeds, kept);
}

}  // namespace shoal::io
