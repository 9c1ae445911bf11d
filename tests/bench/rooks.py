"""Rook counts: speed beside PARI/GP and SageMath, the gain from a second thread, and reach."""

import json
import subprocess
from pathlib import Path

from support import boards
from support.server import Server

from bench.measure import best_of, duration, installed, report, solve

# SageMath gets each board as it is made, which is the order that suits it best. Ours is shuffled.
AGAINST_SAGE = [
    ("Dense 18x18, all k", boards.dense(18, 18), 500, 5000),
    ("Band of 300 rows, all k", boards.band(300), 30, 300),
    ("Dominoes on 12x12, all k", boards.dominoes(12, 12), 30, 300),
    ("30 blocks of 10x10, all k", boards.blocks(30, 10), 30, 300),
]

# For a size: its name, the board, and k if only one is wanted. Then the sizes.
REACH = [
    (lambda n: (f"Band of {n} rows, all k", boards.band(n), None), [500, 2000]),
    (lambda n: (f"Ferrers board of {n} rows, all k", boards.ferrers(n), None), [1000, 5000]),
    (lambda n: (f"Menage board of {n} rows, k = n", boards.menage(n), n), [1000, 5000]),
    (lambda n: (f"Three cells in each of {n} rows", boards.three_a_row(n), None), [60, 80, 100]),
    (lambda n: (f"Domino tilings of {n}x{n}", boards.dominoes(n, n), n * n // 2), [18, 24]),
    (lambda n: (f"Dominoes in {n}x{n}x{n}, all k", boards.dominoes(n, n, n), None), [4, 5]),
    (lambda n: (f"40x120, rows of {n} kinds, all k", boards.kinds(n, 40, 120), None), [5, 8]),
    (lambda n: (f"Dense {n}x{n}, all k", boards.dense(n, n), None), [24, 28]),
    (lambda n: (f"Dense {n}x{n}, k = {n - 1}", boards.dense(n, n), n - 1), [27, 32]),
    (lambda k: (f"Dense 2000x2000, k = {k}", boards.dense(2000, 2000), k), [3, 4]),
    (lambda n: (f"Dense {n}x{n}, k = 5", boards.dense(n, n), 5), [50, 500]),
    (lambda n: (f"Dense {n}x{n}, k = {n} (hopeless)", boards.dense(n, n), n), [60]),
]


def count(server, board, k=None, runs=20):
    return solve(server, "/chessboard", {"board": boards.shuffled(board), "k": k}, runs)


def output_of(command, given):
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def against_pari(server):
    board = boards.dense(26, 26)
    cells = ";".join(",".join(str(int(cell == "#")) for cell in row) for row in board)
    script = f'm = [{cells}]; gettime(); p = matpermanent(m); print(gettime(), " ", p)'
    milliseconds, permanent = output_of(["gp", "-q", "-f"], script).split()
    theirs = int(milliseconds) / 1000
    ours, answer = count(server, board, 26)
    assert answer["count"] == permanent, "PARI/GP disagrees"
    peer = f"PARI/GP {duration(theirs)}"
    report("Dense 26x26, k = 26", duration(ours), peer, theirs / ours, at_least=150, aim=1000)


def against_sage(server):
    command = ["sage", "-python", Path(__file__).with_name("rook_sage.py")]
    lines = output_of(command, json.dumps([board for _, board, *_ in AGAINST_SAGE])).splitlines()
    for (work, board, least, aim), line in zip(AGAINST_SAGE, lines, strict=True):
        theirs, counts = json.loads(line)
        ours, answer = count(server, board)
        assert answer["rook_numbers"] == counts, f"SageMath disagrees: {work}"
        peer = f"SageMath {duration(theirs)}"
        report(work, duration(ours), peer, theirs / ours, at_least=least, aim=aim)


def second_thread():
    def permanent_on(threads):
        with Server("--quiet", "--threads", threads) as server:
            return count(server, boards.dense(30, 30), 30, runs=5)

    # In turns, so that a spell of noise on the machine does not fall on one side alone.
    rounds = [(permanent_on("1"), permanent_on("2")) for _ in range(4)]
    (one, expected), (two, answer) = (min(side, key=lambda run: run[0]) for side in zip(*rounds))
    assert answer == expected, "one thread and two disagree"
    peer = f"one thread {duration(one)}"
    report("Dense 30x30, k = 30, two threads", duration(two), peer, one / two, at_least=1.7)


def reach(server, work, board, k):
    """One run, which is reported even if it meets a limit."""
    body = json.dumps({"board": boards.shuffled(board), "k": k}).encode()
    with server.connect() as client:
        seconds, reply = best_of(1, lambda: client.exchange("POST", "/chessboard", body))
    report(work, duration(seconds), "" if reply.status == 200 else reply.json["type"])


def run(server):
    if installed("gp", "pari-gp"):
        against_pari(server)
    if installed("sage", "sagemath"):
        against_sage(server)
    second_thread()
    for case, sizes in REACH:
        for size in sizes:
            reach(server, *case(size))
