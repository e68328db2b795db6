"""Indices that are written in Python."""

from __future__ import annotations

import functools
import inspect
import os
import re
import threading
import traceback
import typing
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

from . import _kith
from ._call import Call
from ._scores import Vectors, form_of, training_matrix

__all__ = ["Index", "Vectors", "index"]

INTEGER, REAL, CHOICE = range(3)  # as in kith/abi.h
MOST_BYTES = 500  # of an error's message there


class Index:
    """A function that scores pairs. See `kith.index`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.label: str = getattr(function, "__name__", type(function).__name__).strip("<>")
        arguments = list(inspect.signature(function).parameters.values())
        if not arguments:
            raise TypeError(f"the index {self.label} needs an argument for the training matrix")
        self.takes = arguments[1].name if len(arguments) > 1 and arguments[1].name in ("pairs", "rows") else ""
        self._parameters: list[_kith.Parameter] = []
        self._readers: dict[str, Callable[[float], Any]] = {}
        for argument in arguments[2 if self.takes else 1 :]:
            self._add_parameter(argument)
        functools.update_wrapper(self, function, updated=())

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)

    def _add_parameter(self, argument: inspect.Parameter) -> None:
        """An argument that is neither a number nor a choice keeps its default."""
        name, default, hint = argument.name, argument.default, argument.annotation
        if isinstance(hint, str) and hint.startswith(("Literal[", "typing.Literal[")):
            hint = typing.get_type_hints(self.function)[name]
        choices = list(typing.get_args(hint)) if typing.get_origin(hint) is typing.Literal else []
        if isinstance(default, bool):
            choices = [False, True]
        if argument.kind in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD) or not (
            choices or isinstance(default, Real) or default is argument.empty
        ):
            return
        if name in ("weight", "half_life") or not re.fullmatch("[a-z0-9_]+", name):
            raise TypeError(
                f"the index {self.label} cannot have a parameter {name!r}; "
                "use lower case, and not Kith's own `weight` or `half_life`"
            )
        if default is argument.empty:
            raise TypeError(
                f"the parameter {name!r} of the index {self.label} needs a default, "
                "unless it is named `pairs` or `rows`"
            )
        if choices:
            self._parameters.append(
                _kith.Parameter(name, CHOICE, choices.index(default), "|".join(str(one).lower() for one in choices))
            )
            self._readers[name] = lambda value: choices[int(value)]
        else:
            is_whole = isinstance(default, Integral) and hint not in (float, "float")
            self._parameters.append(_kith.Parameter(name, INTEGER if is_whole else REAL, float(default), ""))
            self._readers[name] = int if is_whole else float

    def _add_to(self, call: Call, taken: set[str]) -> str:
        """Makes it a plugin of this call, under a name that no other has."""
        name = re.sub("[^a-z0-9_]", "_", self.label.lower())[:90]
        while name in taken or name in ("auto", "scores", "label", "stages") or _kith.has_plugin(call.job, name):
            name += "_"
        taken.add(name)
        callbacks, lock = call.callbacks, threading.RLock()

        # The library calls from several threads, which few users' functions expect.
        def guarded(work: Callable[..., Any]) -> Callable[..., Any]:
            def attempt(*arguments: Any) -> Any:
                try:
                    callbacks.threads.add(threading.get_ident())
                    with lock:
                        return work(*arguments)
                except MemoryError:
                    raise
                except Exception as error:
                    callbacks.last_error = error
                    raise RuntimeError(short_traceback(error)) from error
                finally:
                    callbacks.threads.discard(threading.get_ident())

            return attempt

        def prepare(
            offsets: Any, neighbours: Any, weights: Any, first_side: int, directed: bool, values: list[float]
        ) -> Any:
            keywords = {key: read(value) for (key, read), value in zip(self._readers.items(), values, strict=True)}
            matrix = training_matrix(offsets, neighbours, weights, directed)
            form = form_of(functools.partial(self.function, matrix, **keywords), self.takes, matrix.shape[0], directed)
            return tuple(guarded(part) if callable(part) else part for part in form)

        _kith.add_index(call.job, name, self._parameters, guarded(prepare))
        return name


def short_traceback(error: BaseException) -> str:
    """Without Kith's own frames. If it is too long, the user's first frame and the error stay."""
    own = os.path.dirname(__file__)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if os.path.dirname(frame.filename) != own]
    lines = [
        f"{os.path.basename(frame.filename)}, line {frame.lineno}, in {frame.name}: {frame.line}"[:150]
        for frame in frames
    ]
    last = f"{type(error).__name__}: {error}"[:300]
    while len(lines) > 1 and len("\n".join([*lines, last]).encode()) > MOST_BYTES:
        del lines[1]
    return "\n".join([*lines, last]).encode()[:MOST_BYTES].decode(errors="ignore")


def index(function: Callable[..., Any]) -> Index:
    """Makes a function an index, for `predict`, `Predictor`, `evaluate` and `run`.

    Its first argument is the training edges, as a SciPy `csr_array` in the order of the network's `nodes`.

    - `f(A)` returns all scores as a sparse or dense matrix, or a vector for each node; see `Vectors`.
    - `f(A, pairs)` returns a score for each row of `pairs`, which has two columns of places.
    - `f(A, rows)` returns the rows of scores of these nodes, sparse or dense.

    Further arguments whose defaults are numbers, booleans or of a `Literal` type are parameters, and can be swept.
    """
    return function if isinstance(function, Index) else Index(function)
