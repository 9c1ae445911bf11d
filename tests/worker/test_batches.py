"""Small requests that arrive together share a worker's turn, and nothing else."""

import signal

import pytest

from support import boards, loads

SLOW_CASES = loads.contest_boards(boards.dense(20, 20, seed=1), 150)

# What can cut a batch short: (path, body, the problem that it earns by itself)
ODD_ONES = {
    "bad": ("/chessboard", "{", "invalid-json"),
    "priced too high": ("/chessboard", loads.brief(), None),
    "outstays its turn": ("/chessboard", SLOW_CASES, None),
    "time limit": ("/chessboard?timeout_ms=2", SLOW_CASES, "time-limit"),
    "memory limit": ("/chessboard?memory_mb=1", "4000 1\n" + "…\n" * 4000, "memory-limit"),
    "large answer": ("/mine", {"grid": "260x260:" + "z" * 2600}, None),
}


@pytest.mark.parametrize("name", ODD_ONES)
def test_each_request_of_a_batch_gets_its_own_reply(serve, hold, name):
    server = serve("--workers", 1)
    odd_path, odd_body, problem = ODD_ONES[name]
    requests = [("/chessboard", {"board": ["#" * length], "k": 1}) for length in range(1, 9)]
    requests.insert(4, (odd_path, odd_body))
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
