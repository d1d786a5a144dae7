"""Links, zones and walls in checkpoints and trajectories."""

import csv
import io
import json

import h5py
import pytest

SAVE = ["--save", "saved.h5"]
RESUME = ["--resume", "saved.h5"]


def digest(shoal, *words):
    shoal("run", *words, "--report", "report.json", "--force", "--every", 1000)
    return json.loads(shoal.read("report.json"))["digest"]


def rows_of(shoal, name, **wanted):
    rows = csv.DictReader(io.StringIO(shoal.read(name)))
    return [row for row in rows if wanted.items() <= row.items()]


def datasets(path):
    found = {}

    def keep(name, item):
        if isinstance(item, h5py.Dataset):
            found[name] = item[:].tolist()

    with h5py.File(path) as file:
        file.visititems(keep)
    return found


def content(path):
    return path.read_bytes() if path.suffix == ".csv" else datasets(path)


@pytest.fixture
def village(shoal, samples):
    model = [samples / "village.pet", "--seed", 1, "--reference"]
    return lambda *words, **options: shoal("run", *model, *words, **options)


@pytest.fixture(params=["links.csv", "links.h5"])
def links(request):
    return request.param


@pytest.mark.parametrize("tick", [0, 1, 7])
def test_links_that_come_and_go_resume_with_the_same_digest(shoal, samples, village, tick):
    village("--steps", tick, *SAVE)
    unbroken = digest(shoal, samples / "village.pet", "--seed", 1, "--steps", 15, "--reference")
    assert digest(shoal, *RESUME, "--steps", 15, "--threads", 3) == unbroken


def test_zones_and_walls_keep_the_sizes_that_setup_gave_them(shoal, samples):
    for model, setting, change in [
        (samples / "village.pet", "side=2", "1:side=4"),
        ("tank", "radius=20", "1:radius=45"),
    ]:
        run = [model, "--seed", 1, "--set", setting, "--change", change, "--reference"]
        digest(shoal, *run, "--steps", 3, *SAVE)
        assert digest(shoal, *RESUME, "--steps", 6, "--reference") == digest(shoal, *run, "--steps", 6)


@pytest.mark.parametrize(("model", "version"), [("evacuation", 1), ("tank", 3), ("hubs", 4)])
def test_a_checkpoint_has_the_oldest_format_that_will_do(shoal, model, version):
    shoal("run", model, "--steps", 1, "--reference", *SAVE)
    with h5py.File(shoal.folder / "saved.h5") as file:
        assert file.attrs["format_version"] == version


def test_a_checkpoint_of_format_4_opens_whole(shoal, samples):
    old = samples / "checkpoint-4.h5"
    shoal("run", "--resume", old, "--steps", 5, "--reference", "--links", "links.csv", *SAVE)
    header, *rows = (samples / "trajectory-3.csv").read_text().splitlines()
    assert shoal.read("links.csv").splitlines() == [header, *(row for row in rows if row.startswith("5,"))]
    assert datasets(shoal.folder / "saved.h5") == datasets(old)
    with h5py.File(old) as before, h5py.File(shoal.folder / "saved.h5") as after:
        assert before.attrs["format_version"] == 4
        assert after.attrs["next_link_id"] == before.attrs["next_link_id"]
        assert after["setup_params"].attrs["side"] == 2


def test_a_trajectory_of_format_3_is_gone_on_with(shoal, samples):
    old, links = samples / "trajectory-3.h5", "links.h5"
    (shoal.folder / links).write_bytes(old.read_bytes())
    done = shoal(
        "run", "--resume", samples / "checkpoint-4.h5", "--steps", 5, "--reference", "--links", links
    )
    assert "going on with" in done.stderr
    assert content(shoal.folder / links) == content(old)


@pytest.mark.parametrize(
    ("table", "column", "value", "message"),
    [
        ("friends", "end1", 999, "no pet has that id"),
        ("owns", "end2", 999, "no pet has that id"),
        ("friends", "end2", 6, "one of the dogs"),
        ("friends", "id", 999, "the ids of `friends` are out of order"),
        ("people", "dearest", 999, "`dearest`"),
        ("people", "ward", 4, "`ward`"),
    ],
)
def test_an_impossible_link_or_zone_is_refused(shoal, village, table, column, value, message):
    village("--steps", 2, *SAVE)
    with h5py.File(shoal.folder / "saved.h5", "r+") as file:
        (name,) = (name for name in file["tables"] if name.endswith(table))
        file["tables"][name][column][0] = value
    assert message in shoal("run", *RESUME, "--reference", status=2).stderr


@pytest.mark.parametrize("value", [None, -1, 0])
def test_a_checkpoint_without_the_right_next_id_for_a_link_is_damaged(shoal, village, value):
    village("--steps", 2, *SAVE)
    with h5py.File(shoal.folder / "saved.h5", "r+") as file:
        del file.attrs["next_link_id"]
        if value is not None:
            file.attrs["next_link_id"] = value
    assert "damaged" in shoal("run", *RESUME, "--reference", status=2).stderr


def test_a_csv_has_every_link_at_each_rows_tick(shoal, village):
    village("--steps", 5, "--every", 2, "--out", "rows.csv", "--links", "links.csv", "--agents", "pets.csv")
    assert shoal.read("links.csv").startswith("tick,breed,id,end1,end2,weight,mood,meetings,pulls.0.x,")
    monitors = rows_of(shoal, "rows.csv")
    assert [row["tick"] for row in monitors] == ["0", "2", "4", "5"]
    for row in monitors:
        written = rows_of(shoal, "links.csv", tick=row["tick"])
        assert len(written) == int(row["all-links"])
        pets = {pet["id"] for pet in rows_of(shoal, "pets.csv", tick=row["tick"])}
        assert {link[end] for link in written for end in ("end1", "end2")} <= pets
    assert "[0, 1]" in {link["meetings"] for link in rows_of(shoal, "links.csv", tick="2", breed="friends")}


def test_an_hdf5_file_has_the_same_links(shoal, village):
    for name in ("links.csv", "links.h5"):
        village("--steps", 4, "--links", name)
    with h5py.File(shoal.folder / "links.h5") as file:
        assert (file.attrs["format"], file.attrs["format_version"]) == (b"shoal trajectory", 3)
        assert list(file["links"]) == ["friends", "owns", "sightings"]
        assert file["links/owns/pulls.x"].shape[1:] == (2,)
        for breed, table in file["links"].items():
            for name in ("tick", "id", "end1", "end2"):
                assert table[name][:].tolist() == [
                    int(row[name]) for row in rows_of(shoal, "links.csv", breed=breed)
                ]


def test_pets_refer_to_a_link_by_its_id_and_to_a_zone_by_its_place(shoal, village):
    village("--steps", 2, "--links", "links.csv", "--agents", "pets.csv")
    assert {row["breed"] for row in rows_of(shoal, "pets.csv")} == {"people", "dogs"}
    friends = {link["id"]: link for link in rows_of(shoal, "links.csv", tick="2", breed="friends")}
    people = rows_of(shoal, "pets.csv", tick="2", breed="people")
    assert any(person["dearest"] for person in people)
    for person in people:
        if link := person["dearest"] and friends[person["dearest"]]:
            assert person["id"] in (link["end1"], link["end2"])
        assert int(person["ward"]) == round(float(person["x"])) // 3 + 2 * (round(float(person["y"])) // 3)


def test_a_requeued_job_ends_with_an_unbroken_runs_links(shoal, village, links):
    shoal.write("edges.csv", "source,target\n0,3\n1,4\n")
    run = ["--every", 2, "--load", "friends=edges.csv"]
    village(*run, "--steps", 11, "--links", f"whole-{links}", "--agents", "whole-pets.h5")
    job = [*run, "--links", links, "--agents", "pets.h5"]
    village(*job, "--steps", 5, *SAVE, *RESUME)
    village(*job[:2], *job[4:], "--steps", 9, *RESUME)  # as if killed before it could save again
    village(*job, "--steps", 11, *SAVE, *RESUME)
    for name in (links, "pets.h5"):
        assert content(shoal.folder / name) == content(shoal.folder / f"whole-{name}")


def test_another_file_is_replaced_only_by_force(shoal, village, links):
    village("--steps", 3, "--agents", links)
    village("--steps", 3, "--links", f"own-{links}", *SAVE)
    before = (shoal.folder / links).read_bytes()
    assert "--force" in village("--links", links, status=2).stderr
    assert "not those that led up to" in village("--links", links, *RESUME, status=2).stderr
    assert (shoal.folder / links).read_bytes() == before
    village("--steps", 4, "--links", links, *RESUME, "--force")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--links", "a.csv", "--agents", "./a.csv"], "two outputs name the same file"),
        (["--links", "a.h5", "--save", "a.h5"], "two outputs name the same file"),
        (["--links", "edges.csv", "--load", "friends=edges.csv", "--force"], "is an input of this run"),
        (["--links", "links.txt"], "--links needs a name that ends in .csv or .h5"),
    ],
)
def test_a_bad_name_is_refused(shoal, village, words, message):
    shoal.write("edges.csv", "0,1\n")
    assert message in village(*words, status=2).stderr


def test_a_model_without_links_is_refused_before_any_file_is_made(shoal):
    done = shoal("run", "vicsek", "--reference", "--links", "links.csv", "--out", "rows.csv", status=2)
    assert "declares no breed under `links:`" in done.stderr
    assert not list(shoal.folder.iterdir())


UNAWARE = """world:
  x: 0..4
  y: 0..2
pets:
  ants:
monitors:
  crossed: number = count ants where (x > 1.5)
setup:
  create ants 50
step together:
  ants:
    heading := random-float(360)
    forward(2)
"""


def test_a_model_that_never_mentions_walls_heeds_a_map_of_them(shoal):
    run = [shoal.write("ants.pet", UNAWARE), "--seed", 1, "--steps", 20]
    walls = ["--map", "wall=" + shoal.write("walls.txt", "..#..\n" * 3)]

    def most_crossed(*words):
        return max(float(row["crossed"]) for row in csv.DictReader(io.StringIO(shoal(*words).stdout)))

    for command in ("run", "sweep"):
        assert most_crossed(command, *run) > 0
        assert most_crossed(command, *run, *walls) == 0
    shoal("run", *run[:3], *walls, "--steps", 5, *SAVE)
    assert most_crossed("run", *RESUME, "--steps", 20) == 0
    assert digest(shoal, *RESUME, "--steps", 20) == digest(shoal, *run, *walls)
