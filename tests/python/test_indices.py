"""Indices that are written in Python."""

from typing import Literal

import kith
import numpy as np
import pytest

METRICS = ["auc", "ap", "recall@3/node", "mrr/edge"]


def forms(matrix_of):
    return [
        lambda A: matrix_of(A),
        lambda A: matrix_of(A).toarray(),
        lambda A, pairs: matrix_of(A).toarray()[pairs[:, 0], pairs[:, 1]],
        lambda A, rows: matrix_of(A)[rows],
    ]


@pytest.mark.parametrize(
    "options, bundled, matrix_of",
    [
        ({}, "cn", lambda A: A @ A),
        ({"directed": True}, "cn via=path", lambda A: A @ A),
        ({"bipartite": True}, "lw k=3", lambda A: A @ A @ A),
    ],
)
def test_each_form_ranks_as_the_bundled_index(options, bundled, matrix_of, edges):
    network = kith.Network(edges, **options)
    results = kith.evaluate(network, [bundled, *forms(matrix_of)], METRICS, split={"test": 0.2})
    assert set(results.status) == {"ok"}
    values = results.groupby("index", sort=False).value.apply(list)
    assert len(values) == 5
    assert all(each == pytest.approx(values.iloc[0]) for each in values)
    for function in forms(matrix_of):
        for question in ({"top": 30}, {"per_node": 2}, {"nodes": [20], "side": 2 if options else None}):
            assert kith.predict(network, function, **question).equals(kith.predict(network, bundled, **question))


def test_it_sees_the_training_edges_alone_and_weights_only_if_asked(edges):
    seen = []

    @kith.index
    def spy(A):
        seen.append(A)
        return A @ A

    network = kith.Network(edges)
    kith.evaluate(network, [spy, {spy: {"weight": 1}, "label": "weighted"}], split={"test": 0.2}, seed=4)
    (split,) = kith.split(network, {"test": 0.2}, seed=4)
    plain, weighted = seen
    assert (plain.format, plain.dtype, plain.nnz) == ("csr", np.float64, 2 * len(split.train))
    assert set(plain[split.train[:, 0], split.train[:, 1]]) == {1}
    assert not plain[split.test[:, 0], split.test[:, 1]].any()
    assert weighted[split.train[:, 0], split.train[:, 1]].tolist() == split.weights.tolist()


def test_parameters_are_swept_tuned_and_reported(edges):
    def Walks(A, length=2, damping=0.5, kind: Literal["all", "none"] = "all", unswept=None):
        return (A @ A if length == 2 else A @ A @ A) * damping * (kind == "all")

    with pytest.warns(kith.KithWarning, match="ranks no test edge"):
        run = kith.run(
            {
                "datasets": [edges],
                "split": {"folds": 3},
                "tune": "auc",
                "indices": ["ra", {Walks: {"length": range(2, 4), "kind": ["all", "none"]}}],
            }
        )
    assert set(run.summary.params[run.summary.label == "Walks"]) == {
        f"damping=0.5 kind={k} length={n}" for k in ("all", "none") for n in (2, 3)
    }
    assert "Walks" in run.files["tables/auc.tex"]
    assert "&lt;html" in run._repr_html_()


def test_vectors_rank_as_files_of_them_do(edges, tmp_path):
    rows = np.random.default_rng(1).normal(size=(60, 4))
    np.save(tmp_path / "1.npy", rows)
    indices = [
        {"vectors": str(tmp_path / "{split}.npy"), "label": "dot"},
        lambda A: rows,
        {"vectors": str(tmp_path / "{split}.npy"), "label": "cosine", "similarity": "cosine"},
        lambda A: kith.Vectors(rows, "cosine"),
    ]
    values = kith.evaluate(edges, indices, "ap", split={"test": 0.2}).value
    assert values[0] == values[1] != values[2] == pytest.approx(values[3])


def test_an_undirected_pair_takes_the_mean_of_its_two_entries(edges):
    def lopsided(A):
        scores = (A @ A).tolil()
        scores[5, 40] = 100
        return scores

    assert kith.predict(edges, lopsided, top=1).values.tolist() == [[5, 40, 50]]


def test_an_exception_fails_its_own_cells_with_its_traceback(edges):
    def broken(A):
        return 1 // 0

    with pytest.warns(kith.KithWarning, match="failed"):
        results = kith.evaluate(
            edges, [broken, "ra", lambda A: A[:3], lambda A: A.toarray() * np.nan], "auc", split={"test": 0.2}
        )
    assert results.status.tolist() == ["failed", "ok", "failed", "failed"]
    assert "in broken: return 1 // 0\nZeroDivisionError" in results.reason[0]
    assert "a matrix with 60 rows" in results.reason[2]
    with pytest.raises(RuntimeError) as caught:
        kith.predict(edges, broken)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_folder_resumes_only_what_is_the_same(edges, tmp_path):
    def values(frame, function):
        return kith.run(
            {"datasets": [frame], "split": {"folds": 2}, "indices": ["cn", function], "metrics": "auc"}, out=tmp_path
        ).summary["mean"]

    first = values(edges, lambda A: A @ A)
    assert values(edges, lambda A: A @ A @ A)[1] != first[1] == first[0]
    assert values(edges[5:], lambda A: A @ A)[0] != first[0]


def test_a_temporal_split_has_its_own_nodes(edges):
    late = edges.assign(time=edges.time.where((edges.source > 0), 9999))
    (split,) = kith.split(late, "temporal", negatives=7)
    assert split.nodes.tolist() == list(range(1, 60))
    assert len(split.negatives) == 7
    known = late[late.time <= split.times.max()]
    assert sorted(split.nodes[split.train].tolist()) == sorted(known.values[:, :2].tolist())
