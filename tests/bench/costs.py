"""Each rook method's estimate beside its real time, on two threads, to refit src/rook/costs.h."""

import subprocess

from support import boards
from support.server import ROOT

from bench.dense import weights
from bench.measure import duration, report

GOALS = ["count", "values", "probabilities", "samples", "estimate"]


def ring(n):
    return boards.by_rule(n, n, lambda i, j: (j - i) % n < 2)


def hinged(n):
    """The first half of the rows has cells in one column more than it needs."""
    rows = boards.dense(n, n)
    return [row[: n // 2 + 1].ljust(n, ".") for row in rows[: n // 2]] + rows[n // 2 :]


# A board for which the planner picks each method; its k, or -1 for all; the goal; the samples.
CASES = [
    ("14x20", lambda: boards.dense(14, 20), -1, "count", 0),
    ("2000x2000", lambda: boards.dense(2000, 2000), 4, "count", 0),
    ("2000x2000", lambda: boards.dense(2000, 2000), 4, "samples", 100000),
    ("14x20000", lambda: boards.dense(14, 20000), -1, "count", 0),
    ("14x20000", lambda: boards.dense(14, 20000), 14, "probabilities", 0),
    ("Ferrers 2000", lambda: boards.ferrers(2000), -1, "count", 0),
    ("Ferrers 700", lambda: boards.ferrers(700), 400, "probabilities", 0),
    ("Ferrers 100", lambda: boards.ferrers(100), 90, "samples", 20000),
    ("Ring of 2000", lambda: ring(2000), 1500, "samples", 2000),
    ("Menage 2000", lambda: boards.menage(2000), -1, "count", 0),
    ("Menage 300", lambda: boards.menage(300), 300, "probabilities", 0),
    ("300 blocks", lambda: boards.blocks(300, 8), -1, "count", 0),
    ("7 kinds", lambda: boards.kinds(7, 35, 120), -1, "count", 0),
    ("5 kinds", lambda: boards.kinds(5, 40, 120), 30, "probabilities", 0),
    ("Hinged 47x47", lambda: hinged(47), 47, "count", 0),
    ("30x30", lambda: boards.dense(30, 30), 30, "count", 0),
    ("24x24", lambda: boards.dense(24, 24), 24, "probabilities", 0),
    ("26x26, weights", lambda: weights(26, 1000), 26, "count", 0),
    ("24x24", lambda: boards.dense(24, 24), -1, "count", 0),
    ("24x24", lambda: boards.dense(24, 24), 12, "probabilities", 0),
    ("Band of 1000", lambda: boards.band(1000), -1, "count", 0),
    ("Three a row, 75", lambda: boards.three_a_row(75), -1, "count", 0),
    ("Band of 300", lambda: boards.band(300), 150, "probabilities", 0),
    ("Band of 300", lambda: boards.band(300), 300, "samples", 5000),
    ("Dominoes 70x70", lambda: boards.dominoes(70, 70), 2450, "count", 0),
    ("Dominoes 50x50", lambda: boards.dominoes(50, 50), 1250, "probabilities", 0),
    ("Dominoes 40x40", lambda: boards.dominoes(40, 40), 800, "samples", 20),
    ("200x200", lambda: boards.dense(200, 200), 200, "samples", 2000),
    ("100x100", lambda: boards.dense(100, 100), 50, "samples", 2000),
    ("300x300", lambda: boards.dense(300, 300), 300, "estimate", 0),
]


def measure(board, k, goal, samples):
    """The methods, and the seconds estimated, spent on planning, and spent on the work."""
    cells = [
        f"{i} {j} {1 if cell == '#' else cell}"
        for i, row in enumerate(board)
        for j, cell in enumerate(row)
        if cell not in (".", 0)
    ]
    head = f"{GOALS.index(goal)} {k} {samples} {len(board)} {len(board[0])} {len(cells)}"
    peer = ROOT / "build/tests/bench/costs_peer"
    given = "\n".join([head, *cells])
    methods, *seconds = subprocess.check_output(peer, input=given, text=True).split()
    return methods, *map(float, seconds)


def run(_server):
    for name, make, *question in CASES:
        methods, estimated, planning, real = measure(make(), *question)
        beside = f"{duration(estimated)} (+{duration(planning)} to plan)"
        report(f"{methods}: {name}, {question[1]}", duration(real), beside, real / estimated)
