"""Pets out with --agents, and in with --load."""

import csv
import io

import h5py
import pytest


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def assert_same_goats(path, text):
    rows = [row for row in table(text) if row["breed"] == "goats"]
    with h5py.File(path) as file:
        goats = file["pets/goats"]
        for name in ("tick", "id", "x", "velocity.y", "mass", "friend"):
            assert list(goats[name]) == [float(row[name] or -1) for row in rows]
        assert [("grazing", "resting")[state] for state in goats["state"]] == [row["state"] for row in rows]


def test_both_formats_follow_births_and_deaths(shoal, samples):
    run = ["run", samples / "herd.pet", "--seed", 1, "--steps", 9, "--every", 2]
    monitors = table(shoal(*run, "--agents", "pets.CSV").stdout)
    shoal(*run, "--agents", "pets.h5")
    rows = table(shoal.read("pets.CSV"))
    herds = [
        {row["id"] for row in rows if (row["tick"], row["breed"]) == (at["tick"], "goats")} for at in monitors
    ]
    assert [len(herd) for herd in herds] == [int(at["herd"]) for at in monitors]
    assert herds[0] - herds[-1] and herds[-1] - herds[0]
    assert {row["mass"] for row in rows if row["breed"] == "dogs"} == {""}
    assert_same_goats(shoal.folder / "pets.h5", shoal.read("pets.CSV"))


def test_a_trajectory_is_still_written_as_format_1_was(shoal, samples):
    assert_same_goats(samples / "trajectory-1.h5", (samples / "trajectory-1.csv").read_text())
    shoal("run", samples / "herd.pet", "--steps", 1, "--agents", "pets.h5")

    def layout(path):
        found = {}
        with h5py.File(path) as file:
            file.visititems(lambda name, item: found.update({name: getattr(item, "dtype", None)}))
            return found, set(file.attrs)

    assert layout(shoal.folder / "pets.h5") == layout(samples / "trajectory-1.h5")


def test_a_full_disk_leaves_whole_ticks_or_rows(shoal, small_disk):
    run = ["run", "murmuration", "--set", "population=20000", "--agents"]
    for name in ("pets.h5", "pets.csv"):
        assert f"cannot write {name}" in shoal(*run, name, status=1, **small_disk(12_000_000)).stderr
    with h5py.File(shoal.folder / "pets.h5") as file:
        assert len(file["pets/birds/x"][:]) == 20_000 * len(file["ticks"]) > 0
    assert table(shoal.read("pets.csv"))[-1]["velocity.y"]


def test_an_unknown_kind_of_file_is_refused_before_the_run(shoal):
    assert ".csv or .h5" in shoal("run", "boids", "--agents", "pets.txt", status=2).stderr


@pytest.fixture
def load(shoal, samples):
    def run(content, *words, status=0):
        (shoal.folder / "goats.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        start = ["run", samples / "herd.pet", "--seed", 1, "--load", "goats=goats.csv"]
        return shoal(*start, "--agents", "pets.csv", "--force", *(words or ["--steps", 0]), status=status)

    return run


CLEAN = "x,y,velocity.x,mass,state,tagged\n1.5,2,-0.25,1234.5,resting,true\n0,1,1e-3,30,grazing,false\n"
SEMICOLONS = (
    CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("1.5", "1,5").replace("0.25", "0,25")
)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS.replace("true", "WAHR").replace("1.234", "1\u00a0234"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.upper().encode("utf-8-sig"),
        "Goats, by x and y,,,,\n\n" + CLEAN.replace("\n", ",,\n,,,,,\n\n"),
        CLEAN.replace("velocity.x,mass", ' Velocity_X , "Mass (kg)"')
        .replace("1234.5", '"1,234.5"')
        .replace("-0", "−0"),
    ],
)
def test_a_file_as_people_save_it_loads_as_a_clean_one(shoal, load, content):
    load(content)
    goats = [row for row in table(shoal.read("pets.csv")) if row["breed"] == "goats"]
    assert [[row[name] for name in CLEAN.split("\n")[0].split(",")] for row in goats] == [
        ["1.5", "2", "-0.25", "1234.5", "resting", "true"],
        ["0", "1", "0.001", "30", "grazing", "false"],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x\tmass\n1\t1,234\n", "row 2, column 2 (`mass`): `1,234` could be 1234 or 1.234"),
        ("x;mass\n1;1.234\n", "row 2, column 2 (`mass`): `1.234` could be"),
        ("x;y\n1,5;2.5\n", "row 2, column 2 (`y`): `2.5` has `.` as its decimal mark"),
        ("x,y\n1,5,2,5\n", "row 2, column 3: this row has more cells"),
        ("Title\n\nx,y\n1,\n", "row 4, column 2 (`y`): this cell is empty"),
        ("x,y\n1,NaN\n", "`NaN` is not a number"),
        ("x,X\n1,2\n", "row 1, column 2 (`X`): this is a second column"),
        ("x,state\n1,asleep\n", "is not `grazing` or `resting`"),
        ("id,x\n7,1\n7,2\n", "row 3, column 1 (`id`): `7` is also in row 2"),
        ('x,y\n1,"2\n', "quotes are never closed"),
        ("east,north\n1,2\n", "no header that names a field"),
        ("x,y\n", "no rows"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(load, content, message):
    assert message in load(content, status=2).stderr


def test_what_is_left_out_or_moved_is_said(shoal, load):
    said = load("x,y,colour\n7,1,red\n").stderr
    assert (
        "not loaded: `colour`" in said and "`mass`" in said and "`x` is outside the world in 1 of 1" in said
    )
    goat = table(shoal.read("pets.csv"))[0]
    assert (goat["x"], goat["mass"], goat["friend"]) == ("1", "40", "")


def test_a_field_that_the_model_never_writes_stays_with_its_pet_and_its_young(shoal, load):
    load("x,tagged\n" + "1,true\n2,false\n" * 20, "--steps", 12, "--save", "saved.h5")
    goats = [row for row in table(shoal.read("pets.csv")) if row["breed"] == "goats"]
    assert all((row["tagged"] == "true") == (int(row["id"]) % 2 == 1) for row in goats if int(row["id"]) < 47)
    assert {row["tagged"] for row in goats if int(row["id"]) >= 47} == {"true", "false"}
    shoal("run", "--resume", "saved.h5", "--steps", 12, "--agents", "again.csv")
    assert shoal.read("pets.csv").endswith(shoal.read("again.csv").split("\n", 1)[1])
