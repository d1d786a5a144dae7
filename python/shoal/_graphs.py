"""Links to and from NetworkX, which is imported only when it is needed."""

from __future__ import annotations

import numbers
from collections.abc import Hashable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ._attributes import Attributes, warn_of_unused
from .agents import Agents
from .errors import InputError, warn

if TYPE_CHECKING:
    import networkx as nx

    from .links import Links

_Edges = dict[tuple[Hashable, Hashable], Mapping[Any, Any]]


def _records(agents: Agents) -> Iterator[dict[str, Any]]:
    """Plain Python values, which NetworkX's writers can save."""
    frame = agents.to_frame()
    columns = [
        [each.tolist() if isinstance(each, np.ndarray) else each for each in frame[name].tolist()]
        for name in frame
    ]
    names = ["field.breed" if name == "breed" else str(name) for name in frame]
    return (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))


def graph_of(links: Links) -> nx.Graph[int]:
    try:
        import networkx as nx
    except ImportError as error:
        raise ImportError("`to_networkx` needs NetworkX: pip install networkx") from error

    graph: nx.Graph[int] = nx.DiGraph() if links.is_directed else nx.Graph()
    graph.name = links._table
    for breed, pets in links._pets.items():
        graph.add_nodes_from((pet.pop("id"), {"breed": breed} | pet) for pet in _records(pets))
    graph.add_edges_from((link.pop("end1"), link.pop("end2"), link) for link in _records(links))
    return graph


class GraphLoader:
    """Checks all of a graph, and only then changes the simulation."""

    def __init__(self, links: Links, graph: nx.Graph[Any]) -> None:
        if not all(hasattr(graph, name) for name in ("nodes", "edges", "is_directed")):
            raise InputError(f"`graph` must be a NetworkX graph, not a {type(graph).__name__}")
        self._links, self._graph = links, graph

    def load(self, ids: Mapping[Any, int] | None, make_pets: bool | str) -> dict[Hashable, int]:
        if make_pets and ids is not None:
            raise InputError("give `ids` for pets that exist, or `make_pets` for new ones, but not both")
        pet_ids = {} if make_pets else self._ids_of_nodes(ids)
        breeds = self._breeds_to_make(make_pets) if make_pets else self._breeds_of(pet_ids)
        nodes = self._nodes_by_breed(breeds)
        edges, idle = self._edges(breeds)
        pets = self._links._pets
        of_nodes = {breed: Attributes(pets[breed], "node", members) for breed, members in nodes.items()}
        of_edges = Attributes(self._links, "edge", dict(edges.items()))

        if make_pets:
            pet_ids = self._make_pets(nodes, make_pets)
        for breed, attributes in of_nodes.items():
            attributes.write(np.searchsorted(pets[breed]["id"], [pet_ids[node] for node in nodes[breed]]))
        self._make_links(edges, pet_ids)
        of_edges.write(np.arange(len(edges)))

        warn_of_unused("attributes of nodes", (name for each in of_nodes.values() for name in each.unused))
        warn_of_unused("attributes of edges", of_edges.unused)
        if idle:
            total = self._graph.number_of_edges()
            warn(f"{idle} of {total} edges made no link, since they repeat a pair or join a pet to itself")
        return {node: pet_ids[node] for node in self._graph}

    def _ids_of_nodes(self, given: Mapping[Any, int] | None) -> dict[Hashable, int]:
        nodes_by_id: dict[int, Hashable] = {}
        for node in self._graph:
            if given is not None and node not in given:
                raise InputError(f"`ids` has no id for the node {node!r}")
            pet: Any = node if given is None else given[node]
            if not (isinstance(pet, numbers.Real) and pet % 1 == 0):
                raise self._no_such_pet(node, pet)
            pet = int(float(pet))
            if (other := nodes_by_id.setdefault(pet, node)) is not node:
                raise InputError(f"the nodes {other!r} and {node!r} are both given the id {pet}")
        return {node: pet for pet, node in nodes_by_id.items()}

    def _no_such_pet(self, node: Hashable, pet: object) -> InputError:
        return InputError(
            f"the node {node!r} has no pet, since none of the {' or '.join(self._links._pets)} has the id "
            f"{pet!r}; give each node's id in `ids`, or ask for new pets with `make_pets=True`"
        )

    def _breeds_of(self, ids: dict[Hashable, int]) -> dict[Hashable, str]:
        breeds = {pet: breed for breed, pets in self._links._pets.items() for pet in pets["id"].tolist()}
        for node, pet in ids.items():
            if pet not in breeds:
                raise self._no_such_pet(node, pet)
        return {node: breeds[pet] for node, pet in ids.items()}

    def _breeds_to_make(self, asked: bool | str) -> dict[Hashable, str]:
        declared, choices = self._links._breed, list(self._links._pets)
        if isinstance(asked, str) and asked not in choices:
            raise InputError(f"`make_pets` must be True or one of {choices}, not {asked!r}")
        if isinstance(asked, str) or len(choices) == 1:
            return dict.fromkeys(self._graph, asked if isinstance(asked, str) else choices[0])
        sides = {0: declared.end1[0], 1: declared.end2[0]} if declared.end1 != declared.end2 else {}
        breeds: dict[Hashable, str] = {}
        for node, attributes in self._graph.nodes(data=True):
            breeds[node] = attributes.get("breed", sides.get(attributes.get("bipartite", -1), ""))
            if breeds[node] not in choices:
                raise InputError(f"the node {node!r} needs an attribute `breed` that is one of {choices}")
        return breeds

    def _nodes_by_breed(self, breeds: dict[Hashable, str]) -> dict[str, dict[Hashable, Mapping[Any, Any]]]:
        """Each with its attributes, less those that only say its breed."""
        nodes: dict[str, dict[Hashable, Mapping[Any, Any]]] = {}
        for node, attributes in self._graph.nodes(data=True):
            kept = dict(attributes)
            if kept.get("breed") == breeds[node]:
                del kept["breed"]
            if "bipartite" not in self._links._pets[breeds[node]]._columns:
                kept.pop("bipartite", None)
            nodes.setdefault(breeds[node], {})[node] = kept
        return nodes

    def _edges(self, breeds: dict[Hashable, str]) -> tuple[_Edges, int]:
        """The pairs to link, each once, and the number of edges that make no link."""
        declared = self._links._breed
        end1, end2, is_directed = declared.end1, declared.end2, declared.is_directed
        may_turn = not (is_directed and self._graph.is_directed())
        edges: _Edges = {}
        idle = 0
        for first, second, attributes in self._graph.edges(data=True):
            ways = [(first, second), (second, first)] if may_turn else [(first, second)]
            if first == second or any(way in edges for way in ways):
                idle += 1
                continue
            fitting = [way for way in ways if breeds[way[0]] in end1 and breeds[way[1]] in end2]
            if not fitting:
                raise InputError(
                    f"the edge {(first, second)!r} leads from the {breeds[first]} to the {breeds[second]}, "
                    f"but `{declared.name}` lead from the {end1[0]} to the {end2[0]}"
                )
            edges.update(dict.fromkeys(fitting if is_directed else fitting[:1], attributes))
        return edges, idle

    def _make_pets(
        self, nodes: Mapping[str, Mapping[Hashable, object]], asked: bool | str
    ) -> dict[Hashable, int]:
        """Of several breeds, one that the graph does not mention keeps its pets."""
        ids: dict[Hashable, int] = {}
        for breed, pets in self._links._pets.items():
            if breed not in nodes and breed != asked and len(self._links._pets) > 1:
                continue
            members = nodes.get(breed, {})
            self._links._run.replace_pets(breed, {}, {}, len(members))
            ids.update(zip(members, pets["id"].tolist(), strict=True))
        return ids

    def _make_links(self, edges: _Edges, ids: dict[Hashable, int]) -> None:
        self._links.replace([(ids[first], ids[second]) for first, second in edges])
