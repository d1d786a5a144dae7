import os
import resource
import subprocess
from pathlib import Path

import pytest

SHOAL = os.environ.get("SHOAL", str(Path(__file__).parents[1] / "build/bin/shoal"))


class Shoal:
    """The program, in an empty folder of its own."""

    path = SHOAL

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *words, status=0, **options):
        done = subprocess.run(
            [SHOAL, *map(str, words)], cwd=self.folder, capture_output=True, text=True, timeout=120, **options
        )
        assert done.returncode == status, done.stderr
        return done

    def start(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.Popen([SHOAL, *map(str, words)], cwd=self.folder, text=True, **pipes)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")


@pytest.fixture
def shoal(tmp_path):
    return Shoal(tmp_path)


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def small_disk():
    """Options under which no file can grow beyond a size, as on a full disk."""
    if os.getenv("SHOAL_SANITIZE") == "thread":
        pytest.skip("ThreadSanitizer writes a large file of its own as it starts")
    return lambda size: {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}
