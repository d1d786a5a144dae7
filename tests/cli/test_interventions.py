"""--change, --press and --brush: what is done to a run between its ticks."""

import pytest

TANK = """
params:
  inflow: number = 1
  start: number = 0
  tap: shut | open = open
memory:
  level: number
setup:
  level := start
step:
  where tap = open:
    level += inflow
brush:
  level += 100 * inflow
buttons:
  halve:
    level := level / 2
monitors:
  depth: number = level
  rate: number = inflow
stop when (level > 1000)
"""


@pytest.fixture
def tank(shoal):
    shoal.write("tank.pet", TANK)
    return lambda *words, **options: shoal("run", "tank.pet", "--seed", 1, *words, **options)


def test_a_change_acts_after_its_ticks_row(tank):
    done = tank("--steps", 4, "--change", "1:inflow=10", "--change", "3:tap=shut")
    assert done.stdout.split() == ["tick,depth,rate", "0,0,1", "1,1,1", "2,11,10", "3,21,10", "4,21,10"]
    assert done.stderr == ""


def test_the_clicks_and_changes_of_a_tick_keep_their_order(tank):
    change, click = ["--change", "0:inflow=2"], ["--brush", "0:0,0"]
    assert tank("--steps", 1, *change, *click).stdout.split()[-1] == "1,202,2"
    assert tank("--steps", 1, *click, *change).stdout.split()[-1] == "1,102,2"


def test_a_press_keeps_its_place_among_the_clicks_of_its_tick(tank):
    press, click = ["--press", "0:halve"], ["--brush", "0:0,0"]
    assert tank("--steps", 1, *click, *press).stdout.split() == ["tick,depth,rate", "0,0,1", "1,51,1"]
    assert tank("--steps", 1, *press, *click).stdout.split()[-1] == "1,101,1"


def test_a_press_can_keep_a_run_from_stopping(tank):
    rows = tank("--steps", 2, "--set", "start=2000", "--press", "0:halve", "--press", "0:halve").stdout
    assert rows.split()[1:] == ["0,2000,1", "1,501,1", "2,502,1"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("halve", "needs TICK:NAME"),
        ("3:", "needs TICK:NAME"),
        ("-1:halve", "the tick of --press"),
        ("900:half", "--press 900:half: the model has no button `half`"),
    ],
)
def test_a_bad_press_is_refused_before_any_row(tank, text, words):
    done = tank(f"--press={text}", status=2)
    assert words in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("saved_at", [1, 2, 3])
def test_a_resumed_command_keeps_the_changes_that_it_has_made(tank, saved_at):
    words = ["--set", "inflow=3", "--change", "2:inflow=10"]
    tank(*words, "--steps", saved_at, "--save", "saved.h5")
    resumed = tank(*words, "--steps", 5, "--resume", "saved.h5").stdout.split()
    assert resumed[1:] == tank(*words, "--steps", 5).stdout.split()[1 + saved_at :]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("inflow=2", "needs TICK:NAME=VALUE"),
        ("3:inflow", "needs TICK:NAME=VALUE"),
        ("-1:inflow=2", "the tick of --change"),
        ("900:inflo=2", "did you mean `inflow`"),
        ("900:tap=ajar", "--change 900:tap=ajar: the param `tap` must be `shut` or `open`"),
    ],
)
def test_a_bad_change_is_refused_before_the_run(tank, change, cause):
    done = tank(f"--change={change}", status=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_what_will_do_nothing_gets_a_warning(shoal, tank):
    assert "--brush 6:0,0 does nothing" in tank("--steps", 5, "--brush", "6:0,0").stderr
    late = tank("--steps", 5, "--change", "7:inflow=2", "--brush", "9:0,0").stderr
    assert "--change 7:inflow=2 and 1 more after it do nothing, since --steps ends the run at tick 5" in late
    assert "the model stopped at tick 2" in tank("--set", "inflow=600", "--brush", "3:0,0").stderr
    assert "setup is over" in tank("--steps", 5, "--change", "1:start=2").stderr
    assert "no `brush:`" in shoal("run", "vicsek", "--steps", 1, "--brush", "0:1,1").stderr
    drawn = shoal("render", "tank.pet", "--steps", 5, "--brush", "5:0,0", "--out", "tank.png")
    assert "the last tick that is drawn is 5" in drawn.stderr


def test_render_takes_changes_too(shoal):
    def picture(*words):
        shoal("render", "vicsek", "--seed", 1, "--steps", 5, "--out", "flock.svg", "--force", *words)
        return shoal.read("flock.svg")

    assert picture("--change", "0:noise=0") == picture("--set", "noise=0") != picture()
