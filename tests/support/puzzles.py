"""Seeded mine layouts and their clue grids, each as a list of row strings."""

import random

MINE_BITS = bytes.maketrans(b".*", b"\0\1")
DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def coin_flips(rng, count, share):
    """`count` bytes, of which about `share` are 1 and the others 0."""
    return rng.randbytes(count).translate(bytes(byte < 256 * share for byte in range(256)))


def layout(rows, cols, seed, share=0.5):
    """Rows of `*` and `.`, with mines in about `share` of the cells."""
    flips = coin_flips(random.Random(seed), rows * cols, share)
    return split(flips.translate(bytes.maketrans(b"\0\1", b".*")).decode(), cols)


def split(cells, cols, stride=None):
    return [cells[start : start + cols] for start in range(0, len(cells), stride or cols)]


def clues(layout, rule="cross"):
    """Every clue of a layout. The board is one integer, a byte a cell, so a shift moves it all."""
    cols = len(layout[0])
    cells = (".".join(layout) + ".").encode().translate(MINE_BITS)
    board, row = int.from_bytes(cells, "little"), 8 * (cols + 1)
    across = board + (board << 8) + (board >> 8)
    beside = board if rule == "cross" else across
    counts = (across + (beside << row) + (beside >> row)).to_bytes(len(cells) + cols + 2, "little")
    return split(counts[: len(cells)].translate(DIGITS).decode(), cols, stride=cols + 1)


def puzzle(rows, cols, seed, rule="cross", hidden=0.0, share=0.5):
    """The clues of layout(rows, cols, seed, share), with about `hidden` of them as `?`."""
    mines = layout(rows, cols, seed, share)
    grid = clues(mines, rule)
    if not hidden and rule != "minesweeper":
        return grid
    covered = coin_flips(random.Random(f"hidden {seed}"), rows * cols, hidden)
    cells = zip("".join(grid), "".join(mines), covered)
    shown = (
        "?" if cover or (rule, mine) == ("minesweeper", "*") else clue
        for clue, mine, cover in cells
    )
    return split("".join(shown), cols)


def solves(mines, grid, rule="cross"):
    """Whether a layout gives every clue that the grid shows."""
    counted = clues(mines, rule)
    if counted == grid and rule != "minesweeper":
        return True
    return [len(row) for row in mines] == [len(row) for row in grid] and all(
        clue == "?" or (clue == count and (rule, mine) != ("minesweeper", "*"))
        for clue, count, mine in zip("".join(grid), "".join(counted), "".join(mines))
    )
