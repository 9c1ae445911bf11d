"""A count in parts beside the whole, and boards that are a few cells from an easy one."""

import json
import random
import statistics

from support import boards
from support.server import Server

from bench.measure import attempt, duration, report, solve

PARTS = 32


def in_parts(server, request, query=""):
    """The seconds of the whole and of each part, once the parts have given the whole's answer."""
    whole, answer = solve(server, "/chessboard", request, 1)
    ask = [{**request, "parts": PARTS, "part": part} for part in range(PARTS)]
    seconds, lines = zip(*(solve(server, "/chessboard" + query, one, 1) for one in ask))
    combined = server.post("/chessboard/combine", "\n".join(map(json.dumps, lines)))
    assert combined.json == answer, "the parts disagree with the whole"
    return whole, seconds


def report_parts(work, whole, seconds, total, longest):
    together, peer = sum(seconds), f"the whole {duration(whole)}"
    report(f"{PARTS} parts of {work}", duration(together), peer, together / whole, **total)
    mean = together / PARTS
    peer = f"their mean {duration(mean)}"
    report("The longest of those", duration(max(seconds)), peer, max(seconds) / mean, **longest)


def cliffs():
    rng = random.Random(0)
    holes = {(row, rng.randrange(row)) for row in rng.sample(range(1, 100), 5)}
    staircase = boards.by_rule(100, 100, lambda i, j: j <= i and (i, j) not in holes)
    yield "Staircase of 100 with five holes, all k", {"board": boards.shuffled(staircase)}
    factors = [[(i + 1) * (j + 1) * (j <= i) for j in range(100)] for i in range(100)]
    yield "Staircase of 100 with factors, all k", {"board": factors, "weighted": True}
    hessenberg = [[rng.randint(1, 9) * (j <= i + 1) for j in range(300)] for i in range(300)]
    yield "Hessenberg 300x300", {"board": hessenberg, "weighted": True, "k": "full"}
    yield "Dominoes on 31x31, k = max", {"board": boards.dominoes(31, 31), "k": "max"}
    lattice = [list(row) for row in boards.dominoes(40, 40)]
    for row in rng.sample(lattice, 5):
        row[rng.randrange(len(row))] = "#"
    request = {"board": ["".join(row) for row in lattice], "k": "full"}
    yield "Dominoes on 40x40 and five more cells", request


def run(server):
    for work, request in cliffs():
        attempt(server, work, request)
    with Server("--quiet", "--threads", 1) as single:
        for side, parts in (44, 2**11), (50, 2**17), (62, 10**9):
            request = {"board": boards.dense(side, side), "k": side, "parts": parts}
            some = [solve(single, "/chessboard", request | {"part": i}, 1)[0] for i in range(3)]
            work = f"One of {parts} parts of {side}x{side}, on one thread"
            report(work, duration(statistics.fmean(some)))
    with Server("--quiet", "--timeout-ms", 600000, "--memory-mb", 4096) as roomy:
        dense = in_parts(roomy, {"board": boards.dense(37, 37), "k": 37})
        report_parts(
            "a dense 37x37", *dense, {"at_most": 1.25, "aim": 1.05}, {"at_most": 1.5, "aim": 1.1}
        )
        # With other seeds the whole takes from half to three times as long.
        three = boards.three_a_row(100, 6)
        sparse = in_parts(roomy, {"board": three}, "?memory_mb=64")
        report_parts("3 a row, 100 rows, in 64 MB", *sparse, {"at_most": 4, "aim": 1.5}, {})
