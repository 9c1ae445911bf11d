"""Tiny requests that arrive together share a worker's turn, and nothing else."""

import signal

import pytest

from support import boards, loads
from support.server import encode

UNPRICED = loads.small_but_hard()
BLANK = {"grid": "230x226:" + "z" * 1999 + "f"}

# What can cut a bundle short: (path, body, the problem that it earns by itself)
ODD_ONES = {
    "bad": ("/chessboard", "{", "invalid-json"),
    "priced too high": ("/chessboard", {"board": boards.dense(30, 30), "k": 30}, None),
    "outstays its turn": ("/mine", UNPRICED, None),
    "time limit": ("/mine?timeout_ms=2", UNPRICED, "time-limit"),
    "memory limit": ("/mine?memory_mb=1", UNPRICED, "memory-limit"),
    "large answer": ("/mine", BLANK, None),
}


@pytest.mark.parametrize("name", ODD_ONES)
def test_each_request_of_a_bundle_gets_its_own_reply(serve, hold, name):
    server = serve("--workers", 1)
    odd_path, odd_body, problem = ODD_ONES[name]
    requests = [("/chessboard", {"board": ["#" * length], "k": 1}) for length in range(1, 9)]
    requests.insert(4, (odd_path, odd_body))
    # Only bodies of about one size share a bundle.
    requests = [(path, encode(body).ljust(2047)) for path, body in requests]
    clients = [hold(server.connect()) for _ in requests]
    for client in clients:
        client.exchange("GET", "/healthz")

    server.process.send_signal(signal.SIGSTOP)
    for client, request in zip(clients, requests):
        client.start("POST", *request)
    server.process.send_signal(signal.SIGCONT)

    replies = [client.finish() for client in clients]
    odd = replies.pop(4)
    assert [reply.json for reply in replies] == [{"count": str(n)} for n in range(1, 9)]
    assert odd.problem == problem
    assert problem or odd.body == server.post(odd_path, odd_body).body
