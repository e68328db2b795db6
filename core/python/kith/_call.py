"""Calls into the library: on a thread of their own, so that the caller's can show progress and take Ctrl-C."""

from __future__ import annotations

import logging
import os
import re
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from types import FrameType
from typing import Any, TypedDict, TypeVar

from . import _kith

T = TypeVar("T")
Path = str | os.PathLike[str]
log = logging.getLogger("kith")


class KithWarning(UserWarning):
    """Something in the input or the results that may not be what you meant."""


class Settings(TypedDict, total=False):
    """What every call takes. No result depends on `threads`."""

    seed: int
    threads: int | None
    memory: int | str | None
    plugins: Path | Sequence[Path]


def whole(name: str, value: object, least: int = 1, most: int = 10**9) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"`{name}` must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def as_list(value: Any) -> list[Any]:
    """Anything but a list or a tuple stands for a list of itself."""
    return list(value) if isinstance(value, list | tuple) else [value]


def warn(message: str) -> None:
    level, package = 1, os.path.dirname(__file__)
    frame: FrameType | None = sys._getframe()
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == package:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, KithWarning, stacklevel=level)


@dataclass
class Callbacks:
    """The user's functions that calls into the library are running."""

    threads: set[int] = field(default_factory=set)
    last_error: BaseException | None = None


class Call:
    def __init__(
        self,
        seed: int = 1,
        threads: int | None = None,
        memory: int | str | None = None,
        plugins: Path | Sequence[Path] = (),
    ) -> None:
        count = 0 if threads is None else whole("threads", threads, most=1024)
        self.job = _kith.Job(
            count, "" if memory is None else str(memory), as_list(plugins), whole("seed", seed, 0, 9 * 10**15)
        )
        self.callbacks = Callbacks()
        self.notes: list[str] = []
        self.hidden = ["experiment:1: "]  # places that mean nothing to the caller

    def respelt(self, message: str) -> str:
        """With the command line's options as arguments. What is in single quotes is the user's own text."""
        for text in self.hidden:
            message = message.replace(text, "")
        option = r"(?<!\w)'[^'\n]*'|`?(?<![\w-])--([a-z][a-z-]*)`?"
        return re.sub(option, lambda found: f"`{found[1].replace('-', '_')}=`" if found[1] else found[0], message)

    def tell(self) -> None:
        for is_warning, text in self.job.take_lines():
            self.notes.append(self.respelt(text))
            (warn if is_warning else log.info)(self.notes[-1])

    def run(self, work: Callable[[], T]) -> T:
        results: list[T] = []
        errors: list[BaseException] = []
        done = threading.Event()

        def attempt() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)
            finally:
                done.set()

        threading.Thread(target=attempt, name="kith", daemon=True).start()
        try:
            self._watch(done)
        except BaseException:
            self.job.cancel()
            for thread in list(self.callbacks.threads):
                _kith.interrupt(thread)
            done.wait()
            raise
        self.tell()
        if not errors:
            return results[0]
        if type(errors[0]) in (ValueError, MemoryError, RuntimeError):
            raise type(errors[0])(self.respelt(str(errors[0]))) from self.callbacks.last_error
        raise errors[0]

    def _watch(self, done: threading.Event) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        shown, tenths = "", 0
        try:
            while not done.wait(0.1):
                self.tell()
                tenths += 1
                if is_watched and tenths >= 10 and tenths % 2 == 0:
                    share, activity = self.job.progress()
                    line = f"kith: {activity or 'working'}, {f'{share:.0%}, ' if share else ''}{tenths // 10} s"
                    print("\r" + line.ljust(len(shown)), end="", file=sys.stderr, flush=True)
                    shown = line
        finally:
            if shown:
                print("\r" + " " * len(shown), end="\r", file=sys.stderr, flush=True)
