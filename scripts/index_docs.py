#!/usr/bin/env python3
"""Write docs/indices.md from what the built plugins say of themselves; with --check, only compare."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/indices.md"
OPENING = """\
# Indices, metrics and generators

`scripts/index_docs.py` writes this page from the plugins; `kith list NAME` shows the same.

`A` is the adjacency matrix and `D` the diagonal matrix of degrees. `k(x)` is a degree, `N(x)` the neighbours of `x`,
`CN` the number of common neighbours, `h` the H-index, and `L⁺` the pseudoinverse of `D − A`. `π_xy(l)` is the chance
that a random walk from `x` is at `y` after `l` steps. A cost is what the time to rank every non-edge grows with.
`weight`, `half_life` and `via` are explained with [the data that they read](network-data.md).
`stack`, which learns from the other indices, has [a page of its own](stack.md).
"""


def section(plugin: dict[str, str]) -> str:
    lines = [f"### {plugin['name']}", "", plugin["summary"] + ".", ""]
    if plugin["formula"]:
        lines.append(f"- Formula: `{plugin['formula']}`")
    lines += [f"- {key.capitalize()}: {plugin[key]}" for key in ("source", "cost") if plugin[key]]
    lines += ["- `{}` {}".format(*parameter.split(" ", 1)) for parameter in plugin["parameters"].splitlines()]
    return "\n".join(lines) + "\n"


def page() -> str:
    kith = Path(os.environ.get("KITH_BUILD_DIR", ROOT / "build")) / "bin/kith"
    bundled_only = {name: value for name, value in os.environ.items() if name != "KITH_PLUGIN_PATH"}
    plugins = json.loads(subprocess.check_output([kith, "list", "--as", "json"], env=bundled_only))
    parts = [OPENING]
    for kind, title in (("index", "Indices"), ("metric", "Metrics"), ("generator", "Generators")):
        chosen = [plugin for plugin in plugins if plugin["kind"] == kind]
        parts += [f"## {title}\n", " ".join(f"[{plugin['name']}](#{plugin['name']})" for plugin in chosen) + "\n"]
        parts += map(section, chosen)
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        PAGE.write_text(page(), encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page():
        sys.exit("docs/indices.md is out of date; run scripts/index_docs.py")


if __name__ == "__main__":
    main()
