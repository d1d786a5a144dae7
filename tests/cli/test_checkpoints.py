import json
import random
import time

import h5py
import pytest


def digest(shoal, *words):
    shoal("run", *words, "--report", "report.json", "--force", "--every", 1000)
    return json.loads(shoal.read("report.json"))["digest"]


@pytest.fixture
def herd(shoal, samples):
    shoal("run", samples / "herd.pet", "--seed", 1, "--steps", 5, "--save", "saved.h5")
    return samples / "herd.pet"


def test_every_shipped_model_resumes_on_other_threads_with_the_same_digest(shoal, samples):
    names = [line.split()[0] for line in shoal("models").stdout.splitlines()]
    assert len(names) >= 13
    for name in [*names, samples / "herd.pet"]:
        clicks = ["--brush", "3:20,20", "--brush", "11:30,30", "--brush", "15:9,9"]
        digest(shoal, name, "--seed", 3, "--steps", 11, "--threads", 1, "--save", "saved.h5", *clicks)
        resumed = digest(shoal, name, "--resume", "saved.h5", "--steps", 25, "--threads", 3, *clicks)
        assert resumed == digest(shoal, name, "--seed", 3, "--steps", 25, "--threads", 2, *clicks), name


def test_the_rows_go_on_and_the_model_may_be_left_out(shoal, herd):
    whole = shoal("run", herd, "--seed", 1, "--steps", 9).stdout.splitlines()
    assert shoal("run", "--resume", "saved.h5", "--steps", 9).stdout.splitlines() == whole[:1] + whole[6:]
    assert "past --steps 4" in shoal("run", "--resume", "saved.h5", "--steps", 4, status=2).stderr


def test_set_branches_a_run_and_the_branch_keeps_its_params(shoal, herd):
    usual = digest(shoal, "--resume", "saved.h5", "--steps", 12)
    branch = digest(shoal, "--resume", "saved.h5", "--steps", 12, "--set", "mood=wild")
    shoal("run", "--resume", "saved.h5", "--steps", 8, "--set", "mood=wild", "--save", "saved.h5")
    assert digest(shoal, "--resume", "saved.h5", "--steps", 12) == branch != usual


def test_a_topology_is_kept(shoal):
    shoal.write("globals.json", '{"topology": {"x_bounds": [0, 4], "y_bounds": [0, 4]}}')
    run = ["vicsek", "--seed", 1, "--topology", "globals.json"]
    shoal("run", *run, "--steps", 5, "--save", "saved.h5")
    assert digest(shoal, "--resume", "saved.h5", "--steps", 9) == digest(shoal, *run, "--steps", 9)


def test_its_columns_are_named_typed_and_checksummed(shoal, herd):
    with h5py.File(shoal.folder / "saved.h5") as file:
        goats = file["tables/2 goats"]
        assert (file.attrs["format_version"], file.attrs["tick"]) == (1, 5)
        assert [goats[name].dtype.kind for name in ("id", "velocity.x", "tagged", "friend")] == list("ifbi")
        assert h5py.check_enum_dtype(goats["state"].dtype) == {"grazing": 0, "resting": 1}
        assert all(column.fletcher32 for column in goats.values())


def test_another_models_file_is_refused(shoal, herd):
    assert "another model" in shoal("run", "ants", "--resume", "saved.h5", status=2).stderr
    assert "not a checkpoint" in shoal("run", "--resume", herd, status=2).stderr
    shoal("run", herd, "--steps", 1, "--agents", "pets.h5")
    assert "is a shoal trajectory" in shoal("run", "--resume", "pets.h5", status=2).stderr


def test_damage_is_refused_or_does_not_matter(shoal, herd, monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # HDF5 leaks a little when it gives up on a file
    whole = (shoal.folder / "saved.h5").read_bytes()
    run = ["run", "--resume", "bad.h5", "--steps", 9, "--reference"]
    (shoal.folder / "bad.h5").write_bytes(whole)
    expected = shoal(*run).stdout
    chance = random.Random(1)
    places = chance.sample([n for n, byte in enumerate(whole) if byte], 60)
    for damaged in [b"", whole[:-1], *(whole[:n] + bytes([whole[n] ^ 16]) + whole[n + 1 :] for n in places)]:
        (shoal.folder / "bad.h5").write_bytes(damaged)
        process = shoal.start(*run)
        out, error = process.communicate(timeout=60)
        assert (process.returncode, out) == (0, expected) or (process.returncode == 2 and "damaged" in error)


@pytest.mark.parametrize(
    ("column", "value"), [("friend", 999), ("home", 24), ("id", 999), ("x", float("inf"))]
)
def test_an_impossible_value_is_refused(shoal, herd, column, value):
    with h5py.File(shoal.folder / "saved.h5", "r+") as file:
        file["tables/2 goats"][column][0] = value
    assert column in shoal("run", "--resume", "saved.h5", status=2).stderr


def test_a_kill_during_a_save_leaves_the_last_checkpoint_whole(shoal):
    run = ["murmuration", "--seed", 1, "--set", "population=30000"]
    process = shoal.start("run", *run, "--every", 1000, "--save", "saved.h5", "--save-every", 1)
    while process.poll() is None and len(list(shoal.folder.iterdir())) < 2:
        time.sleep(0.0005)
    process.kill()
    process.wait()
    with h5py.File(shoal.folder / "saved.h5") as file:
        steps = file.attrs["tick"] + 2
    assert digest(shoal, "--resume", "saved.h5", "--steps", steps) == digest(shoal, *run, "--steps", steps)


def test_a_full_disk_leaves_the_last_checkpoint_whole(shoal, herd, small_disk):
    before = (shoal.folder / "saved.h5").read_bytes()
    done = shoal(
        "run", "--resume", "saved.h5", "--steps", 9, "--save", "saved.h5", status=1, **small_disk(3000)
    )
    assert done.stderr == "shoal: cannot write saved.h5: File too large\n"
    assert [path.read_bytes() for path in shoal.folder.iterdir()] == [before]


def test_a_checkpoint_of_format_1_opens_whole(shoal, samples):
    shoal("run", "--resume", samples / "checkpoint-1.h5", "--steps", 5, "--agents", "pets.csv")
    header, *rows = (samples / "trajectory-1.csv").read_text().splitlines()
    assert shoal.read("pets.csv").splitlines() == [header, *(row for row in rows if row.startswith("5,"))]
