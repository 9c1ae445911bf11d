"""Mine puzzles of any shape for the Python tests and the benchmarks, as requests."""

import itertools
import random

BLOCK = list(itertools.product((-1, 0, 1), repeat=2))
KNIGHT = [(i, j) for i, j in itertools.product(range(-2, 3), repeat=2) if abs(i * j) == 2]


def size_of(request):
    grid = request.get("grid")
    return (len(grid), len(grid[0])) if grid else (request["n"], request.get("m", request["n"]))


def cells_of(request):
    return list(itertools.product(*map(range, size_of(request))))


def counted(request, row, col):
    """The cells that a clue counts."""
    side = 1 if row % 2 else -1
    shapes = {
        "cross": [(i, j) for i, j in BLOCK if not i or not j],
        "hex": [(i, j) for i, j in BLOCK if not i or j in (0, side)],
        "knight": KNIGHT,
    }
    offsets = request.get("neighbours") or shapes.get(request.get("rule", "cross"), BLOCK)
    rows, cols = size_of(request)
    reached = [(row + i, col + j) for i, j in offsets]
    if request.get("wrap"):
        return {(i % rows, j % cols) for i, j in reached}
    return {(i, j) for i, j in reached if 0 <= i < rows and 0 <= j < cols}


def bounds_of(request):
    """All that a request says, as (cells, least mines, most mines)."""
    cells = cells_of(request)
    for row, col in cells:
        clue = request["grid"][row][col] if "grid" in request else "?"
        if clue != "?":
            yield counted(request, row, col), int(clue), int(clue)
        if clue != "?" and request.get("rule", "cross") not in ("cross", "square"):
            yield {(row, col)}, 0, 0
        for marks in (request[name] for name in ("known", "given") if name in request):
            if marks[row][col] != "?":
                yield {(row, col)}, *[".*".index(marks[row][col])] * 2
    for axis, name in enumerate(("row_totals", "col_totals")):
        for line, mines in enumerate(request.get(name, [])):
            if mines is not None:
                yield {cell for cell in cells if cell[axis] == line}, mines, mines
    for group in request.get("groups", []):
        least, most = group.get("min", 0), group.get("max", len(cells))
        yield set(map(tuple, group["cells"])), group.get("mines", least), group.get("mines", most)
    if "total_mines" in request:
        yield set(cells), request["total_mines"], request["total_mines"]


def mines_in(layout):
    return {(i, j) for i, row in enumerate(layout) for j, cell in enumerate(row) if cell == "*"}


def meets(mines, bounds):
    return all(least <= len(cells & mines) <= most for cells, least, most in bounds)


def with_clues(request, mines, shown):
    """The request with a grid, in which the `shown` cells have their clues."""
    rows, cols = size_of(request)
    grid = [["?"] * cols for _ in range(rows)]
    for row, col in shown:
        grid[row][col] = str(len(counted(request, row, col) & mines))
    return {**request, "grid": ["".join(row) for row in grid]}


def puzzle(request, seed, density, hidden, line_totals=False):
    """Random mines, and clues on the safe cells but for about `hidden` of them."""
    rng, cells = random.Random(seed), cells_of(request)
    mines = {cell for cell in cells if rng.random() < density}
    shown = [cell for cell in cells if cell not in mines and rng.random() >= hidden]
    totals = {
        name: [sum(mine[axis] == line for mine in mines) for line in range(size_of(request)[axis])]
        for axis, name in enumerate(("row_totals", "col_totals") if line_totals else ())
    }
    return {**with_clues(request, mines, shown), **totals}


def position(request, seed, opened):
    """A game with the request's total, and so many open cells, each beside another."""
    rng, cells = random.Random(seed), cells_of(request)
    mines = set(rng.sample(cells, request["total_mines"]))
    shown, edge = set(), [rng.choice([cell for cell in cells if cell not in mines])]
    while edge and len(shown) < opened:
        cell = edge.pop(rng.randrange(len(edge)))
        if cell not in mines and cell not in shown:
            shown.add(cell)
            edge += sorted(counted(request, *cell))
    return with_clues(request, mines, shown)


def queens(n):
    diagonals = [
        [[i, j] for i in range(n) for j in range(n) if i + sign * j == offset]
        for sign in (1, -1)
        for offset in range(-n, 2 * n)
    ]
    groups = [{"cells": cells, "max": 1} for cells in diagonals if cells]
    return {"n": n, "row_totals": [1] * n, "col_totals": [1] * n, "groups": groups}


def kings(n):
    corners = itertools.product(range(n - 1), repeat=2)
    blocks = [[[i + a, j + b] for a in (0, 1) for b in (0, 1)] for i, j in corners]
    return {"n": n, "groups": [{"cells": cells, "max": 1} for cells in blocks]}


def corridor(length, total):
    """One long component, whose layouts have many different numbers of mines."""
    grid = ["?" * length, "?3" * (length // 2), "?" * length]
    return {"grid": grid, "rule": "minesweeper", "total_mines": total}
