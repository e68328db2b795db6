"""Turns frames, graphs, matrices and arrays into the library's rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from . import _kith

Array = NDArray[Any]
# Other names, such as user and film, may be two kinds of node.
ONE_KIND = [("source", "target"), ("from", "to"), ("src", "dst"), ("u", "v"), ("0", "1")]


@dataclass
class Listed:
    what: str
    rows: _kith.Rows
    objects: Array | None = None  # the nodes, unless they are plain numbers
    bipartite: bool = False
    directed: bool = False


def library_of(data: object) -> set[str]:
    return {kind.__module__.partition(".")[0] for kind in type(data).__mro__}


def is_frame(data: object) -> bool:
    return bool(library_of(data) & {"pandas", "polars"}) and hasattr(data, "columns")


def objects_in(items: Iterable[Any]) -> Array:
    """Tuples stay whole."""
    return np.fromiter(items, dtype=object)


def names_of(objects: Array) -> list[str]:
    names = [str(node) for node in objects]
    if len(set(names)) < len(names):
        twice = pd.Index(names)[pd.Index(names).duplicated()][0]
        raise ValueError(f"two different nodes are both written {twice!r}; convert all nodes to one type")
    return names


def as_numbers(values: Any, what: str) -> Array:
    """Dates become seconds."""
    array = np.asarray(values)
    if array.dtype.kind == "O" and pd.api.types.infer_dtype(array) in ("date", "datetime"):
        array = pd.to_datetime(array, utc=True).tz_localize(None).to_numpy()
    if array.dtype.kind in "Mm":
        since: Any = array - np.zeros(1, array.dtype)
        return np.asarray(since / np.timedelta64(1, "s"), np.float64)
    try:
        return np.ascontiguousarray(array, np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"`{what}` must be numbers ({error}); convert them, or give {what}='none'") from None


def add_edge_data(rows: _kith.Rows, weights: Any, times: Any) -> None:
    if weights is not None:
        numbers = as_numbers(weights, "weight")
        rows.set_weights(np.where(np.isnan(numbers), 1.0, numbers))
    if times is not None:
        rows.set_times(as_numbers(times, "time"))


def from_columns(what: str, sources: Array, targets: Array) -> Listed:
    rows = _kith.Rows()
    if sources.dtype.kind in "iu" and targets.dtype.kind in "iu":
        kind = np.int32 if sources.dtype == targets.dtype == np.int32 else np.int64
        if rows.add_pairs(sources.astype(kind, copy=False), targets.astype(kind, copy=False)):
            return Listed(what, rows)
    common = None if sources.dtype == targets.dtype else object
    codes, objects = pd.factorize(np.concatenate([sources, targets], dtype=common))
    if len(codes) > 0 and codes.min() < 0:
        raise ValueError(f"row {np.argmin(codes) % len(sources)} has no node at one end; complete it or drop it")
    rows.add_pairs(codes[: len(sources)], codes[len(sources) :])
    rows.apply_names(names_of(objects))
    return Listed(what, rows, objects)


def two_columns(pairs: Any) -> tuple[Array, Array]:
    """Of a frame, an array either way up, or any iterable of pairs."""
    if is_frame(pairs) and len(pairs.columns) >= 2:
        source, target = ("source", "target") if {"source", "target"} <= set(pairs.columns) else pairs.columns[:2]
        return pairs[source].to_numpy(), pairs[target].to_numpy()
    if hasattr(pairs, "__array__"):
        array = np.asarray(pairs)
        if array.ndim != 2 or 2 not in array.shape:
            raise ValueError(f"pairs need two columns or two rows, and this array's shape is {array.shape}")
        if array.dtype.kind == "f" and np.all(array == np.round(array)) and np.all(np.abs(array) < 2**53):
            array = array.astype(np.int64)
        return (array[:, 0], array[:, 1]) if array.shape[1] == 2 else (array[0], array[1])
    listed = list(pairs)
    for place, pair in enumerate(listed):
        if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise ValueError(f"item {place} is {pair!r}, and no pair of nodes; for weights or times, give a DataFrame")
    return objects_in(x for x, _ in listed), objects_in(y for _, y in listed)


def from_matrix(matrix: Any, bipartite: bool, has_weights: bool) -> Listed:
    matrix = matrix if getattr(matrix, "format", "") == "csr" else sparse.csr_array(matrix)
    rows = _kith.Rows()
    rows.add_matrix(*sparse_pattern(matrix))
    bipartite = bipartite or matrix.shape[0] != matrix.shape[1]
    for side in range(2 if bipartite else 1):
        rows.declare(np.arange(matrix.shape[side], dtype=np.uint32), side)
    if not np.all(matrix.data == 1):
        rows.set_weights(as_numbers(matrix.data if has_weights else matrix.data != 0, "weight"))
    return Listed("a matrix", rows, bipartite=bipartite)


def sparse_pattern(matrix: Any) -> tuple[Array, Array]:
    """Of a CSR matrix."""
    columns = np.ascontiguousarray(matrix.indices)
    narrow = columns.view(np.uint32) if columns.itemsize == 4 else columns.astype(np.uint32)
    return matrix.indptr.astype(np.uint64), narrow


def from_graph(graph: Any, bipartite: bool, weight: str | None, time: str | None) -> Listed:
    """Of networkx or igraph. Each marks the sides of a bipartite graph in an attribute of its own."""
    if "networkx" in library_of(graph):
        nodes, side_key = objects_in(graph), "bipartite"
        place = {node: i for i, node in enumerate(nodes)}
        edges = list(graph.edges(data=True))
        pairs = np.fromiter(chain.from_iterable((place[x], place[y]) for x, y, _ in edges), np.int64).reshape(-1, 2)
        sides = [side for _, side in graph.nodes(data=side_key)]
        columns = {key: [data.get(key) for _, _, data in edges] for key in (weight or "weight", time or "time")}
    else:
        named = graph.vs.attributes()
        nodes, side_key = objects_in(graph.vs["name"] if "name" in named else range(graph.vcount())), "type"
        pairs = np.array(graph.get_edgelist(), np.int64).reshape(-1, 2)
        sides = graph.vs[side_key] if side_key in named else [None]
        columns = {key: graph.es[key] for key in graph.es.attributes()}

    def column(option: str, key: str | None) -> Sequence[Any] | None:
        values = columns.get(key or option, [])
        if key == "none" or values.count(None) == len(values):
            if key not in (None, "none"):
                raise ValueError(f"no edge has the attribute {key!r}; correct `{option}`")
            return None
        return values

    rows = _kith.Rows()
    if bipartite and None in sides:
        raise ValueError(f"a bipartite graph needs the attribute {side_key!r} on each node, 0 or 1 for its side")
    is_second = np.array(sides, bool) if bipartite else np.zeros(len(nodes), bool)
    if bipartite and np.any(same := is_second[pairs[:, 0]] == is_second[pairs[:, 1]]):
        raise ValueError(f"the edge {tuple(nodes[pairs[np.argmax(same)]])} is within one side; correct {side_key!r}")
    pairs = np.where(is_second[pairs[:, :1]], pairs[:, ::-1], pairs)
    rows.add_pairs(pairs[:, 0], pairs[:, 1])
    for side in (0, 1):
        rows.declare(np.flatnonzero(is_second == side).astype(np.uint32), side)
    rows.apply_names(names_of(nodes))
    add_edge_data(rows, column("weight", weight), column("time", time))
    return Listed("a graph", rows, nodes, bipartite, graph.is_directed() and not bipartite)


def with_nodes_first(frame: Any, source: Any, target: Any) -> Any:
    for name in (source, target):
        if name not in frame.columns:
            raise ValueError(f"the frame has no column {name!r}; give `source` and `target` from {list(frame.columns)}")
    return frame[[source, target, *(name for name in frame.columns if name not in (source, target))]]


def from_plain_frame(frame: Any, has_kinds: bool, weight: str | None, time: str | None) -> Listed | None:
    """Nothing unless the role of each column is beyond doubt. The reader of tables settles all other frames."""
    names = list(frame.columns)
    named = tuple(str(name).lower() for name in names[:2])
    roles = {"weight": weight or "weight", "time": time or "time"}
    if len(names) < 2 or not (named in ONE_KIND or has_kinds) or not set(names[2:]) <= {*roles.values()}:
        return None
    if any(given not in (None, "none", *names[2:]) for given in (weight, time)):
        return None
    sources, targets, *further = (frame[name].to_numpy() for name in names)
    if any(
        ends.dtype.kind not in "iuO" or (ends.dtype.kind == "O" and pd.isna(ends).any()) for ends in (sources, targets)
    ):
        return None
    if any(values.dtype.kind not in "iufM" for values in further):
        return None
    listed = from_columns("a frame", sources, targets)
    by_name = dict(zip(names[2:], further, strict=True))
    add_edge_data(listed.rows, by_name.get(roles["weight"]), by_name.get(roles["time"]))
    return listed
