#!/usr/bin/env python3
"""Time each reader, generator and split in Kith and in its fastest peer, and write a Markdown table.

Both sides end with a graph in memory (readers) or with edge lists in files (generators and splits).
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkit
import numpy as np
from formats import write_formats
from inputs import save
from peers.graph import Array, read_pairs, symmetric
from scipy import io, sparse
from timing import fastest, run, seconds_for

Peers = dict[str, Callable[[], Any]]
Job = tuple[str, list[object], Peers]


def readers(folder: Path, edges: Array) -> Iterator[Job]:
    def by_networkit(name: str) -> Callable[[str], Any]:
        return lambda path: networkit.readGraph(path, getattr(networkit.Format, name))

    def by_numpy(path: str) -> object:
        pairs = read_pairs(Path(path))
        return symmetric(int(pairs.max()) + 1, pairs)

    peers: dict[str, dict[str, Callable[[str], Any]]] = {
        "edges": {
            "NumPy": by_numpy,
            "NetworKit": by_networkit("EdgeListSpaceZero"),
            "igraph": igraph.Graph.Read_Edgelist,
        },
        "names": {
            "igraph": igraph.Graph.Read_Ncol,
            "NetworKit": lambda path: networkit.graphio.EdgeListReader(" ", 0, continuous=False).read(path),
        },
        "net": {"igraph": igraph.Graph.Read_Pajek},
        "gml": {"igraph": igraph.Graph.Read_GML, "NetworKit": by_networkit("GML")},
        "graphml": {"igraph": igraph.Graph.Read_GraphML},
        "gexf": {"NetworKit": lambda path: networkit.graphio.GEXFReader().read(path)},
        "mtx": {"SciPy": lambda path: io.mmread(path, spmatrix=False).tocsr()},
        "metis": {"NetworKit": by_networkit("METIS")},
        "mat": {"SciPy": partial(io.loadmat, spmatrix=False)},
        "matrix": {"NumPy": lambda path: sparse.csr_array(np.loadtxt(path, np.int8))},
        "adjlist": {},
    }
    for kind, path in write_formats(folder, edges).items():
        options = ["--format", kind] if kind == "matrix" else []
        yield (
            f"read {kind}",
            ["predict", path, "--index", "pa", "--top", 1, *options],
            {name: partial(read, str(path)) for name, read in peers[kind].items()},
        )


def generators(folder: Path, n: int) -> Iterator[Job]:
    def by_igraph(make: Callable[..., Any], *arguments: object, **options: object) -> Callable[[], Any]:
        return lambda: make(*arguments, **options).write_edgelist(os.devnull)

    def by_networkit(name: str, *arguments: object) -> Callable[[], Any]:
        return lambda: networkit.writeGraph(
            getattr(networkit.generators, name)(*arguments).generate(),
            str(folder / "peer"),
            networkit.Format.EdgeListSpaceZero,
        )

    graph = igraph.Graph
    peers = {
        "ba links=4": {
            "NetworKit": by_networkit("BarabasiAlbertGenerator", 4, n),
            "igraph": by_igraph(graph.Barabasi, n, 4),
        },
        "er": {
            "NetworKit": by_networkit("ErdosRenyiGenerator", n, 8 / n),
            "igraph": by_igraph(graph.Erdos_Renyi, n, m=4 * n),
        },
        "ws neighbours=8": {
            "NetworKit": by_networkit("WattsStrogatzGenerator", n, 4, 0.1),
            "igraph": by_igraph(graph.Watts_Strogatz, 1, n, 4, 0.05),
        },
        "regular degree=8": {"igraph": by_igraph(graph.K_Regular, n, 8)},
        "nw neighbours=8": {},
    }
    for spec, of_spec in peers.items():
        yield f"generate {spec.split()[0]}", ["generate", f"{spec} nodes={n}"], of_spec


def splits(folder: Path, edges: Array) -> Iterator[Job]:
    path, timed = folder / "network.edges", folder / "network.times"
    timed.write_text("".join(f"{x} {y} {(x * 7919 + y) % 100_000}\n" for x, y in edges.tolist()))

    def write(pairs: Array, *held: Array) -> None:
        for places in held:
            save(folder / "peer", np.delete(pairs, places, axis=0))
            save(folder / "peer", pairs[places])

    def at_random(folds: int, kept: int) -> None:
        pairs = read_pairs(path)
        write(pairs, *np.array_split(np.random.default_rng(1).permutation(len(pairs)), folds)[:kept])

    def by_networkit() -> None:
        whole = networkit.readGraph(str(path), networkit.Format.EdgeListSpaceZero)
        networkit.writeGraph(
            networkit.linkprediction.RandomLinkSampler.byPercentage(whole, 0.9),
            str(folder / "peer"),
            networkit.Format.EdgeListSpaceZero,
        )

    def connected() -> None:
        pairs, random = read_pairs(path), np.random.default_rng(1)
        size = int(pairs.max()) + 1
        tree = sparse.csgraph.minimum_spanning_tree(
            sparse.csr_array((random.permutation(len(pairs)) + 1, pairs.T), (size, size))
        ).tocoo()
        free = np.flatnonzero(~np.isin(pairs @ [size, 1], tree.row * np.int64(size) + tree.col))
        write(pairs, random.permutation(free)[: len(pairs) // 10])

    def newest() -> None:
        rows = read_pairs(timed)
        write(rows[:, :2], np.flatnonzero(rows[:, 2] > np.quantile(rows[:, 2], 0.9)))

    out = ["--out", folder / "splits"]
    yield (
        "split holdout",
        ["split", path, "--test", 0.1, *out],
        {"NumPy": partial(at_random, 10, 1), "NetworKit": by_networkit},
    )
    yield "split kfold", ["split", path, "--folds", 10, *out], {"NumPy": partial(at_random, 10, 10)}
    yield "split connected", ["split", path, "--test", 0.1, "--keep-connected", *out], {"SciPy": connected}
    yield "split temporal", ["split", timed, "--time", 3, *out], {"NumPy": newest}


def without_result(job: Callable[[], Any]) -> float:
    job()
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "network", metavar="SPEC", nargs="?", default="ba links=4", help="a generator's, less its nodes"
    )
    parser.add_argument("--nodes", type=int, default=250_000)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    print("| Job | Peer | Peer, s | Kith, s | Ratio |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run("kith", "generate", f"{options.network} nodes={options.nodes}", "--out", folder / "generated.csv")
        edges = np.loadtxt(folder / "generated.csv", np.int32, delimiter=",", skiprows=1)
        for title, arguments, peers in [
            *readers(folder, edges),
            *generators(folder, options.nodes),
            *splits(folder, edges),
        ]:
            times = []
            for _ in range(options.rounds):
                shutil.rmtree(folder / "splits", ignore_errors=True)
                times.append(seconds_for(partial(run, "kith", *arguments, output=Path(os.devnull))))
            if not peers:
                print(f"| {title} | none | | {min(times):.3f} | |")
                continue
            theirs = fastest({peer: partial(without_result, job) for peer, job in peers.items()}, options.rounds)
            figures = f"{theirs.seconds:.3f} | {min(times):.3f} | {theirs.seconds / min(times):.1f}"
            print(f"| {title} | {theirs.peer} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
