"""Writes the model of each conformance case to a file of its own, as seeds for fuzzing: FOLDER."""

import re
import sys
from pathlib import Path

seeds = Path(sys.argv[1])
seeds.mkdir(parents=True, exist_ok=True)
for cases in Path(__file__).parents[1].glob("conformance/*.cases"):
    models = re.split(r"^=== .*\n", cases.read_text(encoding="utf-8"), flags=re.M)[1:]
    for number, model in enumerate(models):
        # A short input is quick, and a change to a comment finds nothing.
        bare = re.sub(r"\s*# .*", "", model).strip() + "\n"
        (seeds / f"{cases.stem}-{number}.pet").write_text(bare, encoding="utf-8")
