#!/usr/bin/env python3
"""Plays expert Minesweeper against a running gridsolve:  docs/bot.py [GAMES [HOST:PORT]]"""

import json
import random
import sys
from http.client import HTTPConnection
from typing import Callable

ROWS, COLS, MINES = 16, 30, 99
CELLS = [(row, col) for row in range(ROWS) for col in range(COLS)]


def play(connection: HTTPConnection, seed: int, watch: Callable = lambda grid, mines: None) -> bool:
    """Whether it wins a game whose first cell, a corner, is safe. `watch` sees every position."""
    mines = set(random.Random(seed).sample(CELLS[1:], MINES))
    shown: dict[tuple[int, int], int] = {}
    moves = [CELLS[0]]
    while mines.isdisjoint(moves):
        shown |= {(i, j): sum(abs(r - i) <= 1 >= abs(c - j) for r, c in mines) for i, j in moves}
        if len(shown) + MINES == len(CELLS):
            return True
        grid = ["".join(str(shown.get((i, j), "?")) for j in range(COLS)) for i in range(ROWS)]
        watch(grid, mines)
        request = {"grid": grid, "rule": "minesweeper", "total_mines": MINES, "guess": True}
        connection.request("POST", "/mine", json.dumps(request))
        guess = json.load(connection.getresponse())["guess"]
        safe = [cell for cell in guess["candidates"] if cell["safety"] == 1]
        moves = [(cell["row"], cell["col"]) for cell in [guess, *safe]]
    return False


def main(games: str = "100", address: str = "localhost:8080") -> None:
    connection = HTTPConnection(address)
    print(f"won {sum(play(connection, seed) for seed in range(int(games)))} of {games} games")


if __name__ == "__main__":
    main(*sys.argv[1:])
