from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Unpack

import numpy as np
import pandas as pd

from . import _index, _kith
from ._call import Call, Settings, warn, whole
from ._inputs import Array
from ._network import Network, Options, as_network, settings_among

# 'hem k=2', a function, or a function with its parameters: {mine: {"power": 2}}.
IndexSpec = str | Callable[..., Any] | Mapping[Any, Mapping[str, Any]]
NO_NODES, NO_PAIRS = np.empty(0, np.uint32), np.empty((0, 2), np.uint32)


def spec_text(index: IndexSpec, call: Call) -> str:
    if isinstance(index, Mapping) and len(index) == 1:
        ((named, parameters),) = index.items()
        return " ".join([spec_text(named, call), *(f"{key}={str(value).lower()}" for key, value in parameters.items())])
    if callable(index):
        return _index.index(index)._add_to(call, set())
    if not isinstance(index, str):
        raise TypeError(f"`index` is one name, function, or mapping from either to its parameters, and not {index!r}")
    return index


def names_in(nodes: Iterable[Any], side: int | None = None) -> list[tuple[str, int | None]]:
    if side not in (None, 1, 2):
        raise ValueError("`side` is 1 or 2")
    return [(str(node), None if side is None else side - 1) for node in ([nodes] if isinstance(nodes, str) else nodes)]


class Question:
    """What is asked of one network, in the library's numbers."""

    def __init__(
        self,
        call: Call,
        network: Network,
        top: int,
        per_node: int | None,
        nodes: Iterable[Any] | None,
        side: int | None,
        exclude: Any,
    ) -> None:
        self.count = whole("top", top) if per_node is None else whole("per_node", per_node)
        self.per_node, self.forecasts = per_node is not None, True
        self.nodes, self.excluded = NO_NODES, NO_PAIRS
        if nodes is not None:
            self.nodes = network._core.find_nodes(call.job, names_in(nodes, side))
        elif self.per_node:
            self.nodes = network._core.every_node(call.job)
        if exclude is not None:
            self.excluded, unknown = network._numbers(exclude)
            if unknown:
                warn(f"`exclude` has pairs whose nodes are not in the network, such as {unknown}")

    def request(self, missing: float | None = None, budget: float | None = None) -> _kith.Request:
        share = 0.1 if missing is None else missing
        return _kith.Request(self.count, self.per_node, self.nodes, self.excluded, share, budget or 0, self.forecasts)


class Predictor:
    """One index, prepared once on one network. Any number of threads may call it at once.

    `index` is as for `predict`. With the default, scores are probabilities. `notes` says what was chosen.
    """

    def __init__(
        self,
        network: Any,
        index: IndexSpec = "auto",
        *,
        missing: float | None = None,
        budget: float | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.network = as_network(network, options)
        call = Call(**settings_among(options))
        question = Question(call, self.network, 100, None, None, None, None)
        self._prepare(call, settings_among(options), question, index, missing, budget)

    def _prepare(
        self,
        call: Call,
        settings: Settings,
        question: Question,
        index: IndexSpec,
        missing: float | None,
        budget: float | None,
    ) -> None:
        text = spec_text(index, call)
        if text.strip().lower() != "auto" and (missing is not None or budget is not None):
            raise ValueError("`missing` and `budget` are for the default index; leave them out, or leave `index` out")
        if budget is not None and not budget > 0:
            raise ValueError(f"`budget` must be a number of seconds above 0, not {budget!r}")
        request = question.request(missing, budget)
        self._core = call.run(lambda: _kith.Predictor(call.job, self.network._core, text, request))
        self._settings, self._callbacks = settings, call.callbacks
        self.notes = call.notes

    def _call(self) -> Call:
        call = Call(**self._settings)
        call.callbacks = self._callbacks
        return call

    @property
    def spec(self) -> str:
        """The index, with the value of each parameter."""
        return self._core.spec

    def __repr__(self) -> str:
        return f"<kith.Predictor {self.spec!r} on {self.network.name!r}>"

    def _answer(self, call: Call, question: Question, explain: bool) -> pd.DataFrame:
        request = question.request()
        pairs, scores = call.run(lambda: self._core.answer(call.job, request))
        nodes = self.network.nodes
        columns: dict[str, Any] = {
            "source": nodes.take(pairs[:, 0], mode="wrap"),
            "target": nodes.take(pairs[:, 1], mode="wrap"),
            "score": scores,
        }
        if explain:
            columns["explanation"] = call.run(lambda: self._core.explain(call.job, pairs))
        frame = pd.DataFrame(columns, copy=False)
        frame.attrs["notes"] = [*self.network.notes, *self.notes, *call.notes]
        return frame

    def top(
        self,
        count: int = 100,
        *,
        per_node: bool = False,
        nodes: Iterable[Any] | None = None,
        side: int | None = None,
        exclude: Any = None,
        explain: bool = False,
    ) -> pd.DataFrame:
        """The best `count` pairs, overall or for each node. See `predict`."""
        call = self._call()
        return self._answer(
            call, Question(call, self.network, count, count if per_node else None, nodes, side, exclude), explain
        )

    @cached_property
    def _labels(self) -> list[Any]:
        return list(self.network.nodes.tolist())

    @cached_property
    def _places(self) -> dict[Any, int]:
        """A name on both sides stands for the first."""
        return {node: place for place, node in reversed(list(enumerate(self._labels)))}

    def top_for(self, node: Any, count: int = 10) -> list[tuple[Any, float]]:
        """One node's best candidates with their scores, best first. It is made to be quick, and so is no frame."""
        place = self._places.get(node)
        if place is None:
            raise ValueError(f"the network has no node {node!r}")
        return self._core.top_for(place, count, self._labels)

    def _numbers(self, pairs: Any) -> Array:
        numbers, unknown = self.network._numbers(pairs)
        if unknown:
            raise ValueError(f"the pair {unknown} has a node that is not in the network; correct it, or leave it out")
        return numbers

    def score(self, pairs: Any) -> Array:
        """A score for each pair, from a frame, an array or a list. An edge is refused: its score would give it away."""
        call, numbers = self._call(), self._numbers(pairs)
        return call.run(lambda: self._core.score(call.job, numbers))

    def explain(self, source: Any, target: Any) -> str:
        """The paths, attributes and features behind a pair's score."""
        return self._core.explain(self._call().job, self._numbers([(source, target)]))[0]


def predict(
    network: Any,
    index: IndexSpec = "auto",
    *,
    top: int | None = None,
    per_node: int | None = None,
    nodes: Iterable[Any] | None = None,
    like: Iterable[Any] | None = None,
    side: int | None = None,
    exclude: Any = None,
    explain: bool = False,
    missing: float | None = None,
    budget: float | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """The links that are most likely missing, best first, in the columns source, target and score.

    network: a `Network`, or anything that one is made from, with its options.
    index: such as 'ra' or 'hem k=2', or a function; see `kith.index`. The default is the best that fits `budget`, in
        seconds of one thread. Its score is the probability of a link, if the share `missing` (0.1) is missing.
    top, per_node: the best so many pairs overall (100), or for each node.
    nodes: only the pairs that touch these. like: the links of a new node that is linked to these.
    side: 1 or 2, if both sides of a bipartite network have those names.
    exclude: pairs never to list. explain: adds a column with the reasons.

    The frame's `attrs["notes"]` says what was used, and how many rows are expected to be links.
    """
    if top is not None and per_node is not None or like is not None and (nodes is not None or per_node is not None):
        raise ValueError("give `top` or `per_node`, and with `like` only `top`")
    settings = settings_among(options)
    call, predictor = Call(**settings), object.__new__(Predictor)
    predictor.network = whole_network = as_network(network, options)
    if like is not None:
        names = names_in(like, side)
        core, new_node = call.run(lambda: whole_network._core.with_new_node(call.job, names))
        predictor.network = whole_network._with_core(core)
    question = Question(call, predictor.network, 100 if top is None else top, per_node, nodes, side, exclude)
    if like is not None:
        question.nodes, question.per_node, question.forecasts = np.array([new_node], np.uint32), True, False
    predictor._prepare(call, settings, question, index, missing, budget)
    return predictor._answer(predictor._call(), question, explain)
