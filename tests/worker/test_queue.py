"""Slots, the queue and the express worker."""

import os
import signal
import socket
import struct

import pytest

from support import boards, loads, processes
from support.server import encode, wait_for


@pytest.fixture
def saturate(serve, hold):
    """Starts a server whose one slot is on a long solve, with `waiting` more in the queue."""

    def start(*flags, waiting=0):
        server = serve("--workers", 1, "--threads", 1, "--timeout-ms", 60000, *flags)
        clients = [hold(server.start("/chessboard", loads.endless())) for _ in range(1 + waiting)]
        settled = (1, waiting)
        wait_for(lambda: (server.metric("busy_workers"), server.metric("queue_depth")) == settled)
        return server, clients

    return start


def test_quick_requests_pass_a_full_queue_of_long_ones(saturate, hold):
    server, _ = saturate("--queue", 2, waiting=2)
    burst = [hold(server.start("/chessboard", loads.QUICK)) for _ in range(50)]
    assert all(client.finish().json == loads.QUICK_ANSWER for client in burst)
    assert server.post("/mine", loads.mine_grid(20)).status == 200
    assert server.get("/healthz").status == 200


@pytest.mark.parametrize(
    "body",
    [loads.endless(), loads.padded(3 << 20), "5000 1\n" + "…\n" * 5000],
    ids=["priced", "large", "memory"],
)
def test_a_long_request_is_refused_when_the_queue_is_full(saturate, body):
    server, _ = saturate("--queue", 1, waiting=1)
    assert server.post("/chessboard", body).problem == "overloaded"


def test_a_request_that_outstays_the_express_worker_is_solved_later(server, saturate, hold):
    many_cheap_cases = loads.contest_boards(boards.dense(20, 20, seed=1), 150)
    expected = server.post("/chessboard", many_cheap_cases).body
    busy, (running,) = saturate()
    moved = hold(busy.start("/chessboard", many_cheap_cases))
    wait_for(lambda: busy.metric("worker_restarts_total") == busy.metric("queue_depth") == 1)
    running.close()
    assert moved.finish().body == expected


def test_a_large_quick_request_passes_long_ones(saturate):
    server, _ = saturate("--queue", 1, waiting=1)
    assert server.post("/mine", loads.mine_grid(300)).status == 200


def test_a_burst_of_quick_grids_does_not_count_against_the_queue(serve, hold):
    server, grid = serve("--queue", 1), loads.mine_grid(260)
    server.process.send_signal(signal.SIGSTOP)
    burst = [hold(server.start("/mine", grid)) for _ in range(30)]
    server.process.send_signal(signal.SIGCONT)
    assert {client.finish().status for client in burst} == {200}


@pytest.mark.parametrize("side", [8, 42, 100], ids=["smaller", "as large", "larger"])
def test_a_quick_request_does_not_wait_for_a_flood_of_hard_ones(saturate, hold, side):
    server, _ = saturate()
    quick, hard = loads.mine_grid(side), loads.small_but_hard()
    for _ in range(100):
        hold(server.start("/mine", hard))
    assert server.post("/mine", quick).status == 200
    assert server.metric("worker_restarts_total") < 50


def test_a_long_solve_pauses_for_tries_that_hold_others_up_and_then_goes_on(saturate, hold):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])  # so that the server has no core to spare
    try:
        server, _ = saturate()
    finally:
        os.sched_setaffinity(0, cores)
    (solver,) = wait_for(lambda: processes.running_workers(server))
    hard = encode(loads.small_but_hard())
    flood = [hold(server.start("/mine", hard.ljust(size))) for size in (3000, 5000) * 40]
    wait_for(lambda: processes.status(solver)["State"].startswith("T"))
    for client in flood:
        client.close()
    wait_for(lambda: processes.status(solver)["State"].startswith("R"))
    assert os.getpriority(os.PRIO_PROCESS, solver) == os.getpriority(os.PRIO_PROCESS, 0)


def test_clients_that_reset_before_their_answers_cost_nothing(server):
    for _ in range(200):
        with server.start("/mine", loads.mine_grid(100)) as client:
            client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    server.await_metric("buffered_bytes", 0)
    assert server.post("/chessboard", loads.QUICK).json == loads.QUICK_ANSWER


def test_the_wait_in_the_queue_is_bounded(saturate):
    server, _ = saturate("--queue-timeout-ms", 200)
    reply = server.post("/chessboard", loads.brief())
    assert reply.problem == "overloaded" and "waited" in reply.json["detail"]


def test_time_in_the_queue_is_not_solving_time(serve, hold):
    server = serve("--workers", 1)
    hold(server.start("/chessboard?timeout_ms=1500", loads.endless()))
    server.await_metric("busy_workers", 1)
    assert server.post("/chessboard?timeout_ms=1000", loads.padded(3 << 20)).status == 200


def test_a_client_that_leaves_frees_its_place_and_its_worker(saturate):
    server, (running, waiting) = saturate(waiting=1)
    (solver,) = wait_for(lambda: processes.running_workers(server))
    waiting.close()
    server.await_metric("queue_depth", 0)
    running.close()
    wait_for(lambda: not processes.is_alive(solver), seconds=2)
    assert server.metric("cancellations_total") == 2
    assert server.post("/chessboard", loads.brief()).status == 200
