// No word that came after the first release is reserved. A model that uses one as a name must do just what it
// does with any other name there.
#include <fmt/format.h>

#include "support/models.hpp"

namespace shoal::test {
namespace {

const std::vector<std::string> new_words = split(
    "var break show list of each by first last weighted all on index-of append insert-at remove-at "
    "remove-first remove-last sorted reversed shuffled distinct joined quantile gini histogram asin acos "
    "atan tanh log10 radians degrees rotate random-exponential random-poisson random-gamma random-binomial "
    "links link directed undirected decay between end1 end2 other-end link-length die-link create-link-with "
    "create-link-to link-neighbors in-link-neighbors out-link-neighbors links-with in-links out-links "
    "link-with connect-randomly connect-ring connect-preferentially measure-hops over spring-layout "
    "component-count largest-component clustering walls wall circle line offset-to-wall measure-walk uphill "
    "downhill diffuse4 sample zones zone size zx zy patches-in zone-at voronoi "
    "buttons plots lines path bars dots label line-to thickness background",
    " ");

constexpr std::string_view declares_ants = "pets:\n  ants:\n    load: number = 2\n";
constexpr std::string_view makes_ants = "setup:\n  create ants 6:\n    set-random-position\n";

// In each, {0} is the name, and {1} and {2} are those two.
const std::map<std::string, std::string> uses_of_a_name = {
    {"a field", R"({1}    {0}: number = 1
{2}step:
  ants:
    {0} += {0} - 1 + (count ants in-radius {0})
    {0} := {0} * sum {0} random ants report (mine.{0})
    repeat {0} % 3:
      load := if ({0} in [1, 2]) then {0} else -{0}
monitors:
  m: number = sum ants report ({0} + load)
)"},
    {"a boolean field", R"({1}    {0}: boolean
{2}step:
  ants where not {0}:
    {0} := id % 2 = 0 or {0} and not {0}
    where {0}: load += count ants where {0} in-radius 20
monitors:
  m: number = sum ants where {0} report (load)
)"},
    {"a reference", R"({1}    {0}: ants
{2}step:
  ants:
    {0} := nearest ants
    where {0}:
      {0}.load += {0}.x
      {0} := :
        heading: 5
      load += count ants in-radius 9 around {0}
monitors:
  m: number = sum ants report (load)
)"},
    {"a param", R"(params:
  {0}: number = slider(3, 1..5)
presets:
  more: {0} = 4
world:
  x: 0..{0}
{1}setup:
  create ants {0}:
    scatter {0} from {0}, {0}
step:
  {0} random ants:
    repeat i in {0}..({0} + 1):
      load += i + count {0} nearest ants
monitors:
  m: number = {0} * sum ants in-square {0} around ({0}, 1) report (load)
)"},
    {"memory and a monitor", R"(memory:
  {0}: vector
step:
  {0}.x += 1
  {0} := {0} * 2
monitors:
  m: number = {0}.x
)"},
    {"a monitor", "monitors:\n  {0}: number = tick\n  m: number = {0} - 1\nstop when ({0} > 1)\n"},
    {"a breed", R"(pets:
  {0}:
    friend: {0}
setup:
  create {0} 6:
    set-random-position
step:
  {0}:
    friend := one-of other {0}
  {0} where (id < 2): hatch({0})
  {0} in-radius 20 around (0, 0):
    x += count {0} here + sum 2 nearest {0} report (x)
monitors:
  m: number = count {0} + (mean {0} report (x)) + polarization({0})
)"},
    {"a def", R"({1}defs:
  {0}(a: number): number:
    a + 1
{2}monitors:
  m: number = {0}(1) + sum ants in-radius {0}(20) around (0, 0) report ({0}(load))
)"},
    {"a def with no parameters", R"({1}defs:
  {0}: boolean: x > 0
  twice: boolean:
    {0}
{2}monitors:
  m: number = count ants where {0} + count ants where twice
)"},
    {"an action", R"({1}    actions:
      {0}(a: number, b: number):
        load += a * b
{2}step:
  ants: {0}(load, 2)
monitors:
  m: number = sum ants report (load)
)"},
    {"an action with no parameters", R"({1}  actions:
    {0}: forward(1)
{2}step:
  ants:
    repeat 3:
      {0}
      load += x
monitors:
  m: number = sum ants report (load)
)"},
    {"a local", R"({1}{2}step:
  ants:
    let {0} = load + 1
    load := {0} - 1 + count {0} random ants in-radius {0}
  repeat {0} in 1..2:
    {0} random ants: load += {0}
monitors:
  m: number = sum ants report (load)
)"},
    {"a named set", R"({1}defs:
  heavy({0}: agents): number:
    sum {0} report (load)
{2}step:
  let {0} = ants where (id < 4)
  {0}: load += count {0} + heavy({0})
  {0} where (id = 1): die
monitors:
  m: number = heavy(ants)
)"},
    {"an enum value", R"({1}    state: {0} | other-state
    mood: calm | {0} = {0}
{2}step:
  ants where {0}:
    match mood:
      {0}: load += 1
      calm: mood := {0}
    state := if (mood in [{0}]) then other-state else {0}
monitors:
  m: number = sum ants where (mood = {0}) report (load)
)"},
    {"a number beside the built-ins that now heed walls", R"(params:
  {0}: number = 0.5
patches:
  scent: number
{1}{2}step:
  ants:
    patch.scent += {0}
    follow-patch-gradient(scent, {0})
    where can-move({0}): forward({0})
    move-towards(vec({0}, {0}), {0})
  diffuse(scent, {0})
monitors:
  m: number = sum ants report (x + patch.scent)
)"},
    {"a def of a set", R"({1}defs:
  {0}(some: agents): number:
    count some
{2}monitors:
  m: number = {0}(ants) + sum ants report ({0}(ants where (x > mine.x)) + count {0}(ants) random ants)
)"},
    {"an action of a set", R"({1}  actions:
    {0}(some: agents, gain: number):
      some: load += gain
{2}step:
  ants: {0}(other ants, 2)
monitors:
  m: number = sum ants report (load)
)"},
    {"a list of references", R"({1}    {0}: list of ants
{2}step:
  ants:
    {0} := joined({0}, [self])
    load += count {0} + length({0}) + {0}[0].load
    {0} by (id): load += 1
    repeat ant in {0}: load += ant.x
monitors:
  m: number = sum ants report (load)
)"},
    {"a patch's state", R"(patches:
  state: bare | {0}
{1}{2}step:
  patches where (px % 2 = 0): state := {0}
  ants: forward(5)
monitors:
  m: number = (count patches where {0}) + sum ants report (x)
)"},
};

// Not for `wall`, which no patch field could be called.
constexpr std::string_view as_a_patch_field = R"(patches:
  {0}: number
{1}{2}step:
  ants:
    patch.{0} += 1
    follow-patch-gradient({0})
    forward(1)
  diffuse({0}, 0.5)
monitors:
  m: number = sum patches report ({0} * px)
)";

double result_with(const std::string& use, const std::string& name) {
    const std::string source = fmt::format(fmt::runtime(use), name, declares_ants, makes_ants);
    return row_at(3, Model::from_source(source, "m.pet", {.reference = true})).at("m");
}

TEST(NewWords, AreNamesLikeAnyOther) {
    for (const auto& [role, use] : uses_of_a_name) {
        const double expected = result_with(use, "plain-name");
        for (const std::string& word : new_words) {
            SCOPED_TRACE(fmt::format("`{}` as {}", word, role));
            EXPECT_NO_THROW(EXPECT_EQ(result_with(use, word), expected));
        }
    }
}

TEST(NewWords, NameFieldsOfPatches) {
    const std::string use(as_a_patch_field);
    const double expected = result_with(use, "plain-name");
    for (const std::string& word : new_words) {
        if (word == "wall") continue;
        SCOPED_TRACE(word);
        EXPECT_NO_THROW(EXPECT_EQ(result_with(use, word), expected));
    }
}

}  // namespace
}  // namespace shoal::test
