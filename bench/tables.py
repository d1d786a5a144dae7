#!/usr/bin/env python3
"""Measures Shoal, and rewrites the tables of docs/performance.md.

Usage: tables.py SHOAL [TABLE ...]. Nothing else should be running, and the Python package must be importable.
"""

import functools
import os
import platform
import re
import sys
from collections.abc import Callable
from pathlib import Path

import against_cpp
import against_mesa
import against_scipy
import analysis
import growth
import lab_frames
import shipped
import threads
import watching
import webassembly
from timing import HERE, Table

PAGE = HERE.parent / "docs" / "performance.md"
TABLES: dict[str, Callable[[str], Table]] = {
    "tuned": functools.partial(against_cpp.speed, against_cpp.TUNED),
    "everyday": functools.partial(against_cpp.speed, against_cpp.EVERYDAY),
    "networks": functools.partial(against_cpp.speed, against_cpp.NETWORKS),
    "links": against_cpp.link_memory,
    "hubs": growth.hubs,
    "mesa": against_mesa.speed,
    "nearest": against_scipy.nearest,
    "voronoi": against_scipy.voronoi,
    "pairs": analysis.pairs,
    "reading": analysis.reading,
    "shapes": shipped.shapes,
    "threads": threads.gains,
    "memory": against_cpp.memory,
    "rules": growth.rules,
    "models": growth.models,
    "compiling": shipped.compiling,
    "sweeps": threads.sweeps,
    "watching": watching.unwatched,
    "lab": lab_frames.frames,
    "wasm": webassembly.speed,
    "wasm-compiling": webassembly.compiling,
}


def hardware() -> str:
    facts = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.*)", facts, re.MULTILINE)
    name = re.sub(r"\((R|TM)\)", "", model[1]) if model else platform.machine()
    widths = {"avx512f": "AVX-512", "avx2": "AVX2", "sse2": "SSE2", "asimd": "NEON"}
    vectors = next((label for flag, label in widths.items() if flag in facts.split()), "no vectors")
    return f"The machine has {len(os.sched_getaffinity(0))} cores of {name}, with {vectors}.\n"


def rewritten(page: str, name: str, text: str) -> str:
    before, opening, rest = page.partition(f"<!-- bench: {name} -->\n")
    _, closing, after = rest.partition("<!-- end -->\n")
    if not closing:
        sys.exit(f"{PAGE} has no place for the table `{name}`")
    return before + opening + text + closing + after


def main() -> int:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(TABLES):
        sys.exit(f"{__doc__}Tables: {', '.join(TABLES)}")
    shoal, *names = sys.argv[1:]
    texts = {"machine": hardware()}
    missed = []
    for name in names or TABLES:
        table = TABLES[name](shoal)
        texts[name] = table.markdown()
        missed += table.missed

    page = PAGE.read_text()
    if set(TABLES) <= set(texts) or hardware() in page:
        for name, text in texts.items():
            page = rewritten(page, name, text)
        draft = PAGE.with_suffix(".draft")
        draft.write_text(page)
        draft.replace(PAGE)
    else:
        print("The page is left as it was, because its other tables come from another machine.")
    print(f"Missed: {', '.join(missed)}" if missed else "Every target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
