"""Each line of a batch gets what it would get alone."""

import json
import random
import subprocess

import pytest

from support.server import PROGRAM

REQUESTS = {
    "/chessboard?weighted=true&seed=1": [
        {"board": [[1, 2], [3, 4]], "k": 2},
        {"board": [[1], [1, 2]]},
        {"people": ["Ann", "Bo", "Cy"], "k": "full", "samples": 3},
        {"board": ["x1"]},
        {"board": ["#"], "weighted": False},
        [[1, 2], [3, 4]],
        "1 1\n#\n-1 -1\n",
    ],
    "/mine?count=true": [{"grid": ["1?1"]}, {"grid": ["9"]}, "3x1:1a0"],
    "/mine/generate?seed=1": [{"n": 3}, {"n": 0}, {"picture": ["*.", ".x"]}],
}


def lines_of(requests, end="\n"):
    return "".join(json.dumps(request) + end for request in requests)


@pytest.mark.parametrize("url", REQUESTS)
def test_each_line_is_answered_as_it_would_be_alone(server, url):
    reply = server.post(url + "&batch=true", "\ufeff" + lines_of(REQUESTS[url], "\r\n") + "\n")
    assert reply.headers["Content-Type"] == "application/x-ndjson"
    alone = [server.post(url, json.dumps(request)).body for request in REQUESTS[url]]
    assert reply.body == b"".join(alone)


def test_a_line_that_is_no_request_keeps_its_place(server):
    reply = server.post("/chessboard?batch=true&k=1", '[[1]]\n\n101\n{"board":\n[[1, 1]]')
    answers = [json.loads(line) for line in reply.body.splitlines()]
    assert [a.get("count") or a["status"] for a in answers] == ["1", 400, 400, 400, "2"]


def test_a_bad_query_is_refused_once(server):
    assert server.post("/chessboard?batch=true&k=many", "[[1]]\n").json["field"] == "k"


def test_a_limit_names_its_line(server):
    chance = random.Random(1)
    hard = {"board": ["".join(chance.choices("#.", k=70)) for _ in range(70)]}
    reply = server.post("/chessboard?batch=true&k=full", lines_of([[[1]], hard, [[1]]]))
    assert (reply.status, reply.json["line"]) == (422, 2)
    assert reply.json["detail"].startswith("line 2: ")


def test_the_command_line_takes_a_batch():
    command = [PROGRAM, "chessboard", "--batch", "--k", "1"]
    done = subprocess.run(command, input='[[1]]\n"1\\n0"\n', capture_output=True, text=True)
    assert [json.loads(line)["count"] for line in done.stdout.splitlines()] == ["1", "1"]
    assert (done.returncode, done.stderr) == (0, "")
