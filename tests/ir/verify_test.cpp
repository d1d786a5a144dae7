// Each rule of the verifier, on sound code that is then broken in one place.
#include "ir/verify.hpp"

#include "support/plans.hpp"

namespace shoal::test {
namespace {

class Verifier : public testing::Test {
protected:
    using Op = ir::Op;

    ir::Block& code() { return program_.sections[ir::Section::step]; }

    ir::Inst& first(Op op) {
        std::vector<ir::Inst*> found;
        ir::walk_all(code(), [&](ir::Inst& inst) {
            if (inst.op == op) found.push_back(&inst);
        });
        return *found.at(0);
    }

    void expect_refusal(const std::string& rule, ir::Level level = ir::Level::checked) {
        EXPECT_THAT([&] { ir::verify(program_, program_.regs, code(), level, "a pass"); },
                    testing::ThrowsMessage<ir::InvalidCode>(testing::HasSubstr(rule)));
    }

    ir::Program program_ = checked(R"(params:
  sight: number = 2
pets:
  ants:
    load: number
  bees:
    load: number
step together:
  ants:
    load := sqrt(sum ants in-radius sight report (load))
)");
};

TEST_F(Verifier, AcceptsWhatTheCheckerWrites) {
    EXPECT_NO_THROW(ir::verify(program_, program_.regs, code(), ir::Level::checked, "the checker"));
}

TEST_F(Verifier, NamesThePassTheOperationAndTheLine) {
    first(Op::sqrt).args.clear();
    expect_refusal("a pass made an invalid `sqrt` for line 10: it needs 1 arguments, and has 0");
}

TEST_F(Verifier, RefusesAnArgumentOfTheWrongType) {
    first(Op::sqrt).args = {first(Op::part).result()};
    expect_refusal("argument 1 must be of type number");
}

TEST_F(Verifier, RefusesAResultOfTheWrongType) {
    program_.regs[first(Op::sqrt).result()].type = ir::Type::boolean;
    expect_refusal("result 1 must be of type number");
}

TEST_F(Verifier, RefusesAnAgentOfAnotherTable) {
    program_.regs[first(Op::for_nearby).result()].table = program_.breeds[1];
    expect_refusal("must be of type ants");
}

TEST_F(Verifier, RefusesAFieldOfAnotherTable) {
    first(Op::store).field = program_[program_.breeds[1]].fields.back();
    expect_refusal("a field of another table");
}

TEST_F(Verifier, RefusesAnAttributeThatTheOperationLacks) {
    first(Op::sqrt).snapshot = true;
    expect_refusal("it takes no `snapshot`");
}

TEST_F(Verifier, RefusesAMissingAttribute) {
    first(Op::ask).mode = {};
    expect_refusal("it lacks an attribute");
}

TEST_F(Verifier, RefusesAnIdThatNamesNothing) {
    first(Op::check).fault = ir::FaultId(999);
    expect_refusal("its `fault` does not exist");
}

TEST_F(Verifier, RefusesAValueFromInsideALoopAfterIt) {
    first(Op::sqrt).args = {first(Op::accumulate).args[1]};
    expect_refusal("not defined at this point");
}

TEST_F(Verifier, RefusesARegisterThatIsSetTwice) {
    first(Op::sqrt).results = first(Op::sqrt).args;
    expect_refusal("already defined");
}

TEST_F(Verifier, RefusesAVariableThatIsNotRead) {
    first(Op::sqrt).args = {first(Op::accumulate).variable()};
    expect_refusal("a variable for a value");
}

TEST_F(Verifier, RefusesAJumpWithNothingToLeave) {
    first(Op::part).body.push_back({.op = Op::break_loop});
    expect_refusal("no loop to leave");
    first(Op::break_loop) = {.op = Op::leave, .label = program_.new_label()};
    expect_refusal("outside the scope that it leaves");
}

TEST_F(Verifier, RefusesASimultaneousStoreToAnotherAgent) {
    ir::Inst store = first(Op::store);
    store.args = {first(Op::for_nearby).result(), first(Op::for_nearby).args[0]};
    first(Op::for_nearby).body.push_back(store);
    expect_refusal("store only to themselves");
}

TEST_F(Verifier, RefusesAGridThatItsStageDoesNotList) {
    first(Op::ask).grids.clear();
    expect_refusal("does not list its grid");
}

TEST_F(Verifier, RefusesAnOperationOfAnotherLevel) {
    expect_refusal("does not belong at this level", ir::Level::lowered);
}

}  // namespace
}  // namespace shoal::test
