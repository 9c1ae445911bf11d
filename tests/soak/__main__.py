"""Mixes good, bad, huge and abandoned requests with killed workers, for the given seconds."""

import collections
import contextlib
import math
import os
import random
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from support import boards, loads, processes, puzzles
from support.server import Server, encode, wait_for

CLIENTS = 8
TOLERATED_GROWTH_MB = 4


def mines(side, seed):
    """Even sides that are not 4 mod 5 have one layout."""
    layout = puzzles.layout(side, side, seed)
    return "/mine", encode({"grid": puzzles.clues(layout)}), {"verdict": "unique", "mines": layout}


def derangements(n):
    count = sum((-1) ** i * math.perm(n, n - i) for i in range(n + 1))
    board = boards.shuffled(boards.by_rule(n, n, lambda i, j: i != j), n)
    return "/chessboard", encode({"board": board, "k": n}), {"count": str(count)}


def hidden_clues(seed):
    grid = puzzles.puzzle(30, 30, seed, "square", hidden=0.5)

    def fits(answer):
        return puzzles.solves(answer["mines"], grid, "square")

    return "/mine", encode({"grid": grid, "rule": "square"}), fits


def new_puzzle(seed):
    def fits(answer):
        return puzzles.solves(answer["mines"], answer["grid"], "square")

    return f"/mine/generate?n=30&rule=square&seed={seed}", b"", fits


def gift_draw(n):
    def fits(answer):
        (draw,) = answer["samples"]
        return len({cell["col"] for cell in draw if cell["row"] != cell["col"]}) == n

    rows = "\n".join(boards.by_rule(n, n, lambda i, j: i != j))
    return "/chessboard?k=full&samples=1", encode(rows), fits


# kind: (weight, [(path, body, the answer, or a test of it, or the problem, or None to leave)])
HUGE = mines(3000, 1)
MIX = {
    "good": (60, [mines(20, i) for i in range(20)] + [derangements(n) for n in range(1, 100, 3)]),
    "search": (5, [hidden_clues(seed) for seed in range(10)]),
    "chance": (5, [new_puzzle(seed) for seed in range(5)] + [gift_draw(n) for n in (5, 50, 200)]),
    "bad": (20, [("/mine", b'{"' + loads.noise(99, i), "invalid-json") for i in range(20)]),
    "huge": (2, [HUGE, ("/mine", b" " * (40 << 20), "too-large")]),
    "memory limit": (1, [("/mine?memory_mb=12", HUGE[1], "memory-limit")]),
    "time limit": (1, [("/chessboard?timeout_ms=200", loads.endless(), "time-limit")]),
    "abandoned": (3, [("/chessboard", loads.endless(), None), ("/mine", HUGE[1], None)]),
}


def attempt(server, rng):
    """Sends one request, and says what came of it."""
    (kind,) = rng.choices(list(MIX), [weight for weight, _ in MIX.values()])
    path, body, expected = rng.choice(MIX[kind][1])
    try:
        with server.start(path, body) as client:
            if expected is None:
                time.sleep(rng.random() / 20)
                return kind
            reply = client.finish()
    except OSError:
        return "unanswered"
    if reply.problem == "internal":
        return "worker killed"
    outcome = reply.problem or reply.json
    right = reply.status == 200 and expected(outcome) if callable(expected) else outcome == expected
    return kind if right else "wrong"


def storm(server, seconds):
    """Returns the tally of outcomes, and the number of workers killed."""
    end = time.monotonic() + seconds

    def client(seed):
        rng, tally = random.Random(seed), collections.Counter()
        while time.monotonic() < end:
            tally[attempt(server, rng)] += 1
        return tally

    kills = 0
    with ThreadPoolExecutor(CLIENTS) as threads:
        tallies = threads.map(client, range(CLIENTS))
        while time.monotonic() < end:
            time.sleep(0.5)
            with contextlib.suppress(IndexError, ProcessLookupError):
                os.kill(random.choice(processes.workers(server)), signal.SIGKILL)
                kills += 1
        return sum(tallies, collections.Counter()), kills


def at_rest(server):
    """The memory and the server's descriptors, once nothing is left to do."""
    wait_for(lambda: server.metric("connections") == 1)
    time.sleep(1)
    assert server.metric("buffered_bytes") == 0
    assert len(processes.workers(server)) == server.metric("workers") + 1
    time.sleep(0.1)
    return processes.memory_mb(server), len(processes.descriptors(server.process.pid))


def main(seconds):
    with Server("--quiet", "--threads", 2) as server:
        memory, descriptors = at_rest(server)
        tally, kills = storm(server, seconds)
        final_memory, final_descriptors = at_rest(server)
    print(f"{tally.total()} requests in {seconds} s, {kills} workers killed")
    for outcome in [*MIX, "worker killed", "wrong", "unanswered"]:
        print(f"  {outcome:<14}{tally[outcome]:>8}")
    print(f"memory: {memory:.1f} MB before, {final_memory:.1f} MB after")
    print(f"descriptors: {descriptors} before, {final_descriptors} after")
    assert not tally["wrong"] and not tally["unanswered"] and tally["worker killed"] <= kills
    assert final_memory < memory + TOLERATED_GROWTH_MB and final_descriptors == descriptors


main(int(sys.argv[1]))
