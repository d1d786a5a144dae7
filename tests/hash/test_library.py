"""hstd, and the built-in behaviours."""

import pytest

A = "{position: [0, 0], direction: [1, 0]}"
OTHERS = "[[0, 0], [1, 1, 5], [-1, 0], [2, 2]].map((position, n) => ({position, n}))"
DIAGONAL = "{position: [1, 1], direction: [-0.1, -0.1]}"
METRICS = "[undefined, 'manhattan', 'euclidean_sq', 'chebyshev']"
AREA = "{x_bounds: [1, 3], y_bounds: [5, 7], z_bounds: [8, 9]}"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (
            f"{METRICS}.map((name) => hstd.distanceBetween({A}, {{position: [3, 4]}}, name))",
            [5, 7, 25, 4],
        ),
        ("[hash_stdlib.normalizeVector([3, 4]), hstd.normalizeVector([0, 0])]", [[0.6, 0.8], [0, 0]]),
        (f"hstd.neighborsOnPosition({A}, {OTHERS}).map((a) => a.n)", [0]),
        (f"hstd.neighborsInFront({A}, {OTHERS}).map((a) => a.n)", [1, 3]),
        (f"hstd.neighborsBehind({A}, {OTHERS}).map((a) => a.n)", [2]),
        (f"hstd.neighborsInFront({A}, [...{OTHERS}, {{position: [4, 0], n: 4}}], true).map((a) => a.n)", [4]),
        (f"hstd.neighborsBehind({A}, [...{OTHERS}, {{position: [-1, 1], n: 4}}], true).map((a) => a.n)", [2]),
        (f"hstd.neighborsInFront({DIAGONAL}, {OTHERS}, true).map((a) => a.n)", [0]),
        (f"hstd.neighborsBehind({DIAGONAL}, {OTHERS}, true).map((a) => a.n)", [3]),
        (f"hstd.neighborsInRadius({A}, {OTHERS}, 2, 1, 'euclidean').map((a) => a.n)", [1, 2]),
        (f"hstd.neighborsInRadius({A}, {OTHERS}, 4, 0, 'manhattan', true).map((a) => a.n)", [0, 2, 3]),
        (f"hstd.neighborsInRadius({A}, {OTHERS}).map((a) => a.n)", [0, 1, 2]),
        (f"hstd.neighborsInRadius({A}, {OTHERS}, 2, 1).map((a) => a.n)", [1, 3]),
        (f"hstd.neighborsInRadius({A}, {OTHERS}, 1, 0, true).map((a) => a.n)", [0, 2]),
        (f"hstd.grid({AREA}, {{}}).map((a) => a.position.join(''))", ["150", "250", "160", "260"]),
        (
            f"[...new Set(hstd.init.scatter(99, {AREA}, {{}}).map((a) => a.position.join('')))].sort()",
            ["150", "160", "250", "260"],
        ),
        (f"hstd.randomPosition({AREA}, true)[2]", 8),
        ("((n) => hstd.init.stack(2, () => ({n: n++})))(0)", [{"n": 0}, {"n": 1}]),
        (
            "/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/.test(hstd.generateAgentID())",
            True,
        ),
        ("new Set(['a', 'a', 'b'].map((text) => (hstd.setSeed(text), hstd.random()))).size", 2),
        ("hstd.init.scatter(1, {x_bounds: [0.5, 1.5], y_bounds: [-1, 0]}, {})[0].position", [0.5, -1, 0]),
        ("hstd.incr(4)", 5),
        ("(hstd.setSeed('a'), hstd.rng._random_fn()) === (hstd.setSeed('a'), hstd.random())", True),
        ("(hstd.rng._random_fn = () => 0.25, hstd.random())", 0.25),
        ("hstd.createLayout([['w']], {w: {}})", [{"agent_name": "w0", "position": [0, 1, 0]}]),
        ("hstd.stats.normal.cdf(0, 0, 1)", 0.5),
    ],
)
def test_hstd(project, expression, value):
    assert project.value_of(expression) == value


def test_a_layout_places_and_numbers_the_agents_of_each_kind(project):
    project.write("data/floor.csv", "w,,f\n?,w,\n")
    templates = "{f: {size: 2}, w: {agent_name: 'wall'}}"
    layout = f"hstd.init.createLayout(context.data()['/floor.csv'], {templates}, [10, 20, 3])"
    assert project.value_of(layout) == [
        {"agent_name": "wall0", "position": [10, 22, 3]},
        {"agent_name": "wall1", "position": [11, 21, 3]},
        {"agent_name": "f0", "position": [12, 22, 3], "size": 2},
    ]


@pytest.mark.parametrize("name", ["age", "age.rs", "@hash/age.rs", "@hash/age/age.rs"])
def test_age(project, name):
    project.set_up([{"behaviors": [name]}, {"behaviors": [name], "age": 5}])
    assert project.last("age") == [1, 6]


def test_counter_takes_its_settings_from_the_agent_and_then_the_globals(project):
    own = {"counter_reset_at": 4, "counter_reset_to": -1, "counter_increment": 2}
    project.set_up([{"behaviors": ["counter"]} | more for more in ({}, own)], counter_increment=10)
    assert project.last("counter", 4) == [30, -1]


def test_counter_resets_within_epsilon_and_only_if_it_has_a_value_to_reset_to(project):
    tenths = {"behaviors": ["counter"], "counter_increment": 0.1, "counter_reset_at": 0.3}
    project.set_up([tenths | {"counter_reset_to": 0}, tenths])
    assert project.last("counter", 5) == [0, 0.4]


@pytest.mark.parametrize(
    ("least", "most", "moves"),
    [(-1, -1, True), (-1, None, True), (-1, 5, True), (-1, 99, False), (5, -1, False)],
)
def test_a_negative_bound_of_random_movement_is_no_bound(project, least, most, moves):
    bounds = {"random_movement_seek_min_neighbors": least, "random_movement_seek_max_neighbors": most}
    walker = {"behaviors": ["random_movement"], "position": [0, 0]} | bounds
    project.set_up([walker] * 30, topology={"search_radius": 1})
    assert any(place != [0, 0, 0] for place in project.last("position")) == moves


def test_random_movement_stays_put_when_content(project):
    walker = {"behaviors": ["random_movement"], "position": [0, 0]}
    content = walker | {"random_movement_seek_min_neighbors": 1}
    crowded = content | {"random_movement_seek_max_neighbors": 3}
    project.set_up(
        [walker] * 200 + [content] * 20 + [crowded] * 20,
        random_movement_step_size=2,
        topology={"search_radius": 1},
    )
    places = [tuple(place) for place in project.last("position")]
    assert set(places[:200]) == {(x, y, 0) for x in (-2, 0, 2) for y in (-2, 0, 2)}
    assert set(places[200:220]) == {(0, 0, 0)} != set(places[220:])


def test_diffusion(project):
    agent = {"behaviors": ["diffusion"], "diffusion_targets": ["heat", "mix"], "heat": 0, "mix": [0, 8]}
    others = [{"heat": 8, "mix": [4, 0]}, {}]
    project.set_up([one | {"position": [0]} for one in [agent, *others]], topology={"search_radius": 1})
    after = project.frames()[1][0]
    assert (after["heat"], after["mix"]) == (2, [1, 6])


def test_diffusion_passes_over_what_is_not_a_number_and_pads_short_lists(project):
    agent = {"behaviors": ["diffusion"], "diffusion_targets": ["heat", "mix", "word"]}
    agents = [agent | {"heat": 4, "mix": [0, 8], "word": "a"}, {"heat": "hot", "mix": [4], "word": 1}]
    project.set_up([one | {"position": [0]} for one in agents], topology={"search_radius": 1})
    after = project.frames()[1][0]
    assert (after["heat"], after["mix"], after["word"]) == (4, [1, 6], "a")


def test_orient_toward_value_rounds_a_cell_toward_zero(project):
    agent = {
        "behaviors": ["orient_toward_value"],
        "orient_toward_value": "food",
        "food": 0,
        "position": [0, 0],
    }
    project.set_up([agent, {"position": [-1.5, 1.5], "food": 1}], topology={"search_radius": 3})
    assert project.last("direction")[0] == [-1, 1, 0]


@pytest.mark.parametrize(
    ("more", "direction"),
    [
        ({}, [0, 1, 0]),
        ({"orient_toward_value_cumulative": True}, [1, 0, 0]),
        ({"orient_toward_value_uphill": False}, [-1, 0, 0]),
        ({"food": 9}, [0, 0, 0]),
        ({"food": None, "direction": [3, 3]}, [3, 3, 0]),
        ({"orient_toward_value": "water", "direction": [3, 3]}, [3, 3, 0]),
    ],
)
def test_orient_toward_value(project, more, direction):
    agent = {
        "behaviors": ["orient_toward_value"],
        "orient_toward_value": "food",
        "food": 2,
        "position": [5, 5],
    }
    cells = [([6, 5], 3), ([6.5, 5.5], 3), ([5, 6], 4), ([4, 5], 1)]
    project.set_up(
        [agent | more, *({"position": p, "food": f} for p, f in cells)], topology={"search_radius": 2}
    )
    assert project.last("direction")[0] == direction
