// The points of a design: a table with a column for each param, whose values go together row by row.
#pragma once

#include "sweep/varied.hpp"

namespace shoal::sweep {

// Points are numbered from 0. They never change, so copies are cheap.
class Points {
public:
    // Without a table there is one point, which sets nothing.
    Points() = default;

    // Any columns are of one length, which is not 0, and their values are of their params' types.
    explicit Points(std::vector<Varied> columns);

    // For a worker that makes only some runs: the points from `first` on, of a table that has `count`.
    Points(std::vector<Varied> columns, std::size_t first, std::size_t count);

    [[nodiscard]] const std::vector<Varied>& columns() const { return *columns_; }
    [[nodiscard]] std::size_t count() const { return count_; }

    // The numbers of those that are held.
    [[nodiscard]] std::size_t first() const { return first_; }
    [[nodiscard]] std::size_t end() const;

    void set_params(std::size_t point, Params& params) const;

    // Of the names and values, so that it does not matter how a file spelt them.
    [[nodiscard]] std::string sha256() const;

private:
    std::shared_ptr<const std::vector<Varied>> columns_ = std::make_shared<std::vector<Varied>>();
    std::size_t first_ = 0;
    std::size_t count_ = 1;
};

// The param that a column's name stands for, whatever its case, and with `_` or a space for `-`. Throws
// InputError if there is no one such param, or if one of the earlier columns has it.
const Param& param_of_column(const std::string& name, const Model& model, const std::vector<Varied>& earlier);

}  // namespace shoal::sweep
