"""SIGTERM, SIGINT and SIGHUP."""

import os
import signal

import pytest

from support import loads, processes
from support.server import wait_for


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_running_solve_finishes_when_the_whole_group_is_signalled(serve, hold, stop):
    server = serve()
    expected = server.post("/chessboard", loads.brief()).body
    running = hold(server.start("/chessboard", loads.brief() * 4))
    server.await_metric("busy_workers", 1)
    os.killpg(server.process.pid, stop)
    assert running.finish().body == expected * 4
    assert server.process.wait(5) == 0


def test_what_cannot_finish_is_answered_with_503(serve, hold):
    server = serve("--workers", 1, "--threads", 1, "--timeout-ms", 60000)
    workers = processes.workers(server)
    running, waiting = (hold(server.start("/chessboard", loads.endless() * 9)) for _ in range(2))
    uploading = hold(server.connect()).start_upload("/mine", 100)
    kept = hold(server.connect())
    kept.exchange("GET", "/healthz")
    wait_for(lambda: (server.metric("busy_workers"), server.metric("queue_depth")) == (1, 1))

    server.process.terminate()
    assert waiting.finish().problem == "overloaded"
    with pytest.raises(ConnectionRefusedError):
        server.get("/healthz")
    assert kept.exchange("POST", "/chessboard", loads.QUICK).problem == "overloaded"
    assert running.finish().problem == "overloaded"
    assert uploading.finish().problem == "overloaded"
    assert server.process.wait(5) == 0
    assert not any(map(processes.is_alive, workers))


def test_idle_connections_do_not_hold_up_the_exit(serve, hold):
    server = serve()
    hold(server.connect()).exchange("GET", "/healthz")
    server.process.terminate()
    assert server.process.wait(5) == 0
