"""A reply is finished for a reader above 32 KiB/s, and cut for one below, as the log says."""

import contextlib
import json
import socket
import time

import pytest

from support.server import wait_for

KB = 1024
LARGE = {"grid": ["?" * 250] * 4, "samples": 2000}  # 2 MB


def start(server, window):
    client = server.connect()
    client.sock = socket.socket()
    client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
    client.sock.settimeout(30)
    client.sock.connect((server.host, server.port))
    return client.start("POST", "/mine", LARGE)


def read_at(rate, source, seconds):
    """Makes up for any delay, so that the average holds on a busy machine."""
    began, taken = time.monotonic(), b""
    while len(taken) < rate * seconds and (piece := source(KB)):
        taken += piece
        time.sleep(max(0, began + len(taken) / rate - time.monotonic()))
    return taken


def logged(server):
    return json.loads(wait_for(lambda: server.log().splitlines()[1:])[0])


def test_a_steady_reader_gets_all_though_it_acknowledges_nothing_for_long(serve, hold):
    server = serve("--client-timeout-ms", 300)
    reply = hold(start(server, window=128 * KB)).getresponse()
    body = read_at(40 * KB, reply.read, seconds=2.5) + reply.read()
    assert len(json.loads(body)["samples"]) == LARGE["samples"]
    assert (logged(server)["status"], logged(server)["bytes_out"]) == (200, len(body))


@pytest.mark.parametrize("rate", [0, 8 * KB])
def test_a_slow_reader_is_dropped(serve, hold, rate):
    server = serve("--client-timeout-ms", 300)
    connection = hold(start(server, window=4 * KB)).sock
    with contextlib.suppress(ConnectionError):
        assert len(read_at(rate, connection.recv, seconds=20)) < 100 * KB
    entry = logged(server)
    assert (entry["status"], entry["problem"]) == (499, "request-timeout")
    assert 0 < entry["bytes_out"] < 100 * KB
    assert (server.metric("buffered_bytes"), server.metric("client_timeouts_total")) == (0, 1)


def test_a_reply_whose_reader_leaves_is_not_logged_as_sent(serve):
    server = serve()
    with start(server, window=4 * KB) as client:
        client.sock.recv(1)
    entry = logged(server)
    assert entry["status"] == 499 and entry["bytes_out"] < 100 * KB and "problem" not in entry
