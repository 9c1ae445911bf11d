"""Dense boards: speed beside PARI/GP and SageMath, and the cost of threads and marginals."""

import json
import random
from pathlib import Path

from support import boards
from support.server import Server

from bench.measure import duration, installed, output_of, report, solve


def ask(server, board, runs=20, **fields):
    return solve(server, "/chessboard", {"board": board, **fields}, runs)


def weights(side, most, seed=0):
    rng = random.Random(seed)
    return [[rng.randint(0, most) for _ in range(side)] for _ in range(side)]


def against_pari(server, work, matrix, runs, **targets):
    cells = ";".join(",".join(map(str, row)) for row in matrix)
    script = f'm = [{cells}]; gettime(); p = matpermanent(m); print(gettime(), " ", p)'
    milliseconds, permanent = output_of(["gp", "-q", "-f"], script).split()
    theirs = int(milliseconds) / 1000
    ours, answer = ask(server, matrix, runs, k=len(matrix), weighted=True)
    assert answer["count"] == permanent, f"PARI/GP disagrees: {work}"
    report(work, duration(ours), f"PARI/GP {duration(theirs)}", theirs / ours, **targets)


def against_sage(server):
    board = boards.dense(18, 18)
    command = ["sage", "-python", Path(__file__).with_name("rook_sage.py")]
    theirs, counts = json.loads(output_of(command, json.dumps([board])))
    ours, answer = ask(server, boards.shuffled(board), runs=100)
    assert answer["rook_numbers"] == counts, "SageMath disagrees"
    peer = f"SageMath {duration(theirs)}"
    report("Dense 18x18, all k", duration(ours), peer, theirs / ours, at_least=3000, aim=20000)


def past_128_bits():
    with Server("--quiet", "--timeout-ms", "120000") as server:
        half, _ = ask(server, boards.filled(36, 36, 0.5), runs=1, k=36)
        fuller, answer = ask(server, boards.filled(36, 36, 0.85), runs=1, k=36)
    assert int(answer["count"]) > 2**128, "the fuller board's count fits 128 bits"
    peer = f"half full {duration(half)}"
    report("36x36, 85% full, k = 36", duration(fuller), peer, fuller / half, at_most=5, aim=1.5)


def second_thread():
    def permanent_on(threads):
        with Server("--quiet", "--threads", threads) as server:
            return ask(server, boards.dense(30, 30), runs=5, k=30)

    # In turns, so that a spell of noise on the machine does not fall on one side alone.
    rounds = [(permanent_on("1"), permanent_on("2")) for _ in range(4)]
    (one, expected), (two, answer) = (min(side, key=lambda run: run[0]) for side in zip(*rounds))
    assert answer == expected, "one thread and two disagree"
    peer = f"one thread {duration(one)}"
    report("Dense 30x30, k = 30, two threads", duration(two), peer, one / two, at_least=1.7)


def probabilities(server, side, k, runs, **targets):
    board = boards.dense(side, side)
    counting, _ = ask(server, board, runs, k=k)
    ours, answer = ask(server, board, runs, k=k, probabilities=True)
    assert abs(sum(map(sum, answer["probabilities"])) - k) < 1e-9, "they do not add up to k"
    work = f"Probabilities on dense {side}x{side}, k = {k}"
    report(work, duration(ours), f"the count {duration(counting)}", ours / counting, **targets)


def wide(server):
    seconds, _ = ask(server, boards.dense(20, 5000), runs=1)
    report("Dense 20x5000, all k", duration(seconds))


def run(server):
    if installed("gp", "pari-gp"):
        ones = [[int(cell == "#") for cell in row] for row in boards.dense(26, 26)]
        against_pari(server, "Dense 26x26, k = 26", ones, 50, at_least=2755, aim=5000)
        against_pari(server, "24x24 with entries 0 to 9", weights(24, 9), 20, at_least=50, aim=300)
        against_pari(server, "24x24 with entries 0 to 10^15", weights(24, 10**15), 1)
    if installed("sage", "sagemath"):
        against_sage(server)
    past_128_bits()
    second_thread()
    wide(server)
    probabilities(server, 18, 9, 100, at_most=10, aim=4)
    probabilities(server, 24, 24, 5)
    probabilities(server, 30, 30, 3, at_most=45, aim=10)
