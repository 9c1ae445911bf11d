"""Tilings, whose boards are planar: speed beside PARI/GP, and reach for each kind of question."""

import itertools
import random

from bench.measure import attempt, duration, installed, output_of, report, solve

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def dominoes(squares):
    """The two squares of each place for a domino, the even one first."""
    squares = set(squares)
    places = [((x, y), (x + i, y + j)) for x, y in sorted(squares) for i, j in STEPS]
    return [(a, b) for a, b in places if sum(a) % 2 == 0 and b in squares]


def square(side, holes=0):
    """Pairs of holes lie along the diagonal, a knight's move apart."""
    gone = {(5 * i + x, 5 * i + y) for i in range(1, holes // 2 + 1) for x, y in [(0, 0), (1, 2)]}
    return dominoes(set(itertools.product(range(side), repeat=2)) - gone)


def aztec(order):
    squares = itertools.product(range(-order, order), repeat=2)
    return dominoes((x, y) for x, y in squares if abs(2 * x + 1) + abs(2 * y + 1) <= 2 * order)


def hexagon(side):
    """The two triangles of each place for a lozenge, named by the three strips that they lie in."""
    strips = range(2 * side)
    ups = [(x, y, 3 * side - 2 - x - y) for x in strips for y in strips]
    places = [(up, (*up[:i], up[i] + 1, *up[i + 1 :])) for up in ups for i in range(3)]
    return [(up, down) for up, down in places if all(strip in strips for strip in up + down)]


def numbered(places):
    """For each of the two ends, the number of every line, in the order of the plane."""
    return [{line: i for i, line in enumerate(sorted(set(lines)))} for lines in zip(*places)]


def shuffled_request(places):
    rows, cols = numbered(places)
    n, rng = len(rows), random.Random(0)
    row_at, col_at = rng.sample(range(n), n), rng.sample(range(n), n)
    return {"n": n, "k": n, "cells": sorted([row_at[rows[a]], col_at[cols[b]]] for a, b in places)}


def against_pari(server):
    """PARI/GP is given the signs and a banded order, which suits it best. Ours is shuffled."""
    places = square(40)
    rows, cols = numbered(places)
    script = f"m = matrix({len(rows)}, {len(cols)});\n"
    for a, b in places:
        script += f"m[{rows[a] + 1}, {cols[b] + 1}] = {-1 if a[0] == b[0] and a[0] % 2 else 1};\n"
    script += 'gettime(); d = abs(matdet(m)); print(gettime(), " ", d)'
    milliseconds, count = output_of(["gp", "-q", "-f", "-s", "1G"], script).split()
    theirs = int(milliseconds) / 1000
    ours, answer = solve(server, "/chessboard", shuffled_request(places), runs=20)
    assert answer["count"] == count, "PARI/GP disagrees"
    peer = f"PARI/GP {duration(theirs)}"
    report("Domino tilings of 40x40", duration(ours), peer, theirs / ours, at_least=484, aim=1000)


REACH = [
    ("Domino tilings of 100x100", lambda: square(100), {}),
    ("Domino tilings of 100x100 with 30 holes", lambda: square(100, 30), {}),
    ("Domino tilings of 200x200", lambda: square(200), {}),
    ("Aztec diamond of order 60", lambda: aztec(60), {}),
    ("Lozenges in a hexagon of side 40", lambda: hexagon(40), {}),
    ("Dominoes on 40x40, probabilities", lambda: square(40), {"probabilities": True}),
    ("Dominoes on 40x40, 100 draws", lambda: square(40), {"samples": 100}),
    ("Dominoes on 100x100, one draw", lambda: square(100), {"samples": 1}),
    ("Aztec diamond of order 50, one draw", lambda: aztec(50), {"samples": 1}),
]


def run(server):
    if installed("gp", "pari-gp"):
        against_pari(server)
    for work, make, fields in REACH:
        attempt(server, work, {**shuffled_request(make()), **fields})
