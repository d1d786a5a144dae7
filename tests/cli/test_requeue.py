"""A resumed run goes on with its own files, and never with another run's."""

import random
import shutil
import signal
import time

import h5py
import pytest

SAVE = ["--save", "saved.h5"]
RESUME = ["--resume", "saved.h5"]


def content(path):
    if path.suffix == ".csv":
        return path.read_text()
    found = {}

    def keep(name, item):
        found[name] = item[:].tobytes() if isinstance(item, h5py.Dataset) else dict(item.attrs)

    with h5py.File(path) as file:
        file.visititems(keep)
    return found


@pytest.fixture(params=["pets.csv", "pets.h5"])
def pets(request):
    return request.param


@pytest.fixture
def herd(shoal, samples):
    return lambda *words, **options: shoal("run", samples / "herd.pet", "--seed", 1, *words, **options)


@pytest.fixture
def assert_unbroken(shoal, herd, pets):
    def check(*words):
        herd(*words, "--out", "whole-rows.csv", "--agents", f"whole-{pets}", "--force")
        for name in ("rows.csv", pets):
            assert content(shoal.folder / name) == content(shoal.folder / f"whole-{name}")

    return check


def test_a_job_that_is_killed_again_and_again_ends_with_an_unbroken_runs_files(shoal, pets):
    shoal.write("fish.csv", "x,y,heading\n" + "".join(f"{n % 5},{n / 50},{n}\n" for n in range(200)))
    run = ["run", "vicsek", "--seed", 1, "--steps", 900, "--every", 7, "--load", "particles=fish.csv"]
    run += ["--set", "noise=1", "--change", "40:noise=2"]
    shoal(*run, "--out", "whole-rows.csv", "--agents", f"whole-{pets}")

    job = [*run, *SAVE, *RESUME, "--save-every", 30]
    job += ["--out", "rows.csv", "--agents", pets, "--report", "r.json"]
    chance = random.Random()
    for _ in range(8):
        process = shoal.start(*job)
        process.stderr.readline()  # it says whether it starts or goes on, just before it touches a file
        time.sleep(chance.uniform(0, 0.04))
        process.kill()
        said = process.communicate()[1]
        assert process.returncode in (0, -signal.SIGKILL), said
    shoal(*job)
    for name in ("rows.csv", pets):
        assert content(shoal.folder / name) == content(shoal.folder / f"whole-{name}")
    assert not list(shoal.folder.glob(".*"))


def test_a_trajectorys_index_of_chunks_only_grows(shoal, herd):
    """HDF5's older index moves entries as it splits, so a kill could lose rows from before the checkpoint."""
    herd("--steps", 2, "--agents", "pets.h5")
    written = (shoal.folder / "pets.h5").read_bytes()
    assert b"EAHD" in written and b"TREE" not in written


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_finished_run_goes_further_without_its_odd_last_row(shoal, herd, pets, assert_unbroken, force):
    files = ["--every", 2, "--out", "rows.csv", "--agents", pets, *SAVE]
    herd("--steps", 5, *files)
    shoal("run", *RESUME, "--steps", 8, *files, *force)
    shoal("run", *RESUME, "--steps", 11, *files, *force)
    assert_unbroken("--steps", 11, "--every", 2)


def test_rows_past_the_checkpoint_are_made_again_and_dropped_only_by_force(
    shoal, herd, pets, assert_unbroken
):
    files = ["--out", "rows.csv", "--agents", pets]
    herd("--steps", 3, *files, *SAVE)
    shoal("run", *RESUME, "--steps", 9, *files)
    with open(shoal.folder / "rows.csv", "a") as rows:
        rows.write("10,4")
    assert "up to tick 9, past --steps 6" in shoal("run", *RESUME, "--steps", 6, *files, status=2).stderr
    shoal("run", *RESUME, "--steps", 9, *files)
    assert_unbroken("--steps", 9)
    shoal("run", *RESUME, "--steps", 6, *files, "--force")
    assert_unbroken("--steps", 6)


def test_another_runs_file_is_left_alone(shoal, samples, herd, pets):
    herd("--steps", 6, "--agents", pets, *SAVE)
    shoal("run", samples / "herd.pet", "--seed", 2, "--steps", 6, "--agents", pets, "--force")
    before = (shoal.folder / pets).read_bytes()
    said = shoal("run", *RESUME, "--steps", 9, "--agents", pets, status=2).stderr
    assert "not those that led up to saved.h5" in said
    assert (shoal.folder / pets).read_bytes() == before


def test_a_branch_is_a_new_run_with_files_of_its_own(shoal, herd):
    herd("--steps", 3, "--out", "rows.csv", *SAVE)
    branch = ["run", *RESUME, "--set", "mood=wild", "--every", 2]
    assert "a new run" in shoal(*branch, "--out", "rows.csv", status=2).stderr
    shoal(*branch, "--steps", 3, "--out", "branch.csv", *SAVE)
    shoal(*branch, "--steps", 6, "--out", "branch.csv", *SAVE)
    assert [row.split(",")[0] for row in shoal.read("branch.csv").split()] == ["tick", "3", "4", "6"]


def test_a_click_in_the_tick_where_the_model_stops_is_made_once(shoal):
    model = "memory:\n  n: number\nbrush:\n  n += 1\nmonitors:\n  clicks: number = n\nstop when (n > 0)\n"
    job = ["run", shoal.write("m.pet", model), "--brush", "2:0,0", "--out", "rows.csv", *SAVE, *RESUME]
    for _ in range(2):
        shoal(*job)
        assert shoal.read("rows.csv").split() == ["tick,clicks", "0,0", "1,0", "2,0"]


def test_a_missing_checkpoint_starts_a_run_only_in_a_command_that_saves_to_it(shoal, herd):
    assert "cannot read saved.h5" in herd(*RESUME, status=2).stderr
    assert "cannot read saved.h5" in shoal("run", *RESUME, *SAVE, status=2).stderr
    shoal.write("rows.csv", "precious")
    assert "--force" in herd(*RESUME, *SAVE, "--out", "rows.csv", status=2).stderr


def test_a_job_of_the_first_release_keeps_its_rows(shoal, samples, pets):
    sample = samples / pets.replace("pets", "trajectory-1")
    shutil.copy(sample, shoal.folder / pets)
    shoal("run", "--resume", samples / "checkpoint-1.h5", "--steps", 5, "--agents", pets)
    assert content(shoal.folder / pets) == content(sample)


def test_a_job_goes_on_with_a_shipped_model_as_its_version_had_it(shoal):
    older = shoal("models", "vicsek").stdout + "# as it was\n"
    shoal("run", shoal.write("older.pet", older), "--steps", 2, *SAVE)
    assert "another version of its text" in shoal("run", "vicsek", *RESUME, status=2).stderr
    with h5py.File(shoal.folder / "saved.h5", "r+") as file:
        file.attrs.modify("version", b"0.1.0")
    assert "Shoal 0.1.0 had another text" in shoal("run", "vicsek", *RESUME, "--steps", 3).stderr
    assert "another model" in shoal("run", "ants", *RESUME, status=2).stderr


def test_a_checkpoint_of_format_2_still_knows_its_files(shoal, samples, pets):
    sample = samples / pets.replace("pets", "trajectory-1")
    shutil.copy(sample, shoal.folder / pets)
    saved = samples / f"checkpoint-2-{sample.suffix[1:]}.h5"
    assert "going on" in shoal("run", "--resume", saved, "--steps", 5, "--agents", pets).stderr
    assert content(shoal.folder / pets) == content(sample)
