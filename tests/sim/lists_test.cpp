// Lists that are changed on threads, moved in memory, and seen from C++.
#include <fmt/format.h>

#include "base/threads.hpp"
#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// The agents of a failed vector are run again one by one, and must find their lists as they were.
TEST(Lists, AFailureIsBlamedOnTheFirstAgentThoughOthersHaveChangedTheirLists) {
    const std::string source = R"(pets:
  ants:
    ways: number[2]
    notes: list of number = [0, 0]
setup:
  create ants 100
step together:
  ants:
    ways[0] += 1
    let before = last(notes)
    remove-last(notes)
    append(notes, before + 1)
    ways[ways[0] * last(notes) * (if (id = 45) then 7 else 1)] := 3
)";
    for (const int lanes : {1, 4, 8}) {
        Simulation simulation(Model::from_source(source, "m.pet", {.lanes = lanes}));
        EXPECT_THAT([&] { simulation.step(); },
                    ThrowsMessage<RunError>(AllOf(HasSubstr("pet 45 of ants"), HasSubstr(" 7"))));
    }
}

TEST(Lists, KeepTheirContentsWhileTheirMemoryIsCollected) {
    const Model model = Model::from_source(R"(pets:
  ants:
    notes: list of number
setup:
  create ants 2000
step together:
  ants:
    where random(3) = 0: notes := list each i in 0..random(200) report (id + i)
    where random(20) = 0:
      hatch(ants): notes := []
      die
monitors:
  wrong: number = count ants where (any each i in 0..(length(notes) - 1) where (notes[i] != id + i))
  held: number = mean ants report (length(notes))
)");
    const TaskSizeLimit limit(100);
    auto row = row_at(300, model, {.threads = 3, .max_memory = 40 << 20});
    EXPECT_EQ(row["wrong"], 0);
    EXPECT_GT(row["held"], 70);
}

// The inner memo is of a value that the outer one gives as its answer.
TEST(Lists, AQueryInsideAListThatIsKeptForALoopCanBeSharedToo) {
    const std::string source = R"(params:
  gain: number = 2
pets:
  ants:
    load: number
setup:
  create ants 20
step together:
  ants:
    repeat 3:
      load += sum sorted([id, median ants report (x), sum ants report (id)])
)";
    EXPECT_EQ(digest_at(2, Model::from_source(source)),
              digest_at(2, Model::from_source(source, "m.pet", {.reference = true})));
}

TEST(Lists, ReachCppAsColumnsAndAsWords) {
    Simulation simulation(Model::load(SHOAL_SOURCE_DIR "/tests/samples/troop.pet"));
    const Column meals{.name = "meals", .values = {1, 2.5, 7}, .lengths = {{2, 0, 1, 0}}};
    const Column skill{.name = "skill.1", .values = {4, 5, 6, 7}};
    simulation.set_fields({.name = "apes", .size = 4, .columns = {meals, skill}});

    const Table apes = simulation.table("apes");
    const auto column = [&](const char* name) {
        return *std::ranges::find(apes.columns, name, &Column::name);
    };
    EXPECT_EQ(column("meals").values, meals.values);
    EXPECT_EQ(column("meals").lengths, meals.lengths);
    EXPECT_THAT(column("skill").values, ElementsAre(0.5, 4, 0.5, 5, 0.5, 6, 0.5, 7));
    EXPECT_THAT(column("knows").shape, ElementsAre(2, 2));

    const std::optional<Pet> pet = simulation.pet(0);
    EXPECT_THAT(pet.value_or(Pet()).fields,
                Contains(std::pair<std::string, ParamValue>("meals", "[1, 2.5]")));
}

}  // namespace
}  // namespace shoal::test
