"""WebAssembly gives the native digest. SHOAL_GENERATED=1000 tries that many generated models."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHIPPED = sorted(path.stem for path in (ROOT / "models").glob("*.pet"))
GENERATED = range(1, 1 + int(os.environ.get("SHOAL_GENERATED", "40")))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_model(both, name):
    outcome = both.agree(name, "--seed=7", "--steps=30")
    assert outcome["status"] == 0 and outcome["digest"]


@pytest.mark.parametrize("seed", GENERATED)
def test_a_generated_model(both, shoal, seed):
    source = subprocess.check_output([Path(shoal.path).with_name("generated_models"), str(seed)], text=True)
    touches = ["--brush=2:1.25,1"] * ("\nbrush:" in source) + ["--press=1:poke"] * ("\nbuttons:" in source)
    outcome = both.agree(shoal.write("generated.pet", source), f"--seed={seed}", "--steps=4", *touches)
    assert outcome["status"] in (0, 1), outcome["stderr"]


def test_numbers_are_read_and_rounded_alike(both, shoal):
    numbers = [
        "0.1",
        "1e-320",
        "2.2250738585072011e-308",
        "1.7976931348623157e308",
        "9007199254740993",
        "1_0.5",
    ]
    monitors = "".join(f"  m{n}: number = {number}\n" for n, number in enumerate(numbers))
    assert both.agree(shoal.write("m.pet", f"monitors:\n{monitors}"), "--seed=1", "--steps=0")["status"] == 0


@pytest.mark.parametrize("text", ["1e-999", "1e999", "0x10", "inf", "nan", "++1", "1e", ".", "-", "1,5"])
def test_what_is_no_number_is_refused_alike(both, text):
    assert both.agree("boids", "--seed=1", "--steps=0", f"--set=vision={text}")["status"] == 2


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8-sig", "größe"),
        ("utf-16", "größe"),
        ("cp1252", "größe_œuvre"),
        ("cp1251", "количество_птиц_в_стае"),
        ("cp932", "とりのむれの大きさと速さ"),
        ("cp874", "จำนวนนกในฝูงทั้งหมด"),
    ],
)
def test_a_file_is_decoded_alike(both, encoding, words):
    (both.folder / "m.pet").write_bytes(f"monitors:\r\n  {words}: number = 1\r\n".encode(encoding))
    assert both.agree("m.pet", "--seed=1", "--steps=0")["stdout"] == f"tick,{words}\n0,1\n"
