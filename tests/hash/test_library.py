"""hstd, and the built-in behaviours."""

import pytest

A = "{position: [0, 0], direction: [1, 0]}"
OTHERS = "[[0, 0], [1, 1, 5], [-1, 0], [2, 2]].map((position, n) => ({position, n}))"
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
        ("hstd.stats.normal.cdf(0, 0, 1)", 0.5),
    ],
)
def test_hstd(project, expression, value):
    assert project.value_of(expression) == value


@pytest.mark.parametrize("name", ["age", "age.rs", "@hash/age.rs", "@hash/age/age.rs"])
def test_age(project, name):
    project.set_up([{"behaviors": [name]}, {"behaviors": [name], "age": 5}])
    assert project.last("age") == [1, 6]


def test_counter_takes_its_settings_from_the_agent_and_then_the_globals(project):
    own = {"counter_reset_at": 4, "counter_reset_to": -1, "counter_increment": 2}
    project.set_up([{"behaviors": ["counter"]} | more for more in ({}, own)], counter_increment=10)
    assert project.last("counter", 4) == [30, -1]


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


@pytest.mark.parametrize(
    ("more", "direction"),
    [
        ({}, [0, 1, 0]),
        ({"orient_toward_value_cumulative": True}, [1, 0, 0]),
        ({"orient_toward_value_uphill": False}, [-1, 0, 0]),
        ({"food": 9}, [0, 0, 0]),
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
