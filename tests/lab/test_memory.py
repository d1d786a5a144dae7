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


def resident_mb(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


@pytest.mark.parametrize("step", ["step", "step together"])
def test_over_100_000_ticks_of_births_and_deaths(shoal, step):
    model = shoal.write("m.pet", TURNOVER.format(step=step))
    with shoal.start("run", model, "--steps", 10**9, "--every", 5000) as process:
        try:
            assert process.stdout.readline() == "tick,n\n"
            sizes = []
            for tick in range(0, 100_001, 5000):
                assert process.stdout.readline() == f"{tick},200\n"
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
