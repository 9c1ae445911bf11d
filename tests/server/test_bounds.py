"""What clients can make the server hold is bounded, in bytes, in number and in time."""

import contextlib
import itertools
import select
import socket

import pytest

from support import loads
from support.server import wait_for

MB = 1 << 20


def is_served(server):
    return server.post("/chessboard", loads.QUICK).status == 200


def drip(connection, piece):
    """Sends a piece every 50 ms until the server has something to say, for 10 s at most."""
    for _ in range(200):
        if select.select([connection], [], [], 0.05)[0]:
            return
        with contextlib.suppress(ConnectionError):
            connection.send(piece)
    pytest.fail("the server put up with the dripping")


def test_a_body_of_exactly_the_limit_is_served(serve):
    server = serve("--max-body-mb", 1, "--buffer-mb", 1)
    assert server.post("/chessboard", loads.padded(MB)).json == loads.QUICK_ANSWER
    assert server.post("/chessboard", loads.padded(MB + 1)).problem == "too-large"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_all_before_it_reads_gets_its_413(serve, chunked):
    server = serve("--max-body-mb", 1)
    reply = server.post("/mine", itertools.repeat(b" " * MB, 64) if chunked else b" " * (64 * MB))
    assert reply.problem == "too-large" and "1 MB" in reply.json["detail"]
    server.await_metric("buffered_bytes", 0)


def test_a_declared_oversize_is_refused_before_it_is_sent(server, hold):
    assert hold(server.connect()).start_upload("/mine", 1 << 40).finish().problem == "too-large"


def test_full_buffers_refuse_large_bodies_but_not_small_ones(serve, hold):
    server = serve("--buffer-mb", 4)
    stalled = hold(server.connect()).start_upload("/chessboard", 3 * MB)
    stalled.send(loads.padded(3 * MB - 1))
    server.await_metric("buffered_bytes", 3 * MB)
    assert server.post("/chessboard", loads.padded(MB)).problem == "overloaded"
    assert server.post("/chessboard", iter([loads.padded(2 * MB)])).problem == "overloaded"
    assert is_served(server)
    stalled.send(b" ")
    assert stalled.finish().json == loads.QUICK_ANSWER


def test_a_declared_length_alone_claims_no_buffers(serve, hold):
    server = serve("--buffer-mb", 4)
    for _ in range(8):
        hold(server.connect()).start_upload("/mine", 3 * MB).send(b"{")
    assert server.post("/chessboard", loads.padded(3 * MB)).json == loads.QUICK_ANSWER


def test_an_answer_that_can_never_be_buffered_is_a_memory_limit(serve):
    server = serve("--buffer-mb", 1)
    reply = server.post("/mine", {"grid": ["?" * 800] * 800})
    assert reply.problem == "memory-limit" and "--buffer-mb" in reply.json["detail"]
    assert is_served(server)


def test_an_abandoned_upload_gives_its_buffer_back(serve):
    server = serve("--client-timeout-ms", 60000)
    for size in (10, MB):
        with server.connect() as client:
            client.start_upload("/mine", 2 * MB).send(b" " * size)
    server.await_metric('requests_total{route="/mine",status="499"}', 2)
    assert server.metric("buffered_bytes") == 0


def test_above_the_connection_limit_solves_are_refused_and_probes_answered(serve, hold):
    server = serve("--max-connections", 4)
    held = [hold(server.connect()).start_upload("/mine", 100) for _ in range(4)]
    assert server.post("/chessboard", loads.QUICK).problem == "overloaded"
    assert server.get("/healthz").status == 200
    held[0].close()
    wait_for(lambda: is_served(server))


def test_idle_connections_make_way_for_a_request(serve, hold):
    server = serve("--max-connections", 4, "--client-timeout-ms", 60000)
    for _ in range(300):
        hold(socket.create_connection((server.host, server.port)))
    wait_for(lambda: is_served(server))


@pytest.mark.parametrize("opening", [b"", b"POST /mine HTTP/1.1\r\nHost: x\r\nX-Slow: "])
def test_dripped_headers_meet_a_deadline(serve, hold, opening):
    server = serve("--client-timeout-ms", 300)
    connection = hold(socket.create_connection((server.host, server.port)))
    connection.send(opening)
    drip(connection, b"a")
    assert server.metric("client_timeouts_total") == 1


def test_a_dripped_body_meets_a_deadline_and_is_told_so(serve, hold):
    client = hold(serve("--client-timeout-ms", 300).connect()).start_upload("/mine", 100_000)
    drip(client.sock, b" ")
    assert client.finish().problem == "request-timeout"


def test_the_client_timeout_does_not_count_solving(serve):
    server = serve("--client-timeout-ms", 200, "--timeout-ms", 2500)
    assert server.post("/chessboard", loads.endless()).problem == "time-limit"
