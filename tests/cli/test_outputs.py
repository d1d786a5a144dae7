"""Outputs that cannot be written are refused before the run, and those that can lose nothing."""

import ctypes
import json
import os
import stat

import h5py
import pytest

RUN = ["run", "vicsek", "--seed", 1, "--steps", 3]


def obey_permissions():
    """Root may write anywhere, unless it gives up that capability."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def refusal(shoal, *words, status=1, **options):
    done = shoal(*RUN, *words, "--force", status=status, **options)
    assert done.stdout == ""
    return done.stderr


@pytest.mark.parametrize("option", ["--save", "--report"])
def test_a_writable_file_in_a_read_only_folder_is_refused_first(shoal, option):
    folder = shoal.folder / "locked"
    folder.mkdir()
    shoal.write("locked/file", "old")
    folder.chmod(0o555)
    said = refusal(shoal, option, "locked/file", preexec_fn=obey_permissions)
    assert "cannot write locked/file" in said and "folder" in said
    shoal(*RUN, "--out", "locked/file", "--force", preexec_fn=obey_permissions)
    assert shoal.read("locked/file").startswith("tick,")


def test_hdf5_is_neither_written_to_nor_read_from_a_device_or_a_pipe(shoal):
    os.mkfifo(shoal.folder / "pipe.h5")
    for words in (
        ["--save", "/dev/null"],
        ["--save", "/dev/stdout"],
        ["--save", "pipe.h5"],
        ["--agents", "pipe.h5"],
    ):
        assert "not a device or a pipe" in refusal(shoal, *words)
    assert "a checkpoint is a file" in refusal(shoal, "--resume", "pipe.h5", status=2)


@pytest.mark.parametrize("option", ["--save", "--report", "--out"])
def test_the_longest_name_works_and_a_longer_one_is_refused_first(shoal, option):
    longest = "魚" * 84 + ".h5"
    shoal(*RUN, option, longest)
    assert [path.name for path in shoal.folder.iterdir()] == [longest]
    assert "File name too long" in refusal(shoal, option, "a" + longest)


def test_links_are_followed_even_to_a_file_that_is_not_there_yet(shoal):
    (shoal.folder / "link.csv").symlink_to("pets.csv")
    assert "same file" in refusal(shoal, "--out", "link.csv", "--agents", "pets.csv", status=2)
    shoal(*RUN, "--report", "link.csv")
    assert (shoal.folder / "link.csv").is_symlink() and json.loads(shoal.read("pets.csv"))["ticks"] == 3

    (shoal.folder / "astray").symlink_to("nowhere/saved.h5")
    assert "there is no folder" in refusal(shoal, "--save", "astray")
    (shoal.folder / "circle").symlink_to("circle")
    assert "symbolic links" in refusal(shoal, "--save", "circle")


def test_a_closed_stream_never_lands_in_a_file(shoal):
    assert "standard output: it is closed" in refusal(
        shoal, "--agents", "pets.csv", preexec_fn=lambda: os.close(1)
    )
    assert not (shoal.folder / "pets.csv").exists()
    shoal(*RUN, "--brush", "0:1,1", "--out", "rows.csv", preexec_fn=lambda: (os.close(1), os.close(2)))
    assert shoal.read("rows.csv") == shoal(*RUN).stdout


def redirected(shoal, mode, *words):
    with open(shoal.folder / "log.csv", mode) as log:
        process = shoal.start(*RUN, *words, stdout=log)
    return process.communicate(timeout=60)[1], process.returncode


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"])
def test_what_is_sent_to_a_redirected_stream_follows_what_it_has(shoal, name):
    rows = shoal(*RUN).stdout
    assert redirected(shoal, "w", "--report", name) == ("", 0)
    first = shoal.read("log.csv")
    assert first.startswith(rows) and json.loads(first.removeprefix(rows))["ticks"] == 3
    assert redirected(shoal, "a", "--out", name) == ("", 0)
    assert shoal.read("log.csv") == first + rows


def test_an_output_may_not_be_where_the_rows_are_redirected(shoal):
    said, status = redirected(shoal, "w", "--agents", "log.csv", "--force")
    assert status == 2 and "same file" in said


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(shoal, mode):
    for name in ("saved.h5", "report.json"):
        (shoal.folder / shoal.write(name, "old")).chmod(mode)
    shoal(*RUN, "--save", "saved.h5", "--report", "report.json", "--force")
    assert [stat.S_IMODE(path.stat().st_mode) for path in shoal.folder.iterdir()] == [mode, mode]


def test_two_runs_may_save_to_one_checkpoint(shoal):
    run = ["run", "vicsek", "--steps", 60, "--save", "saved.h5", "--save-every", 1, "--force"]
    for process in [shoal.start(*run, "--seed", seed) for seed in (1, 2, 3)]:
        assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)
    with h5py.File(shoal.folder / "saved.h5") as file:
        assert file.attrs["tick"] == 60
    assert [path.name for path in shoal.folder.iterdir()] == ["saved.h5"]
