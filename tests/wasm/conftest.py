import json
import subprocess
from pathlib import Path

import pytest

TIMINGS = ("compile_ms", "setup_ms", "steps_ms", "threads")


class Both:
    """The native command and shoal-wasm, side by side in one folder."""

    def __init__(self, shoal):
        self.native = shoal.path
        self.wasm = str(Path(shoal.path).with_name("shoal-wasm"))
        self.folder = shoal.folder

    def run(self, program, *words):
        command = [program, *map(str, words)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)

    def outcome(self, program, *words):
        report = self.folder / "report.json"
        report.unlink(missing_ok=True)
        done = self.run(program, "run", *words, "--report", report.name)
        facts = json.loads(report.read_text()) if report.exists() else {}
        facts = {key: value for key, value in facts.items() if key not in TIMINGS}
        return {"status": done.returncode, "stdout": done.stdout, "stderr": done.stderr, **facts}

    def agree(self, *words):
        """Runs a model with each, and gives all that they both say of it, the digest included."""
        native = self.outcome(self.native, *words)
        assert self.outcome(self.wasm, *words) == native
        return native


@pytest.fixture
def both(shoal):
    return Both(shoal)
