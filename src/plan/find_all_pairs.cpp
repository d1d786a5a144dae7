// Notes the queries that still cost each asker a pass over a whole set, so that the modeller can be told.
#include <fmt/format.h>

#include "plan/kept_memos.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

class Finder {
public:
    Finder(Planning& planning, const Inst& stage)
        : planning_(planning), program_(planning.program), stage_(planning.plan.stages[stage.stage]) {
        std::ranges::copy_if(effects_of(program_, stage).writes, std::inserter(changed_, changed_.end()),
                             [](const Resource& each) {
                                 return std::holds_alternative<ir::FieldId>(each) ||
                                        std::holds_alternative<ir::TableId>(each);
                             });
    }

    // `why` is the reason that the block runs again and again, or empty if it does not. `repeater` is the
    // reason that the outermost loop or part gives, which still applies to a loop inside a memo.
    void search(const Block& block, const std::string& why, const std::string& repeater) {
        for (const Inst& inst : block) {
            // The scan behind a random pick or a `nearest` is for when few pass.
            if (inst.unlikely) continue;
            if (inst.op == Op::memoize && inst.sharing != ir::Sharing::asker) {
                search(inst.body, reason_to_forget(inst), repeater);
                continue;
            }
            if (!why.empty() && visits_a_whole_set(program_, inst)) note(inst, why);
            if (!why.empty() && inst.op == Op::for_matches && inst.field != program_[inst.table].id)
                planning_.record(inst.where,
                                 "each asker passes over its group, which is slow if groups are large");
            std::string inner = repeater;
            if (inner.empty() && inst.has(Effect::runs_agents | Effect::loops))
                inner = inst.op == Op::repeat ? "for each pass of the loop" : "for each asker";
            search(inst.body, inst.has(Effect::runs_agents | Effect::loops) ? inner : why, inner);
            search(inst.otherwise, why, repeater);
        }
    }

private:
    [[nodiscard]] std::string reason_to_forget(Inst memo) const {
        count_in_place_of_any(program_, memo);
        const std::optional<KeptMemo> kept = as_kept(program_, memo);
        for (const Resource& read : effects_of(program_, memo).reads) {
            if (!changed_.contains(read) || (kept && kept->followed.contains(read))) continue;
            if (const auto* field = std::get_if<ir::FieldId>(&read))
                return fmt::format("after each change to `{}`", program_[*field].name);
            return fmt::format("after each birth or death of {}", program_[std::get<ir::TableId>(read)].name);
        }
        return "";
    }

    void note(const Inst& loop, const std::string& why) {
        const std::string set = loop.op == Op::for_table ? "all " + program_[loop.table].name : "a whole set";
        stage_.all_pairs.push_back({loop.where, fmt::format("looks at {} again {}", set, why)});
        planning_.record(loop.where, "no index or memo can spare this query a pass over its whole set");
    }

    Planning& planning_;
    ir::Program& program_;
    Stage& stage_;
    Resources changed_;
};

}  // namespace

void find_all_pairs(Planning& planning) {
    planning.for_each_stage([&](const Inst& stage) { Finder(planning, stage).search(stage.body, "", ""); });
}

}  // namespace shoal::plan
