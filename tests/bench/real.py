"""Real weights: speed beside PARI/GP, what probabilities cost, and reach."""

import random

from bench.measure import attempt, duration, installed, output_of, report, solve


def likelihoods(rows, cols, decades=1):
    rng = random.Random(0)
    return [[10 ** (-decades * rng.random()) for _ in range(cols)] for _ in range(rows)]


def run(server):
    board = likelihoods(22, 22)
    request = {"board": board, "real": True, "k": "full"}
    ours, answer = solve(server, "/chessboard", request, 100)
    if installed("gp", "pari-gp"):
        cells = ";".join(",".join(map(str, row)) for row in board)
        script = f'm = [{cells}]; gettime(); p = matpermanent(m); print(gettime(), " ", p)'
        milliseconds, value = output_of(["gp", "-q", "-f"], script).split(maxsplit=1)
        assert abs(float(value.replace(" ", "")) / float(answer["value"]) - 1) < 1e-9
        theirs = int(milliseconds) / 1000
        peer = f"PARI/GP {duration(theirs)}"
        report("Real 22x22", duration(ours), peer, theirs / ours, at_least=700, aim=2000)
    both, _ = solve(server, "/chessboard", request | {"probabilities": True}, 100)
    peer = f"its value {duration(ours)}"
    report("Its probabilities", duration(both), peer, both / ours, at_most=5, aim=3)
    attempt(server, "Real 30x30", request | {"board": likelihoods(30, 30)})
    for rows, cols in (20, 24), (24, 40):
        fields = {"board": likelihoods(rows, cols, 30), "k": "any", "probabilities": True}
        attempt(server, f"Real probabilities, {rows}x{cols}, any k", request | fields)
