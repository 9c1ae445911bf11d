"""Runs the benchmarks: all of them, or the groups that are named."""

import importlib
import sys
from pathlib import Path

from support.server import Server

# Every module with a run() is a group. That of the games is long, and runs only if it is named.
GROUPS = [
    path.stem
    for path in sorted(Path(__file__).parent.glob("*.py"))
    if "\ndef run(" in path.read_text() and path.stem != "games"
]

for group in sys.argv[1:] or GROUPS:
    print(f"\n{group}", flush=True)
    with Server("--quiet") as server:
        importlib.import_module(f"bench.{group}").run(server)
