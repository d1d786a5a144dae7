"""What frames say of links and walls."""

STAR = """world:
  size: 100, 100
walls:
  circle(vec(50, 50), 40)
  line(vec(0, 0), vec(10, 20))
pets:
  dots:
links:
  link calls directed between dots:
  link friends between dots:
setup:
  create dots {dots}
  let hub = one-of dots where (id = 0)
  dots:
    create-link-to(calls, hub)
  dots where (id = 0):
    create-link-to(calls, one-of dots where (id = 2))
    create-link-with(friends, one-of dots where (id = 1))
"""


def inspect_hub(lab, dots):
    tab = lab.tab()
    tab.load(STAR.format(dots=dots))
    tab.wait_for("frame")
    tab.send("inspect", id=0)
    return tab.wait_for("frame", subject={"kind": "pet", "id": 0})


def test_a_frame_has_links_and_walls(lab):
    frame = inspect_hub(lab, 3)
    assert (frame["linkCount"], frame["links"]) == (4, 4)
    assert frame["walls"] == {
        "circles": [{"centre": [50, 50, 0], "radius": 40}],
        "lines": [{"from": [0, 0, 0], "to": [10, 20, 0]}],
    }
    groups = [(group["breed"], group["way"], sorted(group["ends"])) for group in frame["inspected"]["links"]]
    assert groups == [("calls", "out", [2]), ("calls", "in", [1, 2]), ("friends", "undirected", [1])]


def test_a_hubs_links_are_counted_but_not_all_sent(lab):
    incoming = inspect_hub(lab, 100_001)["inspected"]["links"][1]
    assert (incoming["count"], len(incoming["ends"])) == (100_000, 500)
