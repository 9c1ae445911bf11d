"""Wherever memory runs out, in whichever method, the reply is `memory-limit` and never wrong."""

import json
import random

import pytest

from support import boards, puzzles


def mines(side, rule, hidden=0.0, **fields):
    grid = puzzles.puzzle(side, side, 1, rule, hidden)
    return {"grid": grid, "rule": rule, "seed": 1, **fields}


def rooks(board, **fields):
    return {"board": board, "seed": 1, **fields}


def weighted(board, most, **fields):
    rng = random.Random(1)
    weights = [[rng.randint(1, most) * (cell == "#") for cell in row] for row in board]
    return rooks(weights, weighted=True, **fields)


def real(board, **fields):
    rng = random.Random(1)
    return rooks(
        [[rng.random() * (cell == "#") for cell in row] for row in board], real=True, **fields
    )


def people(count, **fields):
    names = [f"P{i}" for i in range(count)]
    return {"people": names, "apart": [names[:4]], "k": "full", "samples": 2, "seed": 1, **fields}


def any_board(side, **fields):
    """No clues, and the row totals of a layout."""
    rows = [row.count("*") for row in puzzles.layout(side, side, 1, 0.2)]
    return {"grid": ["?" * side] * side, "row_totals": rows, "seed": 1, **fields}


def generated(side, rule, **fields):
    return {"n": side, "rule": rule, "seed": 1, **fields}


def block_triangular(n):
    return boards.by_rule(n, n, lambda i, j: i // 4 <= j // 4 and (i + j) % 4 != 3)


def staircase_of_twos(n):
    return [[2 * (j <= i) for j in range(n)] for i in range(n)]


def nearly_planar(side):
    board = boards.dominoes(side, side)
    extra = [(5, 200), (100, 3)]
    return boards.by_rule(
        len(board), len(board), lambda i, j: board[i][j] == "#" or (i, j) in extra
    )


def hessenberg(n):
    return boards.by_rule(n, n, lambda i, j: j <= i + 1)


def with_a_wrong_clue(request):
    request["grid"][-1] = "050" + request["grid"][-1][3:]
    return request


ALL = {"probabilities": True, "samples": 20, "list": 20}
ESTIMATE = {"estimate": True, "tolerance": 0.05, "probabilities": True, "explain": True}

# What the request is there for: (its method in Server-Timing, the request)
SWEEPS = {
    "cross": ("cross", lambda: mines(1000, "cross")),
    "square": ("square", lambda: mines(599, "square", explain=True)),
    "deduction": ("deduction", lambda: mines(300, "cross", 0.1)),
    "CaDiCaL": ("search", lambda: mines(40, "square", 0.5, explain=True)),
    "total": ("search", lambda: mines(100, "cross", 0.6, explain=True, total_mines=5000)),
    "refuted total": ("search", lambda: mines(60, "cross", 0.7, total_mines=1000)),
    "conflict": ("cross", lambda: with_a_wrong_clue(mines(500, "cross", explain=True))),
    "odds": ("search", lambda: mines(24, "cross", 0.6, total_mines=288, **ALL, count=True)),
    "long conflict": (
        "cross",
        lambda: {"grid": ["0" * 150] * 150, "total_mines": 1, "explain": True},
    ),
    "list": ("search", lambda: mines(60, "square", 0.7, list=30)),
    "hints": ("search", lambda: mines(200, "square", 0.7, hint=True, grade=True, mistakes=True)),
    "puzzle": ("generate", lambda: generated(150, "square")),
    "puzzle for search": ("generate", lambda: generated(30, "square", max_grade="search")),
    "game": ("generate", lambda: generated(300, "minesweeper", total_mines=18000, start="0,0")),
    "line totals": ("search", lambda: any_board(8, col_totals=[1] * 4 + [None] * 4, **ALL)),
    "walkthrough": ("search", lambda: mines(16, "square", 0.6, steps="all", difficulty=True)),
    "guess": ("search", lambda: mines(6, "minesweeper", 0.8, total_mines=18, guess=True)),
    "level": ("generate", lambda: generated(20, "hex", wrap=True, level=6)),
    "subsets": ("subsets", lambda: rooks(boards.dense(8, 8))),
    "few": ("few", lambda: rooks(boards.dense(1000, 1000), k=4)),
    "nested": ("nested", lambda: rooks(boards.ferrers(1000))),
    "prune": ("prune", lambda: rooks(block_triangular(1000), k=1000, example=True)),
    "parts": ("parts", lambda: rooks(boards.blocks(100, 10))),
    "holes and chain": ("holes+chain", lambda: rooks(boards.menage(1000))),
    "partitions": ("partitions", lambda: rooks(boards.dense(15, 20000))),
    "kinds": ("kinds", lambda: rooks(boards.kinds(7, 35, 80))),
    "ryser": ("ryser", lambda: rooks(boards.dense(24, 24), k=24)),
    "glynn": ("glynn", lambda: rooks(boards.dense(300, 300), k=5)),
    "sweep": ("sweep", lambda: rooks(boards.dominoes(4, 4, 5))),
    "weighted sweep": ("sweep", lambda: weighted(boards.band(200), 9)),
    "back through a sweep": ("sweep", lambda: rooks(boards.band(120), k=60, **ALL)),
    "back through parts": ("parts", lambda: rooks(boards.blocks(10, 10), k=75, **ALL)),
    "back through a staircase": ("nested", lambda: rooks(boards.ferrers(100), k=50, **ALL)),
    "planar": ("planar", lambda: rooks(boards.dominoes(40, 40), k=800, count=True, samples=2)),
    "planar odds": ("planar", lambda: rooks(boards.dominoes(20, 20), k=200, **ALL)),
    "weighted ryser": (
        "ryser",
        lambda: weighted(boards.dense(20, 20), 99, k=20, count=True, **ALL),
    ),
    "weighted glynn": ("glynn", lambda: weighted(boards.filled(40, 40, 0.9), 10**15, k=5)),
    "odds by glynn": ("glynn", lambda: rooks(boards.dense(30, 30), k=6, probabilities=True)),
    "minors": ("minors", lambda: rooks(boards.menage(60), k=60, probabilities=True)),
    "darts": ("darts", lambda: rooks(boards.dense(1000, 1000), k=4, samples=100)),
    "hinge": ("hinge", lambda: rooks(boards.coprime(61), k=61)),
    "rejection": ("rejection", lambda: rooks(boards.dense(200, 200), k=200, samples=2)),
    "factors": ("factors", lambda: rooks(staircase_of_twos(200), weighted=True)),
    "branch": ("branch", lambda: rooks(nearly_planar(24), k="full")),
    "a sweep, or its slices": ("sweep", lambda: rooks(boards.three_a_row(60))),
    "hessenberg": ("hessenberg", lambda: weighted(hessenberg(150), 9, k="full")),
    "real glynn": ("glynn", lambda: real(boards.dense(14, 40), k="any", probabilities=True)),
    "real sweep": ("sweep", lambda: real(boards.band(200), k=150, **ALL)),
    "real parts": ("parts", lambda: real(boards.blocks(6, 10), k="any", **ALL)),
    "slack": ("slack", lambda: rooks(boards.ferrers(100), k="any", **ALL)),
    "one loop": ("shuffle", lambda: people(200, min_cycle="full")),
    "two gifts": ("rejection", lambda: people(100, row_capacity=2, col_capacity=2)),
    "seats": ("diagram", lambda: rooks(boards.dense(20, 6), k="full", col_capacity=4, **ALL)),
    "estimate": ("importance", lambda: rooks(boards.dense(100, 100), k=100, **ESTIMATE)),
}


def essence(reply):
    """Less memory may choose another method, which draws and rounds in its own way."""
    answer = json.loads(reply.body, parse_float=lambda text: f"{float(text):.8f}")
    return answer | {"samples": [len(sample) for sample in answer.get("samples", [])]}


@pytest.mark.parametrize("name", SWEEPS)
def test_every_memory_limit_gives_the_right_answer_or_memory_limit(server, name):
    method, make = SWEEPS[name]
    request = make()
    path = "/mine" if "grid" in request else "/mine/generate" if "n" in request else "/chessboard"
    right = server.post(path, request)
    assert right.status == 200 and method in right.headers["Server-Timing"]
    megabytes, answered = 1, 0
    while answered < 3:
        reply = server.post(f"{path}?memory_mb={megabytes}", request)
        assert reply.problem == "memory-limit" or essence(reply) == essence(right), megabytes
        answered += reply.status == 200
        megabytes += 1 + megabytes // 16


def test_a_bid_for_very_many_slices_does_not_use_up_the_memory(server):
    request = {"board": boards.dominoes(21, 21), "k": "max"}
    assert (
        server.post("/chessboard?memory_mb=5", request).json
        == server.post("/chessboard", request).json
    )
