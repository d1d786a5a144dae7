#include "syntax/declared_names.hpp"

#include "base/text.hpp"
#include "base/threads.hpp"
#include "syntax/parse.hpp"

namespace shoal::syntax {
namespace {

class NameCollector {
public:
    using Kind = DeclaredName::Kind;

    explicit NameCollector(const Source& source) {
        const std::string_view text = source.text;
        for (std::size_t start = 0; start <= text.size(); start += lines_.back().size() + 1)
            lines_.push_back(text.substr(start, text.find('\n', start) - start));
    }

    std::vector<DeclaredName> collect(const Model& model) {
        add_variables(model.params, Kind::param);
        add_variables(model.memory, Kind::memory);
        add_variables(model.monitors, Kind::monitor);
        add_variables(model.patch_fields, Kind::field, "patches");
        for (const Breed& breed : model.breeds) {
            add(breed.name, Kind::breed, "", breed.help);
            add_variables(breed.fields, Kind::field, breed.name.text);
            add_routines(breed.actions, Kind::action, breed.name.text);
        }
        for (const LinkBreed& breed : model.links) {
            add(breed.name, Kind::link_breed);
            add_variables(breed.fields, Kind::field, breed.name.text);
        }
        for (const ZoneBreed& breed : model.zones) {
            add(breed.name, Kind::zone_breed);
            add_variables(breed.fields, Kind::field, breed.name.text);
        }
        add_routines(model.actions, Kind::action);
        add_routines(model.defs, Kind::def);
        return std::move(names_);
    }

private:
    static constexpr std::size_t most_names = 2000;
    static constexpr std::size_t longest_text = 300;

    void add(const Name& name, Kind kind, const std::string& owner = "", const std::string& help = "") {
        if (names_.size() == most_names) return;
        const std::string_view line = lines_.at(name.where.line - 1).substr(0, longest_text);
        const std::string text(trim(line.substr(0, line.find(" #"))));
        names_.push_back({name.text, kind, owner, name.where.line, text, help});
    }

    template <class Variables>
    void add_variables(const Variables& variables, Kind kind, const std::string& owner = "") {
        for (const Variable& variable : variables) {
            add(variable.name, kind, owner, variable.help);
            if (variable.type.names.size() < 2) continue;
            for (const Name& value : variable.type.names) add(value, Kind::value, variable.name.text);
        }
    }

    void add_routines(const std::vector<Routine>& routines, Kind kind, const std::string& owner = "") {
        for (const Routine& routine : routines) add(routine.name, kind, owner, routine.help);
    }

    std::vector<std::string_view> lines_;
    std::vector<DeclaredName> names_;
};

}  // namespace

std::vector<DeclaredName> declared_names(const Source& source) {
    std::vector<DeclaredName> names;
    with_deep_stack([&] { names = NameCollector(source).collect(parse_despite_mistakes(source)); });
    return names;
}

}  // namespace shoal::syntax
