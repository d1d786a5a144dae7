#include "interpret/interpret.hpp"

#include "interpret/interpreter.hpp"

namespace shoal::interpret {
namespace {

class InterpretingExecutor final : public backend::Executor {
public:
    explicit InterpretingExecutor(world::World& world) : world_(world) {}

    void run(ir::Section section) override { Interpreter(world_).run(world_.program.sections[section]); }

private:
    world::World& world_;
};

class InterpretingBackend final : public backend::Backend {
public:
    explicit InterpretingBackend(ir::Program program) : program_(std::move(program)) {}

    [[nodiscard]] const ir::Program& program() const override { return program_; }

    [[nodiscard]] std::unique_ptr<backend::Executor> start(world::World& world) const override {
        return std::make_unique<InterpretingExecutor>(world);
    }

    [[nodiscard]] std::string explain(const Source& /*source*/) const override {
        return "The reference interpreter runs every block one agent at a time.\n";
    }

private:
    ir::Program program_;
};

}  // namespace

std::unique_ptr<const backend::Backend> make_backend(ir::Program program) {
    return std::make_unique<InterpretingBackend>(std::move(program));
}

}  // namespace shoal::interpret
