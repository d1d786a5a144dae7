"""--frame, --column and --replay, on `run`, `sweep` and `render`."""

import signal

import pytest
from sweeping import killed_midway, on_ranks, table

POND = """
world:
  size: 100, 100
  topology: torus
params:
  reach: number = 5
pets:
  fish:
    velocity: vector
    mass: number = 40
  sharks:
links:
  link friends between fish:
monitors:
  seen: number = count fish
  east: number = sum fish report (velocity.x)
  crowded: number = count fish where (count fish in-radius reach > 0)
  bonds: number = count friends
setup:
  create sharks 2
  create fish 5
step:
  fish:
    move(velocity)
"""

# Ada crosses the seam, Bo is lost in frame 12, and Cy comes late.
TRACKS = """frame,track,x,y
10,Ada,99,50
10,Bo,20,20
12,Ada,3,50
12,Bo,NaN,NaN
12,Cy,4,51
14,Cy,4,57
14,Bo,22,20
14,Ada,5,50
"""


@pytest.fixture
def pond(shoal):
    shoal.write("pond.pet", POND)
    shoal.write("fish.csv", TRACKS)
    return lambda command, *words, **options: shoal(command, "pond.pet", "--seed", 1, *words, **options)


def cells(text, *columns, breed=None):
    return [tuple(row[name] for name in columns) for row in table(text) if row.get("breed") == breed]


def test_a_frame_loads_with_the_velocities_that_the_next_gives(shoal, pond):
    said = pond("run", "--load", "fish=fish.csv", "--frame", 10, "--steps", 0, "--agents", "pets.csv").stderr
    assert cells(shoal.read("pets.csv"), "x", "velocity.x", breed="fish") == [("99", "2"), ("20", "0")]
    assert "not known for 1 of 2 pets" in said and "1 of 8 rows have no position" in said


def test_a_breed_with_no_velocity_faces_the_way_it_went(shoal, pond):
    pond("run", "--load", "sharks=fish.csv", "--frame", 12, "--steps", 0, "--agents", "pets.csv")
    assert cells(shoal.read("pets.csv"), "x", "heading", breed="sharks") == [("3", "0"), ("4", "90")]


def test_columns_are_chosen_for_each_file_that_has_them(shoal, pond):
    shoal.write("parts.csv", "shot,bird,head_x,head_y,tail_x,x,grams\n1,7,1,2,0,0,5\n2,7,4,2,0,0,6\n")
    shoal.write("still.csv", "x,y\n8,9\n")
    chosen = ["frame=shot", "id=bird", "x=head_x", "y=Head Y", "mass=grams"]
    loads = ["--load", "fish=parts.csv", "--load", "sharks=still.csv", "--frame", 1]
    pond("run", *loads, *(f"--column={each}" for each in chosen), "--steps", 0, "--agents", "pets.csv")
    assert cells(shoal.read("pets.csv"), "x", "y", "velocity.x", "mass", breed="fish") == [
        ("1", "2", "3", "5")
    ]
    assert cells(shoal.read("pets.csv"), "x", "y", breed="sharks") == [("8", "9")]


def test_a_replay_has_a_tick_for_each_frame(shoal, pond):
    shoal.write("friends.csv", "from,to\nAda,Bo\n")
    rows = pond(
        "run", "--replay", "fish=fish.csv", "--load", "friends=friends.csv", "--agents", "pets.csv"
    ).stdout
    assert rows == "tick,seen,east,crowded,bonds\n0,2,2,0,1\n1,2,1,2,0\n2,3,1,0,0\n"
    # Each keeps one id, which follows those of the sharks.
    assert cells(shoal.read("pets.csv"), "id", "x", breed="fish")[-3:] == [
        ("2", "5"),
        ("3", "22"),
        ("4", "4"),
    ]
    assert cells(pond("run", "--replay", "fish=fish.csv", "--frame", 12, "--steps", 9).stdout, "seen") == [
        ("2",),
        ("3",),
    ]
    assert cells(pond("run", "--replay", "fish=fish.csv", "--steps", 1).stdout, "tick") == [("0",), ("1",)]


def test_a_replay_is_not_cut_short_by_the_usual_number_of_steps(shoal, pond):
    shoal.write("long.csv", "frame,x,y\n" + "".join(f"{n},1,1\n" for n in range(1200)))
    assert table(pond("run", "--replay", "fish=long.csv", "--every", 5000).stdout)[-1]["tick"] == "1199"


@pytest.mark.parametrize("name", ["pets.csv", "pets.h5"])
def test_a_runs_own_file_replays_as_the_run(shoal, samples, name):
    """The herd has births, deaths, references and a field of every type. Only `led` is not of its pets."""
    run = ["run", samples / "herd.pet", "--seed", 4]
    rows = shoal(*run, "--steps", 25, "--agents", name).stdout
    shoal(*run, "--steps", 25, "--agents", "first.csv")
    replayed = shoal(
        *run, "--replay", f"goats={name}", "--replay", f"dogs={name}", "--agents", "again.csv"
    ).stdout
    monitors = "tick", "herd", "weight", "befriended"
    assert cells(replayed, *monitors) == cells(rows, *monitors)
    assert shoal.read("again.csv") == shoal.read("first.csv")


@pytest.mark.parametrize("model", ["boids", "tank", "vicsek"])
def test_a_flock_replays_with_its_monitors(shoal, model):
    run = ["run", model, "--set", "population=100", "--seed", 1]
    rows = shoal(*run, "--steps", 20, "--agents", "pets.csv").stdout
    breeds = {row["breed"] for row in table(shoal.read("pets.csv"))}
    assert shoal(*run, *(f"--replay={breed}=pets.csv" for breed in breeds)).stdout == rows


def test_lists_and_arrays_replay(shoal):
    fields = "    past: list of vector\n    ways: number[2]\n    met: list of ants\n"
    step = "step:\n  ants:\n    set-random-position\n    append(past, position)\n"
    step += "    append(met, one-of ants)\n    ways[1] += x\n"
    shoal.write("m.pet", f"world:\n  size: 9, 9\npets:\n  ants:\n{fields}setup:\n  create ants 3\n{step}")
    for name in ("first.csv", "first.h5"):
        shoal("run", "m.pet", "--seed", 1, "--steps", 4, "--agents", name)
        shoal("run", "m.pet", "--replay", f"ants={name}", "--agents", "again.csv", "--force")
        assert shoal.read("again.csv") == shoal.read("first.csv")


def test_a_frame_picks_the_tick_of_an_edge_list(shoal, pond):
    shoal.write("friends.csv", "frame,from,to\n10,Ada,Bo\n14,Ada,Cy\n14,Bo,Cy\n")
    loads = ["--load", "fish=fish.csv", "--load", "friends=friends.csv"]
    assert cells(pond("run", *loads, "--frame", 14, "--steps", 0).stdout, "seen", "bonds") == [("3", "2")]


def test_a_picture_of_a_replay_shows_its_last_frame(shoal, pond):
    shoal.write("last.csv", "x,y,vx,vy\n5,50,1,0\n22,20,0,0\n4,57,0,3\n")
    pond("render", "--replay", "fish=fish.csv", "--out", "replayed.svg")
    pond("render", "--load", "fish=last.csv", "--steps", 0, "--out", "loaded.svg")
    assert shoal.read("replayed.svg") == shoal.read("loaded.svg")


def test_a_sweep_loads_and_replays_in_every_run(pond):
    replayed = pond("sweep", "--replay", "fish=fish.csv", "--vary", "reach=1,10")
    assert cells(replayed.stdout, "ticks", "crowded", "seen_mean") == [("2", "0", "2.5"), ("2", "2", "2.5")]
    assert replayed.stderr.count("rows have no position") == 1
    loaded = pond("sweep", "--load", "fish=fish.csv", "--frame", 12, "--seeds", 3, "--steps", 4).stdout
    assert cells(loaded, "seen", "east") == [("2", "1")] * 3


def test_a_sweep_with_a_file_is_the_same_on_ranks_and_after_a_kill(shoal, pond):
    words = ["sweep", "pond.pet", "--seed", 1, "--load", "fish=fish.csv", "--frame", 12, "--seeds", 300]
    expected = shoal(*words).stdout
    assert on_ranks(shoal, *words, "--out", "ranks.csv").wait(100) == 0
    assert shoal.read("ranks.csv") == expected

    words += ["--out", "out.csv"]
    killed_midway(shoal, lambda: shoal.start(*words), lambda job: job.send_signal(signal.SIGKILL), 300)
    shoal.write("fish.csv", TRACKS.replace("51", "52"))
    assert "unfinished sweep with --load of tables whose texts had" in shoal(*words, status=2).stderr
    shoal.write("fish.csv", TRACKS)
    shoal(*words)
    assert shoal.read("out.csv") == expected


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--load", "fish=fish.csv"], "choose a frame with --frame"),
        (
            ["--load", "fish=fish.csv", "--frame", 11],
            "no frame 11 in fish.csv, whose frames go from 10 to 14",
        ),
        (["--replay", "fish=fish.csv", "--frame", 99], "no frame 99 in fish.csv"),
        (["--load", "fish=fish.csv", "--frame", "last"], "--frame needs a number"),
        (["--load", "fish=fish.csv", "--frame", ""], "--frame: its value is empty"),
        (["--load", "fish="], "--load needs BREED=FILE.csv, not `fish=`"),
        (["--replay", "fish="], "--replay needs BREED=FILE.csv, not `fish=`"),
        (["--frame", 10], "--frame needs a file"),
        (["--column", "x=east"], "--column needs a file"),
        (["--replay", "fish=parts.csv"], "give --column 'x=head x' --column 'y=head y'"),
        (["--replay", "fish=still.csv"], "Choose one with --column frame=NAME"),
        (["--load", "fish=still.csv", "--frame", 1], "Choose one with --column frame=NAME"),
        (
            ["--load", "fish=still.csv", "--column", "x=east"],
            "has no column `east`; its columns are `x` and `y`",
        ),
        (["--load", "fish=still.csv", "--column", "mas=x"], "no column can fill `mas`; did you mean `mass`?"),
        (
            ["--load", "fish=still.csv", "--load", "sharks=still.csv", "--column", "x=east"],
            "suits none of the files",
        ),
        (["--replay", "friends=fish.csv"], "--replay takes pets, but `friends` are links"),
        (["--replay", "fish=fish.csv", "--load", "fish=still.csv"], "both loaded and replayed"),
        (["--replay", "fish=fish.npy"], "Tracks.from_array"),
        (["--replay", "fish=torn.h5"], "torn.h5 is damaged, or is not a trajectory"),
    ],
)
@pytest.mark.parametrize("command", ["run", "sweep"])
def test_a_mistake_is_refused_before_any_row(shoal, pond, command, words, message):
    shoal.write("parts.csv", "frame,head x,head y,tail x,tail y\n0,1,2,3,4\n")
    shoal.write("still.csv", "x,y\n1,2\n")
    shoal.write("torn.h5", "x,y\n1,2\n")
    assert message in pond(command, *words, "--out", "out.csv", status=2).stderr
    assert not list(shoal.folder.glob("out.*"))


def test_a_replay_keeps_its_file_and_is_not_resumed(shoal, pond):
    replay = ["run", "--replay", "fish=fish.csv"]
    assert "is an input of this run" in pond(*replay, "--agents", "fish.csv", "--force", status=2).stderr
    assert "cannot be resumed" in pond(*replay, "--resume", "saved.h5", status=2).stderr
    assert shoal.read("fish.csv") == TRACKS
