from __future__ import annotations

import os
import tempfile
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypedDict, Unpack, cast

import numpy as np
import pandas as pd
from scipy import sparse

from . import _inputs, _kith
from ._call import Call, Path, Settings, as_list, whole
from ._inputs import Array


class Reading(TypedDict, total=False):
    """How to read a network. docs/formats.md and docs/python.md describe each."""

    source: Hashable
    target: Hashable
    weight: str | None
    time: str | None
    directed: bool | None
    bipartite: bool | None
    attributes: Any
    component: str
    name: str
    columns: str | Sequence[str | int]
    where: str | Sequence[str]
    na: str | Sequence[str]
    header: bool
    format: str
    member: str
    encoding: str
    names: Path
    names_side: int


class Options(Reading, Settings, total=False):
    pass


def settings_among(options: Options) -> Settings:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(
            f"unknown argument {min(unknown)!r}; the options are {', '.join(sorted(Options.__optional_keys__))}"
        )
    return cast(Settings, {key: value for key, value in options.items() if key in Settings.__optional_keys__})


def read_options(given: Reading) -> _kith.ReadOptions:
    options = _kith.ReadOptions()
    for key, value in given.items():
        if value is None:
            continue
        if key in ("columns", "na"):
            setattr(
                options, key, value.split(",") if isinstance(value, str) else [str(item) for item in as_list(value)]
            )
        elif key in ("weight", "time", "format", "member", "encoding"):
            setattr(options, key, str(value))
        elif key in ("directed", "bipartite", "header"):
            setattr(options, key, bool(value))
    options.where = as_list(given.get("where", []))
    options.names = given.get("names", "")
    options.names_side = whole("names_side", given.get("names_side", 0), 0, 2)
    if given.get("component", "all") not in ("all", "giant"):
        raise ValueError("`component` must be 'giant' or 'all'")
    options.giant = given.get("component") == "giant"
    return options


def saved(frame: Any, folder: str, name: str) -> str:
    path = os.path.join(folder, name)
    if isinstance(frame, pd.DataFrame):
        frame.to_csv(path, index=False)
    else:
        frame.write_csv(path)
    return path


def with_node_column(frame: Any) -> Any:
    """An index holds the nodes, unless it only counts the rows."""
    if not isinstance(frame, pd.DataFrame) or "node" in frame.columns:
        return frame
    is_count = isinstance(frame.index, pd.RangeIndex) and frame.index.name is None
    return frame if is_count else frame.reset_index(names="node")


class Network:
    """A network, read once for any number of calls.

    `data` is a path, a pandas or Polars frame with a row for each edge, a networkx or igraph graph, a SciPy matrix, or
    an array or list of pairs. The options are those of the command line, and `source` and `target` for the columns of a
    frame. `notes` says how it was read.
    """

    def __init__(self, data: Any, **options: Unpack[Options]) -> None:
        call = Call(**settings_among(options))
        is_path = isinstance(data, str | os.PathLike)
        self.name = options.get("name", _kith.network_name(data) if is_path else "network")
        self._objects: list[Array] = []
        reading, attributes = read_options(options), options.get("attributes")
        if isinstance(attributes, str | os.PathLike):
            reading.attributes, attributes = attributes, None
        with tempfile.TemporaryDirectory() as folder:
            call.hidden.append(folder + os.sep)
            if _inputs.is_frame(attributes):
                table = with_node_column(attributes)
                nodes = table["node" if "node" in table.columns else table.columns[0]]
                self._objects.append(pd.unique(nodes.to_numpy()))
                reading.attributes, attributes = saved(table, folder, "attributes"), None
            self._core = call.run(lambda: self._read(call, data, options, reading, folder, attributes))
        self.notes = call.notes

    def _read(
        self, call: Call, data: Any, given: Options, reading: _kith.ReadOptions, folder: str, matrix: Any
    ) -> _kith.Network:
        names_columns = "source" in given or "target" in given
        if _inputs.is_frame(data) and (names_columns or {"source", "target"} <= set(data.columns)):
            data = _inputs.with_nodes_first(data, given.get("source", "source"), given.get("target", "target"))
        elif names_columns:
            reading.columns = [str(given.get("source", "source")), str(given.get("target", "target"))]
        listed = None if isinstance(data, str | os.PathLike) else self._listed(data, given, reading)
        if listed is None and _inputs.is_frame(data):
            self._objects += [pd.unique(data[name].to_numpy()) for name in data.columns[:2]]
            data, reading.header, reading.format = saved(data, folder, self.name), True, "edges"
        if listed is None:
            core = _kith.read_network(call.job, data, reading)
        else:
            self._objects += [] if listed.objects is None else [listed.objects]
            reading.bipartite |= listed.bipartite
            reading.directed |= listed.directed and given.get("directed") is None
            if matrix is not None and listed.objects is None:
                listed.rows.declare(np.arange(np.shape(matrix)[0], dtype=np.uint32), 0)
            core = _kith.build_network(call.job, listed.rows, self.name, listed.what, reading)
        return core if matrix is None else with_matrix(core, matrix)

    @staticmethod
    def _listed(data: Any, given: Options, reading: _kith.ReadOptions) -> _inputs.Listed | None:
        weight, time = given.get("weight"), given.get("time")
        is_table = bool(reading.where or reading.na or reading.columns)
        if _inputs.is_frame(data):
            has_kinds = given.get("bipartite") is not None or reading.directed
            return None if is_table else _inputs.from_plain_frame(data, has_kinds, weight, time)
        if is_table:
            raise ValueError("`source`, `target`, `columns`, `where` and `na` are for a frame or a file; drop them")
        if _inputs.library_of(data) & {"networkx", "igraph"} and hasattr(data, "is_directed"):
            return _inputs.from_graph(data, reading.bipartite, weight, time)
        if {weight, time} - {None, "none"}:
            raise ValueError("a matrix or an array has no columns for `weight` or `time` to name; give a DataFrame")
        shape: tuple[int, ...] = getattr(data, "shape", ())
        if sparse.issparse(data) or (len(shape) == 2 and shape[0] == shape[1] > 3):
            reading.weight = ""  # which would keep the entries that are 0
            return _inputs.from_matrix(data, reading.bipartite, weight != "none")
        if not isinstance(data, Iterable):
            raise TypeError(f"a network is a path, a frame, a graph, a matrix or pairs, and not {type(data).__name__}")
        return _inputs.from_columns("pairs", *_inputs.two_columns(data))

    def __repr__(self) -> str:
        return f"<kith.Network {self.name!r}: {self._core.node_count:,} nodes, {self._core.edge_count:,} edges>"

    @property
    def directed(self) -> bool:
        return self._core.directed

    @property
    def bipartite(self) -> bool:
        return self.first_side < self._core.node_count

    @property
    def first_side(self) -> int:
        """How many of `nodes` are on the first side: all of them, unless the network is bipartite."""
        return self._core.first_side

    @cached_property
    def nodes(self) -> Array:
        """The nodes, as the objects that went in. They are in the order of their names, numbers first."""
        names = self._core.names()
        nodes = names.astype(np.int64) if isinstance(names, np.ndarray) else _inputs.objects_in(names)
        for objects in self._objects:
            if nodes.dtype.kind == "i" and pd.api.types.infer_dtype(objects) == "integer":
                continue
            nodes = nodes.astype(object)
            for side in range(2 if self.bipartite else 1):
                places = self._core.places([str(node) for node in objects], side)
                nodes[places[places >= 0]] = objects[places >= 0].astype(object)
        nodes.flags.writeable = False
        return nodes

    @property
    def edges(self) -> Array:
        """A row for each edge, with the places of its ends in `nodes`."""
        return self._core.edges().astype(np.int64) % self._core.node_count

    def _with_core(self, core: _kith.Network) -> Network:
        changed = object.__new__(Network)
        changed.name, changed.notes, changed._objects, changed._core = self.name, self.notes, self._objects, core
        return changed

    @cached_property
    def _sides(self) -> tuple[Any, Any]:
        """For each side, an index of its nodes."""
        first, second = (
            pd.Index(side, dtype=side.dtype, tupleize_cols=False) for side in np.split(self.nodes, [self.first_side])
        )
        return first, second if self.bipartite else first

    @cached_property
    def _is_numbered(self) -> list[bool]:
        return [side.equals(pd.RangeIndex(len(side))) for side in self._sides]

    def _numbers_on(self, side: int, nodes: Array) -> Array:
        """The library's numbers, with -1 for what is not there. A name may also be spelt as text."""
        known = self._sides[side]
        start = self.first_side if side == 1 and (self.bipartite or self.directed) else 0
        are_places = nodes.dtype.kind == "i" == known.dtype.kind and self._is_numbered[side]
        if are_places and nodes.min(initial=0) >= 0 and nodes.max(initial=0) < len(known):
            return nodes.astype(np.int64) + start if start else nodes
        places = known.get_indexer(
            pd.Index(nodes, dtype=nodes.dtype if nodes.dtype.kind in "iu" else object, tupleize_cols=False)
        )
        numbers: Array = np.where(places < 0, -1, places + start)
        numbers[places < 0] = self._core.places([str(node) for node in nodes[places < 0]], side)
        return numbers

    def _numbers(self, pairs: Any) -> tuple[Array, str]:
        """Of the pairs whose nodes are there; and the first pair that is not, if any."""
        sources, targets = _inputs.two_columns(pairs)
        x, y = self._numbers_on(0, sources), self._numbers_on(1, targets)
        unknown = (x < 0) | (y < 0)
        if self.bipartite and unknown.any():
            x, y = x.astype(np.int64), y.astype(np.int64)  # copies, as they may be the caller's own
            x[unknown], y[unknown] = self._numbers_on(1, sources[unknown]), self._numbers_on(0, targets[unknown])
            unknown = (x < 0) | (y < 0)
        numbers = np.empty((len(x), 2), np.uint32)
        numbers[:, 0], numbers[:, 1] = x, y
        if not unknown.any():
            return numbers, ""
        first = np.argmax(unknown)
        return numbers[~unknown], f"'{sources[first]}' - '{targets[first]}'"


def with_matrix(core: _kith.Network, matrix: Any) -> _kith.Network:
    """With a row of attributes for each node."""
    rows = sparse.csr_array(matrix if sparse.issparse(matrix) else np.asarray(matrix), dtype=np.float64, copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if not np.array_equal(core.names(), np.arange(rows.shape[0])) or core.first_side < core.node_count:
        raise ValueError(
            f"a matrix of attributes with {rows.shape[0]} rows needs nodes of one kind that are numbered from 0 to "
            f"{rows.shape[0] - 1}; give `attributes` a DataFrame with a column 'node'"
        )
    return core.with_attributes(rows.shape[1], *_inputs.sparse_pattern(rows), rows.data)


def as_network(data: Any, options: Options) -> Network:
    if not isinstance(data, Network):
        return Network(data, **options)
    if reading := options.keys() - settings_among(options).keys():
        raise TypeError(f"the network has been read already; give {min(reading)!r} to kith.Network")
    return data
