"""One network in each format that Kith reads."""

from __future__ import annotations

from pathlib import Path

import igraph
import numpy as np
from inputs import save
from peers.graph import Array, symmetric
from scipy import io, sparse


def write_formats(folder: Path, edges: Array) -> dict[str, Path]:
    size = int(edges.max()) + 1
    kinds = ["edges", "names", "net", "gml", "graphml", "gexf", "mtx", "metis", "mat", "matrix", "adjlist"]
    paths = {kind: folder / f"network.{kind}" for kind in kinds}
    graph, matrix, pairs = igraph.Graph(size, edges), symmetric(size, edges), edges.tolist()
    lists = graph.get_adjlist()
    save(paths["edges"], edges)
    paths["names"].write_text("".join(f"user{x} user{y}\n" for x, y in pairs))
    graph.write_pajek(str(paths["net"]))
    nodes = "".join(f"  node [\n    id {x}\n  ]\n" for x in range(size))
    links = "".join(f"  edge [\n    source {x}\n    target {y}\n  ]\n" for x, y in pairs)
    paths["gml"].write_text(f"graph [\n{nodes}{links}]\n")
    graph.write_graphml(str(paths["graphml"]))
    nodes = "".join(f'<node id="{x}"/>\n' for x in range(size))
    links = "".join(f'<edge id="{i}" source="{x}" target="{y}"/>\n' for i, (x, y) in enumerate(pairs))
    start = '<gexf><graph mode="static" defaultedgetype="undirected">'
    paths["gexf"].write_text(f"{start}<nodes>{nodes}</nodes><edges>{links}</edges></graph></gexf>")
    io.mmwrite(paths["mtx"], sparse.tril(matrix), field="pattern", symmetry="symmetric")
    paths["metis"].write_text(
        f"{size} {len(edges)}\n" + "".join(" ".join(str(y + 1) for y in row) + "\n" for row in lists)
    )
    io.savemat(paths["mat"], {"net": matrix})
    # A dense table of the whole network would take gigabytes.
    corner = round(size**0.5 * 5)
    np.savetxt(paths["matrix"], matrix[:corner, :corner].toarray(), fmt="%d")
    paths["adjlist"].write_text("".join(" ".join(map(str, [x, *row])) + "\n" for x, row in enumerate(lists)))
    return paths
