// generated_models FIRST COUNT   holds both back ends to one result on those seeds' models
// generated_models SEED          prints one model
#include <cstdlib>

#include "generator/generator.hpp"

namespace {

std::optional<std::string> fault_of(std::uint64_t seed) {
    try {
        return shoal::test::disagreement(shoal::test::Generator(seed).model(), seed);
    } catch (const std::exception& error) {
        return error.what();
    }
}

int run(const std::vector<std::string>& args) {
    const std::uint64_t first = std::stoull(args.at(0));
    if (args.size() == 1) {
        fmt::print("{}", shoal::test::Generator(first).model());
        return 0;
    }
    const std::uint64_t count = std::stoull(args[1]);
    std::uint64_t failed = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        if (const std::optional<std::string> fault = fault_of(seed)) {
            fmt::print(stderr, "seed {}: {}\n", seed, *fault);
            ++failed;
        }
    }
    fmt::print("{} passed, {} failed\n", count - failed, failed);
    return failed == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
    setenv("SHOAL_VERIFY", "1", /*overwrite=*/0);
    try {
        return run({argv + 1, argv + argc});
    } catch (const std::exception&) {
        std::fputs("usage: generated_models FIRST [COUNT]\n", stderr);
        return 2;
    }
}
