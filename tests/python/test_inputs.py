"""Each kind of input gives the command line's values."""

import igraph
import kith
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse


def same(ours, theirs):
    assert len(ours) > 0
    assert ours.astype(object).fillna("").values.tolist() == theirs.astype(object).fillna("").values.tolist()


def matrix_of(edges, weights):
    return sparse.coo_array((weights, (edges.source, edges.target)), shape=(60, 60))


def graph_of(edges, kind=nx.Graph):
    return nx.from_pandas_edgelist(edges, edge_attr=list(edges.columns[2:]) or None, create_using=kind)


PLAIN = {
    "path": lambda edges: "network.csv",
    "pandas": lambda edges: edges,
    "polars": lambda edges: pl.DataFrame(edges.to_dict("list")),
    "other names": lambda edges: edges.set_axis(["gene_a", "gene_b"], axis=1),
    "networkx": graph_of,
    "igraph": lambda edges: igraph.Graph(edges.values.tolist()),
    "triangle": lambda edges: matrix_of(edges, np.ones(len(edges))),
    "symmetric": lambda edges: sparse.csr_matrix(nx.to_scipy_sparse_array(graph_of(edges), range(60))),
    "dense": lambda edges: nx.to_numpy_array(graph_of(edges), range(60)),
    "columns": lambda edges: edges.to_numpy(),
    "rows": lambda edges: edges.to_numpy().T.astype(np.int32),
    "list": lambda edges: list(edges.itertuples(index=False)),
}


@pytest.mark.parametrize("kind", PLAIN)
def test_predict_and_evaluate(kind, cli, edges, tmp_path):
    edges = edges[["source", "target"]]
    edges.to_csv("network.csv", index=False)
    network = PLAIN[kind](edges)
    same(
        kith.predict(network, top=20, seed=3, budget=0.1),
        cli("predict", "network.csv", "--top", 20, "--seed", 3, "--budget", 0.1),
    )
    (tmp_path / "e.yaml").write_text(
        "{seed: 3, datasets: [network.csv], split: {folds: 3}, indices: [ra, random], report: false}"
    )
    cli("run", "e.yaml", "--out", "out")
    results = kith.evaluate(network, ["ra", "random"], split={"folds": 3}, seed=3)
    same(results, pd.read_csv("out/results.csv", float_precision="round_trip"))


@pytest.mark.parametrize("directed", [False, True])
def test_weights_times_and_direction(directed, cli, edges):
    edges.to_csv("network.csv", index=False)
    flags = ["--directed"] if directed else []
    dated = edges.assign(time=pd.to_datetime(edges.time, unit="D"))
    renamed = dated.rename(columns={"weight": "n", "time": "seen"}).assign(seen=lambda frame: frame.seen.astype(str))
    for index in ("ra weight=1 half_life=0.3", "auto"):
        expected = cli("predict", "network.csv", "--index", index, *flags)
        for network in (edges, dated, pl.DataFrame(edges.to_dict("list")), igraph.Graph.DataFrame(edges, directed)):
            same(kith.predict(network, index, directed=directed), expected)
        same(kith.predict(graph_of(edges, nx.DiGraph if directed else nx.Graph), index), expected)
        same(kith.predict(renamed, index, weight="n", time="seen", directed=directed), expected)
    expected = cli("predict", "network.csv", "--index", "cn weight=1", *flags)
    same(kith.predict(matrix_of(edges, edges.weight), "cn weight=1", directed=directed), expected)


def test_attributes(cli, edges):
    edges.to_csv("network.csv", index=False)
    values = np.random.default_rng(2).normal(size=(62, 3))
    table = pd.DataFrame(values, columns=list("abc")).rename_axis("node").reset_index()
    table.to_csv("nodes.csv", index=False)
    expected = cli("predict", "network.csv", "--attributes", "nodes.csv", "--index", "alike", "--per-node", 1)
    for attributes in ("nodes.csv", table, table.set_index("node"), values, sparse.csr_array(values)):
        same(kith.predict(edges, "alike", attributes=attributes, per_node=1), expected)
    with pytest.raises(ValueError, match="a DataFrame with a column 'node'"):
        kith.Network([("a", "b")], attributes=values[:2])


def test_two_kinds_of_node(cli, edges):
    frame = pd.DataFrame({"user": edges.source, "film": edges.target % 25}).drop_duplicates()
    frame.to_csv("network.csv", index=False)
    expected = cli("predict", "network.csv", "--bipartite", "--index", "l3", "--per-node", 2)
    same(
        kith.predict(frame[["film", "user"]], "l3", source="user", target="film", bipartite=True, per_node=2), expected
    )
    same(kith.predict(sparse.coo_array((np.ones(len(frame)), (frame.user, frame.film))), "l3", per_node=2), expected)
    with pytest.raises(ValueError, match="`bipartite=True` if"):
        kith.predict(frame)
    graph = nx.complete_bipartite_graph(2, 2)
    graph.remove_edge(1, 2)
    assert kith.predict(graph, "l3", bipartite=True).values[:, :2].tolist() == [[1, 2]]


def test_questions_of_the_command_line(cli, edges, tmp_path):
    edges = edges.assign(source="n" + edges.source.astype(str), target="n" + edges.target.astype(str))
    edges.to_csv("network.csv", index=False)
    (tmp_path / "some").write_text("n3\nn9\n")
    (tmp_path / "not.csv").write_text("source,target\nn3,n8\nn9,n4\n")
    same(
        kith.predict(edges, "ra", nodes=["n3", "n9"], exclude=[("n3", "n8"), ("n9", "n4")], explain=True),
        cli("predict", "network.csv", "--index", "ra", "--nodes", "some", "--exclude", "not.csv", "--explain"),
    )
    same(kith.predict(edges, like=["n3", "n9"], top=5), cli("predict", "network.csv", "--like", "some", "--top", 5))
    same(
        kith.predict(edges, "cn", where="weight>3"),
        cli("predict", "network.csv", "--index", "cn", "--where", "weight>3"),
    )


@pytest.mark.parametrize(
    "a, b, c", [((0, 1), (1, 1), (2, 1)), (-5, 10**15, 3), ("007", 7, " x"), (1.5, "NA", frozenset())]
)
def test_nodes_come_back_as_they_went_in(a, b, c):
    for network in ([(a, b), (b, c)], nx.Graph([(a, b), (b, c)])):
        predictor = kith.Predictor(network, "cn")
        assert {*predictor.top().astype(object).values[0, :2]} == {a, c}
        assert predictor.top_for(a) == [(c, 1.0)]
        assert predictor.score([(a, c)]).tolist() == [1.0]


def test_a_doubtful_frame_gets_a_question_whose_remedy_works(edges):
    labelled = edges[["source", "target"]].assign(label=np.arange(len(edges)) % 2)
    with pytest.raises(ValueError, match='`where="label=1"` if'):
        kith.Network(labelled)
    assert len(kith.Network(labelled, where="label=1").edges) == len(edges) // 2


@pytest.mark.parametrize(
    "data, options, error, message",
    [
        ([(1, "1"), (1, 2)], {}, ValueError, "both written '1'"),
        ([(1, None)], {}, ValueError, "row 0 has no node"),
        ([(1, 2, 3)], {}, ValueError, "no pair of nodes"),
        (np.zeros((5, 3)), {}, ValueError, "two columns or two rows"),
        ([], {}, ValueError, "no edges"),
        (3, {}, TypeError, "not int"),
        ("no-such-file", {}, ValueError, "cannot read no-such-file"),
        ([(1, 2)], {"direct": True}, TypeError, "unknown argument 'direct'"),
        (nx.path_graph(3), {"time": "seen"}, ValueError, "no edge has the attribute 'seen'"),
        (pd.DataFrame({"a": [1], "b": [2]}), {"source": "x", "target": "b"}, ValueError, "no column 'x'"),
        (pd.DataFrame({"source": [1], "target": [2], "weight": [np.inf]}), {}, ValueError, "must be finite"),
    ],
)
def test_bad_input(data, options, error, message):
    with pytest.raises(error, match=message):
        kith.Network(data, **options)
