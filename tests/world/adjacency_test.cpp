// A hub's run of links keeps holes, closes them, moves and grows. The model keeps a plain list beside it.
#include "world/adjacency.hpp"

#include <fmt/format.h>

#include "support/models.hpp"

namespace shoal::test::adjacency {
namespace {

// Hubs swell and shrink by turns. Each look at one may close its holes, so `looks` sets how many build up.
std::string model_of_hubs(const std::string& direction) {
    return fmt::format(R"(
params:
  looks: number = 0
world:
  size: 50, 50
pets:
  hubs:
    plain: list of number
    seen-together: boolean = true
  spokes:
    crowd: number
links:
  link ties {} between hubs and spokes:
defs:
  agrees: boolean: plain = list link-neighbors(ties) report (id)
memory:
  faults: number
setup:
  create hubs 3
  create spokes 300: set-random-position
step:
  let gain = if (tick % 4 < 2) then 0.8 else 0.15
  repeat 500:
    one-of hubs:
      let dice = random-float(1)
      where dice < gain:
        let target = one-of spokes
        where not (target.id in plain): append(plain, target.id)
        create-link-with(ties, target)
      otherwise where any links-with(ties):
        let tie = one-of links-with(ties)
        remove-at(plain, index-of(plain, tie.end2.id))
        where dice < 0.95: kill(tie)
        otherwise:
          let victim = tie.end2
          other hubs where (victim.id in plain): remove-at(plain, index-of(plain, victim.id))
          kill(victim)
          create spokes 1: set-random-position
      where (count links-with(ties)) != length(plain): faults += 1
      where random-float(1) < looks and not agrees: faults += 1
step together:
  hubs: seen-together := seen-together and agrees
  spokes:
    crowd := count spokes in-radius 3
    move(random-direction * 10)
monitors:
  wrong: number = faults + count hubs where (not seen-together or not agrees)
  from-spokes: number = sum spokes report (count link-neighbors(ties))
  listed: number = sum hubs report (length(plain))
  longest: number = max hubs report (length(plain))
)",
                       direction);
}

TEST(Adjacency, ListsWhatAPlainListDoes) {
    for (const char* direction : {"undirected", "directed"}) {
        const Model model = Model::from_source(model_of_hubs(direction), "m.pet");
        for (const double looks : {0.0, 0.02, 1.0}) {
            SCOPED_TRACE(fmt::format("{}, with looks of {}", direction, looks));
            Simulation simulation(model, {.params = {{"looks", looks}}});
            double longest = 0;
            while (simulation.tick() < 12 && simulation.step()) {
                const std::map<std::string, double> row = row_of(simulation);
                ASSERT_EQ(row.at("wrong"), 0);
                ASSERT_EQ(row.at("from-spokes"), row.at("listed"));
                longest = std::max(longest, row.at("longest"));
            }
            EXPECT_GT(longest, 3 * world::Adjacency::short_run);
        }
    }
}

TEST(Adjacency, FollowsTheBrush) {
    Simulation simulation(Model::from_source(R"(
pets:
  towns:
links:
  link roads decay 2 between towns:
brush:
  kill(one-of towns where (id = 0 or id = 3))
  sprout(towns):
    let fresh = self
    other towns: create-link-with(roads, fresh)
setup:
  create towns 3
monitors:
  ends: number = sum towns report (count link-neighbors(roads))
)",
                                             "m.pet"));
    simulation.click(1, 1);
    EXPECT_EQ(row_of(simulation).at("ends"), 4);
    simulation.step();
    simulation.click(2, 2);
    run_to(simulation, 3);
    EXPECT_EQ(row_of(simulation).at("ends"), 4);
    simulation.step();
    EXPECT_EQ(row_of(simulation).at("ends"), 0);
}

}  // namespace
}  // namespace shoal::test::adjacency
