"""Where the manual shows what a run prints, the run prints each of those lines."""

import os
import re
import subprocess
from pathlib import Path

import pytest

PAGES = sorted(Path(__file__).parents[2].glob("docs/*.md"))
# A fenced block, with the paragraph before it.
BLOCK = re.compile(r"((?:^(?!```).+\n)*)\n```(\w*)\n((?s:.*?))^```\n", re.M)
OUTPUT_OF_A_RUN = re.compile(r"tick,|run,|note:|line \d+, tick")


def examples_of(page):
    """Yields the files that the page has shown so far, some commands, and their output."""
    files, names, model, script = {}, [], "", ""
    for lead, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        lead = lead.replace("\n", " ")
        if language == "pets":
            model = text
        elif language == "text" and OUTPUT_OF_A_RUN.match(text):
            script = "\n".join(re.findall(r"`(shoal run [^`]+)`", lead)) or script
            yield files | dict.fromkeys(re.findall(r"[\w-]+\.pet", script), model), script, text
        elif language == "csv":
            # One paragraph may name several tables, which then follow in order.
            names = re.findall(r"`([\w-]+\.csv)`", lead) or names[1:]
            files[names[0]] = text
        script = text if language == "sh" else ""


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples_of(page))], ids=lambda page: page.stem
)
def test_a_pages_examples(shoal, page):
    on_path = os.environ | {"PATH": f"{Path(shoal.path).parent}:{os.environ['PATH']}"}
    for files, script, shown in examples_of(page):
        for name, text in files.items():
            shoal.write(name, text)
        done = subprocess.run(
            ["bash", "-ec", script], cwd=shoal.folder, env=on_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        printed = done.stdout.splitlines() + done.stderr.splitlines()
        assert [line for line in shown.splitlines() if line not in [*printed, "…"]] == [], script
