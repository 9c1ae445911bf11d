"""Mine odds: speed beside `explain`, reach, and how true they come in games."""

import functools
import http.client
import random
import runpy
import statistics
from collections import Counter

from mine import any_board
from support import puzzles
from support.server import ROOT

from bench.measure import duration, report, solve

play = runpy.run_path(str(ROOT / "docs/bot.py"))["play"]

GAMES = 300
EXPERT = {"rule": "minesweeper", "total_mines": 99}


def against_explain(server):
    positions = []
    connection = http.client.HTTPConnection(server.host, server.port)
    for seed in range(20):
        play(connection, seed, lambda grid, *_: positions.append(grid))
    times = {"probabilities": [], "explain": []}
    for grid in positions:
        for question, seconds in times.items():
            seconds.append(solve(server, "/mine", {"grid": grid, question: True, **EXPERT})[0])
    ours, peer = map(statistics.median, times.values())
    work = f"Probabilities, median of {len(positions)} expert positions"
    report(work, duration(ours), f"explain {duration(peer)}", ours / peer, at_most=3, aim=1)
    report("Probabilities, slowest of those", duration(max(times["probabilities"])))


def other_shapes(server):
    """Expert positions from barely opened to nearly finished, by the mean of their times."""

    def mean_time(shape):
        game = {"n": 16, "m": 30, **EXPERT, **shape, "probabilities": True}
        positions = (any_board.position(game, seed, 10 + 9 * seed) for seed in range(40))
        return statistics.mean(solve(server, "/mine", request)[0] for request in positions)

    plain = mean_time({})
    for name, shape, at_most in [
        ("hexagons", {"rule": "hex"}, 2),
        ("a torus", {"wrap": True}, 2),
        ("knight's moves", {"rule": "knight"}, None),
    ]:
        ours, peer = mean_time(shape), f"plain {duration(plain)}"
        report(
            f"Probabilities, expert on {name}", duration(ours), peer, ours / plain, None, at_most, 1
        )


def calibration(server):
    """Of the cells given 19.5 to 20.5% when the bot has to guess, how many were mines."""
    tally = Counter()

    def watch(client, grid, mines):
        request = {"grid": grid, "probabilities": True, **EXPERT}
        marginals = client.exchange("POST", "/mine", request).json["probabilities"]
        cells = [(i, j) for i, row in enumerate(grid) for j, cell in enumerate(row) if cell == "?"]
        if all(marginals[i][j] for i, j in cells):
            tally.update((i, j) in mines for i, j in cells if abs(marginals[i][j] - 0.2) <= 0.005)

    connection = http.client.HTTPConnection(server.host, server.port)
    with server.connect() as client:
        for seed in range(GAMES):
            play(connection, seed, functools.partial(watch, client))
    report(f"Mines among {tally.total()} cells given 20%", f"{tally[True] / tally.total():.1%}")


def position(rows, cols, mines, seed, opened):
    """Minesweeper with a random layout, in which the `opened` cells are safe and show a clue."""
    others = [(i, j) for i in range(rows) for j in range(cols) if (i, j) not in opened]
    hot = set(random.Random(seed).sample(others, mines))
    layout = ["".join(".*"[(i, j) in hot] for j in range(cols)) for i in range(rows)]
    return [
        "".join(clue if (i, j) in opened else "?" for j, clue in enumerate(row))
        for i, row in enumerate(puzzles.clues(layout, "minesweeper"))
    ]


def pegboard(rows, cols, mines, seed):
    """A clue on every second cell of every second row, which leaves the most to count."""
    pegs = {(i, j) for i in range(0, rows, 2) for j in range(0, cols, 2)}
    return position(rows, cols, mines, seed, pegs)


def game(rows, cols, mines, seed):
    """Patches of 10x10 cells in a chequered pattern, with 70% of their cells open."""
    rng = random.Random(seed)
    cells = [(i, j) for i in range(rows) for j in range(cols) if (i // 10 + j // 10) % 2]
    return position(rows, cols, mines, seed, {at for at in cells if rng.random() < 0.7})


def counted(make, rows, cols, mines):
    """The request for the count and probabilities of a game or a pegboard."""
    grid = make(rows, cols, mines, seed=1)
    return {"grid": grid, **EXPERT, "total_mines": mines, "count": True, "probabilities": True}


def reach(server):
    for make, rows, cols, mines in [
        (game, 70, 70, 1000),
        (game, 200, 200, 8000),
        (game, 500, 500, 50000),
        (pegboard, 16, 30, 99),
        (pegboard, 24, 30, 150),
    ]:
        seconds, answer = solve(server, "/mine", counted(make, rows, cols, mines), runs=2)
        assert abs(sum(map(sum, answer["probabilities"])) - mines) < 1e-6
        report(f"Count and probabilities, {make.__name__} {rows}x{cols}", duration(seconds))


def reach_on_any_board(server):
    lines = functools.partial(any_board.puzzle, seed=1, line_totals=True)
    for work, request in {
        "Probabilities, 8x8 with all line totals": lines({"n": 8}, density=0.5, hidden=1),
        "Probabilities, 12x12 with those and clues": lines(
            {"n": 12, "rule": "minesweeper"}, density=0.25, hidden=0.75
        ),
        "Count of 10 queens": any_board.queens(10),
        "Count of 12 queens": any_board.queens(12),
        "Count, 3x1500 corridor with a total": any_board.corridor(1500, 1400),
    }.items():
        question = "count" if work.startswith("Count") else "probabilities"
        report(work, duration(solve(server, "/mine", {**request, question: True}, runs=1)[0]))


def run(server):
    against_explain(server)
    other_shapes(server)
    reach(server)
    reach_on_any_board(server)
    calibration(server)
