#include "world/nearest_index.hpp"

namespace shoal::world {
namespace {

// These count the cells and candidates that a search of the grid could meet in the same time.
constexpr std::size_t cost_of_a_tree_search = 64;
constexpr std::size_t cost_of_a_pet_in_a_tree = 32;

// The grid is made anew when the population has changed by this factor, or each pet has changed this often.
constexpr std::size_t most_growth = 2;
constexpr std::size_t most_changes_for_each = 8;
constexpr std::size_t few_pets = 16;

}  // namespace

void NearestIndex::find(const space::NearestQuery& query, std::vector<space::Found>& found) {
    if (!has_grid_) build_grid();
    if (has_tree_) return tree_.nearest(query.centre, query.count, query.skip, found);

    const space::Points points = store_.points(table_);
    const std::size_t work = space::find_nearest(topology_, grid_, points, query, candidates_, found);
    wasted_ += work - std::min(work, cost_of_a_tree_search * query.count);
    if (wasted_ <= cost_of_a_pet_in_a_tree * (points.size + few_pets)) return;
    tree_.build(topology_, points, threads_);
    has_tree_ = true;
    wasted_ = 0;
}

void NearestIndex::build_grid() {
    const space::Points points = store_.points(table_);
    grid_.build({topology_, {.population = points.population()}, points}, points);
    has_grid_ = true;
    built_for_ = points.population();
    changes_ = 0;
}

void NearestIndex::on_move(std::uint32_t slot, const Vec& position) {
    grid_.move(slot, position);
    has_tree_ = false;
    count_change();
}

void NearestIndex::on_birth(const Vec& position) {
    grid_.add(position);
    has_tree_ = false;
    count_change();
}

void NearestIndex::on_death(std::uint32_t slot) {
    grid_.remove(slot);
    if (has_tree_) tree_.remove(slot);
    count_change();
}

// A build looks at the rows of the dead as well, so it waits for changes in proportion to them.
void NearestIndex::count_change() {
    constexpr std::size_t rows_for_each_change = 256;
    const std::size_t rows = store_.size(table_);
    const auto [fewer, more] = std::minmax({built_for_, store_.population(table_)});
    const bool is_ill_fitted =
        more > most_growth * fewer + few_pets && changes_ * rows_for_each_change > rows;
    if (is_ill_fitted || ++changes_ > most_changes_for_each * (rows + few_pets)) drop();
}

}  // namespace shoal::world
