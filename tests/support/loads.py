"""Request bodies of known cost, for tests of the service."""

import random

from support import boards, puzzles

QUICK = {"board": ["#.", ".#"], "k": 1}
QUICK_ANSWER = {"count": "2"}


def contest_boards(board, copies):
    """Contest text that asks for the board's full placements again and again."""
    return "\n".join([f"{len(board)} {len(board)}", *board, ""]) * copies


def endless():
    """A small body of many seconds' work. No case of it is dear enough to be refused unseen."""
    return contest_boards(boards.dense(31, 31, seed=1), 60)


def brief():
    """A small body that is too dear for the express worker, and done within a second or so."""
    return contest_boards(boards.dense(26, 26, seed=1), 10)


def small_but_hard(seed=1):
    """A mine puzzle under 2 KiB that outstays the express worker, and that nothing can price."""
    return {"grid": puzzles.puzzle(42, 42, seed, "square", 0.5), "rule": "square", "explain": True}


def padded(size):
    """The quick request, in a body of `size` bytes."""
    return b'{"board": ["#.", ".#"], "k": 1}'.ljust(size)


def mine_grid(side):
    return {"grid": puzzles.puzzle(side, side, seed=1)}


def noise(size, seed):
    return random.Random(seed).randbytes(size)
