"""Each limit of the language is a clear refusal, in a process with as little room as a cluster gives."""

import os
import resource

import pytest

pytestmark = pytest.mark.skipif(
    bool(os.getenv("SHOAL_SANITIZE")), reason="sanitizers need vast address space"
)

MONITOR = "monitors:\n  m: number = {}\n"
LIST = "memory:\n  a: list of number = [1]\nsetup:\n"
MICE = "memory:\n  m: number\npets:\n  mice:\n    fat: number\nsetup:\n  create mice {}\n"


def doubling_defs():
    levels = (f"  d{n}(v: number): number:\n    d{n - 1}(v) + d{n - 1}(v + 1)\n" for n in range(1, 61))
    return "defs:\n  d0(v: number): number:\n    v * random-float(1)\n" + "".join(levels)


def doubling_actions():
    levels = (f"      a{n}:\n        a{n - 1}\n        a{n - 1}\n" for n in range(1, 61))
    return "pets:\n  mice:\n    actions:\n      a0:\n        turn(1)\n" + "".join(levels)


def nested_blocks():
    blocks = "".join(" " * depth + "where true:\n" for depth in range(1, 120))
    return f"memory:\n  m: number\nstep:\n{blocks}{' ' * 120}m := 1\n"


REFUSED = {
    "source": ("# a comment of some length\n" * 40_000, "1 MiB"),
    "brackets": (MONITOR.format("(" * 100_000 + "1" + ")" * 100_000), "100"),
    "blocks": (nested_blocks(), "nested more than 100"),
    "long sum": (MONITOR.format("1" + " + 1" * 100_000), "1,000"),
    "many signs": (MONITOR.format("- " * 100_000 + "1"), "1,000"),
    "doubling defs": (doubling_defs() + MONITOR.format("d60(1)"), "200,000"),
    "doubling actions": (doubling_actions() + "step:\n  mice:\n    a60\n", "200,000"),
}
STOPPED = {
    "while": ("memory:\n  m: number\nsetup:\n  while m >= 0:\n    m += 1\n", "100 million"),
    "crowd": (MICE.format("1e9"), "--max-memory"),
    "patches": ("world:\n  x: 0..1e5\n  y: 0..1e5\n", "--max-memory"),
    "doubling in turns": (MICE.format(1) + "step:\n  mice:\n    hatch(mice)\n", "--max-memory"),
    "doubling together": (MICE.format(1) + "step together:\n  mice:\n    hatch(mice)\n", "--max-memory"),
    "endless births": (
        MICE.format(1) + "step together:\n  mice:\n    repeat 1e15:\n      hatch(mice)\n",
        "--max-memory",
    ),
    "doubling list": (LIST + "  while true:\n    a := joined(a, a)\n", "--max-memory"),
    "doubling variable": (LIST + "  var b = a\n  while true:\n    b := joined(b, b)\n", "--max-memory"),
    "doubling lists together": (
        "patches:\n  a: list of number = [1]\nstep together:\n  patches:\n    a := joined(a, a)\n",
        "memory",
    ),
    "endless appends": (LIST + "  repeat 1e15:\n    append(a, 1)\n", "--max-memory"),
    "vast arrays": ("patches:\n  a: number[1000, 1000]\n", "--max-memory"),
    "vast range": (MONITOR.format("count each i in 1..1e15"), "1000 million"),
    "endless additions": (
        MICE.format(1) + "step together:\n  mice:\n    repeat 1e15:\n      m += 1\n",
        "--max-memory",
    ),
}


def within(gigabytes):
    """As `ulimit -v` with that many millions."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (gigabytes * 1_024_000_000,) * 2)}


@pytest.mark.parametrize("name", REFUSED)
def test_a_model_beyond_a_limit_is_refused(shoal, name):
    source, cause = REFUSED[name]
    assert cause in shoal("run", shoal.write("m.pet", source), status=2, **within(4)).stderr[:300]


@pytest.mark.parametrize("name", STOPPED)
def test_a_run_beyond_a_limit_is_stopped_at_its_line(shoal, name):
    source, cause = STOPPED[name]
    message = shoal("run", shoal.write("m.pet", source), status=1, **within(4)).stderr
    assert cause in message
    assert "m.pet:" in message


@pytest.mark.parametrize("gigabytes", [1, 4])
def test_asking_for_more_threads_than_fit_changes_nothing(shoal, gigabytes):
    words = ["run", "murmuration", "--steps", 2, "--seed", 1]
    assert shoal(*words, "--threads", 256, **within(gigabytes)).stdout == shoal(*words).stdout


@pytest.mark.parametrize("name", ["doubling in turns", "doubling together", "endless births"])
def test_a_sweeps_row_does_not_show_how_far_the_memory_went(shoal, name):
    """With 1 GB the system may refuse memory before the run reaches its share."""
    words = ["sweep", shoal.write("m.pet", STOPPED[name][0]), "--seed", 1]
    small, large = (shoal(*words, **within(gigabytes)) for gigabytes in (1, 2))
    assert small.stdout == large.stdout and "its share of memory" in small.stdout
    assert "0.768 GB" in small.stderr and "--max-memory" in small.stderr


REFUSED_BY_THE_SYSTEM = {
    "crowd": (MICE.format("1e8"), 7),
    "patches": ("patches:\n  grass: number\nworld:\n  x: 0..2e4\n  y: 0..2e4\n", 4),
    "doubling in turns": (STOPPED["doubling in turns"][0], 9),
    "doubling together": (STOPPED["doubling together"][0], 9),
    "endless additions": (STOPPED["endless additions"][0], 9),
}


@pytest.mark.parametrize("way", [[], ["--reference"]], ids=["compiled", "reference"])
@pytest.mark.parametrize("name", REFUSED_BY_THE_SYSTEM)
def test_memory_that_the_system_refuses_is_reported_at_its_block(shoal, name, way):
    source, line = REFUSED_BY_THE_SYSTEM[name]
    words = ["run", shoal.write("m.pet", source), "--max-memory", "100G", *way]
    message = shoal(*words, status=1, **within(1)).stderr
    assert f"m.pet:{line}:" in message and "the machine ran out of memory" in message


def test_a_model_compiles_where_only_one_section_at_a_time_fits(shoal):
    words = ["run", "boids", "--steps", 2, "--seed", 1]
    as_ulimit_d = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (220_000_000,) * 2)}
    assert shoal(*words, **as_ulimit_d).stdout == shoal(*words).stdout
