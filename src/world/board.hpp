// Where compiled code finds everything: one array of words, laid out from the program alone.
#pragma once

#include <utility>

#include "ir/program.hpp"

namespace shoal::world {

// The inputs come first, at their own indices.
struct BoardLayout {
    explicit BoardLayout(const ir::Program& program) {
        int next = ir::Input::first_param + static_cast<int>(program.declarations.params.size());
        const auto take = [&](std::size_t words) {
            return std::exchange(next, next + static_cast<int>(words));
        };
        interrupt = take(1);
        main_lists = take(1);
        patch_columns = take(1);
        patch_rows = take(1);
        way_sets = take(1);
        sizes = take(program.tables.size());
        deaths = take(program.tables.size());
        id_orders = take(program.tables.size());
        columns = take(program.fields.size());
        spare_columns = take(program.fields.size());
        indexes = take(program.grids.size());
        outputs = take(program.outputs);
        registers = take(program.regs.size());
        size = next;
    }

    int interrupt;   // the address of a flag that asks for a stop
    int main_lists;  // the address of the lists made outside a kernel
    int patch_columns;
    int patch_rows;
    int way_sets;  // the address of a WaySet for each set of ways

    // One word for each table, field, grid, output or register.
    int sizes;
    int deaths;
    int id_orders;
    int columns;
    int spare_columns;
    int indexes;  // the address of an IndexView
    int outputs;
    int registers;

    int size;
};

// The steps from a patch to its distinct neighbours, which are fewer on a tiny torus.
struct WaySet {
    std::int8_t count = 0;
    std::array<std::int8_t, 8> dx{};
    std::array<std::int8_t, 8> dy{};
};

// A reference takes four bytes in a column, and an id eight.
inline std::size_t width_of(const ir::Field& field) {
    if (field.type == ir::Type::boolean || field.type == ir::Type::byte) return 1;
    return field.target != ir::none ? 4 : 8;
}

}  // namespace shoal::world
