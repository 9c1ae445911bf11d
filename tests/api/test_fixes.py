"""A fix was tried, there is one for each likely meaning, and none is offered that would mislead."""

import random
from urllib.parse import urlencode

import pytest

GIFTS = ",Ann,Bo,Cy\nAnn,x,,\nBo,,x,\nCy,,,x\n"
MINE = "/mine?rule=minesweeper&"
BOARD = "/chessboard?"


def readings(server, path, body):
    """The rows that each of the reply's fixes gives."""
    found = []
    for fix in server.post(path + "solve=false", body).json.get("fixes", []):
        query = urlencode({name: str(value) for name, value in fix["set"].items()})
        read = server.post(f"{path}solve=false&{query}", body).json["read"]
        found.append(read.get("board") or read["grid"])
    return found


@pytest.mark.parametrize(
    "path, body, expected",
    [
        (BOARD, GIFTS, [["#..", ".#.", "..#"], [".##", "#.#", "##."]]),
        (BOARD, {"board": "x,1\n1,x"}, [["##", "##"], [".#", "#."]]),
        (BOARD, "Mon,Tue\nyes,no\nno,yes\n", [["#.", ".#"]]),
        (BOARD, "Ann,Bo\nx,\n,x\n", [["#.", ".#"], [".#", "#."]]),
        (BOARD, "a,b,c\n1,1,0\n", [["##."]]),
        (BOARD, "Ann,1,0\nBo,0,1\nCy,1,1\n", [["#.", ".#", "##"]]),
        (BOARD, "A,1,0\nB,0,1\n", [["#.", ".#"]]),
        (BOARD, "Mon,Tue\nAnn,1,0\nBo,0,1\n", [["#.", ".#"]]),
        (BOARD, ",0,1\n0,1,0\n1,0,1\n", [["#.", ".#"]]),
        (BOARD, "2 0.5\n1 1\n", [[[2, 0.5], [1, 1]]]),
        (BOARD, {"n": 1, "cells": [[0, 0, 0.5]]}, [[[0.5]]]),
        (BOARD, "1\n0\n", [["."]]),
        (BOARD, "10\n".encode("utf-16-le"), [["#."]]),
        (BOARD, '{"people": ["Jörg"]}'.encode("cp1252"), [["."]]),
        (MINE, "4.\n..\n", [["40", "00"], ["4?", "??"]]),
        ("/mine?", "9?\n", [["9?"]]),
    ],
)
def test_each_likely_reading_has_a_fix(server, path, body, expected):
    assert readings(server, path, body) == expected


@pytest.mark.parametrize(
    "path, body",
    [
        (MINE, "10 1 1\n1 1 10\n"),
        (MINE, "121!\n211!\n"),
        (MINE, "1,2,2,\n2,1,2,\n"),
        (MINE, "1\u20e3\n"),
        (MINE, "111\n111\nabc\n"),
        (MINE, "1,foo,1\n1,1,1\n"),
        (BOARD, '"101"\n"110"\n'),
        (BOARD, "1 & 0\n0 & 1\n"),
        (BOARD + "weighted=true&", "[1/2 1]\n[1 1]\n"),
    ],
)
def test_nothing_is_offered_for_numbers_names_or_punctuation(server, path, body):
    reply = server.post(path, body)
    assert reply.status == 400 and not {"fixes", "legend"} & set(reply.json)


def test_a_fix_that_would_be_refused_is_only_mentioned(server):
    problem = server.post(MINE, "1x\n111\n").json
    assert "legend=x=hidden" in problem["detail"] and "fixes" not in problem


def test_a_problem_has_its_words_apart_from_its_fixes(server):
    problem = server.post("/chessboard", GIFTS).json
    assert problem["detail"].startswith(problem["cause"]) and "legend" not in problem["cause"]
    assert problem["legend"] == problem["fixes"][0]["set"]["legend"]
    assert problem["fixes"][1] == {
        "text": "Read x as unusable and empty cells as usable",
        "set": {"legend": "x=unusable,empty=usable"},
    }


def test_a_note_has_its_words_apart_from_its_fixes(server):
    answer = server.post("/chessboard", "1\n0\n").json
    assert answer["assumed"] == ["The first row could be a size line, but was read as cells."]
    assert answer["fixes"] == [{"text": "Read the first row as a header", "set": {"header": True}}]


def test_a_body_too_large_to_read_twice_keeps_its_cause(server):
    problem = server.post("/chessboard?memory_mb=8", ("1" * 499 + "x\n") * 500).json
    assert "legend=x=usable" in problem["detail"] and "fixes" not in problem


def test_a_refusal_for_a_limit_lists_cheaper_questions(server):
    chance = random.Random(1)
    board = ["".join(chance.choices("#.", k=70)) for _ in range(70)]
    reply = server.post("/chessboard", {"board": board, "k": "full"})
    assert reply.status == 422 and reply.json["fixes"]
