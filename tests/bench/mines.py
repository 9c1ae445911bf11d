"""Mine grids: speed beside cJSON and the cadical program, and reach."""

import itertools
import json
import re
import subprocess
import tempfile
from pathlib import Path

from mine import any_board
from support import puzzles
from support.server import ROOT

from bench.measure import best_of, duration, installed, report, solve

# From `sgt-mosaic --generate 1 '50x50#1'` and '100x100#1'. The larger takes minutes to make.
MOSAICS = Path(__file__).with_name("mine_mosaics.txt")

# Rule, rows, columns, and the fractions of hidden clues to try. The slowest is reported.
REACH = [
    ("cross", 10, 400_000, [0]),
    ("cross", 400_000, 10, [0]),
    ("square", 600, 600, [0]),
    ("square", 599, 599, [0]),
    ("square", 4000, 4000, [0]),
    ("cross", 300, 300, [0.5]),
    ("cross", 1000, 1000, [0.5]),
    ("square", 100, 100, [tenths / 10 for tenths in range(1, 10)]),
    ("square", 200, 200, [tenths / 10 for tenths in range(1, 10)]),
]


def timed(server, grid, rule, runs=5, query="", **fields):
    """The time to solve a puzzle that has a solution, and the answer, with its layouts checked."""
    seconds, answer = solve(server, "/mine" + query, {"grid": grid, "rule": rule, **fields}, runs)
    assert puzzles.solves(answer["mines"], grid, rule)
    if answer["verdict"] == "multiple":
        assert answer["alternative"] != answer["mines"]
        assert puzzles.solves(answer["alternative"], grid, rule)
    return seconds, answer


def against_cjson(server):
    grid = puzzles.puzzle(4000, 4000, seed=1)
    ours, _ = timed(server, grid, "cross", runs=9, query="?memory_mb=192")
    body = json.dumps({"grid": grid}, separators=(",", ":"))
    peer = float(
        subprocess.check_output(ROOT / "build/tests/bench/cjson_peer", input=body.encode())
    )
    work = "Cross 4000x4000, in 192 MB"
    report(work, duration(ours), f"cJSON {duration(peer)}", ours / peer, at_most=4, aim=1.5)

    tenth, _ = timed(server, puzzles.puzzle(1265, 1265, seed=1), "cross", runs=9)
    work = "Cross, ten times the cells"
    report(work, duration(ours), f"1265x1265 {duration(tenth)}", ours / tenth, at_most=13, aim=10)


def mosaic(game_id):
    cols, cells = re.fullmatch(r"(\d+)x\d+:(\w+)", game_id).groups()
    spelled = re.sub("[a-z]", lambda run: "?" * (ord(run[0]) - ord("a") + 1), cells)
    return puzzles.split(spelled, int(cols))


def direct_clauses(request):
    """Of n cells with k mines, some one of any k + 1 is safe, and of any n - k + 1 is not."""
    cols = len(request["grid"][0])
    for cells, mines, _ in any_board.bounds_of(request):
        variables = sorted(row * cols + col + 1 for row, col in cells)
        yield from itertools.combinations([-variable for variable in variables], mines + 1)
        yield from itertools.combinations(variables, len(variables) - mines + 1)


def cadical(request, runs):
    """The time that the program takes to find one layout, and that layout."""
    rows, cols = any_board.size_of(request)
    area = rows * cols
    lines = [" ".join(map(str, clause)) + " 0\n" for clause in direct_clauses(request)]
    with tempfile.NamedTemporaryFile("w", suffix=".cnf") as formula:
        formula.write(f"p cnf {area} {len(lines)}\n" + "".join(lines))
        formula.flush()
        command = ["cadical", "-q", formula.name]
        seconds, done = best_of(runs, lambda: subprocess.run(command, capture_output=True))
    literals = re.findall(rb"-?\d+", done.stdout)[:area]
    return seconds, puzzles.split("".join(".*"[int(x) > 0] for x in literals), cols)


def against_cadical(server):
    cases = [
        (f"Mosaic {game_id.split(':')[0]}", mosaic(game_id), 3, 10, 100)
        for game_id in MOSAICS.read_text().split()
    ]
    hard = puzzles.puzzle(100, 100, seed=1, rule="square", hidden=0.5)
    cases.append(("Square 100x100, half hidden", hard, 1, 1, 10))
    for work, grid, runs, at_least, aim in cases:
        ours, answer = timed(server, grid, "square", runs=10 * runs)
        peer, mines = cadical({"grid": grid, "rule": "square"}, runs)
        assert puzzles.solves(mines, grid, "square")
        assert answer["verdict"] == "multiple" or answer["mines"] == mines
        report(work, duration(ours), f"cadical {duration(peer)}", peer / ours, at_least, aim=aim)


def hexagons_against_cadical(server):
    request = any_board.puzzle({"n": 100, "rule": "hex"}, seed=1, density=0.25, hidden=0.4)
    ours, answer = solve(server, "/mine", request, runs=30)
    peer, mines = cadical(request, runs=3)
    bounds = list(any_board.bounds_of(request))
    assert all(any_board.meets(any_board.mines_in(x), bounds) for x in (mines, answer["mines"]))
    work = "Hexagons 100x100, 40% hidden"
    report(work, duration(ours), f"cadical {duration(peer)}", peer / ours, 10, aim=200)


def hints(server):
    """An expert board, from nearly untouched to nearly finished."""
    mines = "".join(puzzles.layout(16, 30, seed=1, share=0.2))
    slowest = 0
    for tenths in range(1, 10):
        grid = puzzles.puzzle(16, 30, 1, "minesweeper", hidden=tenths / 10, share=0.2)
        fields = {"explain": True, "total_mines": mines.count("*")}
        seconds, answer = timed(server, grid, "minesweeper", **fields)
        assert all(hint in ("?", cell) for hint, cell in zip("".join(answer["forced"]), mines))
        slowest = max(slowest, seconds)
    report("Minesweeper 16x30, explain with a total, slowest", duration(slowest))


def conflicts(server):
    wrong = "".join(puzzles.layout(40, 40, seed=1)).count("*") + 1
    game = any_board.position({"n": 44, "rule": "minesweeper", "total_mines": 380}, 1, opened=800)
    for work, request in {
        "Cross 150x150 of zeros, total 1": {"grid": ["0" * 150] * 150, "total_mines": 1},
        "Cross 40x40, total off by one": {"grid": puzzles.puzzle(40, 40, 1), "total_mines": wrong},
        "Game 44x44, total far too high": {**game, "total_mines": 1200},
        "Strip of 16001, marked ends": {"grid": ["1" * 16001], "known": [f"*{'?' * 15999}*"]},
    }.items():
        seconds, answer = solve(server, "/mine", {**request, "explain": True})
        report(f"{work}: {len(answer['conflict'])} facts", duration(seconds))


def reach(server):
    for rule, rows, cols, fractions in REACH:
        grids = {hidden: puzzles.puzzle(rows, cols, 1, rule, hidden) for hidden in fractions}
        seconds, hidden = max((timed(server, grids[s], rule, runs=2)[0], s) for s in fractions)
        clues = f"{hidden:.0%} hidden" if hidden else "fully clued"
        worst = " (slowest fraction)" if len(fractions) > 1 else ""
        report(f"{rule.capitalize()} {rows}x{cols}, {clues}{worst}", duration(seconds))


def reach_on_any_board(server):
    for work, request in {
        "Hexagons 300x300, 40% hidden": any_board.puzzle({"n": 300, "rule": "hex"}, 1, 0.25, 0.4),
        "30x30 with all line totals, 70% hidden": any_board.puzzle(
            {"n": 30, "rule": "minesweeper"}, 1, 0.25, 0.7, line_totals=True
        ),
        "60 queens": any_board.queens(60),
        "200 queens": any_board.queens(200),
    }.items():
        report(work, duration(solve(server, "/mine", request, runs=2)[0]))


def run(server):
    against_cjson(server)
    if installed("cadical", "cadical"):
        against_cadical(server)
        hexagons_against_cadical(server)
    hints(server)
    conflicts(server)
    reach(server)
    reach_on_any_board(server)
