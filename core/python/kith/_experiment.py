"""Experiments, whose keys are those of the YAML files; see docs/experiments.md."""

from __future__ import annotations

import html
import json
import os
import pathlib
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Unpack

import numpy as np
import pandas as pd

from . import _index, _kith
from ._call import Call, Path, Settings, as_list
from ._inputs import Array
from ._network import Network, Options, as_network, settings_among


def plain(value: Any) -> Any:
    """For JSON."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.ndarray | np.generic | range):
        return np.asarray(value).tolist()
    raise TypeError(f"an experiment cannot hold {value!r}")


class Entries:
    """Turns the Python in `indices` into plugins, and entries as YAML has them."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.taken: set[str] = set()
        self.names: dict[Any, str] = {}

    def entry(self, given: Any) -> Any:
        if isinstance(given, str) and "=" in given:
            name, *parameters = given.split()
            return {name: {key: value for key, _, value in (one.partition("=") for one in parameters)}, "label": given}
        if callable(given):
            given = {given: {}}
        if not isinstance(given, Mapping):
            return given
        entry = {key: value for key, value in given.items() if not callable(key)}
        for function in filter(callable, given):
            index = _index.index(function)
            if function not in self.names:
                self.names[function] = index._add_to(self.call, self.taken)
            entry = {self.names[function]: given[function], "label": index.label, **entry}
        return entry


def parsed(call: Call, experiment: Mapping[str, Any], data: Sequence[Path] = ()) -> _kith.Experiment:
    keys, networks = dict(experiment), {}
    if "indices" in keys:
        entries = Entries(call)
        keys["indices"] = [entries.entry(given) for given in as_list(keys["indices"])]
    keys["datasets"] = as_list(keys.get("datasets", []))
    for place, dataset in enumerate(keys["datasets"]):
        if not isinstance(dataset, str | os.PathLike | Mapping):
            network = as_network(dataset, {})
            networks[network.name] = network._core
            keys["datasets"][place] = {"name": network.name, "path": "in memory"}
    return _kith.parse_experiment(call.job, json.dumps(keys, default=plain, ensure_ascii=False), networks, data)


def table_of(text: str) -> pd.DataFrame:
    frame = pd.DataFrame(json.loads(text))
    numbers = [name for name in ("value", "mean", "sd", "standard_error") if name in frame]
    return frame.astype(dict.fromkeys(numbers, float))


@dataclass(repr=False)
class Run:
    """The results of an experiment. In a notebook, it shows as its report."""

    results: pd.DataFrame
    """A row for each index, point, split and metric, as in results.csv."""
    summary: pd.DataFrame
    """Their means over the splits, as in summary.csv."""
    files: dict[str, str] = field(default_factory=dict)
    """The text of the report's files by name, such as 'report.html' and 'tables/auc.tex'."""

    def __repr__(self) -> str:
        return repr(self.summary)

    def _repr_html_(self) -> str | None:
        page = self.files.get("report.html")
        return (
            page
            and f'<iframe srcdoc="{html.escape(page)}" sandbox style="width: 100%; height: 80vh; border: 0"></iframe>'
        )


def run(
    experiment: Path | Mapping[str, Any],
    *,
    out: Path | None = None,
    data: Path | Sequence[Path] = (),
    force: bool = False,
    fresh: bool = False,
    **settings: Unpack[Settings],
) -> Run:
    """Runs an experiment: a YAML file, or a dict with its keys, in which networks and functions may stand too.

    out: a results folder to write and to resume from; without it, nothing stays on disk. data: folders of networks.
    force: writes into `out` even if it is not this experiment's. fresh: reuses no result from there.
    """
    if "seed" in settings:
        raise TypeError("an experiment has its own `seed`; set that key")
    call = Call(**settings)
    folders = as_list(data)
    loaded = call.run(
        lambda: (
            parsed(call, experiment, folders)
            if isinstance(experiment, Mapping)
            else _kith.load_experiment(call.job, experiment, folders)
        )
    )
    with tempfile.TemporaryDirectory() as temporary:
        folder = pathlib.Path(temporary if out is None else out)
        results, summary = call.run(lambda: loaded.run(call.job, folder, force, fresh))
        written = json.loads((folder / "run.json").read_text(encoding="utf-8")).get("report_files", [])
        return Run(
            table_of(results),
            table_of(summary),
            {name: (folder / name).read_text(encoding="utf-8") for name in written},
        )


def keys_for(
    network: Network, plan: str | Mapping[str, Any] | None, negatives: Any, options: Options
) -> dict[str, Any]:
    keys: dict[str, Any] = {"datasets": [network], "seed": options.get("seed", 1), "report": False}
    if isinstance(plan, Mapping):
        plan = {"method": "per_node" if "leave" in plan else "holdout" if "test" in plan else "kfold", **plan}
    if plan is not None:
        keys["split"] = plan
    if negatives is not None:
        keys["negatives"] = {"sample": negatives} if isinstance(negatives, Integral) else negatives
    return keys


def evaluate(
    network: Any,
    indices: Any,
    metrics: str | Sequence[str] | None = None,
    *,
    split: str | Mapping[str, Any] | None = None,
    negatives: int | Mapping[str, Any] | None = None,
    tune: str | Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Measures indices on held-out edges. The frame has the columns of results.csv.

    network: a `Network`, or anything that one is made from, with its options.
    indices: each is a name, 'hem k=2', a function, or a sweep of either, such as {"hem": {"k": [2, 4]}}.
    metrics: the default is auc and precision@100.
    split: such as {"test": 0.1, "repeats": 3} or "temporal"; the default is ten folds.
    negatives: how many non-edges to sample; the default is all of them. tune: the metric that chooses among a sweep.
    """
    call = Call(**settings_among(options))
    keys = keys_for(as_network(network, options), split, negatives, options)
    keys |= {
        key: value for key, value in {"indices": indices, "metrics": metrics, "tune": tune}.items() if value is not None
    }
    return table_of(call.run(lambda: parsed(call, keys).run(call.job, None, False, False))[0])


@dataclass(frozen=True)
class Split:
    """Pairs are rows of two places in `nodes`. Each edge is there once, so `train.T` is half of an `edge_index`."""

    nodes: Array
    """Those of the network; of a temporal split, those with a training edge."""
    train: Array
    test: Array
    negatives: Array
    """Empty unless they were asked for."""
    weights: Array | None
    """Of the training edges, if the network has them."""
    times: Array | None


def split(
    network: Any,
    split: str | Mapping[str, Any] | None = None,
    *,
    negatives: int | Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> list[Split]:
    """The splits that `evaluate` makes with the same arguments, as arrays."""
    call, whole = Call(**settings_among(options)), as_network(network, options)
    made = call.run(lambda: parsed(call, keys_for(whole, split, negatives, options)).splits(call.job))
    if not made:
        raise ValueError(f"no split could be made: {call.notes[-1]}")
    splits = []
    for places, train, test, non_edges, weights, times in made:
        train, test, non_edges = (pairs.astype(np.int64) % len(places) for pairs in (train, test, non_edges))
        splits.append(
            Split(
                whole.nodes[places],
                train,
                test,
                non_edges,
                weights if len(weights) else None,
                times if len(times) else None,
            )
        )
    return splits
