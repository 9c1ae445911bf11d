"""A worker is confined, and its death costs one request at most."""

import os
import re
import signal
from pathlib import Path

import pytest

from support import loads, processes
from support.server import wait_for


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSEGV, signal.SIGABRT])
def test_a_dead_worker_costs_only_its_own_request(serve, hold, fault):
    server = serve("--workers", 2, "--threads", 1)
    doomed = hold(server.start("/chessboard", loads.endless()))
    (victim,) = wait_for(lambda: processes.running_workers(server))
    bystander = hold(server.start("/chessboard", loads.brief()))
    os.kill(victim, fault)
    assert doomed.finish().problem == "internal"
    assert bystander.finish().status == 200
    wait_for(lambda: len(processes.workers(server)) == 3)


def test_the_death_of_idle_workers_costs_nothing(serve):
    server = serve("--workers", 1)
    for _ in range(5):
        for pid in wait_for(lambda: processes.workers(server)):
            os.kill(pid, signal.SIGKILL)
        assert server.post("/chessboard", loads.QUICK).json == loads.QUICK_ANSWER


def test_workers_never_outlive_the_server(serve, hold):
    server = serve("--timeout-ms", 60000)
    hold(server.start("/chessboard", loads.endless()))
    wait_for(lambda: processes.running_workers(server))
    workers = processes.workers(server)
    server.process.kill()
    server.process.wait()
    wait_for(lambda: not any(map(processes.is_alive, workers)), seconds=2)


def test_a_worker_holds_no_socket_of_the_server_and_gains_nothing(serve, hold):
    server = serve("--workers", 1)
    hold(server.connect()).exchange("GET", "/healthz")
    first = processes.workers(server)
    assert server.post("/chessboard?timeout_ms=300", loads.endless()).problem == "time-limit"
    (new,) = wait_for(lambda: set(processes.workers(server)) - set(first))
    wait_for(lambda: re.search(r"core file size +0 +0 ", Path(f"/proc/{new}/limits").read_text()))
    assert processes.status(new)["NoNewPrivs"] == "1"
    held = processes.descriptors(new)
    assert (held.pop(0), held.pop(1), sorted(held)) == ("/dev/null", "/dev/null", [2, 3])
    assert held[3] not in processes.descriptors(server.process.pid).values()


def test_memory_returns_to_its_idle_level(serve):
    server = serve()
    idle = processes.memory_mb(server)
    for body in (loads.mine_grid(3000), {"grid": ["0"] * 500_000}, {"grid": ["1??"] * 50_000}):
        assert server.post("/mine", body).status == 200
    wait_for(lambda: processes.memory_mb(server) < idle + 4)
