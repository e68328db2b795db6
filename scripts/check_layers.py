#!/usr/bin/env python3
"""Check that each folder of core/ includes only from itself and from those before it, and has at most 12 sources.

A library's CMakeLists.txt lists its folders in order. Its other files come last. A public header belongs to the folder
with the source of the same name; one with no source stands for whatever it includes.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_SOURCES = 12

# Whose public headers each part of core/ may include, besides the SDK's.
USES = {
    "runtime": [],
    "io": ["runtime"],
    "results": ["runtime", "io"],
    "experiment": ["runtime", "io", "results"],
    "report": ["runtime", "io", "results", "experiment"],
    "conformance": ["runtime", "io"],
    "cli": ["runtime", "io", "results", "experiment", "report", "conformance"],
    "mpi": ["runtime"],
    "python": ["runtime", "io", "results", "experiment", "report"],
}


def code_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".h", ".cpp", ".hpp"))


def includes_of(path: Path) -> list[str]:
    return re.findall(r'^#include (<kith/[^>]+>|"[^"]+")', path.read_text(), re.MULTILINE)


class Library:
    def __init__(self, name: str) -> None:
        self.name, self.root = name, ROOT / "core" / name
        listed = re.search(
            rf"(?:kith_add_library\({name}|set\(folders)([^)]*)\)", (self.root / "CMakeLists.txt").read_text()
        )
        self.folders = listed[1].split() if listed else []

    def step_of(self, path: Path) -> int | None:
        """The place of a file's folder in the order, or None for a public header with no source."""
        folder = path.relative_to(self.root).parts[0]
        if folder != "include":
            return self.folders.index(folder) if folder in self.folders else len(self.folders)
        source = next(self.root.rglob(path.stem + ".cpp"), None)
        return self.step_of(source) if source else None

    def own_header(self, include: str, origin: Path) -> Path | None:
        name = include[1:-1]
        folders = [self.root / "include"] if include[0] == "<" else [origin.parent, self.root]
        return next((folder / name for folder in folders if ".." not in name and (folder / name).exists()), None)

    def step_needed_by(self, header: Path) -> int:
        step = self.step_of(header)
        if step is not None:
            return step
        included = (self.own_header(include, header) for include in includes_of(header))
        return max((self.step_needed_by(other) for other in included if other), default=0)

    def fault_of(self, path: Path, include: str) -> str | None:
        if header := self.own_header(include, path):
            step = self.step_of(path)
            return "comes later in the order" if step is not None and self.step_needed_by(header) > step else None
        if include[0] == '"':
            # A generated file is no header, and kith-mpi is the command line with another main.
            starts_cli = self.name == "mpi" and (ROOT / "core/cli" / include[1:-1]).exists()
            return None if starts_cli or include.endswith('.inc"') else "is not a path within this library"
        owner = include[1:-1].split("/")[1].removesuffix(".hpp")
        is_allowed = owner in USES[self.name] or (self.name == "cli" if owner == "kith" else owner not in USES)
        return None if is_allowed else f"belongs to a library that {self.name} may not use"


def faults() -> Iterator[str]:
    for name in sorted(path.parent.name for path in ROOT.glob("core/*/CMakeLists.txt")):
        library = Library(name)
        for path in code_in(library.root):
            for include in includes_of(path):
                if fault := library.fault_of(path, include):
                    yield f"{path.relative_to(ROOT)}: {include} {fault}"
    for path in code_in(ROOT / "sdk") + code_in(ROOT / "plugins"):
        for include in includes_of(path):
            if "core/" in include or (include[0] == "<" and not (ROOT / "sdk/include" / include[1:-1]).exists()):
                yield f"{path.relative_to(ROOT)}: {include} is not part of the SDK"
    for folder, count in Counter(path.parent for path in ROOT.glob("core/**/*.cpp")).items():
        if count > MOST_SOURCES:
            yield f"{folder.relative_to(ROOT)} has {count} sources; split it into folders of at most {MOST_SOURCES}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
