"""Mine puzzles on other boards, and with other facts than clues."""

import itertools
import json
import math
import re
import subprocess
import sys

import pytest

from mine import any_board
from support.server import ROOT

CORNERS = [[0, 0], [0, 3], [3, 0], [3, 3]]
SHAPES = [
    {"rule": "hex"},
    {"rule": "hex", "wrap": True},
    {"rule": "knight", "total_mines": 4},
    {"rule": "square", "wrap": True},
    {"rule": "minesweeper", "neighbours": [[0, 2], [-1, 0], [1, 1], [0, 0], [0, 900]]},
    {"neighbours": [[0, 0], [2, -1], [0, 5]], "wrap": True, "given": ["????", "?.??"] * 2},
    {"rule": "minesweeper", "groups": [{"cells": CORNERS, "min": 1, "max": 2}]},
    {"rule": "cross", "row_totals": [1, None, 2, 1], "col_totals": [None, 1, None, None]},
]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: "-".join(shape))
def test_every_field_means_what_the_manual_says(server, shape):
    request = any_board.with_clues(
        {"n": 4, **shape}, {(0, 3), (2, 0), (2, 2), (3, 1)}, [(1, 1), (0, 2), (3, 3)]
    )
    cells, bounds = any_board.cells_of(request), list(any_board.bounds_of(request))
    few = (set(mines) for size in range(5) for mines in itertools.combinations(cells, size))
    expected = [mines for mines in few if any_board.meets(mines, bounds)]
    request["groups"] = [*shape.get("groups", []), {"cells": cells, "max": 4}]
    answer = server.post("/mine", {**request, "count": True, "list": 10**4, "echo": True}).json
    assert expected and answer["count"] == str(len(expected))
    listed = map(any_board.mines_in, answer["solutions"])
    assert sorted(map(sorted, listed)) == sorted(map(sorted, expected))
    del request["n"]
    assert answer["read"] == json.loads(json.dumps({"rule": "cross", **request}))


@pytest.mark.parametrize(
    "puzzle, count",
    [
        (any_board.queens(8), 92),
        (any_board.kings(6), 202841),
        ({"n": 6, "row_totals": [3] * 6, "col_totals": [3] * 6}, 297200),
        ({"n": 30, "m": 500, "row_totals": [9] * 30}, math.comb(500, 9) ** 30),
    ],
    ids=["queens", "kings", "three in each line", "long rows"],
)
def test_published_counts(server, puzzle, count):
    assert server.post("/mine", {**puzzle, "count": True}).json["count"] == str(count)


@pytest.mark.parametrize(
    "puzzle",
    [
        any_board.queens(60),
        any_board.puzzle({"n": 30, "rule": "minesweeper"}, 1, 0.25, 0.7, line_totals=True),
        {"n": 200, "groups": [{"cells": any_board.cells_of({"n": 200}), "mines": 15000}]},
    ],
    ids=["queens", "line totals", "one large group"],
)
def test_facts_that_span_the_board_are_within_reach(server, puzzle):
    answer = server.post("/mine", puzzle).json
    bounds = list(any_board.bounds_of(puzzle))
    assert answer["mines"] != answer["alternative"]
    assert all(
        any_board.meets(any_board.mines_in(answer[x]), bounds) for x in ("mines", "alternative")
    )


def test_a_conflict_names_each_kind_of_fact(server):
    request = {
        "grid": ["1??", "???", "???"],
        "rule": "hex",
        "given": ["???", "???", "*??"],
        "known": ["???", "???", "?*?"],
        "row_totals": [None, None, None],
        "col_totals": [None, None, 1],
        "groups": [{"cells": [], "max": 5}, {"cells": [[1, 1]], "mines": 1}],
        "total_mines": 4,
    }
    assert server.post("/mine", {**request, "explain": True}).json["conflict"] == [
        {"kind": "clue", "row": 0, "col": 0},
        {"kind": "given", "row": 2, "col": 0},
        {"kind": "known", "row": 2, "col": 1},
        {"kind": "col_total", "col": 2},
        {"kind": "group", "index": 1},
        {"kind": "total_mines"},
    ]
    conflict = server.post("/mine?n=1&m=2&row_totals=3&explain", {}).json["conflict"]
    assert conflict == [{"kind": "row_total", "row": 0}]


def test_a_safe_cell_of_the_puzzle_is_given_and_a_flag_on_it_is_a_mistake(server):
    request = {"grid": ["s1?"], "legend": "s=safe", "rule": "minesweeper", "known": ["*??"]}
    answer = server.post("/mine", {**request, "mistakes": True, "echo": True}).json
    assert (answer["read"]["given"], answer["mistakes"]) == ([".??"], [{"row": 0, "col": 0}])


@pytest.mark.parametrize("neighbours", ["[0,1]", "[[0,1]]", "[0,1],[5,5]", "[[0,1],[5,5]]"])
@pytest.mark.parametrize("totals", ["1,null", "[1,null]"])
def test_lists_in_a_query_may_leave_out_their_brackets(server, neighbours, totals):
    path = f"/mine?neighbours={neighbours}&row_totals={totals}"
    assert server.post(path, {"grid": ["1?", "0?"], "total_mines": 1}).json["mines"] == [".*", ".."]


def test_the_layout_can_be_left_out(server):
    assert server.post("/mine", {"n": 2, "layout": False}).json == {"verdict": "multiple"}


def test_a_tiny_probability_keeps_its_digits(server):
    groups = [{"cells": [[0, 0], [0, i]], "max": 1} for i in range(1, 401)]
    answer = server.post("/mine", {"n": 1, "m": 401, "groups": groups, "probabilities": True}).json
    assert answer["probabilities"][0][0] == pytest.approx(2.0**-400, rel=1e-11, abs=0)


def test_what_is_too_wide_is_refused_with_fixes_that_work(server):
    request = {**any_board.queens(14), "count": True, "samples": 1}
    refusal = server.post("/mine?memory_mb=32", request)
    assert refusal.problem == "memory-limit"
    fixes = {fix["text"]: request | fix["set"] for fix in refusal.json["fixes"]}
    listed = server.post("/mine", fixes["List some layouts"]).json
    explained = server.post("/mine", fixes["Find the certain cells"]).json
    assert len(listed["solutions"]) == 10 and explained["forced"] == ["?" * 14] * 14


def group(**members):
    return {"groups": [{"cells": [], "max": 0}, {"cells": [[0, 1]], "mines": 1, **members}]}


@pytest.mark.parametrize(
    "fields, field, says",
    [
        ({"n": 0}, "n", "at least one row"),
        ({"rule": "hex", "wrap": True}, "wrap", "even number of rows.* are 3"),
        ({"neighbours": []}, "neighbours", "1 to 9 offsets"),
        ({"neighbours": [[0, i] for i in range(10)]}, "neighbours", "has 10 items"),
        ({"neighbours": [[0, 1], [1, 0.5]]}, "neighbours", "index 1 is not an offset"),
        ({"neighbours": [[0, 1], [0, 1]]}, "neighbours", r"\[0, 1\] twice"),
        ({"neighbours": [[0, 1]], "grid": ["2??"] * 3}, "grid", "0 to 1"),
        ({"row_totals": 3}, "row_totals", "a list"),
        ({"row_totals": [1, 1]}, "row_totals", "2 items.* 3 rows"),
        ({"col_totals": [1, -1, 1]}, "col_totals", "column 2.*whole number"),
        ({"given": ["??"] * 3}, "given", "3 by 2"),
        ({"grid": ["s??"] * 3, "legend": "s=safe", "given": ["*??"] * 3}, "given", "row 1.*agree"),
        ({"groups": {"cells": []}}, "groups", "a list"),
        ({"groups": [[[0, 0]]]}, "groups", "index 0 is not a group"),
        (group(cells=None), "groups", "index 1 needs a list of cells"),
        (group(cells=[[0, 0], [0, 1, 2]]), "groups", "index 1.*index 1 is not a cell"),
        (group(cells=[[0, 3]]), "groups", r"index 1 has \[0, 3\].*off the board"),
        (group(cells=[[1, 1], [1, 1]]), "groups", r"index 1 has \[1, 1\] twice"),
        (group(mines=None), "groups", "index 1 does not say how many"),
        (group(mines="1"), "groups", "mines of the group at index 1"),
        (group(max=2), "groups", "index 1 has both"),
        (group(mines=None, min=2, max=1), "groups", "min of 2.*max of 1"),
        (group(most=2), "groups", "index 1 has .*most"),
    ],
)
def test_a_bad_field_is_named_with_its_cause_and_place(server, fields, field, says):
    reply = server.post("/mine", {"n": 3, **fields})
    assert (reply.problem, reply.json["field"]) == ("invalid-request", field)
    assert re.search(says, reply.json["detail"])


def test_a_board_too_large_to_hold_is_refused(server):
    assert server.post("/mine", {"n": 10**9}).problem == "memory-limit"


def test_the_star_battle_in_the_manual_has_one_solution(server):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/boards.md").read_text(), re.S)[1]
    answer = server.post(
        "/mine", json.loads(subprocess.check_output([sys.executable, "-c", program]))
    ).json
    assert answer["verdict"] == "unique"
