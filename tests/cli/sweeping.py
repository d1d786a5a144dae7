"""Launching, watching and killing sweeps. One that is watched writes to out.csv."""

import contextlib
import csv
import io
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

MPIRUN = ["mpirun", "-n", "3", "--oversubscribe", "--allow-run-as-root"]
# The ranks need no network, so they are kept to loopback and shared memory.
LOCAL = ["--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def on_ranks(shoal, *words, **options):
    leaks_are_mpis_own = ["-x", "ASAN_OPTIONS=detect_leaks=0"]
    command = [*MPIRUN, *LOCAL, *leaks_are_mpis_own, shoal.path, *map(str, words)]
    return subprocess.Popen(command, cwd=shoal.folder, stderr=subprocess.PIPE, text=True, **options)


def rows_kept(shoal):
    try:
        return shoal.read("out.csv.partial").count("\n") - 1
    except FileNotFoundError:
        return -1


def wait_for_rows(shoal, process, count):
    while process.poll() is None and rows_kept(shoal) < count:
        time.sleep(0.002)


def kill_rank(job, rank):
    # A job that has just ended has no ranks.
    with contextlib.suppress(FileNotFoundError, ProcessLookupError, IndexError):
        tasks = Path(f"/proc/{job.pid}/task").iterdir()
        ranks = [pid for task in tasks for pid in (task / "children").read_text().split()]
        os.kill(int(ranks[rank]), signal.SIGKILL)


def killed_midway(shoal, start, kill, runs, after_rows=3):
    """Gives the exit status. On a busy machine the sweep may end before the kill, and is then begun again."""
    for _ in range(10):
        process = start()
        wait_for_rows(shoal, process, after_rows)
        kill(process)
        status = process.wait(100)
        if after_rows <= rows_kept(shoal) < runs:
            return status
        for file in shoal.folder.glob("out.*"):
            file.unlink()
    pytest.fail("the sweep never left unfinished work")
