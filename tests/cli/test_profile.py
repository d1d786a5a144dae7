import re

MEADOW = """\
world:
  size: 300, 300
pets:
  ants:
    near: number
monitors:
  crowding: number = mean ants report (count ants in-radius 1)
setup:
  create ants 40000:
    set-random-position
step together:
  ants:
    forward(1)
    near := count ants in-radius 2
"""


def profile(shoal, *options):
    done = shoal("run", shoal.write("m.pet", MEADOW), "--steps=3", "--seed=1", "--profile", *options)
    rows = re.findall(r"^ *([\d.]+)% +[\d.]+ +(\d+)%  (.*)$", done.stderr, re.MULTILINE)
    return done, {where: (float(share), int(alone)) for share, alone, where in rows}


def test_each_block_has_its_line_and_sorting_and_monitors_are_apart(shoal):
    _, rows = profile(shoal)
    assert {"setup", "step", "  line 12: ants:", "  line 12, sorting", "monitors"} <= set(rows)
    sections = [share for where, (share, _) in rows.items() if not where.startswith(" ")]
    assert 99.5 < sum(sections) < 100.5


def test_it_says_what_ran_on_one_thread(shoal):
    done, rows = profile(shoal, "--threads=1")
    assert {alone for _, alone in rows.values()} == {100}
    assert done.stderr.endswith("and 100.0% ran on one thread.\n")
    _, rows = profile(shoal, "--threads=2")
    assert rows["  line 12: ants:"][1] < 100


def test_the_rows_are_the_same_without_it(shoal):
    done, _ = profile(shoal)
    assert done.stdout == shoal("run", "m.pet", "--steps=3", "--seed=1").stdout


def test_the_interpreter_is_profiled_too(shoal):
    assert "  line 12: ants:" in profile(shoal, "--reference")[1]
