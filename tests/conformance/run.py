#!/usr/bin/env python3
"""Runs Pets cases against a shoal binary:  run.py SHOAL [FILE.cases ...] [-- FLAGS FOR EVERY RUN]

A case starts with `=== name [flags]`; the model follows. It runs with seed 1 and, unless its flags
say otherwise, no steps. Comments in the model say what must happen:

    # = 3   # = 0.5 ± 0.01   # = true   # = missing    on a monitor: its value in the last row
    # refused: word word                               a compile error on this line, with these words
    # stops: word                                      a run error on this line, with these words
"""

import csv
import re
import subprocess
import sys
import tempfile
from pathlib import Path

MARK = re.compile(r"# (=|refused:|stops:) ?(.*)$")
EXIT_CODE = {"refused:": 2, "stops:": 1}


def matches(got: str | None, want: str) -> bool:
    if want in ("true", "false", "missing"):
        return got == ("" if want == "missing" else want)
    value, _, slack = want.partition("±")
    try:
        return abs(float(got or "") - float(value)) <= float(slack or 1e-9)
    except ValueError:
        return False


def faults(shoal: str, flags: list[str], model: str) -> list[str]:
    marks, lines = [], model.splitlines()
    for number, line in enumerate(lines, 1):
        if mark := MARK.search(line):
            marks.append((number, line.split(":")[0].strip(), mark[1], mark[2]))
            lines[number - 1] = line[: mark.start()].rstrip()
    if not marks:
        return ["the case expects nothing"]
    steps = [] if "--steps" in flags else ["--steps", "0"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.pet")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        try:
            done = subprocess.run(
                [shoal, "run", path, "--seed", "1", *steps, *flags],
                capture_output=True,
                text=True,
                timeout=120,
            )
        except subprocess.TimeoutExpired:
            return ["no answer in 120 s"]
    code = max(EXIT_CODE.get(kind, 0) for _, _, kind, _ in marks)
    if done.returncode != code:
        return [f"exit {done.returncode}, not {code}: {done.stderr.strip()[:300]}"]
    last = ([{}] + list(csv.DictReader(done.stdout.splitlines())))[-1]
    found = []
    for number, name, kind, want in marks:
        message = done.stderr.replace(lines[number - 1].strip(), "").replace(
            str(path), ""
        )  # the echoed line is no message
        if kind == "=":
            if not matches(last.get(name), want):
                found.append(f"{name} is {last.get(name)!r}, not {want}")
        elif f"case.pet:{number}:" not in done.stderr or not all(word in message for word in want.split()):
            found.append(f"no error on line {number} with {want!r}: {done.stderr.strip()[:300]}")
    return found


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    cut = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    shoal, *files = sys.argv[1:cut]
    passed = failed = 0
    for file in map(Path, files or sorted(Path(__file__).parent.glob("*.cases"))):
        for case in re.split(r"^=== ", file.read_text(encoding="utf-8"), flags=re.M)[1:]:
            header, model = case.split("\n", 1)
            name, *flags = header.split()
            found = faults(shoal, flags + sys.argv[cut + 1 :], model)
            for fault in found:
                print(f"{file.stem}/{name}: {fault}")
            passed, failed = passed + (not found), failed + bool(found)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
