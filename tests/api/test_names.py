"""Names go in and come out, bar pairs, and say who is the cause when nothing fits."""

import itertools
import json
import random
import re

import pytest

NAMES = ['Eve "E"', "<b>&amp;", "=A1\\", "山田\u3000太郎", "علی\u200cرضا", "A–B（x）", "\1k=1\2\n", "👩‍🔬"]
PEOPLE = {"people": ["Ann", "Bo", "Cy"]}
TABLE = ",Cy,Ann,Bo\nAnn,1,1,1\nBo,1,1,1\nCy,1,1,1\n"


@pytest.mark.parametrize("escaped", [True, False])
def test_every_placed_piece_has_its_names_as_they_were_written(server, escaped):
    request = {"people": NAMES, "apart": [NAMES[3:6]], "holes": [NAMES[6:]], "k": "full"}
    request |= {"samples": 20, "list": 2, "example": True}
    answer = server.post("/chessboard", json.dumps(request, ensure_ascii=escaped)).json
    for piece in itertools.chain(answer["placement"], *answer["samples"], *answer["solutions"]):
        row, col = piece["row"], piece["col"]
        assert (piece["row_name"], piece["col_name"]) == (NAMES[row], NAMES[col])
        assert row != col and not {row, col} <= {3, 4, 5} and (row, col) != (6, 7)


@pytest.mark.parametrize(
    "request_, board",
    [
        (PEOPLE, [".##", "#.#", "##."]),
        (PEOPLE | {"apart": [["Ann", "Cy"], []], "holes": [["Bo", 0]]}, [".#.", "..#", ".#."]),
        (PEOPLE | {"board": ["##.", "###", "###"], "holes": [[2, 0]]}, [".#.", "#.#", ".#."]),
        (PEOPLE | {"cells": [["Ann", "Ann"], {"row": "Bo", "col": "Cy"}]}, ["...", "..#", "..."]),
        (PEOPLE | {"board": TABLE}, ["#.#", "##.", ".##"]),
        ({"board": TABLE, "min_cycle": 2, "k": "full"}, ["#.#", "##.", ".##"]),
        ({"board": TABLE, "apart": [["Ann", "Bo"]]}, ["#..", "#..", "###"]),
        ({"board": ",A–B,Cy\nAnn,1,1\n", "holes": [["Ann", "A–B"]]}, [".#"]),
        ({"row_names": ["Ann"], "col_names": ["Mon", "Tue"], "apart": [["Ann", "Tue"]]}, ["#."]),
        ({"row_names": ["Ann"], "m": 2}, ["##"]),
        (
            PEOPLE | {"board": [[0.5, 2, 3]] * 3, "real": True, "apart": [["Ann", "Bo"]]},
            [[0, 0, 3], [0, 0, 3], [0.5, 2, 0]],
        ),
    ],
)
def test_pairs_are_barred_by_name(server, request_, board):
    assert server.post("/chessboard?solve=false", request_).json["read"]["board"] == board


@pytest.mark.parametrize(
    "request_, field, says",
    [
        ({"people": ["Ann", "Bo", "Ann"]}, "people", "'Ann' twice"),
        ({"people": ["Ann", 2]}, "people", "each a string"),
        ({"people": "Ann, Bo"}, "people", "array"),
        ({"people": []}, "people", "one or more"),
        ({"row_names": ["Ann"]}, "row_names", "col_names or m"),
        (PEOPLE | {"row_names": ["Ann"]}, "people", "Leave out row_names"),
        (PEOPLE | {"board": ["##", "##"]}, "people", "3 names, but the board has 2 rows"),
        (PEOPLE | {"n": 2}, "people", "3 names"),
        (PEOPLE | {"holes": [["Ann", "Bob"]]}, "holes", "'Bob', but no column"),
        (PEOPLE | {"apart": [["Ann", "\1k=1\2"]]}, "apart", r"'\\x01k=1\\x02', but no row"),
        (PEOPLE | {"apart": ["Ann", "Bo"]}, "apart", "lists of names"),
        ({"board": TABLE, "col_names": PEOPLE["people"]}, "col_names", "differs at 'Ann'"),
        ({"board": TABLE.replace("Cy", "Di", 1), "min_cycle": 2}, "min_cycle", "'Cy'"),
        ({"board": ",Mon\nAnn,1\nBo,1\nAnn,1\n", "holes": [["Ann", 0]]}, "holes", "more than one"),
    ],
)
def test_a_fault_in_the_names_is_named(server, request_, field, says):
    problem = server.post("/chessboard", request_).json
    assert problem["field"] == field and re.search(says, problem["detail"])


def test_many_names_cost_no_more_than_their_cells(server):
    names = [f"P{i}" for i in range(20000)]
    cells = list(zip(names, names[1:] + names[:1]))
    request = {"people": names, "cells": cells, "apart": [names[::2]], "k": "full"}
    assert server.post("/chessboard?memory_mb=64", request).json["count"] == "1"


@pytest.mark.parametrize(
    "request_, text",
    [
        (PEOPLE | {"holes": [["Ann", "Cy"], ["Bo", "Cy"]]}, "Nobody can take Cy."),
        (PEOPLE | {"apart": [["Ann", "Bo"]]}, "Only Cy can be paired with Ann and Bo."),
        ({"board": ["##", ".."]}, "There is nothing that row 2 can take."),
        ({"board": ["#."] * 14 + ["##"], "col_capacity": 13}, "11, 12 and 2 more"),
    ],
)
def test_blocked_says_who_is_the_cause(server, request_, text):
    assert text in server.post("/chessboard?k=full&explain=true", request_).json["blocked"]["text"]


def shortfall(board, capacities, lines):
    """What these rows need, less what the columns can give them."""
    given = (sum(board[i][j] for i in lines) for j in range(len(board[0])))
    return sum(capacities[0][i] for i in lines) - sum(map(min, given, capacities[1]))


def has_violator(board, capacities, lines, largest):
    subsets = (itertools.combinations(lines, size) for size in range(1, largest + 1))
    return any(shortfall(board, capacities, subset) > 0 for subset in itertools.chain(*subsets))


def test_blocked_is_a_minimal_hall_violator(server):
    chance, requests = random.Random(1), []
    for _ in range(600):
        rows, cols, most = chance.randint(1, 7), chance.randint(1, 7), chance.choice([1, 2, 3])
        usable = chance.uniform(0.3, 0.9)
        room = [[chance.randint(most == 1, most) for _ in range(n)] for n in (rows, cols)]
        board = [[int(chance.random() < usable) for _ in range(cols)] for _ in range(rows)]
        requests.append({"board": board, "row_capacity": room[0], "col_capacity": room[1]})
    url = "/chessboard?batch=true&k=full&explain=true&count=false&header=false"
    reply = server.post(url, "\n".join(map(json.dumps, requests)))
    for request, line in zip(requests, reply.body.splitlines(), strict=True):
        blocked = json.loads(line).get("blocked")
        board, room = request["board"], [request["row_capacity"], request["col_capacity"]]
        if blocked["side"] == "cols" if blocked else sum(room[1]) < sum(room[0]):
            board, room = list(zip(*board)), room[::-1]
        if not blocked:
            assert not has_violator(board, room, range(len(board)), len(board))
            continue
        needy, partners = (
            blocked[side] for side in sorted(["rows", "cols"], key=blocked["side"].__ne__)
        )
        assert sum(room[0]) <= sum(room[1]) and shortfall(board, room, needy) > 0
        assert not has_violator(board, room, needy, len(needy) - 1)
        assert set(partners) == {j for i in needy for j, cell in enumerate(board[i]) if cell}
