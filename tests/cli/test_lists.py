"""Lists and arrays in rows, checkpoints, trajectories, loaded tables and sweeps."""

import csv
import io
import json

import h5py
import pytest


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def digest(shoal, *words):
    shoal("run", *words, "--report", "report.json", "--force")
    return json.loads(shoal.read("report.json"))["digest"]


def lists_in(group, name):
    values = group[name][:].tolist()
    places = zip(group[f"{name}.start"], group[f"{name}.length"], strict=True)
    return [values[start : start + length] for start, length in places]


def assert_same_apes(path, text):
    rows = table(text)
    with h5py.File(path) as file:
        apes = file["pets/apes"]
        assert file.attrs["format_version"] == 2
        assert apes["skill"][:, 1].tolist() == [float(row["skill.1"]) for row in rows]
        assert apes["knows"][:, 1, 0].tolist() == [row["knows.1.0"] == "true" for row in rows]
        assert apes["pulls.y"][:, 1].tolist() == [float(row["pulls.1.y"]) for row in rows]
        for name in ("meals", "trail.x", "friends"):
            assert lists_in(apes, name) == [json.loads(row[name].replace("nobody", "-1")) for row in rows]
        assert -1 in apes["friends"]


@pytest.fixture
def troop(samples):
    return [samples / "troop.pet", "--seed", 1]


def test_a_monitor_has_a_column_for_each_element(shoal, troop):
    last = table(shoal("run", *troop, "--steps", 5, "--set", "skills=3").stdout)[-1]
    assert list(last) == ["tick", "troop", "taught.0", "taught.1", "taught.2"]
    assert sum(float(last[f"taught.{n}"]) for n in range(3)) == 20


def test_the_digest_covers_what_a_list_holds_and_not_how_it_came_to(shoal):
    def digest_after(*lines):
        source = "memory:\n  a: list of number\n  b: list of number\nsetup:\n  " + "\n  ".join(lines)
        return digest(shoal, shoal.write("m.pet", source), "--steps", 0, "--seed", 1)

    plain = digest_after("a := [1, 2]")
    assert plain == digest_after("a := [7, 2, 9]", "remove-first(a)", "remove-last(a)", "insert-at(a, 0, 1)")
    others = [
        digest_after("a := [2, 1]"),
        digest_after("a := [1, 2, 0]"),
        digest_after("a := [1]", "b := [2]"),
    ]
    assert len({plain, *others}) == 4


def test_both_formats_of_trajectory_hold_the_same(shoal, troop):
    for name in ("pets.csv", "pets.h5"):
        shoal("run", *troop, "--steps", 7, "--agents", name)
    assert_same_apes(shoal.folder / "pets.h5", shoal.read("pets.csv"))


def test_a_trajectory_is_still_written_as_format_2_was(shoal, samples, troop):
    sample = (samples / "trajectory-2.csv").read_text()
    assert_same_apes(samples / "trajectory-2.h5", sample)
    for name in ("pets.csv", "pets.h5"):
        shoal("run", *troop, "--steps", 1, "--agents", name)
    assert shoal.read("pets.csv").splitlines()[0] == sample.splitlines()[0]

    def layout(path):
        with h5py.File(path) as file:
            return {name: (column.dtype, column.shape[1:]) for name, column in file["pets/apes"].items()}

    assert layout(shoal.folder / "pets.h5") == layout(samples / "trajectory-2.h5")


def test_a_checkpoint_of_format_3_opens_whole(shoal, samples):
    shoal(
        "run",
        "--resume",
        samples / "checkpoint-3.h5",
        "--steps",
        5,
        "--agents",
        "pets.csv",
        "--save",
        "again.h5",
    )
    header, *rows = (samples / "trajectory-2.csv").read_text().splitlines()
    assert shoal.read("pets.csv").splitlines() == [header, *(row for row in rows if row.startswith("5,"))]
    with h5py.File(samples / "checkpoint-3.h5") as old, h5py.File(shoal.folder / "again.h5") as new:
        assert old.attrs["format_version"] == 3
        for group, name in (("tables/0 memory", "sizes"), ("tables/1 patches", "visitors")):
            assert lists_in(new[group], name) == lists_in(old[group], name)


@pytest.mark.parametrize("name", ["pets.csv", "pets.h5"])
def test_a_resumed_run_has_the_digest_and_the_pets_of_an_unbroken_one(shoal, troop, name):
    job = [*troop, "--agents", name, "--save", "saved.h5", "--resume", "saved.h5"]
    shoal("run", *job, "--steps", 4)
    shoal("run", *job, "--steps", 9, "--report", "resumed.json")
    whole = digest(shoal, *troop, "--steps", 9, "--agents", "whole.csv")
    assert json.loads(shoal.read("resumed.json"))["digest"] == whole
    if name.endswith(".h5"):
        assert_same_apes(shoal.folder / name, shoal.read("whole.csv"))
    else:
        assert shoal.read(name) == shoal.read("whole.csv")


def test_an_array_keeps_its_size_when_the_param_changes(shoal):
    source = "params:\n  n: number = 2\nmemory:\n  a: number[n] = 1\nmonitors:\n  m: number[n] = a\n"
    shoal("run", shoal.write("m.pet", source), "--steps", 3, "--change", "1:n=5", "--save", "saved.h5")
    assert shoal("run", "--resume", "saved.h5", "--steps", 3).stdout == "tick,m.0,m.1\n3,1,1\n"


@pytest.mark.parametrize(
    ("column", "value"),
    [("friends", 999), ("meals", float("nan")), ("meals.length", 10**12), ("meals.length", -1), ("moods", 9)],
)
def test_a_checkpoint_with_an_impossible_list_is_refused(shoal, troop, column, value):
    shoal("run", *troop, "--steps", 5, "--save", "saved.h5")
    with h5py.File(shoal.folder / "saved.h5", "r+") as file:
        file["tables/2 apes"][column][0] = value
    message = shoal("run", "--resume", "saved.h5", "--steps", 6, status=2).stderr
    assert column.split(".")[0] in message or "damaged" in message


@pytest.fixture
def load(shoal, troop):
    def run(content, status=0):
        (shoal.folder / "apes.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        words = ["--steps", 0, "--load", "apes=apes.csv", "--agents", "pets.csv", "--force"]
        return shoal("run", *troop, *words, status=status).stderr

    return run


def test_a_runs_own_pets_load_again(shoal, samples, load):
    header, *rows = (samples / "trajectory-2.csv").read_text().splitlines()
    text = "\n".join([header, *(row for row in rows if row.startswith("5,"))])
    assert "not loaded: `friends`" in load(text)

    def without_ids(rows):
        return [row | {"tick": 0, "id": 0, "friends": 0} for row in rows]

    assert without_ids(table(shoal.read("pets.csv"))) == without_ids(table(text))


CLEAN = 'x,skill.1,meals,moods\n1,2.5,"[1, 2.5]","[cross, calm]"\n2,3,[],[]\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.upper().replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("skill.1", "Skill 1").encode("utf-16"),
        CLEAN.replace("[1, 2.5]", "[1.  2.5]").replace("[cross, calm]", "['cross' 'calm']"),
        CLEAN.replace("[1, 2.5]", " [ 1,2.5 ] "),
        "x;skill.1;meals;moods\n1;2,5;[1, 2.5];[cross, calm]\n2;3;[];[]\n",
        'x;skill.1;meals;moods\n1;2,5;"[1; 2,5]";[cross calm]\n2;3;[];[]\n',
    ],
)
def test_lists_load_as_people_save_them(shoal, load, content):
    load(content)
    rows = [
        (row["skill.0"], row["skill.1"], row["meals"], row["moods"]) for row in table(shoal.read("pets.csv"))
    ]
    assert rows == [("0.5", "2.5", "[1, 2.5]", "[cross, calm]"), ("0.5", "3", "[]", "[]")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,meals\n1,2.5\n", "is not a list"),
        ('x,meals\n1,"[1, , 2]"\n', "empty element"),
        ('x,meals\n1,"[1, two]"\n', "two"),
        ('x,meals\n1,"[nan]"\n', "nan"),
        ('x,moods\n1,"[calm, glad]"\n', "glad"),
        ("x;meals\n1;[1,5]\n", "decimal mark"),
    ],
)
def test_an_unclear_list_is_refused_with_its_place(load, content, cause):
    message = load(content, status=2)
    assert cause in message and "row 2" in message


def test_the_axes_of_a_list_of_vectors_must_agree(load):
    assert "trail" in load('trail.x,trail.y\n"[1, 2]",[1]\n', status=2)


def test_a_sweep_has_a_column_for_each_element(shoal, troop):
    rows = table(shoal("sweep", *troop, "--steps", 5, "--seeds", 2, "--set", "skills=3").stdout)
    assert [sum(float(row[f"taught.{n}"]) for n in range(3)) for row in rows] == [20, 20]


def test_a_sweep_may_vary_the_size_of_any_array_but_a_monitor(shoal, troop):
    assert "varying `skills`" in shoal("sweep", *troop, "--vary", "skills=2,3", status=2).stderr
    rows = table(shoal("sweep", "culture", "--seed", 1, "--steps", 2, "--vary", "features=2,3").stdout)
    assert [row["features"] for row in rows] == ["2", "3"]
