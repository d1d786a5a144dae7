// Changes a model by words and by lines. A model with changed bytes seldom parses, so libFuzzer's own
// mutations would rarely reach the checker or the planner.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "check/check.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

constexpr auto awkward_values = std::to_array<std::string_view>(
    {"0", "1", "-1", "0.5", "3", "64", "1e9", "1e308", "1e-320", "(0 / 0)", "(1 / 0)", "[]", "vec(0, 0)"});

bool is_in_a_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_';
}

bool is_in_a_line(char c) {
    return c != '\n';
}

class Mutator {
public:
    explicit Mutator(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t limit) { return random_() % std::max<std::size_t>(limit, 1); }

    // Puts a piece of the donor, which may be the same model, into the model.
    std::string graft(std::string_view model, std::string_view donor) {
        static const std::vector<std::string> builtins = shoal::check::builtin_names();
        switch (below(8)) {
            case 0: return replaced(model, any_word(model), builtins[below(builtins.size())]);
            case 1: return replaced(model, any_word(model), awkward_values[below(awkward_values.size())]);
            case 2: return replaced(model, any_line(model), "");
            case 3: return replaced(model, any_ending(model), any_ending(donor));
            case 4: return replaced(model, any_word(model), "(" + std::string(any_ending(donor)) + ")");
            case 5: return with_line(model, any_line(donor));
            default: return replaced(model, any_word(model), any_word(donor));
        }
    }

private:
    // The longest stretch of such letters around a random one.
    std::string_view any_stretch(std::string_view text, bool (*belongs)(char)) {
        std::size_t begin = below(text.size());
        while (begin < text.size() && !belongs(text[begin])) ++begin;
        std::size_t end = begin;
        while (begin > 0 && belongs(text[begin - 1])) --begin;
        while (end < text.size() && belongs(text[end])) ++end;
        return text.substr(begin, end - begin);
    }

    std::string_view any_word(std::string_view text) { return any_stretch(text, is_in_a_word); }
    std::string_view any_line(std::string_view text) { return any_stretch(text, is_in_a_line); }

    // What follows a line's first `=`, which is usually a whole expression, or else its last word.
    std::string_view any_ending(std::string_view text) {
        const std::string_view line = any_line(text);
        const std::size_t equals = line.find('=');
        return line.substr((equals != std::string_view::npos ? equals : line.rfind(' ')) + 1);
    }

    // The new line goes before a random one, and is indented as that one is.
    std::string with_line(std::string_view model, std::string_view line) {
        const std::string_view next = any_line(model);
        const std::string added = std::string(indent_of(next)).append(line.substr(indent_of(line).size()));
        return replaced(model, next.substr(0, 0), added + '\n');
    }

    static std::string_view indent_of(std::string_view line) {
        return line.substr(0, line.find_first_not_of(' '));
    }

    static std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
        return std::string(text).replace(part.data() - text.data(), part.size(), by);
    }

    std::minstd_rand random_;
};

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

std::size_t hand_over(const std::string& model, std::uint8_t* out, std::size_t most) {
    return model.copy(reinterpret_cast<char*>(out), most);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    Mutator mutator(seed);
    // The lexer needs strange bytes too.
    if (mutator.below(4) == 0) return LLVMFuzzerMutate(data, size, most);
    return hand_over(mutator.graft(text_of(data, size), text_of(data, size)), data, most);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* model, std::size_t model_size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t most, unsigned seed) {
    return hand_over(Mutator(seed).graft(text_of(model, model_size), text_of(donor, donor_size)), out, most);
}
