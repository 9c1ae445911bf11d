"""The mine benchmarks beside the release that knew only plain boards, built from git's history."""

import os
import subprocess

from mine import any_board
from support import processes, puzzles
from support.server import PROGRAM, ROOT, Server

from bench import mines, odds
from bench.measure import duration, report, solve

RELEASE = "e55a35e"

# The cores on which a server and its worker happen to run can add a fifth to a short request.
ROUNDS = 5


def build_release():
    """Its program, or None where there is no history. It is built once, under build/."""
    folder = ROOT / "build" / RELEASE
    if not (folder / "build/gridsolve").exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
        if archive.returncode:
            return None
        folder.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        make = ["make", f"-j{os.cpu_count()}"]
        subprocess.run(
            make, cwd=folder, env={"PATH": os.environ["PATH"]}, check=True, capture_output=True
        )
    return folder / "build/gridsolve"


def hidden(rule, side, fraction, seed=1):
    return {"grid": puzzles.puzzle(side, side, seed, rule, fraction), "rule": rule}


def cases():
    """By name: the requests whose times are added up, and how many runs each gets."""
    mosaics = [
        {"grid": mines.mosaic(x), "rule": "square"} for x in mines.MOSAICS.read_text().split()
    ]
    games = [any_board.position({"n": 16, "m": 30, **odds.EXPERT}, x, 20 * x) for x in range(1, 18)]
    return {
        "Mosaics": (mosaics, 50),
        "Cross 2000x2000": ([hidden("cross", 2000, 0)], 5),
        "Square 1999x1999": ([hidden("square", 1999, 0)], 5),
        "Cross 500x500, half hidden": ([hidden("cross", 500, 0.5)], 2),
        "Square 100x100, half hidden": ([hidden("square", 100, 0.5, seed) for seed in range(8)], 1),
        "Expert, explain": ([{**game, "explain": True} for game in games], 20),
        "Expert, probabilities": ([{**game, "probabilities": True} for game in games], 20),
        "Conflict of 150x150": (
            [{"grid": ["0" * 150] * 150, "total_mines": 1, "explain": True}],
            5,
        ),
        "Probabilities, game 500x500": ([odds.counted(odds.game, 500, 500, 50000)], 3),
        "Probabilities, pegboard 24x30": ([odds.counted(odds.pegboard, 24, 30, 150)], 1),
        "Make a Mosaic 300x300": ([{"n": 300, "rule": "square", "seed": 1}], 3),
    }


def peak_megabytes(server):
    """The most address space, which is what the memory limit bounds, that any worker has taken."""
    peaks = (processes.status(pid).get("VmPeak", "0") for pid in processes.workers(server))
    return max(int(peak.split()[0]) for peak in peaks) / 1024


def measure(program, requests, runs):
    """The seconds, and the megabytes beyond those of a worker that has solved one cell."""
    with Server("--quiet", "--workers", 1, program=program) as server:
        solve(server, "/mine", {"grid": ["1"]}, 1)
        idle = peak_megabytes(server)
        paths = ("/mine" if "grid" in request else "/mine/generate" for request in requests)
        seconds = sum(solve(server, *asked, runs)[0] for asked in zip(paths, requests))
        return seconds, peak_megabytes(server) - idle


def run(_server):
    release = build_release()
    if not release:
        print(f"skipped: git's history does not have {RELEASE}", flush=True)
        return
    for work, (requests, runs) in cases().items():
        rounds = [[measure(x, requests, runs) for x in (PROGRAM, release)] for _ in range(ROUNDS)]
        (ours, our_memory), (peer, peer_memory) = map(min, zip(*rounds))
        report(work, duration(ours), f"release {duration(peer)}", peer / ours, 0.9, aim=1)
        if peer_memory >= 4:
            ratio = round(our_memory / peer_memory, 1)
            report(
                "  its memory",
                f"{our_memory:.1f} MB",
                f"release {peer_memory:.1f} MB",
                ratio,
                at_most=1,
            )
