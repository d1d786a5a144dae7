"""The lab's --map, and the maps that a page sends."""

import pytest

LAND = (
    "world:\n  x: 1..3\n  y: 1..2\npatches:\n  height: number = 5\n"
    "monitors:\n  total: number = sum patches report (height)\n"
)


@pytest.fixture
def map_option(shoal):
    return ["--map", "height=" + shoal.write("m.csv", "1,2,3\n4,,6\n")]


def test_the_maps_are_applied_at_each_restart_and_edit(shoal, start_lab, map_option):
    tab = start_lab(shoal.write("m.pet", LAND), *map_option).tab()
    tab.load(LAND)
    assert tab.wait_for("frame")["rows"] == [(0, 21)]
    tab.runs += 1
    tab.send("reset", run=tab.runs, seed=2, params={})
    assert tab.wait_for("frame", run=2)["rows"] == [(0, 21)]

    tab.load(LAND.replace("height", "heights"))
    assert "no patch field `height` for m.csv to fill" in tab.wait_for("problem", kind="run")["message"]
    tab.load(LAND.replace("1..2", "1..4"))
    assert "stretched" in tab.wait_for("shown", run=4)["lines"][0]
    assert tab.wait_for("frame", run=4)["rows"] == [(0, 42)]


def test_another_model_runs_without_the_maps_that_do_not_suit_it(shoal, start_lab, map_option):
    tab = start_lab(shoal.write("land.pet", LAND), *map_option).tab()
    tab.load(LAND.replace("height", "depth"))
    assert tab.wait_for("model")["maps"] == []
    assert "this run has no --map for `height`" in tab.wait_for("shown")["lines"][0]
    assert tab.wait_for("frame")["rows"] == [(0, 30)]
    tab.load(LAND)
    full_path = str((shoal.folder / "m.csv").resolve())
    given = {"field": "height", "path": "m.csv", "fullPath": full_path, "isFromPage": False}
    assert tab.wait_for("model")["maps"] == [given]
    assert tab.wait_for("frame", run=2)["rows"] == [(0, 21)]


def test_a_bad_file_is_refused_before_the_lab_opens(shoal):
    option = ["--map", "height=" + shoal.write("m.csv", "1,x\n")]
    assert "row 1, column 2" in shoal("lab", *option, "--port", 0, "--no-open", status=2).stderr


def total_after_a_reset(tab):
    tab.runs += 1
    tab.send("reset", run=tab.runs, seed=1, params={})
    return tab.wait_for("frame", run=tab.runs)["rows"][0][1]


def test_a_pages_map_stands_in_for_the_options_until_it_is_removed(shoal, start_lab, map_option):
    tab = start_lab(shoal.write("m.pet", LAND), *map_option).tab()
    tab.load(LAND)
    assert tab.wait_for("model")["declarations"]["mapFields"] == ["height", "wall"]
    assert tab.send_map("height", "Ones.CSV", b"\xef\xbb\xbf1;1;1\r\n1;1;2\r\n")["refusal"] is None
    assert total_after_a_reset(tab) == 7

    assert "bad.csv, row 1, column 2" in tab.send_map("height", "bad.csv", b"1,x\n")["refusal"]
    assert "no patch field `depth`" in tab.send_map("depth", "m.csv", b"1\n")["refusal"]
    assert total_after_a_reset(tab) == 7
    tab.send("unmap", field="height")
    assert total_after_a_reset(tab) == 21


def test_a_pages_maps_keep_within_its_memory(start_lab):
    tab = start_lab("--max-memory", "1M").tab()
    assert "no room" in tab.send_map("height", "wide.csv", (b"1," * 999 + b"1\n") * 200)["refusal"]


@pytest.mark.parametrize("message", [b"", b"\x02", b"\xff\xff\xff\xff{}", b"\x02\0\0\0{}"])
def test_a_binary_message_that_is_no_map_is_refused(lab, message):
    tab = lab.tab()
    tab.socket.send_binary(message)
    assert "message" in tab.wait_for("problem", kind="request")["message"]
