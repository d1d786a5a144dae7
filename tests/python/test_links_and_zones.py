"""Links and zones as arrays, tables and graphs."""

import pickle
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import shoal

VILLAGE = shoal.Model.load(Path(__file__).parents[1] / "samples/village.pet")
TOWN = shoal.Model(
    """
pets:
  people:
    age: number = 30
    mood: calm | cross
    skills: number[2]
    trail: list of vector
  dogs:
links:
  link friends between people:
    weight: number = 1
    is-old: boolean
    pull: vector
    meetings: list of number
  link follows directed between people:
  link owns directed between people and dogs:
  link sees:
setup:
  create dogs 2
  create people 4
  connect-ring(friends, people, 1, 0)
"""
)

pytestmark = pytest.mark.filterwarnings("error::shoal.ModelWarning")


@pytest.fixture
def sim():
    """The dogs are 0 and 1, and the people 2 to 5."""
    return shoal.Simulation(TOWN, seed=1)


def ends(links):
    return list(zip(links.end1.tolist(), links.end2.tolist(), strict=True))


def test_the_fields_of_links_are_read_and_written(sim):
    friends = sim.links["friends"]
    assert list(sim.links) == TOWN.link_breeds == ["friends", "follows", "owns", "sees"]
    assert friends.fields == ["id", "end1", "end2", "weight", "is-old", "pull", "meetings"]
    assert (repr(friends), friends.is_directed) == ("<shoal.Links: 4 friends>", False)
    friends.weight *= [1, 2, 3, 4]
    friends.meetings = [[], [1], [2, 3], []]
    frame = friends.to_frame()
    assert frame["weight"].tolist() == [1, 2, 3, 4] and frame["meetings"][2].tolist() == [2, 3]
    assert frame["end1"].dtype == np.int64
    with pytest.raises(shoal.InputError, match="can be read, but not changed"):
        friends.end1 = 2


def test_zones_are_a_grid_as_patches_are():
    sim = shoal.Simulation(VILLAGE, seed=1, params={"side": 2})
    wards = sim.zones["wards"]
    assert VILLAGE.zone_breeds == ["wards"] and len(wards) == len(wards.to_frame()) == 6
    assert wards.px.tolist() == [[0, 2, 4], [0, 2, 4]]
    assert wards.position[1, 2].tolist() == [4.5, 2.5]
    wards.visits = [[1, 2, 3], [4, 5, 6]]
    assert sim.monitors["visited"] == 21 and wards.visits[1, 0] == 4
    with pytest.raises(shoal.InputError, match="can be read, but not changed"):
        wards.zx = 0


def test_a_pickle_keeps_links_and_zones():
    sim = shoal.Simulation(VILLAGE, seed=1, params={"side": 2})
    sim.step(5)
    copy = pickle.loads(pickle.dumps(sim))
    for each in (sim, copy):
        each.step(5)
    assert copy.digest == sim.digest


@pytest.mark.parametrize(
    "edges",
    [
        [(2, 4), (5, 3)],
        np.array([[2.0, 4.0], [5.0, 3.0]]),
        {"end1": [2, 5], "end2": np.array([4, 3])},
        pd.DataFrame({"Target": [4, 3], "Source": [2, 5]}, index=[7, 3]),
    ],
)
def test_links_are_replaced_from_arrays_and_tables(sim, edges):
    sim.links["friends"].replace(edges)
    assert ends(sim.links["friends"]) == [(2, 4), (5, 3)]
    assert sim.links["friends"].weight.tolist() == [1, 1]


def test_a_frame_of_links_goes_back_in():
    sim = shoal.Simulation(VILLAGE, seed=1)
    sim.step(2)
    for links in sim.links.values():
        before = links.to_frame()
        links.replace(before)
        pd.testing.assert_frame_equal(links.to_frame().drop(columns="id"), before.drop(columns="id"))
        links.replace(before[:0])
        assert len(links) == 0


def test_what_makes_no_link_or_field_gives_a_warning(sim):
    with pytest.warns(shoal.ModelWarning, match="2 of 3 rows made no link"):
        sim.links["friends"].replace(
            {"end1": [2, 3, 4], "end2": [3, 2, 4], "weight": [5, 6, 7], "pull": (1, 2)}
        )
    assert sim.links["friends"].weight.tolist() == [5] and sim.links["friends"].pull.tolist() == [[1, 2]]
    with pytest.warns(shoal.ModelWarning, match="not loaded: `Id`, `colour`"):
        sim.links["friends"].replace({"end1": [2], "end2": [3], "Id": [7], "colour": ["red"]})


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ([(2, 9)], "no pet has that id"),
        ([(2, 0)], "one of the dogs"),
        ([(2, 3.5)], "cannot be 3.5"),
        ([(2, 3, 4)], r"the shape \(n, 2\)"),
        ([("Ada", "Bo")], "must be an array of numbers"),
        ({"a": [2], "b": [3]}, "needs the columns `end1` and `end2`"),
        ({"end1": [2], "end2": [3, 4]}, "one id for each link"),
        ({"end1": [2], "end2": [3], "weight": [np.nan]}, "cannot be NaN"),
        ({"end1": [2], "end2": [3], "weight": [1, 2]}, "needs the shape"),
    ],
)
def test_bad_edges_change_nothing(sim, edges, message):
    before = sim.digest
    with pytest.raises(shoal.InputError, match=message):
        sim.links["friends"].replace(edges)
    assert sim.digest == before


def test_a_graph_has_every_pet_that_could_be_linked(sim, tmp_path):
    sim.links["owns"].replace([(3, 1)])
    graph = sim.links["owns"].to_networkx()
    assert type(graph) is nx.DiGraph and list(graph.edges) == [(3, 1)] and sorted(graph) == list(range(6))
    assert graph.nodes[0]["breed"] == "dogs" and graph.nodes[5]["age"] == 30
    friends = sim.links["friends"].to_networkx()
    assert type(friends) is nx.Graph and sorted(friends) == [2, 3, 4, 5] and friends[2][3]["weight"] == 1


@pytest.mark.parametrize("make_pets", [False, True])
def test_a_graph_goes_back_in(sim, make_pets):
    people, friends = sim.pets["people"], sim.links["friends"]
    people.skills, people.trail = [1, 2], [[], [(1, 2)], [], [(3, 4), (5, 6)]]
    friends.meetings, friends.weight = [[1], [], [2, 3], []], [1, 2, 3, 4]
    graph = friends.to_networkx()
    other = shoal.Simulation(TOWN, seed=2).links["friends"]
    ids = other.replace_from_networkx(graph, make_pets=make_pets)
    again = nx.relabel_nodes(other.to_networkx(), {pet: node for node, pet in ids.items()})
    assert dict(again.nodes(data=True)) == dict(graph.nodes(data=True))
    assert all(again.edges[edge] | {"id": 0} == graph.edges[edge] | {"id": 0} for edge in graph.edges)


def test_any_nodes_make_pets_and_missing_attributes_leave_the_defaults(sim):
    graph = nx.Graph([("Ada", (0, 1), {"weight": 3, "is_old": True}), ((0, 1), frozenset("b"))])
    graph.add_node("alone", age=7, mood="cross", pos=(1, 2))
    ids = sim.links["friends"].replace_from_networkx(graph, make_pets=True)
    people, friends = sim.pets["people"], sim.links["friends"]
    assert list(ids) == list(graph) and list(ids.values()) == people.id.tolist() == [6, 7, 8, 9]
    assert people.age.tolist() == [30, 30, 30, 7] and people.mood[3] == "cross"
    assert people.position[3].tolist() == [1, 2]
    assert ends(friends) == [(6, 7), (7, 8)] and friends.weight.tolist() == [3, 1]
    assert friends.is_old.tolist() == [True, False] and len(sim.pets["dogs"]) == 2


def test_nodes_may_be_given_the_ids_of_pets(sim):
    graph = nx.Graph([("a", "b")])
    graph.nodes["b"]["age"] = 1
    sim.links["follows"].replace_from_networkx(graph, ids={"a": 5, "b": np.int64(3)})
    assert ends(sim.links["follows"]) == [(5, 3), (3, 5)]
    assert sim.pets["people"].age.tolist() == [30, 1, 30, 30]


def test_a_bipartite_graph_makes_both_breeds(sim):
    sim.links["owns"].replace_from_networkx(nx.complete_bipartite_graph(1, 3), make_pets=True)
    (person,), dogs = sim.pets["people"].id, sim.pets["dogs"].id
    assert ends(sim.links["owns"]) == [(person, dog) for dog in dogs] and len(dogs) == 3
    sim.links["sees"].replace_from_networkx(nx.path_graph(5), make_pets="dogs")
    assert (len(sim.pets["people"]), len(sim.pets["dogs"]), len(sim.links["sees"])) == (1, 5, 4)


def test_what_a_graph_loses_gives_a_warning(sim):
    with pytest.warns(shoal.ModelWarning, match="attributes of nodes were not loaded: `club`"):
        sim.links["friends"].replace_from_networkx(nx.karate_club_graph(), make_pets=True)
    assert sim.links["friends"].weight.sum() == nx.karate_club_graph().size("weight")
    with pytest.warns(shoal.ModelWarning, match="3 of 4 edges made no link"):
        sim.links["friends"].replace_from_networkx(
            nx.MultiDiGraph([(0, 1), (0, 1), (1, 0), (1, 1)]), make_pets=True
        )


def with_node(**attributes):
    graph = nx.path_graph(2)
    graph.add_node("odd", **attributes)
    return graph


@pytest.mark.parametrize(
    ("breed", "graph", "options", "message"),
    [
        ("friends", nx.path_graph(3), {}, "the node 0 has no pet.*make_pets=True"),
        ("friends", nx.Graph([("a", 2)]), {}, "the node 'a' has no pet"),
        ("friends", nx.path_graph(2), {"ids": {0: 2}}, "no id for the node 1"),
        ("friends", nx.path_graph(2), {"ids": {0: 2, 1: 2}}, "both given the id 2"),
        ("friends", nx.path_graph(2), {"ids": {}, "make_pets": True}, "not both"),
        ("friends", nx.path_graph(2), {"make_pets": "dogs"}, "must be True or one of"),
        ("friends", [(2, 3)], {}, "must be a NetworkX graph"),
        ("friends", with_node(age="old"), {"make_pets": True}, "the node 'odd': `age` must be"),
        ("friends", with_node(age=None), {"make_pets": True}, "the node 'odd': `age` cannot be nan"),
        ("friends", with_node(x=np.inf), {"make_pets": True}, "`x` cannot be inf"),
        ("friends", with_node(pos=1), {"make_pets": True}, r"needs the shape \(2,\)"),
        ("friends", with_node(**{"trail.x": [1]}), {"make_pets": True}, "needs `trail.y`"),
        ("friends", nx.Graph([(0, 1, {"is-old": 2})]), {"make_pets": True}, r"the edge \(0, 1\): `is-old`"),
        ("owns", nx.DiGraph([(0, 2)]), {}, "leads from the dogs to the people"),
        ("sees", nx.path_graph(2), {"make_pets": True}, "needs an attribute `breed`"),
    ],
)
def test_a_bad_graph_changes_nothing(sim, breed, graph, options, message):
    before = sim.digest
    with pytest.raises(shoal.InputError, match=message):
        sim.links[breed].replace_from_networkx(graph, **options)
    assert sim.digest == before


def test_networkx_is_needed_only_for_a_graph(sim, monkeypatch):
    subprocess.run(
        [sys.executable, "-c", "import shoal, sys; assert 'networkx' not in sys.modules"], check=True
    )
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(ImportError, match="pip install networkx"):
        sim.links["friends"].to_networkx()
