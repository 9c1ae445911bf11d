"""The win rate of `guess` on expert games. It takes minutes, and GAMES sets their number."""

import os
import statistics
from concurrent.futures import ThreadPoolExecutor

from support.server import ROOT

from bench.measure import output_of, report

GAMES = int(os.environ.get("GAMES", 30_000))
FIRST_SEED = 1_000_000  # the player was tuned on seeds below this
BATCH = 500


def play(first):
    command = [ROOT / "build/tests/bench/games_peer", str(FIRST_SEED + first), str(BATCH)]
    return map(float, output_of(command, "").split())


def run(server):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        games = [game for batch in pool.map(play, range(0, GAMES, BATCH)) for game in batch]
    rate = 100 * statistics.fmean(games)
    error = 196 * statistics.stdev(games) / len(games) ** 0.5
    verdict = "meets" if rate >= 40.3 else "MISSES"
    peer = f"+- {error:.2f} at 95%, {verdict} at least 40.3% (aim 41.1%)"
    report(f"Expert games won from a corner, of {len(games)}", f"{rate:.2f}%", peer)
