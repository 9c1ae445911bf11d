"""Wherever memory runs out, in whichever method, the reply is `memory-limit` and never wrong."""

import pytest

from support import boards, puzzles


def mines(side, rule, hidden=0.0, **fields):
    return {"grid": puzzles.puzzle(side, side, 1, rule, hidden), "rule": rule, **fields}


def rooks(board, **fields):
    return {"board": board, **fields}


def block_triangular(n):
    return boards.by_rule(n, n, lambda i, j: i // 4 <= j // 4 and (i + j) % 4 != 3)


def with_a_wrong_clue(request):
    request["grid"][-1] = "050" + request["grid"][-1][3:]
    return request


# What the request is there for: (its method in Server-Timing, the request)
SWEEPS = {
    "cross": ("cross", lambda: mines(1000, "cross")),
    "square": ("square", lambda: mines(599, "square", explain=True)),
    "deduction": ("deduction", lambda: mines(300, "cross", 0.1)),
    "CaDiCaL": ("search", lambda: mines(40, "square", 0.5, explain=True)),
    "total": ("search", lambda: mines(100, "cross", 0.6, explain=True, total_mines=5000)),
    "refuted total": ("search", lambda: mines(60, "cross", 0.7, total_mines=1000)),
    "conflict": ("cross", lambda: with_a_wrong_clue(mines(500, "cross", explain=True))),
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
}


@pytest.mark.parametrize("name", SWEEPS)
def test_every_memory_limit_gives_the_right_answer_or_memory_limit(server, name):
    method, make = SWEEPS[name]
    request = make()
    path = "/mine" if "grid" in request else "/chessboard"
    right = server.post(path, request)
    assert right.status == 200 and method in right.headers["Server-Timing"]
    megabytes, answered = 1, 0
    while answered < 3:
        reply = server.post(f"{path}?memory_mb={megabytes}", request)
        assert reply.problem == "memory-limit" or reply.body == right.body, megabytes
        answered += reply.status == 200
        megabytes += 1 + megabytes // 16
