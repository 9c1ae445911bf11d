"""One client cannot keep the others from the workers, the queue, the connections or the buffers."""

import select

import pytest

from support import loads
from support.server import wait_for

MB = 1 << 20
HEADER = "X-Forwarded-For"
ONE_SLOT = ("--workers", 1, "--threads", 1, "--timeout-ms", 60000)


@pytest.fixture
def send(hold):
    """Starts a request from a loopback address, and returns its client."""

    def start(server, address, body, forwarded=None):
        client = hold(server.connect())
        client.source_address = (address, 0)
        return client.start("POST", "/chessboard", body, forwarded and {HEADER: forwarded})

    return start


def await_queue(server, depth):
    wait_for(lambda: (server.metric("busy_workers"), server.metric("queue_depth")) == (1, depth))


def fill(server, start, waiting):
    """Takes the slot, and then so many places in the queue, in order."""
    clients = []
    for depth in range(waiting + 1):
        clients.append(start())
        await_queue(server, depth)
    return clients


def first_to_hear(*clients):
    (ready,) = select.select([client.sock for client in clients], [], [], 30)[0]
    return next(client for client in clients if client.sock is ready)


def test_another_address_takes_a_place_in_a_full_queue_and_the_next_turn(serve, send):
    server = serve(*ONE_SLOT, "--queue", 3)
    running, *_, newest = fill(server, lambda: send(server, "127.0.0.2", loads.endless()), 3)
    other = send(server, "127.0.0.3", loads.brief())
    assert newest.finish().problem == "overloaded"
    running.close()
    assert other.finish().status == 200


@pytest.mark.parametrize(
    "flags, greedy, other, differ",
    [
        ([], "192.0.2.1", "192.0.2.2", False),
        (["--client-header", HEADER.lower()], "192.0.2.1", "192.0.2.2", True),
        (["--client-header", HEADER], "ada", "bo", True),
        (["--client-header", HEADER], "192.0.2.1", "192.0.2.2, ::ffff:192.0.2.1", False),
        (["--client-header", HEADER], "2001:db8::1", "2001:db8::2", False),
        (["--client-header", HEADER], "2001:db8::1", "2001:db8:0:1::1", True),
    ],
)
def test_a_header_names_the_client_only_if_the_operator_says_so(
    serve, send, flags, greedy, other, differ
):
    server = serve(*ONE_SLOT, "--queue", 2, *flags)
    *_, newest = fill(server, lambda: send(server, "127.0.0.1", loads.endless(), greedy), 2)
    newcomer = send(server, "127.0.0.1", loads.endless(), other)
    assert first_to_hear(newest, newcomer) is (newest if differ else newcomer)


def test_another_address_gets_a_connection(serve, send):
    server = serve(*ONE_SLOT, "--max-connections", 4)
    greedy = [send(server, "127.0.0.2", loads.endless()) for _ in range(4)]
    await_queue(server, 3)
    assert send(server, "127.0.0.2", loads.QUICK).finish().problem == "overloaded"
    assert send(server, "127.0.0.3", loads.QUICK).finish().json == loads.QUICK_ANSWER
    refusal = first_to_hear(*greedy).finish()
    assert "connections" in refusal.json["detail"] and refusal.headers["Connection"] == "close"


def test_another_address_gets_room_for_its_body(serve, send, hold):
    server = serve("--buffer-mb", 4)
    greedy = hold(server.connect()).start_upload("/chessboard", 3 * MB)
    greedy.send(loads.padded(3 * MB - 1))
    server.await_metric("buffered_bytes", 3 * MB)
    assert send(server, "127.0.0.2", loads.padded(4 * MB)).finish().problem == "overloaded"
    assert send(server, "127.0.0.2", loads.padded(2 * MB)).finish().json == loads.QUICK_ANSWER
    greedy.send(b" ")
    assert "buffers" in greedy.finish().json["detail"]
    assert server.metric("buffered_bytes") == 0
