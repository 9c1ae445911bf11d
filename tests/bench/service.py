"""Contest-sized requests a second, and how promptly the service reacts while it is busy."""

import contextlib
import json
import re
import subprocess
import tempfile
import time

from bench.measure import duration, installed, report
from support import boards, loads
from support.server import ROOT, Server, wait_for

SMALL = {
    "20x20 mine": ("/mine", loads.mine_grid(20)),
    "8x8 board": ("/chessboard", {"board": boards.dense(8, 8), "k": 4}),
}


def requests_a_second(port, path, request):
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(f'wrk.method = "POST"\nwrk.body = [=[{json.dumps(request)}]=]\n')
        script.flush()
        command = [
            "wrk",
            "-t1",
            "-c32",
            "-d2s",
            "-s",
            script.name,
            f"http://127.0.0.1:{port}{path}",
        ]
        output = subprocess.check_output(command, text=True)
    assert "Non-2xx" not in output and "Socket errors" not in output, output
    return float(re.search(r"Requests/sec:\s+(\S+)", output)[1])


def throughput(server):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(ROOT / "build/tests/bench/bare_peer", **pipes) as peer:
        ports = server.port, int(peer.stdout.readline())
        for name, small in SMALL.items():
            rounds = [[requests_a_second(port, *small) for port in ports] for _ in range(3)]
            ours, bare = map(max, zip(*rounds))
            peer_text = f"bare handler {bare:.0f}/s"
            report(f"{name}, wrk", f"{ours:.0f}/s", peer_text, ours / bare, at_least=0.3, aim=0.6)


def seconds_of(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def report_bound(work, seconds, bound):
    report(work, duration(seconds), f"bound {duration(bound)}", seconds / bound, at_most=1)


@contextlib.contextmanager
def saturated():
    """A server with every worker on a long solve. Yields it, and a way to start more requests."""
    with Server("--quiet", "--timeout-ms", 60000) as server, contextlib.ExitStack() as clients:
        for _ in range(int(server.metric("workers")) + 8):
            clients.enter_context(server.start("/chessboard", loads.endless()))
        server.await_metric("queue_depth", 8)
        yield server, lambda *request: clients.enter_context(server.start(*request))


def p99_of_small_requests(server, more):
    """Sends them one after another, each on a new connection, for as long as more(count)."""

    def ask(path, request):
        assert server.post(path, request).status == 200

    times = []
    while more(len(times)):
        times += [seconds_of(ask, *small) for small in SMALL.values()]
    return sorted(times)[len(times) * 99 // 100]


def latency_behind_long_solves():
    with saturated() as (server, _):
        p99 = p99_of_small_requests(server, lambda count: count < 2000)
    report_bound("p99 of small requests, all workers on long solves", p99, 0.05)


def latency_behind_small_hard_ones():
    """Counts only the time in which the express worker is still trying the hard ones."""
    hard = [loads.small_but_hard(seed) for seed in range(100)]
    with saturated() as (server, start):
        for request in hard:
            start("/mine", request)
        p99 = p99_of_small_requests(
            server, lambda count: count < 4000 and server.metric("worker_restarts_total") < 90
        )
    report_bound("p99 of small requests, behind 100 small hard ones", p99, 0.1)


def reactions(server):
    def overrun():
        assert server.post("/chessboard?timeout_ms=500", loads.endless()).problem == "time-limit"

    def release():
        with server.start("/chessboard", loads.endless()):
            wait_for(lambda: server.metric("busy_workers"))
        return seconds_of(server.await_metric, "busy_workers", 0)

    report_bound("422 after the time limit", max(seconds_of(overrun) for _ in range(5)) - 0.5, 0.1)
    report_bound("Worker freed after its client left", max(release() for _ in range(20)), 0.1)


def run(server):
    if installed("wrk", "wrk"):
        throughput(server)
    latency_behind_long_solves()
    latency_behind_small_hard_ones()
    reactions(server)
