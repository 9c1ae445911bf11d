"""Hints, grades and mistakes on /mine, and all of /mine/generate."""

import pytest

from support import puzzles

GAME = {"rule": "minesweeper", "start": {"row": 0, "col": 0}}
PAIR = {"cells": [[0, 0], [0, 1]]}


def ask(server, grid, rule, **fields):
    return server.post("/mine", {"grid": grid.split(), "rule": rule, **fields}).json


def generate(server, **order):
    reply = server.post("/mine/generate", order)
    assert reply.status == 200, reply.body
    return reply.json


def test_a_hint_names_its_cell_and_its_facts(server):
    hint = ask(server, "?1?", "minesweeper", known=["*??"], hint=True)["hint"]
    assert hint == {
        "row": 0,
        "col": 2,
        "value": ".",
        "technique": "single",
        "because": [{"kind": "clue", "row": 0, "col": 1}],
        "mines": [],
        "safe": [{"row": 0, "col": 2}],
        "text": "The 1 at row 1, column 2 already has its mine, so row 1, column 3 is safe.",
    }


@pytest.mark.parametrize(
    "grid, fields, text",
    [
        ("0", {}, "The 0 at row 1, column 1 allows no mines, so row 1, column 1 is safe."),
        ("?0?", {}, "allows no mines, so its 3 remaining cells are safe."),
        ("?2?", {"known": ["*?*"]}, "already has its 2 mines, so row 1, column 2 is safe."),
        ("2?", {}, "only 2 cells left, so row 1, column 1 and row 1, column 2 are mines."),
        ("?3?", {}, "needs 3 mines, with only 3 cells left, so all 3 are mines."),
        ("2?", {"known": ["*?"]}, "already has 1 mine and needs 1 more, with only 1 cell left"),
        ("2?", {"rule": "square"}, "needs 2 filled cells, with only 2 cells left, so"),
        ("0", {"rule": "square"}, "allows no filled cells, so row 1, column 1 is empty."),
        ("??", {"total_mines": 0}, "The board allows no mines, so"),
        ("?? ??", {"row_totals": [None, 0]}, "Row 2 allows no mines"),
        ("?? ??", {"col_totals": [2, None]}, "Column 1 needs 2 mines"),
        ("???", {"groups": [{**PAIR, "min": 2, "max": 3}]}, "Group 1 needs at least 2 mines"),
        ("??", {"groups": [{**PAIR, "max": 1}], "known": ["*?"]}, "the 1 mine that it allows"),
        ("11?", {}, "needs 1 mine, which must lie in cells that it shares with the 1 at"),
        ("12?", {}, "can hold only 1. That leaves 1 for its one other cell, so"),
        ("?21?", {"known": ["*???"]}, "column 2 already has 1 mine and needs 1 more, which must"),
        ("?22?", {"known": ["???*"]}, "column 3, which already has 1 mine, can hold only 1 more."),
        ("?21?", {}, "is a mine. The shared cells then complete the 1 at row 1, column 3, so"),
        ("1??", {"total_mines": 1}, "needs 1 mine, which is all that the board has left, so"),
        ("1???", {"total_mines": 3}, "The board needs 3 mines, but the 1 at row 1, column 1 can"),
        (
            "1???1",
            {"total_mines": 2},
            "If row 1, column 3 were a mine, there would be no way to satisfy the 1 at row 1, "
            "column 1, the 1 at row 1, column 5 and the total of 2 mines at once. So it is safe.",
        ),
        (
            "1" + "??1" * 5 + "??",
            {"total_mines": 6},
            "satisfy the 1 at row 1, column 16, 5 more clues and the total of 6 mines at once.",
        ),
    ],
)
def test_a_hint_is_put_into_words(server, grid, fields, text):
    assert text in ask(server, grid, **{"rule": "cross", "hint": True, **fields})["hint"]["text"]


def test_questions_without_an_answer_get_null(server):
    questions = {"hint": True, "grade": True, "mistakes": True}
    unsure = ask(server, "?? 11", "minesweeper", **questions)
    assert (unsure["hint"], unsure["grade"], unsure["mistakes"]) == (None, None, [])
    broken = ask(server, "01", "square", **questions)
    assert (broken["hint"], broken["grade"], broken["mistakes"]) == (None, None, None)


def test_a_mistake_is_a_mark_that_is_wrong_by_itself(server):
    answer = ask(server, "?1??0", "minesweeper", known=["*?**?"], mistakes=True)
    assert (answer["verdict"], answer["mistakes"]) == ("none", [{"row": 0, "col": 3}])


@pytest.mark.parametrize("rule", ["cross", "square", "minesweeper"])
@pytest.mark.parametrize("grade", ["single", "pair", "search"])
def test_a_new_puzzle_is_solved_and_graded_as_it_says(server, rule, grade):
    made = generate(server, n=11, m=14, rule=rule, max_grade=grade, total_mines=60, seed=1)
    answer = server.post("/mine", {"grid": made["grid"], "rule": rule, "grade": True}).json
    assert (answer["verdict"], answer["mines"]) == ("unique", made["mines"])
    assert answer["grade"] == made["grade"] == grade
    assert "".join(made["mines"]).count("*") == 60
    assert ("id" in made) == (rule == "square")


@pytest.mark.parametrize(
    "board",
    [{"rule": "hex", "wrap": True}, {"rule": "knight"}, {"neighbours": [[0, 1], [1, 2], [1, 0]]}],
)
def test_the_answer_for_any_board_is_a_request_that_solves_it(server, board):
    made = generate(server, n=8, m=9, seed=1, **board)
    request = {name: made[name] for name in made.keys() - {"mines", "grade", "seed", "known"}}
    answer = server.post("/mine", request).json
    assert (answer["verdict"], answer["mines"]) == ("unique", made["mines"])


def test_a_game_id_reads_back_as_the_puzzle(server):
    for order in {"n": 7, "m": 40}, {"picture": ["." * 90] * 3}:
        made = generate(server, rule="mosaic", seed=1, **order)
        read = server.post("/mine", {"grid": made["id"], "echo": True}).json["read"]
        assert (read["grid"], read["rule"]) == (made["grid"], made["rule"])


def test_a_picture_that_clues_cannot_fix_gets_known_cells_and_no_id(server):
    made = generate(server, picture=["#0", ".1"], rule="square")
    assert made["mines"] == ["*.", ".*"] and "id" not in made and made["known"] == made["given"]
    answer = server.post("/mine", {name: made[name] for name in ("grid", "known", "rule")}).json
    assert (answer["verdict"], answer["mines"]) == ("unique", made["mines"])


def test_a_game_is_cleared_by_opening_what_is_forced(server):
    made = generate(server, n=16, m=30, total_mines=170, seed=1, **GAME)
    shown = puzzles.clues(made["mines"], "square")
    grid, forced = made["grid"], None
    while forced != made["mines"]:
        before = forced
        request = {"grid": grid, "rule": "minesweeper", "total_mines": 170, "explain": True}
        forced = server.post("/mine", request).json["forced"]
        assert forced != before
        grid = [
            "".join(clue if cell == "." else "?" for clue, cell in zip(*rows))
            for rows in zip(shown, forced)
        ]


def test_the_seed_that_comes_back_makes_the_same_puzzle_on_any_threads(server, serve):
    order = {"n": 20, "rule": "square", "max_grade": "search"}
    made = generate(server, **order)
    assert generate(serve("--threads", 1), seed=made["seed"], **order) == made
    assert generate(server, **order)["mines"] != made["mines"]


@pytest.mark.parametrize(
    "order, field, cause",
    [
        ({}, "n", "picture"),
        ({"n": 3, "m": 0}, "m", "at least one"),
        ({"n": 3, "total_mines": 10}, "total_mines", "at most 9"),
        ({"n": 3, "total_mines": 9, "rule": "minesweeper"}, "total_mines", "at most 8"),
        ({"n": 3, "total_mines": 6, **GAME}, "total_mines", "at most 5"),
        ({"n": 2, "m": 900, "total_mines": 7, "rule": "square"}, "total_mines", "even"),
        ({"n": 2, "total_mines": 2, "max_grade": "single"}, "total_mines", "no layout"),
        ({"picture": ["*."], "total_mines": 2}, "total_mines", "has 1"),
        ({"n": 3, **GAME}, "total_mines", "missing"),
        ({"n": 3, "total_mines": 1, **GAME, "rule": "square"}, "start", "minesweeper"),
        ({"n": 3, "total_mines": 1, **GAME, "start": {"row": 0, "col": 3}}, "start", "0 to 2"),
        ({"picture": ["..*"], **GAME}, "start", "picture"),
        ({"n": 3, "rule": "hex", "wrap": True}, "wrap", "even"),
        ({"n": 9, "level": 11}, "level", "1 to 10"),
        ({"n": 9, "level": 8, "max_grade": "pair"}, "level", "max_grade"),
        ({"n": 9, "level": 2, "total_mines": 9, **GAME}, "level", "game"),
        ({"n": 2, "level": 7}, "level", "nearest"),
    ],
)
def test_what_cannot_be_made_is_refused_with_its_cause(server, order, field, cause):
    reply = server.post("/mine/generate", order)
    assert (reply.problem, reply.json["field"]) == ("invalid-request", field)
    assert cause in reply.json["detail"]


@pytest.mark.parametrize(
    "order, problem",
    [
        ({"n": 3500}, "time-limit"),
        ({"n": 1900, "max_grade": "search"}, "time-limit"),
        ({"n": 10**5}, "memory-limit"),
        ({"n": 2**52}, "memory-limit"),
    ],
)
def test_a_size_far_past_the_limits_is_declined_by_estimate(server, order, problem):
    reply = server.post("/mine/generate", order)
    assert reply.problem == problem and "estimated" in reply.json["detail"]
