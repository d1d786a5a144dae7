// What `sim` knows of a way to run a program.
#pragma once

#include <memory>

#include "shoal/explanation.hpp"
#include "world/world.hpp"

namespace shoal::backend {

// Runs one world, from one thread at a time.
class Executor {
public:
    virtual ~Executor() = default;

    // Throws world::Failure or Interrupted.
    virtual void run(ir::Section section) = 0;
};

// A program that is ready to run. Any threads may share it.
class Backend {
public:
    virtual ~Backend() = default;

    // A world must be made from this one, which may have more fields and registers than the checker gave.
    [[nodiscard]] virtual const ir::Program& program() const = 0;

    [[nodiscard]] virtual std::unique_ptr<Executor> start(world::World& world) const = 0;

    // Says, block by block, how the program runs.
    [[nodiscard]] virtual std::string explain(const Source& source) const = 0;
    [[nodiscard]] virtual std::vector<Explanation> explanations() const { return {}; }

    [[nodiscard]] virtual std::string intermediate_code() const;
};

// The fastest back end that the program is linked with: `codegen` defines this, and so does `fallback` for
// builds without LLVM. A `lanes` of 0 is the processor's width.
std::unique_ptr<const Backend> make_fastest(ir::Program program, int lanes);

}  // namespace shoal::backend
