// The records of a plan as text, to go beside its code.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plan/plan.hpp"

namespace shoal::plan {
namespace {

class RecordPrinter {
public:
    explicit RecordPrinter(const Plan& plan) : plan_(plan) {}

    [[nodiscard]] std::string stage(ir::StageId id) const {
        const Stage& stage = plan_.stages[id];
        std::string text = fmt::format("stage {}:", id.index());
        text += list("radius_grids", stage.radius_grids) + list("nearest_grids", stage.nearest_grids);
        text += list("scanned", stage.scanned) + list("moved", stage.moved) + list("dying", stage.dying);
        text += list("buried", stage.buried) + list("matched", stage.matched) + list("picked", stage.picked) +
                list("untracked", stage.untracked);
        text += list("searched_for_nearest", stage.searched_for_nearest) + list("tallied", stage.tallied);
        text += list("sorted_by", stage.sorted_by) + list("trees", stage.trees) +
                list("marked_trees", stage.marked_trees);
        text += list("adjacencies", stage.adjacencies) + list("diagrams", stage.diagrams);
        text += list("uses_patches", stage.uses_patches) + list("prefetched", stage.prefetched);
        for (const auto& [where, reason] : stage.all_pairs)
            text += fmt::format(" all_pairs=(line {} {})", where.line, reason);
        if (stage.obstacle)
            text += fmt::format(" obstacle=(line {} {})", stage.obstacle->where.line, stage.obstacle->reason);
        return text + '\n';
    }

    [[nodiscard]] std::string kernel(ir::KernelId id) const {
        const Kernel& kernel = plan_.kernels[id];
        std::string text =
            fmt::format("  kernel {}: lanes={} cost={}", id.index(), kernel.lanes, kernel.cost);
        text += list("stored", kernel.stored) + list("buffered", kernel.buffered) +
                list("prefetched", kernel.prefetched);
        if (kernel.has_undo_log) text += " undo_log";
        if (kernel.is_narrow) text += " narrow";
        if (kernel.may_use_wide_vectors) text += " wide_vectors";
        if (kernel.interior.exists()) text += fmt::format(" interior={}", kernel.interior.index());
        return text + '\n';
    }

private:
    template <class Items>
    [[nodiscard]] std::string list(std::string_view name, const Items& items) const {
        std::vector<std::string> names;
        names.reserve(items.size());
        for (const auto& item : items) names.push_back(show(item));
        return items.empty() ? "" : fmt::format(" {}={}", name, fmt::join(names, ","));
    }

    [[nodiscard]] std::string show(ir::TableId table) const { return plan_.program[table].name; }
    [[nodiscard]] std::string show(ir::FieldId field) const { return plan_.program[field].name; }
    [[nodiscard]] static std::string show(ir::GridId grid) { return std::to_string(grid.index()); }
    [[nodiscard]] static std::string show(ir::AdjacencyId id) { return std::to_string(id.index()); }
    [[nodiscard]] std::string show(std::pair<ir::TableId, ir::GridId> sorting) const {
        return show(sorting.first) + ':' + show(sorting.second);
    }

    [[nodiscard]] static std::string show(const std::pair<const ir::GridId, Tallies>& tallied) {
        return fmt::format("{}:{}", tallied.first.index(), tallied.second.per_patch);
    }

    const Plan& plan_;
};

}  // namespace

std::string stages_to_text(const Plan& plan, const ir::Block& code) {
    const RecordPrinter printer(plan);
    std::string text;
    ir::walk_all(code, [&](const ir::Inst& inst) {
        if (inst.stage.exists()) text += printer.stage(inst.stage);
        if (inst.kernel.exists()) text += printer.kernel(inst.kernel);
    });
    return text;
}

}  // namespace shoal::plan
