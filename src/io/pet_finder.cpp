#include "io/pet_finder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "base/text.hpp"

namespace shoal::io {
namespace {

// As `1.000` and `12,000` do, which a spreadsheet may mean as thousands.
bool has_doubtful_mark(std::string_view label) {
    const std::size_t mark = label.find_first_of(".,");
    return mark >= 1 && mark <= 3 && label.size() == mark + 4 && label.front() != '0' &&
           label.find_first_not_of("0123456789.,") == std::string_view::npos;
}

// Beyond 2^53 two labels could round to one number, so those match only as text.
std::optional<double> whole_number_in(std::string_view label) {
    if (label.find('_') != std::string_view::npos || has_doubtful_mark(label)) return std::nullopt;
    std::string text(label);
    std::ranges::replace(text, ',', '.');
    const std::optional<double> number = parse_number(text);
    return number && *number == std::floor(*number) && std::abs(*number) < 0x1p53 ? number : std::nullopt;
}

// An accent may be saved as part of its letter, or after it.
std::string composed_label(std::string_view label) {
    std::string text(label);
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> composed(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    return composed ? reinterpret_cast<const char*>(composed.get()) : text;
}

template <class Map>
std::vector<double> ids_at(const Map& ids, const typename Map::key_type& key) {
    std::vector<double> found;
    for (auto [entry, end] = ids.equal_range(key); entry != end; ++entry) found.push_back(entry->second);
    return found;
}

}  // namespace

PetFinder::PetFinder(Simulation& simulation, const PetLabels& labels) {
    for (const std::string& name : simulation.declarations().breeds)
        breeds_[name].ids = simulation.field(name, "id");
    for (const auto& [name, file] : labels) {
        Breed& breed = breeds_.at(name);
        breed.path = file.path;
        for (std::size_t n = 0; n < file.labels.size(); ++n) {
            const double id = breed.ids.at(n);
            breed.by_label.emplace(composed_label(file.labels[n]), id);
            if (const auto number = whole_number_in(file.labels[n])) breed.by_number.emplace(*number, id);
        }
    }
}

// The very text comes first, so that `007` and `7` can be two pets.
std::vector<double> PetFinder::Breed::ids_for(std::string_view label) const {
    if (std::vector<double> exact = ids_at(by_label, composed_label(label)); !exact.empty()) return exact;
    const std::optional<double> number = whole_number_in(label);
    if (!number) return {};
    if (!path.empty()) return ids_at(by_number, *number);
    return std::ranges::binary_search(ids, *number) ? std::vector{*number} : std::vector<double>();
}

std::vector<PetFinder::Match> PetFinder::find(std::string_view label,
                                              const std::vector<std::string>& breeds) const {
    std::vector<Match> found;
    for (const std::string& name : breeds) {
        for (const double id : breeds_.at(name).ids_for(label)) found.push_back({&name, id});
    }
    return found;
}

std::string PetFinder::why_not_found(std::string_view label, const std::vector<std::string>& breeds) const {
    for (const auto& [name, breed] : breeds_) {
        if (!breed.ids_for(label).empty())
            return fmt::format("`{}` is one of the {}, and not of the {}", label, name,
                               fmt::join(breeds, " or "));
    }
    if (has_doubtful_mark(label))
        return fmt::format("`{}` could have a decimal mark or a thousands separator; write it with neither",
                           label);
    std::vector<std::string> sources;
    sources.reserve(breeds.size());
    for (const std::string& name : breeds) sources.push_back(source_of_ids(name));
    return fmt::format("no pet has the id `{}`; {}", label, fmt::join(sources, ", and "));
}

std::string PetFinder::source_of_ids(const std::string& name) const {
    const Breed& breed = breeds_.at(name);
    if (!breed.path.empty()) return fmt::format("the {} go by the ids in {}", name, breed.path);
    const std::string advice = fmt::format("unless --load {}=FILE gives them an `id` column", name);
    if (breed.ids.empty()) return fmt::format("there are no {} {}", name, advice);
    return fmt::format("the {} have ids from {} to {} {}", name, number_text(breed.ids.front()),
                       number_text(breed.ids.back()), advice);
}

bool PetFinder::has_label_that_starts_with(char character) const {
    const auto starts_so = [&](const auto& entry) { return entry.first.starts_with(character); };
    return std::ranges::any_of(
        breeds_, [&](const auto& entry) { return std::ranges::any_of(entry.second.by_label, starts_so); });
}

}  // namespace shoal::io
