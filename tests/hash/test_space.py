"""Topology, as behaviours meet it."""

import pytest

SQUARE = {"x_bounds": [0, 5], "y_bounds": [0, 5]}
COUNT = "state.seen = context.neighbors().length;"


@pytest.mark.parametrize(
    ("topology", "position", "direction"),
    [
        ({"wrapping_preset": "torus"}, [4, 0, 0], [1, 1, 0]),
        ({}, [4, 4, 0], [1, -1, 0]),
        ({"wrapping_preset": "spherical"}, [1.5, 4, 0], [1, -1, 0]),
        ({"wrap_y_mode": "none"}, [4, 5, 0], [1, 1, 0]),
        ({"move_wrapped_agents": False}, [4, 5, 0], [1, 1, 0]),
    ],
)
def test_positions_are_corrected_after_the_behaviours(project, topology, position, direction):
    agent = {"behaviors": ["move_in_direction"], "position": [3, 4], "direction": [1, 1], "velocity": [1, 1]}
    project.set_up([agent], topology=SQUARE | topology)
    after = project.frames()[1][0]
    assert (after["position"], after["direction"], after["velocity"]) == (position, direction, [1, 1, 0])
    assert after["position_was_corrected"] == (position != [4, 5, 0])


@pytest.mark.parametrize(
    ("name", "count"), [("euclidean_squared", 1), ("taxicab", 2), ("euclidean", 3), ("conway", 4)]
)
def test_the_distance_function_can_be_set(project, name, count):
    places = [[0, 0], [-1, 1], [0, 2], [-2, -2], [1.936, 0.5]]
    project.set_up([{"position": place} for place in places], COUNT, topology={"search_radius": 2})
    assert "conway" in project.command("--steps", 2).stderr
    assert project.frames(2, "--set", f"topology.distance_function={name}")[1][0]["seen"] == count


def test_an_agents_own_radius_wins_and_seams_count(project):
    agents = [{"position": [0, 0]}, {"position": [4.5, 0], "search_radius": 0}, {"search_radius": 9}]
    project.set_up(agents, COUNT, topology=SQUARE | {"wrapping_preset": "torus", "search_radius": 1})
    assert project.last("seen") == [1, 0, 0]


def test_a_crowd_and_a_pair_each_find_their_own(project):
    project.set_up([{"position": [0]}] * 100 + [{"position": [9]}] * 2, COUNT, topology={"search_radius": 1})
    assert project.last("seen") == [99] * 100 + [1, 1]


@pytest.mark.parametrize("crowd", [0, 40])
@pytest.mark.parametrize(("distance", "order"), [("euclidean", "cdeba"), ("conway", "cdaeb")])
def test_neighbours_come_nearest_first_and_in_order_among_equals(project, crowd, distance, order):
    places = {"a": [1, 1], "b": [1.2, 0], "c": [4.5, 0], "d": [0, 0.5], "e": [1.1, 0], "": [0, 0]}
    agents = [{"agent_name": name, "position": place} for name, place in places.items()]
    project.set_up(
        agents + [{"agent_name": "", "position": [2, 0]}] * crowd,
        "state.seen = context.neighbors().map((other) => other.agent_name).join('');",
        topology=SQUARE | {"wrapping_preset": "torus", "search_radius": 2, "distance_function": distance},
    )
    assert project.last("seen")[5] == order


def test_with_no_radius_there_are_no_neighbours(project):
    project.set_up([{"position": [0, 0]}] * 2, COUNT)
    assert project.last("seen") == [0, 0]


def test_files_written_as_javascript_run_and_a_missing_comma_has_its_place(project):
    project.write("src/globals.json", '{\n  "topology": {\n    "search_radius":10\n  },\n}')
    watcher = '{\n agent_id: 1,\n search_radius: 10000000,\n position: [0], behaviors: ["act.js"],\n}'
    project.write("src/init.json", f"[\n{watcher},\n{{position: [9e6]}},\n];")
    project.behave(
        "for (const n of context.neighbors()) state.a++;\n" + "context.neighbors().forEach(n => state.b++);"
    )
    assert [project.frames()[1][0][name] for name in ("agent_id", "a", "b")] == ["1", 1, 1]

    project.write(
        "src/globals.json", '{"topology": {\n  "wrap_y_mode": "continuous"\n\n  "wrap_z_mode": "continuous"}}'
    )
    assert "globals.json:2:30" in project.command(status=2).stderr


def test_a_bad_topology_has_its_place(project):
    project.set_up([{}], topology={"wrapping_preset": "tours"})
    said = project.command(status=2).stderr
    assert "globals.json:1:" in said and "did you mean `torus`?" in said
