"""Guesses, walkthroughs and levels: their speed, and how far `win` reaches."""

import http.client
import runpy
import statistics

from support.server import ROOT

from bench.measure import duration, report, solve

play = runpy.run_path(str(ROOT / "docs/bot.py"))["play"]

EXPERT = {"rule": "minesweeper", "total_mines": 99}
BANDS = [(1, 2000), (2000, 10_000), (10_000, 100_000)]


def guesses(server):
    grids, connection = [], http.client.HTTPConnection(server.host, server.port)
    for seed in range(60):
        play(connection, seed, lambda grid, mines: grids.append(grid))
    positions = []
    for grid in grids:
        request = {"grid": grid, **EXPERT}
        seconds, answer = solve(server, "/mine", {**request, "guess": True}, runs=1)
        peer, counted = solve(server, "/mine", {**request, "probabilities": True, "count": True}, 1)
        positions.append((seconds, peer, int(counted["count"]), answer["guess"]))
    risky = [position for position in positions if position[3]["safety"] < 1]
    for name, some in ("expert positions", positions), ("with no safe cell", risky):
        ours, peer = (statistics.fmean(position[i] for position in some) for i in range(2))
        work, against = f"A guess, mean of {len(some)} {name}", f"probabilities {duration(peer)}"
        report(work, duration(ours), against, ours / peer, at_most=100, aim=20)
    report("A guess, slowest of those", duration(max(position[0] for position in positions)))
    for low, high in BANDS:
        known = [guess["win"] is not None for *_, count, guess in positions if low < count <= high]
        report(f"Exact `win` with up to {high} layouts", f"{sum(known)} of {len(known)}")


def walkthrough(server):
    made = solve(server, "/mine/generate", {"n": 100, "rule": "square", "seed": 1}, runs=1)[1]
    request = {"grid": made["grid"], "rule": "square", "layout": False}
    ours, answer = solve(server, "/mine", {**request, "steps": "all"})
    peer = solve(server, "/mine", {**request, "hint": True})[0]
    work = f"All {len(answer['steps'])} steps of a 100x100 Mosaic"
    report(work, duration(ours), f"one hint {duration(peer)}", ours / peer, at_most=100, aim=10)


def levels(server):
    for name, some in ("1 to 7", range(1, 8)), ("8 to 10", range(8, 11)):
        orders = [{"level": level, "seed": seed} for level in some for seed in range(10)]
        times = [
            solve(server, "/mine/generate", {"n": 15, "rule": "square", **order}, runs=1)[0]
            for order in orders
        ]
        slowest = f"slowest {duration(max(times))} (at most 1 s, aim 50 ms)"
        report(f"Make a 15x15 Mosaic, levels {name}", duration(statistics.fmean(times)), slowest)


def run(server):
    guesses(server)
    walkthrough(server)
    levels(server)
