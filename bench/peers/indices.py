"""Each index at its defaults, in each library that can compute it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from . import scorers
from .graph import Array, Graph, Sparse, ratio
from .scorers import Classes, Communities, DegreeScorer, Scorer, Whole

Make = Callable[[Graph], Scorer]
Formula = Callable[[Graph], dict[str, Any]]  # the arguments of scorers.Walks
Invert = Callable[[Sparse], Array]


def weighted(through: Callable[[Graph], Array], two: float = 1, three: float = 0) -> Formula:
    return lambda g: {"through": through(g), "two": two, "three": three}


def ones(g: Graph) -> Array:
    return np.ones(g.size)


def scaled(scale: Callable[[Array, Array, Array], Array]) -> Formula:
    return lambda g: {"through": ones(g), "finish": lambda c, x, y: ratio(c, scale(c, g.degrees[x], g.degrees[y]))}


def superposed(influence: Callable[[Graph], Array], two: float = 1) -> Formula:
    def formula(g: Graph) -> dict[str, Any]:
        share = ratio(influence(g), g.degrees) / (2 * len(g.edges))
        return weighted(lambda g: ratio(1, g.degrees), two, 1)(g) | {
            "finish": lambda w, x, y: w * (share[x] + share[y])
        }

    return formula


def reg(kx: Array, ky: Array) -> Array:
    return np.asarray(1 / np.sqrt(kx * ky + 1))


def dfpa(kx: Array, ky: Array) -> Array:
    return np.asarray((np.maximum(kx, ky) + 1) / (np.minimum(kx, ky) + 1))


def hem(g: Graph) -> dict[str, Any]:
    far = Classes.of(g, lambda kx, ky: np.sqrt(reg(kx, ky) * dfpa(kx, ky)))
    return weighted(ones, 1, 1)(g) | {"far": far, "finish": lambda w, x, y: (w + 1) * far.at(x, y)}


def log_degrees(g: Graph) -> Array:
    return np.asarray(np.log(np.maximum(g.degrees, 1)))


NEIGHBOURS: dict[str, Formula] = {
    "cn": weighted(ones),
    "aa": weighted(lambda g: ratio(1, log_degrees(g))),
    "ra": weighted(lambda g: ratio(1, g.degrees)),
    "lnbcn": weighted(lambda g: g.log_odds),
    "lnbaa": weighted(lambda g: ratio(g.log_odds, log_degrees(g))),
    "lnbra": weighted(lambda g: ratio(g.log_odds, g.degrees)),
    "jaccard": scaled(lambda c, kx, ky: kx + ky - c),
    "salton": scaled(lambda c, kx, ky: np.sqrt(kx * ky)),
    "sorensen": scaled(lambda c, kx, ky: (kx + ky) / 2),
    "hpi": scaled(lambda c, kx, ky: np.minimum(kx, ky)),
    "hdi": scaled(lambda c, kx, ky: np.maximum(kx, ky)),
    "lhn1": scaled(lambda c, kx, ky: kx * ky),
}
WALKS: dict[str, Formula] = {
    "lp": weighted(ones, 1, 0.001),
    "lpk": weighted(ones, 1, 1),
    "lw": weighted(ones, 1, 1),
    "l3": weighted(lambda g: ratio(1, np.sqrt(g.degrees)), 0, 1),
    "hem": hem,
    "lrw": superposed(lambda g: g.degrees, 0),
    "srw": superposed(lambda g: g.degrees),
    "hin": superposed(lambda g: ((g.matrix @ g.degrees) * (g.matrix @ g.h_indices)) ** 0.25),
    "shi": superposed(lambda g: np.sqrt(g.degrees * g.h_indices)),
    "dchi": superposed(lambda g: np.sqrt(g.degrees * g.corenesses)),
    "hchi": superposed(lambda g: np.sqrt(g.h_indices * g.corenesses)),
}
WALKS |= {"dhin": WALKS["hin"], "hhi": WALKS["shi"]}
DEGREES: dict[str, Callable[[Array, Array], Array]] = {"pa": np.multiply, "reg": reg, "dfpa": dfpa}
COMMUNITIES: dict[str, Make] = {
    "car": lambda g: Communities(g, lambda i, k: i / 2, True),
    "cra": lambda g: Communities(g, lambda i, k: i / k),
    "ch": lambda g: Communities(g, lambda i, k: (1 + i) / (k - 1 - i)),
    "ch3": lambda g: Communities(g, lambda i, k: 1 / (k - 1 - i)),
}


def shifted(g: Graph, diagonal: Array, edge: complex) -> Sparse:
    return sparse.diags_array(diagonal) + edge * g.matrix


def as_it_is(entries: Array, x: Array, y: Array) -> Array:
    return entries


def grounded_laplacian(g: Graph) -> Sparse:
    diagonal = g.degrees.copy()
    diagonal[np.unique(g.components, return_index=True)[1]] += 1
    return shifted(g, diagonal, -1)


def act(g: Graph, invert: Invert) -> Scorer:
    inverse, part = invert(grounded_laplacian(g)), g.components
    own = inverse.diagonal().copy()
    return Whole(g, inverse, lambda e, x, y: (part[x] == part[y]) / (own[x] + own[y] - 2 * e))


def cosplus(g: Graph, invert: Invert) -> Scorer:
    inverse, part = invert(grounded_laplacian(g)), g.components
    sizes, sums = np.bincount(part)[part], inverse.sum(axis=1)
    shift = (sums - np.bincount(part, sums)[part] / sizes / 2) / sizes
    scale = ratio(1, np.sqrt(np.abs(inverse.diagonal() - 2 * shift)) * (g.degrees > 0))
    return Whole(
        g, inverse, lambda e, x, y: (part[x] == part[y]) * (1 + (e - shift[x] - shift[y]) * scale[x] * scale[y]) / 2
    )


def lhn2(g: Graph, invert: Invert) -> Scorer:
    scale = ratio(np.sqrt(2 * len(g.edges) * g.radius), g.degrees)
    return Whole(g, invert(shifted(g, ones(g), -0.9 / g.radius)), lambda e, x, y: e * scale[x] * scale[y])


def simrank(g: Graph) -> Scorer:
    step, scores = sparse.diags_array(ratio(1, g.degrees)) @ g.matrix, np.eye(g.size)
    for _ in range(10):
        scores = 0.8 * (step @ (step @ scores).T)
        np.fill_diagonal(scores, 1)
    return Whole(g, scores, as_it_is)


INVERSES: dict[str, Callable[[Graph, Invert], Scorer]] = {
    "katz": lambda g, invert: Whole(g, invert(shifted(g, ones(g), -0.5 / g.radius)), as_it_is),
    "rwr": lambda g, invert: Whole(
        g, invert(shifted(g, np.maximum(g.degrees, 1), -0.85)), lambda e, x, y: 0.15 * e * (g.degrees[x] + g.degrees[y])
    ),
    "mfi": lambda g, invert: Whole(g, invert(shifted(g, g.degrees + 1, -1)), as_it_is),
    "lo": lambda g, invert: Whole(g, invert(shifted(g, ones(g), 0.1j)).imag / 0.1, as_it_is),
    "act": act,
    "cosplus": cosplus,
    "lhn2": lhn2,
}
FAMILIES = {"local": [*NEIGHBOURS, *COMMUNITIES, *DEGREES], "walks": [*WALKS], "global": [*INVERSES, "simrank"]}


def walker(kind: type[scorers.Walks], formula: Formula, graph: Graph) -> Scorer:
    return kind(graph, **formula(graph))


def ways_to_score(index: str) -> dict[str, Make]:
    if index in DEGREES:
        return {"NumPy": lambda g: DegreeScorer(g, far=Classes.of(g, DEGREES[index]))}
    if index in COMMUNITIES:
        return {"SciPy": COMMUNITIES[index]}
    if index == "simrank":
        return {"SciPy": simrank}
    if index in INVERSES:
        inverters = {"LAPACK": scorers.lapack_inverse, "SuperLU": scorers.superlu_inverse}
        return {
            name: partial(lambda invert, g: INVERSES[index](g, invert), invert) for name, invert in inverters.items()
        }
    kinds = {"GraphBLAS": scorers.GraphBlasWalks, "SciPy": scorers.Walks, "SciPy dense": scorers.DenseWalks}
    return {name: partial(walker, kind, (NEIGHBOURS | WALKS)[index]) for name, kind in kinds.items()}
