#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "base/mix.hpp"
#include "base/stopwatch.hpp"
#include "io/checkpoints.hpp"
#include "io/list_columns.hpp"
#include "io/output.hpp"
#include "io/trajectory_formats.hpp"

namespace shoal::io {
namespace {

using hdf5::Group;

constexpr std::uint64_t rows_read_at_once = 65536;

std::int64_t trajectory_version_for(const Breeds& breeds) {
    if (breeds.subject == Trajectory::Of::links) return trajectory_version_of_links;
    return has_lists_or_arrays(breeds.tables) ? trajectory_version_with_lists : first_trajectory_version;
}

// The file's tables, without rows: each breed's, and last the one column of /ticks. All start with their
// ticks.
std::vector<Table> empty_tables(const Breeds& breeds) {
    std::vector<Table> tables;
    for (const Table& breed : breeds.tables) {
        Table& table =
            tables.emplace_back(Table{.name = breed.name, .columns = {{"tick", Column::Type::id}}});
        for (const Column& column : breed.columns) table.columns.push_back(empty_like(column));
    }
    tables.push_back({.columns = {{"ticks", Column::Type::id}}});
    return tables;
}

std::string group_name(Trajectory::Of subject) {
    return subject == Trajectory::Of::pets ? "pets" : "links";
}

Group group_of(const Group& file, Trajectory::Of subject, const Table& table) {
    return table.name.empty() ? file : file.group(group_name(subject)).group(table.name);
}

// The checksum is a sum over the cells, so that it does not matter how the rows were batched.
void count_rows(Fingerprint& fingerprint, const Table& rows, std::uint64_t first_row) {
    for (std::size_t place = 0; place < rows.columns.size(); ++place) {
        const std::uint64_t column_key = mix(0, place);
        const Column& column = rows.columns[place];
        RowReader reader(column);
        for (std::uint64_t row = first_row; row < first_row + rows.size; ++row) {
            std::uint64_t cell = mix(column_key, row);
            for (const double value : reader.next()) cell = mix(cell, std::bit_cast<std::uint64_t>(value));
            fingerprint.checksum += cell;
        }
    }
    fingerprint.rows += rows.size;
}

using VisitRows = std::function<void(const Table& rows, std::uint64_t first_row)>;

void read_rows(const Group& group, Table table, std::uint64_t length, const VisitRows& visit) {
    std::uint64_t at_once = rows_read_at_once;
    for (const Column& column : table.columns)
        at_once = std::min<std::uint64_t>(at_once, 16 * rows_read_at_once / (elements_of(column) + 1) + 1);
    for (std::uint64_t first = 0; first < length; first += table.size) {
        table.size = std::min(at_once, length - first);
        for (Column& column : table.columns) column = group.rows(empty_like(column), first, table.size);
        visit(table, first);
    }
}

// A kill may leave columns of unequal length, and a tail of zeros where rows were about to be written.
std::uint64_t length_before(const Group& group, const Table& table, std::int64_t tick,
                            std::int64_t& last_tick) {
    std::uint64_t whole = UINT64_MAX;
    for (const Column& column : table.columns) whole = std::min(whole, group.length(column));
    const bool is_of_a_breed = !table.name.empty();
    double previous = -1;
    std::uint64_t length = 0;
    for (std::uint64_t first = 0; first < whole; first += rows_read_at_once) {
        const std::uint64_t count = std::min(rows_read_at_once, whole - first);
        for (const double at : group.rows(table.columns.front(), first, count).values) {
            const bool is_earlier = at < static_cast<double>(tick);
            if (is_of_a_breed ? at < previous || !is_earlier : at <= previous) return length;
            length += is_earlier ? 1 : 0;
            last_tick = std::max(last_tick, static_cast<std::int64_t>(previous = at));
        }
    }
    return length;
}

class Hdf5Trajectory final : public Trajectory {
public:
    // It is written at `place`, and messages call it `path`.
    Hdf5Trajectory(std::string path, const std::string& place, const Breeds& breeds, const Checkpoint& run)
        : path_(std::move(path)),
          place_(place),
          subject_(breeds.subject),
          file_(Group::create_file(place, false)),
          waiting_(empty_tables(breeds)),
          lengths_(waiting_.size()) {
        describe_run(file_, "shoal trajectory", run);
        file_.set("format_version", trajectory_version_for(breeds));
        const Group all = file_.add_group(group_name(subject_));
        for (const Table& breed : breeds.tables) {
            std::ignore = all.add_group(breed.name);
            chunk_rows_ = std::clamp<std::size_t>(8 * breed.size, chunk_rows_, 16384);
        }
        flush();
    }

    // Copies the kept rows of the file at the path, whose place this one then takes.
    void take_over(const Group& old, const KeptRows& kept, Replacement& replacement) {
        for (std::size_t n = 0; n < waiting_.size(); ++n) {
            read_rows(group_of(old, subject_, waiting_[n]), waiting_[n], kept.lengths[n],
                      [&](const Table& rows, auto) {
                          queue(n, rows);
                          flush();
                      });
        }
        replacement.commit();
        place_ = path_;
    }

    void add(Simulation& simulation) override {
        const auto tick = static_cast<double>(simulation.tick());
        for (std::size_t n = 0; n < waiting_.size(); ++n) {
            Table now =
                waiting_[n].name.empty() ? Table{.size = 1} : trajectory_table(simulation, waiting_[n].name);
            now.columns.insert(now.columns.begin(), Column{.values = std::vector(now.size, tick)});
            queue(n, now);
        }
        if (waiting_bytes_ > most_waiting_bytes || since_flush_.ms() > most_waiting_ms) flush();
    }

    void flush() override {
        // The library cannot take back a write that fails part way, so the room is made sure of first.
        std::size_t columns = 1;
        for (const Table& waiting : waiting_) {
            for (const Column& column : waiting.columns) columns += column.lengths ? 3 : 1;
        }
        check_room(place_,
                   waiting_bytes_ + waiting_bytes_ / 4 + columns * (chunk_rows_ * sizeof(double) + 16384));
        try {
            for (Table& waiting : waiting_) {
                for (Column& column : waiting.columns) {
                    group_of(file_, subject_, waiting).append(column, waiting.size, chunk_rows_);
                    column = empty_like(column);
                }
                waiting.size = 0;
            }
            file_.flush();
        } catch (const hdf5::Failure& failure) {
            throw OutputError(fmt::format("cannot write {}: {}", path_, failure.what()));
        }
        waiting_bytes_ = 0;
        since_flush_ = {};
    }

    void sync() override {
        flush();
        sync_file(place_, path_);
    }

    [[nodiscard]] Fingerprint fingerprint() const override { return fingerprint_; }

private:
    void queue(std::size_t table, const Table& rows) {
        count_rows(fingerprint_, rows, lengths_[table]);
        lengths_[table] += rows.size;
        waiting_[table].size += rows.size;
        for (std::size_t n = 0; n < rows.columns.size(); ++n) {
            const Column& given = rows.columns[n];
            Column& column = waiting_[table].columns[n];
            std::ranges::copy(given.values, std::back_inserter(column.values));
            if (given.lengths && column.lengths)
                std::ranges::copy(*given.lengths, std::back_inserter(*column.lengths));
            waiting_bytes_ += sizeof(double) * (given.values.size() + (given.lengths ? 2 * rows.size : 0));
        }
    }

    std::string path_;
    std::string place_;
    Of subject_;
    Group file_;
    std::vector<Table> waiting_;
    std::vector<std::uint64_t> lengths_;  // of each table, with the rows that wait
    Fingerprint fingerprint_;
    std::size_t waiting_bytes_ = 0;
    std::size_t chunk_rows_ = 256;  // more for a large population
    Stopwatch since_flush_;
};

}  // namespace

std::optional<KeptRows> hdf5_rows_before(const std::string& path, const Breeds& breeds, std::int64_t tick) {
    try {
        const Group file = Group::open_unfinished(path);
        KeptRows kept;
        for (const Table& table : empty_tables(breeds)) {
            const Group group = group_of(file, breeds.subject, table);
            kept.lengths.push_back(length_before(group, table, tick, kept.last_tick));
            read_rows(group, table, kept.lengths.back(), [&](const Table& rows, std::uint64_t first_row) {
                count_rows(kept.fingerprint, rows, first_row);
            });
        }
        return kept;
    } catch (const hdf5::Failure&) {
        return std::nullopt;
    }
}

// A file that a kill has torn cannot safely be added to, so its rows are copied into a new one.
std::unique_ptr<Trajectory> open_hdf5_trajectory(const std::string& path, const Breeds& breeds,
                                                 const KeptRows& kept, Checkpoint run) {
    try {
        if (kept.fingerprint.rows == 0) return std::make_unique<Hdf5Trajectory>(path, path, breeds, run);
        const Group old = Group::open_unfinished(path);
        run.params = read_params(old);
        Replacement replacement(path);
        auto trajectory = std::make_unique<Hdf5Trajectory>(path, replacement.temporary(), breeds, run);
        trajectory->take_over(old, kept, replacement);
        return trajectory;
    } catch (const hdf5::Failure& failure) {
        throw OutputError(fmt::format("cannot write {}: {}", path, failure.what()));
    }
}

}  // namespace shoal::io
