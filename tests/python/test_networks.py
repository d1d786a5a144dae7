"""The measures of networks, beside NetworkX's, on seeded random graphs."""

import functools
import io
import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import shoal

# Each kind of link, and the breeds at its ends.
KINDS = {
    "undirected": ("between ants", ["ants"]),
    "directed": ("directed between ants", ["ants"]),
    "two-breed": ("between ants and bees", ["ants", "bees"]),
    "two-breed-directed": ("directed between ants and bees", ["ants", "bees"]),
    "untyped": ("", ["ants", "bees"]),
    "untyped-directed": ("directed", ["ants", "bees"]),
}
SETS = {"whole": "ants", "part": "ants where chosen", "mixed": "pets", "mixed-part": "pets where chosen"}
MEASURES = ["component-count", "largest-component", "clustering"]
FIELDS = "    chosen: boolean\n    is-source: boolean\n    hops: number\n"
SEEDS = range(12)


@functools.cache
def model_of(kind):
    monitors = "".join(
        f"  {measure}-{name}: number = {measure}({members}, ties)\n"
        for measure in MEASURES
        for name, members in SETS.items()
    )
    return shoal.Model(
        f"pets:\n  ants:\n{FIELDS}  bees:\n{FIELDS}links:\n  link ties {KINDS[kind][0]}:\n  link others:\n"
        f"monitors:\n{monitors}step:\n  measure-hops(hops, ties, pets where is-source)\n"
    )


def random_graph(kind, seed):
    """From nearly empty to dense, with the breeds mixed and some pairs linked both ways."""
    random = np.random.default_rng(seed)
    size = int(random.integers(4, 70))
    graph = nx.gnp_random_graph(
        size, random.choice([0.5, 1.5, 4, 12]) / size, seed, "directed" in kind.split("-")
    )
    breeds = KINDS[kind][1]
    for node, attributes in graph.nodes(data=True):
        attributes["breed"] = breeds[node % len(breeds)]
        attributes["chosen"] = node == 0 or bool(random.random() < 0.6)
        attributes["is-source"] = bool(random.random() < 0.08)
    if kind.startswith("two-breed"):
        fits = (lambda a, b: a % 2 < b % 2) if graph.is_directed() else (lambda a, b: a % 2 != b % 2)
        graph.remove_edges_from([edge for edge in graph.edges if not fits(*edge)])
    return graph


def expected_measures(graph):
    undirected = graph.to_undirected()
    expected = {}
    for name, members in SETS.items():
        nodes = [
            node
            for node, about in graph.nodes(data=True)
            if (about["breed"] == "ants" or "pets" in members)
            and (about["chosen"] or "chosen" not in members)
        ]
        sizes = [len(part) for part in nx.connected_components(undirected.subgraph(nodes))]
        expected[f"component-count-{name}"] = len(sizes)
        expected[f"largest-component-{name}"] = max(sizes)
        expected[f"clustering-{name}"] = pytest.approx(
            nx.average_clustering(undirected, nodes=nodes), abs=1e-12
        )
    return expected


def expected_hops(graph):
    sources = [node for node, is_source in graph.nodes(data="is-source") if is_source]
    hops = dict.fromkeys(graph, math.inf)
    for distance, layer in enumerate(nx.bfs_layers(graph, sources)):
        hops.update(dict.fromkeys(layer, distance))
    return hops


def simulation_of(kind, graph):
    sim = shoal.Simulation(model_of(kind), seed=1)
    ids = sim.links["ties"].replace_from_networkx(graph, make_pets=True)
    sim.links["others"].replace([(ids[0], pet) for pet in ids.values() if pet != ids[0]])
    return sim, ids


def hops_in(sim, ids):
    hops = {pet: value for pets in sim.pets.values() for pet, value in zip(pets.id, pets.hops, strict=True)}
    return {node: hops[pet] for node, pet in ids.items()}


@pytest.mark.parametrize("kind", KINDS)
def test_compiled_measures_agree_with_networkx(kind):
    for seed in SEEDS:
        graph = random_graph(kind, seed)
        sim, ids = simulation_of(kind, graph)
        sim.step()
        assert sim.monitors == expected_measures(graph), seed
        assert hops_in(sim, ids) == expected_hops(graph), seed


@pytest.mark.parametrize("kind", KINDS)
def test_the_reference_agrees_with_networkx(kind, reference_step):
    for seed in SEEDS[:5]:
        graph = random_graph(kind, seed)
        sim, ids = simulation_of(kind, graph)
        after, rows = reference_step(sim)
        last = pd.read_csv(io.StringIO(rows)).iloc[-1]
        assert last.drop("tick").to_dict() == expected_measures(graph), seed
        assert hops_in(after, ids) == expected_hops(graph), seed
