"""Memory stays flat, however long a run or a tab lives."""

import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    bool(os.getenv("SHOAL_SANITIZE")), reason="sanitizers hold on to freed memory"
)

TURNOVER = """
world:
  x: 0..20
  y: 0..20
  topology: torus
pets:
  mice:
    mate: mice
monitors:
  n: number = count mice
setup:
  create mice 200:
    set-random-position
{step}:
  mice:
    mate := one-of mice in-radius 2
    move(random-direction)
    where random(5) = 0:
      hatch(mice)
      die
"""

CHANGING_LISTS = """
pets:
  mice:
    meals: list of number
    friends: list of mice
memory:
  born: list of mice
monitors:
  n: number = count mice
setup:
  create mice 100
{step}:
  mice:
    repeat random(4):
      append(meals, tick)
    while length(meals) > 2 + id % 30:
      remove-first(meals)
    friends := list random(5) random mice
step:
  repeat 3:
    kill(one-of mice)
    1 random mice:
      hatch(mice):
        append(born, self)
  while length(born) > 50:
    remove-first(born)
"""


def resident_mb(process):
    """Leaves out the pages of the program's own files, which the system drops and reads again as it likes."""
    _, resident, of_files, *_ = Path(f"/proc/{process.pid}/statm").read_text().split()
    return (int(resident) - int(of_files)) * os.sysconf("SC_PAGESIZE") / 1e6


@pytest.mark.parametrize("step", ["step", "step together"])
@pytest.mark.parametrize(("source", "mice"), [(TURNOVER, 200), (CHANGING_LISTS, 100)], ids=["plain", "lists"])
def test_over_100_000_ticks_of_births_and_deaths(shoal, source, mice, step):
    """It watches one process, since compiling leaves a few megabytes more in one than in the next."""
    model = shoal.write("m.pet", source.format(step=step))
    with shoal.start("run", model, "--steps", 10**9, "--every", 5000) as process:
        try:
            assert process.stdout.readline() == "tick,n\n"
            sizes = []
            for tick in range(0, 100_001, 5000):
                assert process.stdout.readline() == f"{tick},{mice}\n"
                sizes.append(resident_mb(process))
        finally:
            process.kill()
    assert sizes[-1] - sizes[1] < 1


def test_over_200_recompiles(lab):
    tab = lab.tab()
    sizes = []
    for edit in range(220):
        tab.load(TURNOVER.format(step="step together").replace("200", str(100 + edit)))
        tab.wait_for("frame", run=tab.runs)
        sizes.append(resident_mb(lab.process))
    assert min(sizes[-20:]) - max(sizes[:20]) < 5


def test_busy_tabs_share_one_thread_a_core(lab):
    tabs = [lab.tab() for _ in range(6)]
    idle_threads = lab.threads()
    for _ in range(3):
        for tab in tabs:
            tab.load(TURNOVER.format(step="step together"))
        for tab in tabs:
            tab.wait_for("frame", run=tab.runs)
    assert lab.threads() - idle_threads <= len(os.sched_getaffinity(0))
