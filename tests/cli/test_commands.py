import json

import pytest

TORUS = (
    '{"topology": {"x_bounds": [0, 10], "y_bounds": [0, 10], "wrapping_preset": "torus", "search_radius": 2}}'
)


@pytest.mark.parametrize("command", ["run", "check", "explain", "bench", "models", "neighbors"])
def test_each_command_has_help(shoal, command):
    assert f"  {command} " in shoal("--help").stdout
    assert f"Usage: shoal {command}" in shoal(command, "--help").stdout


def test_a_shipped_model_can_be_copied_and_checked(shoal):
    names = [line.split()[0] for line in shoal("models").stdout.splitlines()]
    assert {"flocking", "ants", "life", "vicsek"} <= set(names)
    copy = shoal.write("mine.pet", shoal("models", "ants").stdout)
    assert shoal("check", copy).stdout == "mine.pet: ok\n"


def test_check_goes_on_past_a_bad_model(shoal):
    done = shoal("check", shoal.write("bad.pet", "step:\n  fd 1\n"), "life", status=2)
    assert done.stdout == "life: ok\n"
    assert done.stderr.startswith("bad.pet:2:3:")


def test_bench_gives_medians_over_the_seeds(shoal):
    figures = json.loads(shoal("bench", "wolf-sheep", "--steps", 20, "--seeds", 3).stdout)
    last_rows = [
        shoal("run", "wolf-sheep", "--steps", 20, "--seed", s).stdout.splitlines()[-1] for s in (1, 2, 3)
    ]
    assert figures["flock"] == sorted(int(row.split(",")[1]) for row in last_rows)[1]
    assert {"compile_ms", "setup_ms", "steps_ms"} <= figures.keys()


def test_neighbors_sees_across_seams_and_obeys_an_agents_own_radius(shoal):
    agents = [
        {"agent_id": "west", "position": [0.5, 5]},
        {"agent_id": "east", "position": [9.5, 5], "search_radius": 0},
        {"agent_id": 'all "seeing"', "position": [5, 5], "search_radius": 1e7},
        {"agent_id": "nowhere"},
    ]
    shoal.write("agents.json", json.dumps(agents))
    done = shoal("neighbors", "agents.json", "--topology", shoal.write("globals.json", TORUS))
    assert json.loads(done.stdout) == {
        "west": ["east"],
        "east": [],
        'all "seeing"': ["west", "east"],
        "nowhere": [],
    }


def test_a_malformed_agents_file_gets_its_line_column_and_key(shoal):
    shoal.write("agents.json", '[\n  {"position": [1, "two"]}\n]')
    done = shoal("neighbors", "agents.json", "--topology", shoal.write("globals.json", TORUS), status=2)
    assert "agents.json:2:20" in done.stderr
    assert "position" in done.stderr


def test_a_topology_file_replaces_the_world(shoal):
    model = """\
world:
  size: 100, 100
pets:
  ants:
monitors:
  seen: number = sum ants report (count neighbors)
setup:
  create ants 2:
    set-position(9 * id, 0)
"""
    shoal.write("globals.json", TORUS)
    done = shoal("run", shoal.write("m.pet", model), "--topology", "globals.json", "--steps", 0)
    assert done.stdout == "tick,seen\n0,2\n"
