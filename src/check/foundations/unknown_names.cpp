#include "check/foundations/unknown_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "syntax/foreign_idioms.hpp"

namespace shoal::check {
namespace {

constexpr auto core_words = std::to_array<std::string_view>({"true", "false", "nobody", "self", "mine"});

constexpr auto core_commands = std::to_array<std::string_view>({
    "die",
    "hatch",
    "sprout",
    "kill",
    "break",
    "show",
    "append",
    "insert-at",
    "remove-at",
    "remove-first",
    "remove-last",
    "diffuse",
    "diffuse4",
    "measure-walk",
    "create-link-with",
    "create-link-to",
    "die-link",
    "connect-randomly",
    "connect-ring",
    "connect-preferentially",
    "measure-hops",
    "spring-layout",
});

}  // namespace

bool UnknownNames::is_command(std::string_view name) {
    return has(core_commands, name);
}

void UnknownNames::refuse(const std::string& name, Location where) const {
    refuse_if_misplaced(name, where);
    diagnostics_.refuse(where, fmt::format("unknown name `{}`", name), hint_for_unknown(name));
}

void UnknownNames::refuse_if_misplaced(const std::string& name, Location where) const {
    if (name == "offset" || name == "distance") {
        diagnostics_.refuse(where,
                            fmt::format("`{}` has a meaning only in a query's `where` or `report`", name),
                            fmt::format("write `{}-to(target)`", name));
    }
    const std::string current = types_.describe_current_agent();
    // The only names that the prelude can fail to find are a pet's built-in fields.
    if (scope_->in_prelude()) {
        diagnostics_.refuse(where, fmt::format("`{}` is for pets, but {}", scope_->builtin, current),
                            "use it inside a breed's block, such as `birds:`");
    }
    std::vector<std::string> owners;
    for (const TableId table : symbols_.agent_tables()) {
        if (program_[table].is_patches() && !program_.world.has_patches) continue;
        if (symbols_.find_member(table, name) != nullptr || symbols_.is_wall(table, name))
            owners.push_back(program_[table].name);
    }
    if (owners.empty() && is_on_patch() && (name == "x" || name == "y")) owners = {"pets"};
    if (owners.empty()) return;
    diagnostics_.refuse(where,
                        fmt::format("`{}` is a field of {}, but {}", name, list_of(owners, "and"), current),
                        hint_for_misplaced(name, owners.front()));
}

std::string UnknownNames::hint_for_misplaced(const std::string& name, const std::string& owner) const {
    const bool on_patch = is_on_patch();
    const std::optional<Agent>& self = scope_->self;
    const bool on_pet = self && program_[self->table].is_breed();
    if (self && program_[self->table].is_links() &&
        symbols_.find_global(owner, Global::Is::breed) != nullptr) {
        return scope_->mine ? fmt::format("write `end1.{0}`, `end2.{0}` or `other-end.{0}`", name)
                            : fmt::format("write `end1.{0}` or `end2.{0}`", name);
    }
    if (on_pet && symbols_.find_global(owner, Global::Is::link_breed) != nullptr)
        return fmt::format("use it in a block or a query of `links-with({})`", owner);
    if (symbols_.find_global(owner, Global::Is::zone_breed) != nullptr && (on_pet || on_patch))
        return fmt::format("write `zone-at({}).{}`", owner, name);
    const std::optional<Agent>& mine = scope_->mine;
    if (mine && symbols_.find_member(mine->table, name) != nullptr && (!on_patch || name.size() > 1))
        return fmt::format("write `mine.{}` for the agent that asks", name);
    if (on_patch && (name == "x" || name == "y")) return fmt::format("a patch's place is `p{}`", name);

    std::string hint = fmt::format(
        "use it inside a `{0}:` block, or in a query such as `mean {0} report ({1})`", owner, name);
    if (on_pet && owner == "patches") hint = fmt::format("write `patch.{}` for the patch underfoot", name);
    if (on_pet && (name == "px" || name == "py"))
        hint += fmt::format(", or `{}` for the pet's own place", name[1]);
    return hint;
}

std::string UnknownNames::hint_for_unknown(const std::string& name) const {
    if (const syntax::ForeignIdiom* idiom = syntax::foreign_name(name)) return std::string(idiom->hint);

    // A name that is merely like a built-in is more often another language's function than a misspelling.
    const std::vector<std::string> known = known_names();
    std::vector<std::string> guesses = known;
    std::erase_if(guesses, [&](const std::string& guess) {
        const bool is_own = symbols_.find_global(guess) != nullptr || scope_->find_local(guess) != nullptr;
        const bool is_built_in = has(builtins_, guess) || has(core_words, guess) || is_command(guess);
        return !is_own && is_built_in && !is_typo_of(name, guess);
    });
    std::string hint = did_you_mean(name, guesses);
    for (std::size_t dash = name.find('-'); dash != std::string::npos; dash = name.find('-', dash + 1)) {
        const std::string left = name.substr(0, dash);
        const std::string right = name.substr(dash + 1);
        if (has(known, left) && (has(known, right) || parse_number(right)))
            hint = fmt::format("to subtract, put spaces around the minus: `{} - {}`", left, right);
    }
    return hint;
}

std::vector<std::string> UnknownNames::known_names() const {
    std::vector<std::string> names;
    for (const Local* local = scope_->locals.get(); local != nullptr; local = local->outer.get())
        if (local->name != Each::current) names.push_back(local->name);
    if (const std::optional<Agent>& self = scope_->self) {
        for (const Member& member : symbols_.members(self->table)) names.push_back(member.name);
    }
    for (const auto& [name, global] : symbols_.globals()) names.push_back(name);
    for (const syntax::Routine& action : model_.actions) names.push_back(action.name.text);
    for (const syntax::Breed& breed : model_.breeds) {
        for (const syntax::Routine& action : breed.actions) names.push_back(action.name.text);
    }
    std::ranges::copy(program_.enum_values, std::back_inserter(names));
    std::ranges::copy(builtins_, std::back_inserter(names));
    names.insert(names.end(), core_words.begin(), core_words.end());
    names.insert(names.end(), core_commands.begin(), core_commands.end());
    return names;
}

bool UnknownNames::is_on_patch() const {
    const std::optional<Agent>& self = scope_->self;
    return self && program_[self->table].is_patches();
}

}  // namespace shoal::check
