// Some queries are put together from parts that all askers share. Each is held to a query that means the
// same, but is written so that every asker makes its own pass.
#include <fmt/format.h>

#include <cmath>

#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::Each;

// The ants stand on a lattice, so that distances tie. One in a hundred is a leader.
std::string colony(const std::string& score, const std::string& step) {
    return fmt::format(R"(
world:
  x: 0..39
  y: 0..39
pets:
  ants:
    score: number
    team: number
    leader: boolean
    quick: number
    slow: number
  bees:
    score: number
    team: number
    leader: boolean
setup:
  create ants 600:
    set-position(random(40), random(40))
    team := if (id < 10) then 2 + id % 4 else id % 2
    leader := id % 100 = 50
    score := {}
  create bees 30:
    set-random-position
{}
)",
                       score, step);
}

Simulation after_a_step(const std::string& source, const CompileOptions& options = {}) {
    Simulation simulation(Model::from_source(source, "m.pet", options));
    simulation.step();
    return simulation;
}

void expect_alike(const std::string& score, const std::string& step) {
    SCOPED_TRACE(score + "\n" + step);
    const std::string source = colony(score, step);
    Simulation simulation = after_a_step(source);
    const std::vector<double> quick = simulation.field("ants", "quick");
    const std::vector<double> slow = simulation.field("ants", "slow");
    for (std::size_t n = 0; n < slow.size(); ++n) {
        if (quick[n] == slow[n]) continue;
        ASSERT_NEAR(quick[n], slow[n], 1e-13 * std::abs(slow[n])) << "ant " << n;
    }
    EXPECT_EQ(after_a_step(source, {.reference = true}).digest(), simulation.digest());
}

// The query's first place is for `other`, and its second for the condition that does the same.
void expect_others_alike(const std::string& score, const std::string& query, const std::string& start) {
    expect_alike(score, fmt::format("{}\n    quick := {}\n    slow := {}", start,
                                    fmt::format(fmt::runtime(query), "other", "true"),
                                    fmt::format(fmt::runtime(query), "", "id != mine.id")));
}

TEST(Others, GiveWhatAPassGivesWhateverTheValues) {
    for (const char* score : {"random-float(1)", "random(3)", "if (id = 77) then 1e30 else random-float(1)",
                              "if (id = 77) then 1 else 0", "if (id = 77) then 1 / 0 else 1"}) {
        for (const char* query : {"mean {} ants where ({}) report (score)",
                                  "max {} ants where (team = mine.team and {}) report (score)",
                                  "(max-one-of {} ants where ({}) report (score)).score"})
            expect_others_alike(score, query, "step:\n  ants:");
    }
}

TEST(Others, GiveWhatAPassGivesWhateverTheSet) {
    for (const char* query :
         {"sum {} ants where (leader and {}) report (score)", "min {} pets where ({}) report (1 - score)",
          "(mean {} ants where (team = mine.team and {}) report (position)).x",
          "sum {} keen where ({}) report (score)", "count {} ants where (team = mine.team and {})",
          "(min-one-of {} ants where (team = mine.team and {}) report (score)).id"}) {
        for (const std::string step : {"step:", "step together:"})
            expect_others_alike("random-float(1)", query,
                                step + "\n  let keen = ants where (score > 0.4)\n  ants:");
    }
}

TEST(Others, LeaveOutTheAskerAsTheOthersSeeIt) {
    const std::string query = "mean {} ants where ({}) report (score)";
    expect_others_alike("random-float(1)", query, "step together:\n  ants:\n    score := 0.125");
    expect_others_alike("random-float(1)", query, "step:\n  ants:\n    score := 0.125");
}

TEST(Groups, HaveTheMedianOfAPass) {
    expect_alike("random-float(1)", R"(
step:
  ants:
    quick := median ants where (team = mine.team) report (score)
    slow := median ants where (team - mine.team = 0) report (score))");
}

TEST(RarePicks, TheNearestIsThatOfAPassWhileAllMove) {
    for (const char* set : {"other ants where leader", "other ants where (score < 0.6 and team = mine.team)",
                            "patches where (px = 3 * py)"}) {
        expect_alike("random-float(1)", fmt::format(R"(
step:
  ants:
    x := random(40)
    quick := if (nearest {0}) then distance-to(nearest {0}) else 1 / 0
    slow := if (any {0}) then min {0} report (distance + 0) else 1 / 0)",
                                                    set));
    }
}

TEST(Extremes, TheLeastDistanceIsThatOfAPass) {
    for (const char* set : {"ants", "other ants", "bees", "other pets", "other ants where leader",
                            "other ants where (not leader)", "other ants where (team = mine.team)",
                            "ants where (score >= mine.score)", "patches where (px != py)"}) {
        for (const char* start : {"step together:\n  ants:", "step:\n  ants:\n    x := random(40)"}) {
            expect_alike("random-float(1)", fmt::format(R"({0}
    quick := (min {1} report (distance)) + distance-to(min-one-of {1} report (distance))
    slow := 2 * min {1} report (distance + 0))",
                                                        start, set));
        }
    }
}

// Each of the ants that are given is picked about as often as the next, and no other ever is.
void expect_even_picks(const std::string& score, const std::string& step, const std::vector<double>& ids) {
    SCOPED_TRACE(step);
    const std::string source = colony(score, step);
    Simulation simulation(Model::from_source(source));
    std::map<double, double> picks;
    double total = 0;
    for (int tick = 0; tick < 20; ++tick) {
        simulation.step();
        for (const double id : simulation.field("ants", "quick")) {
            if (id < 0) continue;
            ++picks[id];
            ++total;
        }
    }
    ASSERT_THAT(picks, Each(testing::Key(testing::AnyOfArray(ids))));
    const double expected = total / static_cast<double>(ids.size());
    for (const double id : ids) EXPECT_NEAR(picks[id], expected, 4.5 * std::sqrt(expected)) << "ant " << id;
    EXPECT_EQ(digest_at(20, Model::from_source(source, "m.pet", {.reference = true})), simulation.digest());
}

std::string each_asks(const std::string& query) {
    return "step:\n  ants:\n    quick := if (team != 0 or leader) then -1 else " + query;
}

TEST(RarePicks, AreEven) {
    const std::vector<double> leaders = {50, 150, 250, 350, 450, 550};
    for (const char* query :
         {"(one-of other ants where leader).id", "(one-of pets where (leader and team = mine.team)).id",
          "(one-of ants where (leader and team = mine.team)).id", "(one-of 2 random ants where leader).id",
          "(max-one-of ants where (team = mine.team) report (score)).id"})
        expect_even_picks("if (leader) then 1 else 0", each_asks(query), leaders);
}

TEST(Extremes, ManyTiesInAGroupAreEven) {
    std::vector<double> best;
    for (int id = 10; id < 600; id += 10) best.push_back(id);
    expect_even_picks("if (id % 10 = 0) then 1 else 0",
                      each_asks("(max-one-of ants where (team = mine.team) report (score)).id"), best);
}

TEST(Extremes, TiesForTheClosestAreEven) {
    expect_even_picks("0", R"(
step:
  ants where (id < 12):
    set-position(id % 2 * 2, 0)
  ants where (id >= 12):
    set-position(if (id < 300) then 1 else 20, if (id < 300) then 0 else 20)
    team := if (id < 300) then 9 else 0
  ants:
    quick := if (team = 9) then (min-one-of ants where (team != 9) report (distance)).id else -1)",
                      {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
}

TEST(Others, AnAskerThatTiesForTheBestPicksAnother) {
    Simulation simulation = after_a_step(colony("0", R"(
step:
  ants:
    quick := if ((max-one-of other ants report (if (leader) then 1 else 0)) = self) then 1 else 0
    slow := count 20 random other ants where leader
    slow += if (leader) then 1 else 0)"));
    EXPECT_THAT(simulation.field("ants", "quick"), Each(0));
    EXPECT_THAT(simulation.field("ants", "slow"), Each(6));
}

// A pick tries the whole breed before the group, and a candidate must not get a second chance there.
TEST(RarePicks, ARandomFilterIsDrawnOnceForEachCandidate) {
    const Model model = Model::from_source(R"(
pets:
  ants:
    team: number
memory:
  found: number
setup:
  create ants 2:
    team := id
step:
  ants:
    where one-of ants where (team = mine.team and random(2) = 0):
      found += 1
monitors:
  share: number = found / 4000
)");
    EXPECT_NEAR(row_at(2000, model).at("share"), 0.5, 0.03);
}

}  // namespace
}  // namespace shoal::test
