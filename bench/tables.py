#!/usr/bin/env python3
"""Measures Shoal, and rewrites the tables of docs/performance.md.

Usage: tables.py SHOAL [TABLE ...]. Nothing else should be running.
"""

import os
import platform
import re
import sys
from pathlib import Path

import against_cpp
import against_mesa
import shipped
from timing import HERE

PAGE = HERE.parent / "docs" / "performance.md"
TABLES = {
    "cpp": against_cpp.speed,
    "scale": against_cpp.scale,
    "shapes": shipped.shapes,
    "compiling": shipped.compiling,
    "mesa": against_mesa.speed,
}


def hardware() -> str:
    facts = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.*)", facts, re.MULTILINE)
    name = re.sub(r"\((R|TM)\)", "", model[1]) if model else platform.machine()
    widths = {"avx512f": "AVX-512", "avx2": "AVX2", "sse2": "SSE2", "asimd": "NEON"}
    vectors = next((label for flag, label in widths.items() if flag in facts.split()), "no vectors")
    return f"On {len(os.sched_getaffinity(0))} cores of {name}, with {vectors}."


def rewrite(name: str, text: str) -> None:
    before, opening, rest = PAGE.read_text().partition(f"<!-- bench: {name} -->\n")
    _, closing, after = rest.partition("<!-- end -->\n")
    if not closing:
        sys.exit(f"{PAGE} has no place for the table `{name}`")
    draft = PAGE.with_suffix(".draft")
    draft.write_text(before + opening + text + closing + after)
    draft.replace(PAGE)


def main() -> int:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(TABLES):
        sys.exit(f"{__doc__}Tables: {', '.join(TABLES)}")
    shoal, *names = sys.argv[1:]
    missed = []
    for name in names or TABLES:
        table = TABLES[name](shoal)
        rewrite(name, f"{table.markdown()}\n{hardware()}\n")
        missed += table.missed
    print(f"Missed: {', '.join(missed)}" if missed else "Every target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
