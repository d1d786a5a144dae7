"""A warning goes to stderr, and changes neither the output nor the exit status."""

import pytest

HIDDEN = "params:\n  speed: number = 2\npets:\n  birds:\n    speed: number\nmonitors:\n  one: number = 1\n"


@pytest.mark.parametrize(
    "words",
    [
        ["check"],
        ["explain"],
        ["run", "--steps", 1],
        ["bench", "--steps", 1],
        ["sweep", "--steps", 1, "--vary", "speed=1,2"],
        ["render", "--steps", 1, "--out", "m.png"],
    ],
)
def test_each_command_warns_once(shoal, words):
    done = shoal(*words, shoal.write("m.pet", HIDDEN))
    assert done.stderr.count("m.pet:5:5: warning: this field hides the param `speed`") == 1
    assert "warning" not in done.stdout


def test_a_resumed_run_warns_too(shoal):
    shoal("run", shoal.write("m.pet", HIDDEN), "--steps", 1, "--save", "saved.h5")
    assert "hides the param" in shoal("run", "--resume", "saved.h5", "--steps", 2).stderr
