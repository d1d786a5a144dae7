#include "tracks/row_scan.hpp"

#include "base/buffer.hpp"
#include "shoal/error.hpp"

namespace shoal::tracks {
namespace {

template <class T>
void add_to_end(std::vector<T>& values, const std::vector<T>& more) {
    values.insert(values.end(), more.begin(), more.end());
}

void make_room(ScannedRows& rows, std::size_t count) {
    reserve_large(rows.frames, count);
    for (Column& column : rows.fields.columns) reserve_large(column.values, count);
    for (LooseColumn& column : rows.loose) reserve_large(column.column().values, count);
}

}  // namespace

std::vector<std::string_view> pieces_of(std::string_view text) {
    const std::size_t least_bytes = task_size(std::size_t{1} << 19);
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::size_t last = std::min(text.find('\n', least_bytes), text.size() - 1);
        pieces.push_back(text.substr(0, last + 1));
        text.remove_prefix(last + 1);
    }
    return pieces;
}

void ScannedRows::append(const ScannedRows& more) {
    for (std::size_t n = 0; n < fields.columns.size(); ++n) {
        Column& column = fields.columns[n];
        const Column& added = more.fields.columns[n];
        add_to_end(column.values, added.values);
        if (column.lengths && added.lengths) add_to_end(*column.lengths, *added.lengths);
    }
    for (std::size_t n = 0; n < loose.size(); ++n) loose[n].append(more.loose[n]);
    add_to_end(frames, more.frames);
    add_to_end(more_frames, more.more_frames);
    fields.size += more.fields.size;
    gaps += more.gaps;
    nameless += more.nameless;
}

// Trackers give no id to a detection that they could not join to a track.
bool RowScan::is_nameless(const io::TableRows::Cells& cells) const {
    if (!plan_.id_place) return false;
    const std::string_view id = cells[*plan_.id_place];
    const bool is_plainly_there = !id.empty() && id.back() >= '0' && id.back() <= '9';
    return !is_plainly_there && io::is_gap(id);
}

ScannedRows RowScan::read(io::TableRows& rows, std::size_t most_kept) const {
    io::FieldReader fields(layout_, rows, plan_.mark, io::Lacking::any);
    ScannedRows scanned{.loose = plan_.loose};
    const std::optional<std::size_t> x_place = layout_.place_of("x");
    const auto is_kept = [&](const io::TableRows::Cells& cells) {
        if (!rows.is_of_this_breed(cells)) return false;
        const bool has_id = !is_nameless(cells);
        if (has_id && fields.add_row(cells)) return true;
        const bool is_a_gap = has_id || (x_place && io::is_gap(cells[*x_place]));
        ++(is_a_gap ? scanned.gaps : scanned.nameless);
        return false;
    };
    rows.any_of_all_breeds([&](const io::TableRows::Cells& cells) {
        const double frame = plan_.frame_place ? fields.frame_at(cells, *plan_.frame_place) : 0;
        if (is_kept(cells)) {
            scanned.frames.push_back(frame);
            for (LooseColumn& column : scanned.loose) column.add(cells, plan_.mark);
        } else if (scanned.more_frames.empty() || scanned.more_frames.back() != frame) {
            scanned.more_frames.push_back(frame);
        }
        return scanned.frames.size() == most_kept;
    });
    scanned.fields = fields.take();
    return scanned;
}

ScannedRows RowScan::read_side_by_side(Threads& threads) const {
    const std::vector<std::string_view> pieces = pieces_of(rows_.text());
    io::TableRows none = rows_.part("");
    ScannedRows all = read(none);
    std::vector<ScannedRows> batch;
    for (std::size_t first = 0; first < pieces.size(); first += batch.size()) {
        // One task joins the last batch to the rest, while the others read the next.
        const std::vector<ScannedRows> last = std::move(batch);
        batch.assign(std::min<std::size_t>(8 * threads.count(), pieces.size() - first), {});
        threads.parallel_for(batch.size() + 1, [&](std::size_t task, int) {
            if (task == 0) {
                for (const ScannedRows& some : last) all.append(some);
                return;
            }
            io::TableRows some = rows_.part(pieces[first + task - 1]);
            batch[task - 1] = read(some);
        });
        if (first == 0) make_room(all, batch.front().frames.size() * pieces.size() * 5 / 4);
    }
    for (const ScannedRows& some : batch) all.append(some);
    return all;
}

ScannedRows RowScan::read_all(Threads& threads) {
    // The first rows nearly always show which columns are text, and so spare a second reading.
    constexpr std::size_t sampled = 100;
    for (ScannedRows scanned = read(rows_, sampled);;) {
        std::ranges::transform(scanned.loose, plan_.loose.begin(), &LooseColumn::afresh);
        scanned = {};
        try {
            scanned = read_side_by_side(threads);
        } catch (const InputError&) {
            // Only a reading from the top knows the fault's row. It may also find that there is no fault,
            // since a piece can end inside quotes.
            scanned = read(rows_);
        }
        if (std::ranges::none_of(scanned.loose, &LooseColumn::is_spoilt)) return scanned;
    }
}

std::size_t RowScan::go_to(std::size_t place) {
    read(rows_, place + 1);
    return rows_.row();
}

}  // namespace shoal::tracks
