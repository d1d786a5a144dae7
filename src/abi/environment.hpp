// The environment is the one array of words through which generated code finds a world. Its layout follows
// from the program alone, so the same code serves any run of it.
#pragma once

#include "ir/program.hpp"

namespace shoal::abi {

// Each function gives the index of a word.
class EnvironmentLayout {
public:
    explicit EnvironmentLayout(const ir::Program& program);

    // These stay the same while a section runs.
    [[nodiscard]] static int input(ir::InputId input) { return input.index(); }
    [[nodiscard]] int patches_along(int axis) const { return patch_counts_ + axis; }
    [[nodiscard]] int row_reciprocal() const { return row_reciprocal_; }  // 2^63 / columns, rounded up
    // So do these addresses: of a flag that asks for a stop, of the main thread's Lists and Items, and of a
    // Neighborhood for each value of Directions.
    [[nodiscard]] int interrupt() const { return interrupt_; }
    [[nodiscard]] int top_level_lists() const { return top_level_lists_; }
    [[nodiscard]] int top_level_items() const { return top_level_items_; }
    [[nodiscard]] int neighborhoods() const { return neighborhoods_; }
    [[nodiscard]] bool is_constant_in_a_section(int word) const { return word < sizes_; }

    // These stay the same while a kernel runs.
    [[nodiscard]] int size(ir::TableId table) const { return sizes_ + table.index(); }
    [[nodiscard]] int deaths(ir::TableId table) const { return deaths_ + table.index(); }
    // Those of the deaths that came before this stage began.
    [[nodiscard]] int earlier_deaths(ir::TableId table) const { return earlier_deaths_ + table.index(); }
    // Generated code may add rows by itself up to this size.
    [[nodiscard]] int room(ir::TableId table) const { return rooms_ + table.index(); }
    // Whether any index wants to hear of the moves in this stage.
    [[nodiscard]] int is_followed(ir::TableId table) const { return followed_ + table.index(); }
    [[nodiscard]] int next_id() const { return next_id_; }
    [[nodiscard]] int id_order(ir::TableId table) const { return id_orders_ + table.index(); }  // an address
    [[nodiscard]] int column(ir::FieldId field) const { return columns_ + field.index(); }      // an address
    [[nodiscard]] int spare_column(ir::FieldId field) const { return spare_columns_ + field.index(); }
    // The addresses of a grid's IndexView, and of the heads of its chains.
    [[nodiscard]] int index(ir::GridId grid) const { return indexes_ + grid.index(); }
    [[nodiscard]] int chain_heads(ir::GridId grid) const { return chain_heads_ + grid.index(); }
    [[nodiscard]] int output(ir::OutputId output) const { return outputs_ + output.index(); }
    // The addresses of an adjacency's two arrays.
    [[nodiscard]] int links(ir::AdjacencyId adjacency) const { return adjacencies_ + 2 * adjacency.index(); }
    [[nodiscard]] int other_ends(ir::AdjacencyId adjacency) const { return links(adjacency) + 1; }
    [[nodiscard]] int reg(ir::Reg reg) const { return registers_ + reg.index(); }

    [[nodiscard]] int words() const { return words_; }

private:
    int take(std::size_t words);

    int words_ = 0;
    int interrupt_;
    int top_level_lists_;
    int neighborhoods_;
    int patch_counts_;
    int row_reciprocal_;
    int top_level_items_;
    int sizes_;
    int deaths_;
    int earlier_deaths_;
    int rooms_;
    int followed_;
    int next_id_;
    int id_orders_;
    int columns_;
    int spare_columns_;
    int indexes_;
    int chain_heads_;
    int adjacencies_;
    int outputs_;
    int registers_;
};

// How a column holds its values. A reference takes four bytes, and an id eight.
inline ir::Format format_of(const ir::Field& field) {
    if (field.type == ir::Type::boolean || field.type == ir::Type::byte) return ir::Format::u8;
    if (field.type == ir::Type::number) return ir::Format::f64;
    return field.target.exists() || field.is_count ? ir::Format::i32 : ir::Format::i64;
}

}  // namespace shoal::abi
