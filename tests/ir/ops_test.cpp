// A wrong row of ops.def cannot get through. One that contradicts itself does not compile; one that disagrees
// with the code that the compiler writes fails the verifier; and one that is never verified fails here.
#include <set>

#include "generator/generator.hpp"
#include "ir/verify.hpp"
#include "lower/lower.hpp"
#include "support/plans.hpp"

namespace shoal::test {
namespace {

constexpr ir::OpInfo sound_store = {.name = "store",
                                    .levels = ir::Level::checked,
                                    .cost = ir::Cost::cheap,
                                    .effects = ir::Effect::writes_field,
                                    .results = {},
                                    .args = {ir::Operand::agent, ir::Operand::field_value},
                                    .required = ir::EnumSet(ir::Attribute::table) | ir::Attribute::field};

std::string_view flaw_after(const std::function<void(ir::OpInfo&)>& change) {
    ir::OpInfo row = sound_store;
    change(row);
    return row.flaw();
}

TEST(Operations, ARowThatContradictsItselfHasAFlaw) {
    using enum ir::Effect;
    using ir::OpInfo;
    static_assert(sound_store.flaw().empty());
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.effects = {}; }), "it declares no effects");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.cost = 0; }), "it has no level or no cost");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.effects = pure; }), "it is pure, and gives nothing");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.effects = pure | writes_field; }),
              "it is pure, and has other effects");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.effects = writes_field | writes_list; }),
              "a list and an effect on it go together");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.effects = writes_field | loops; }),
              "a body and a way to run it go together");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.args = {ir::Operand::variable}; }),
              "a variable and an effect on it go together");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.required = ir::Attribute::field; }), "an agent needs a table");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.required = ir::Attribute::table; }),
              "a field and an effect on it go together");
    EXPECT_EQ(flaw_after([](OpInfo& row) { row.results = {ir::Operand::same}; }),
              "no argument gives its result a type");
}

// The operations in a model's code at each level, all of which is verified.
std::set<ir::Op> verified_operations(const std::string& source) {
    std::set<ir::Op> found;
    const auto verify = [&](const ir::Program& program, const ir::Registers& regs, const ir::Block& code,
                            ir::Level level, const ir::Regs& parameters = {}) {
        ir::verify(program, regs, code, level, "the compiler", parameters);
        ir::walk_all(code, [&](const ir::Inst& inst) { found.insert(inst.op); });
    };
    const ir::Program program = checked(source);
    const auto verify_pass = [&](std::string_view, ir::Section section, const plan::Plan& now) {
        verify(now.program, now.program.regs, now.program.sections[section], ir::Level::planned);
    };
    const plan::Plan plan = plan::make_plan(program, {.lanes = 8}, verify_pass);
    for (const ir::Section section : ir::all_sections) {
        verify(program, program.regs, program.sections[section], ir::Level::checked);
        for (const lower::Function& function : lower::lower(plan, section).functions)
            verify(plan.program, function.regs, function.body, ir::Level::lowered, function.parameters);
    }
    return found;
}

TEST(Operations, EachIsVerifiedInTheCodeOfSomeModel) {
    std::set<ir::Op> found;
    for (const ShippedModel& model : shipped_models()) found.merge(verified_operations(model.source));
    for (std::uint64_t seed = 1; seed <= 100; ++seed)
        found.merge(verified_operations(Generator(seed).model()));
    for (std::size_t n = 0; n < ir::all_ops().size(); ++n)
        EXPECT_TRUE(found.contains(static_cast<ir::Op>(n)))
            << "no model uses `" << ir::all_ops()[n].name << '`';
}

}  // namespace
}  // namespace shoal::test
