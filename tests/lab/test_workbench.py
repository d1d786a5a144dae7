"""Buttons, strokes and plots in the lab, and what the editor is told."""

COUNTER = """memory:
  level: number
monitors:
  depth: number = level
brush:
  level += pointer.x
buttons:
  empty:
    level := 0
plots:
  gauge: bars([level])
stop when (level > 100)
"""


def opened(lab, source=COUNTER):
    tab = lab.tab()
    tab.load(source)
    tab.wait_for("frame")
    return tab


def test_strokes_and_presses_are_recorded_in_order_and_shown_at_once(lab):
    tab = opened(lab)
    tab.send("stroke", points=[[1, 0], [2, 0]])
    frame = tab.wait_for("frame")
    assert frame["changes"] == [{"tick": 0, "x": 1, "y": 0}, {"tick": 0, "x": 2, "y": 0}]
    assert frame["plots"][0]["heights"] == [3]
    tab.send("press", button="empty")
    frame = tab.wait_for("frame")
    assert frame["changes"] == [{"tick": 0, "button": "empty"}]
    assert frame["plots"][0]["heights"] == [0]


def test_an_unknown_button_is_refused_and_not_recorded(lab):
    tab = opened(lab)
    tab.send("press", button="fill")
    assert "no button `fill`" in tab.wait_for("problem", kind="request")["message"]
    assert [frame["changes"] for frame in tab.step_to(1)] == [[]]


def test_a_press_lets_a_finished_run_go_on(lab):
    tab = opened(lab)
    tab.send("stroke", points=[[10, 0]] * 11)
    tab.send("step")
    tab.wait_for("state", phase="finished")
    tab.send("press", button="empty")
    tab.wait_for("state", phase="paused")
    assert tab.step_to(1)[-1]["latest"] == (1, 0)


def test_a_replay_makes_its_presses(lab):
    tab = lab.tab()
    changes = [{"tick": 0, "x": 5, "y": 0}, {"tick": 1, "button": "empty"}]
    tab.load(COUNTER, {"changes": changes, "tick": 2})
    assert tab.wait_for("frame")["rows"] == [(0, 0), (1, 5), (2, 0)]


def test_strokes_wait_for_an_endless_tick_without_filling_the_mailbox(lab):
    tab = opened(lab, COUNTER + "step:\n  repeat 1e15:\n    level := random(2)\n")
    tab.send("step")
    for _ in range(600):
        tab.send("stroke", points=[[1, 0]])
    tab.send("no such request")
    assert "`type` must be" in tab.wait_for("problem")["message"]


FLOCK = """pets:
  birds:
    # How it feels.
    mood: calm | cross  # at first calm
step:
  birds:
    mood := if (any birds in-radius 2 where (mood = cross)) then cross else calm
"""


def test_the_editor_is_told_the_names_even_of_a_text_with_mistakes(lab):
    tab = lab.tab()
    tab.load(FLOCK + "    turn(\n")
    names = tab.wait_for("problem", kind="compile")["names"]
    assert [(name["name"], name["kind"], name["owner"]) for name in names] == [
        ("birds", "breed", ""),
        ("mood", "field", "birds"),
        ("calm", "value", "mood"),
        ("cross", "value", "mood"),
    ]
    assert (names[1]["line"], names[1]["text"], names[1]["help"]) == (
        4,
        "mood: calm | cross",
        "How it feels.",
    )


def test_the_editor_is_told_which_line_lost_the_fast_path(lab):
    tab = lab.tab()
    tab.load(FLOCK)
    (in_turn,) = tab.wait_for("model")["code"]["explanations"]
    assert (in_turn["line"], in_turn["pace"], in_turn["cause"]["line"]) == (6, "inTurn", 7)
    tab.load(FLOCK.replace("step:", "step together:"))
    assert [each["pace"] for each in tab.wait_for("model")["code"]["explanations"]] == ["parallel"]
