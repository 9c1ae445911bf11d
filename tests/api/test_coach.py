"""Walkthroughs, levels and guesses on /mine, and all of /mine/review."""

import json
import subprocess
import sys

import pytest

from support.server import PROGRAM, ROOT

GAME = {"rule": "minesweeper", "guess": True}
PICTURE = ["....", "....", "*..*"]


def ask(server, grid, **fields):
    reply = server.post("/mine", {"grid": grid.split(), **fields})
    assert reply.status == 200, reply.body
    return reply.json


def cells(listed):
    return [(cell["row"], cell["col"]) for cell in listed]


def test_steps_follow_one_another_and_can_be_counted_out(server):
    steps = ask(server, "???? 1211", rule="minesweeper", steps="all")["steps"]
    assert [step["technique"] for step in steps] == ["pair", "single", "single", "single"]
    assert sorted(cell for step in steps for cell in cells(step["mines"])) == [(0, 0), (0, 2)]
    for count in 0, 2, 9:
        assert ask(server, "???? 1211", rule="minesweeper", steps=count)["steps"] == steps[:count]


def test_a_target_leaves_out_the_steps_that_it_does_not_need(server):
    fields = {"rule": "minesweeper", "steps": "all"}
    steps = ask(server, "1?1?? ", target="safe", **fields)["steps"]
    assert [(cells(step["mines"]), cells(step["safe"])) for step in steps] == [
        ([(0, 1)], []),
        ([], [(0, 3)]),
    ]
    assert len(ask(server, "1????1", target=[0, 4], **fields)["steps"]) == 1
    for target in [0, 0], [0, 2]:
        assert ask(server, "1????1", target=target, **fields)["steps"] == []


def test_a_hint_that_needs_the_total_and_a_whole_strip_is_quick(server):
    hint = ask(server, "?1" * 20_000 + "?", rule="minesweeper", total_mines=10_000, hint=True)
    assert len(hint["hint"]["because"]) > 10_000


@pytest.mark.parametrize("level", range(1, 11))
def test_a_puzzle_made_to_a_level_reads_back_at_it(server, level):
    order = {"n": 15, "rule": "square", "level": level, "seed": 1}
    made = server.post("/mine/generate", order).json
    found = ask(server, " ".join(made["grid"]), rule="square", difficulty=True)["difficulty"]
    assert found["level"] == level
    assert (found["search"] > 0, found["search"] + found["pair"] > 0) == (level > 7, level > 3)


def test_questions_without_an_answer_say_so(server):
    questions = {"difficulty": True, "steps": "all", "total_mines": 1, **GAME}
    broken = ask(server, "2?", **questions)
    assert (broken["difficulty"], broken["steps"], broken["guess"]) == (None, [], None)
    assert ask(server, "1?", **questions)["guess"] is None
    assert ask(server, "?? 11", **questions)["difficulty"] is None


def test_a_cell_that_the_player_knows_to_be_safe_is_opened_and_a_given_one_is_not(server):
    known = ask(server, "?1?", total_mines=1, known=["??."], **GAME)["guess"]
    assert (known["col"], known["safety"], known["win"]) == (2, 1, 1)
    assert ask(server, "?1?", total_mines=1, given=["??."], **GAME)["guess"] is None


def test_a_coin_toss_is_named(server):
    guess = ask(server, "?? 11", total_mines=1, **GAME)["guess"]
    assert (guess["safety"], guess["win"], len(guess["candidates"])) == (0.5, 0.5, 1)
    assert "a coin toss that no later clue can settle" in guess["text"]


def test_a_toss_that_tells_something_is_taken_before_safer_cells(server):
    """Whatever counts one of the first two cells of the third row counts the other too."""
    grid = " ".join(row.ljust(20, "?") for row in ["02", "14", *[""] * 8])
    known = [row.ljust(20, "?") for row in ["", "", "??*", "??*", *[""] * 6]]
    guess = ask(server, grid, total_mines=30, known=known, **GAME)["guess"]
    assert (guess["row"], guess["safety"], guess["win"]) == (2, 0.5, None)
    assert "waiting gains nothing" in guess["text"]


def test_an_opening_is_looked_ahead_from(server):
    guess = ask(server, "1" + "?" * 29 + (" " + "?" * 30) * 15, total_mines=99, **GAME)["guess"]
    assert guess["win"] is None and guess["row"] in (0, 15) and guess["col"] in (0, 29)
    assert len(guess["candidates"]) == 3


@pytest.mark.parametrize(
    "fields, field, cause",
    [
        ({"guess": True, "total_mines": 1}, "guess", "the rule is cross"),
        (GAME, "total_mines", "missing"),
        ({"target": "safe"}, "target", "steps"),
        ({"steps": 1, "target": [0, 2]}, "target", "off the board"),
    ],
)
def test_questions_that_cannot_work_are_refused(server, fields, field, cause):
    reply = server.post("/mine", {"grid": ["1?"], **fields})
    assert (reply.problem, reply.json["field"]) == ("invalid-request", field)
    assert cause in reply.json["detail"]


def test_a_review_rates_each_move_by_what_was_shown(server):
    answer = server.post("/mine/review", {"picture": PICTURE, "moves": [[0, 0], [2, 3]]}).json
    assert (answer["no_guess"], answer["outcome"]) == (True, "lost")
    assert answer["grid"] == ["0000", "1111", "????"]
    assert [(move["safety"], move["safest"]) for move in answer["moves"]] == [(1, 1), (0, 1)]
    guess = ask(server, " ".join(answer["grid"]), total_mines=2, **GAME)["guess"]
    assert cells([answer["moves"][1]["best"]]) == cells([guess])


@pytest.mark.parametrize(
    "picture, moves, fields, outcome, no_guess",
    [
        (PICTURE, "0,0 2,1 2,2", {}, "won", True),
        (PICTURE, "2,0", {}, "lost", False),
        (["..", "..", "*."], "0,0", {}, "open", False),
        (["...*"], "0,0", {"wrap": True}, "open", False),
        (["..", ".*"], "0,0", {"rule": "hex"}, "won", True),
    ],
)
def test_a_review_knows_how_the_game_ended(server, picture, moves, fields, outcome, no_guess):
    answer = server.post("/mine/review", {"picture": picture, "moves": moves, **fields}).json
    assert (answer["outcome"], answer["no_guess"]) == (outcome, no_guess)


@pytest.mark.parametrize(
    "fields, field, cause",
    [
        ({}, "moves", "must list"),
        ({"moves": [[0, 0], [1]]}, "moves", "move 2 must be"),
        ({"moves": "0,0 1"}, "moves", "move 2 must be"),
        ({"moves": [[0, 4]]}, "moves", "off the board"),
        ({"moves": [[0, 0], [1, 1]]}, "moves", "open already"),
        ({"moves": [[2, 0], [0, 0]]}, "moves", "was lost"),
        ({"moves": "0,0 2,1 2,2 2,3"}, "moves", "move 4, [2, 3], comes after the game was won"),
        ({"moves": "0,0", "rule": "square"}, "rule", "minesweeper"),
        ({"moves": "0,0", "picture": None}, "picture", "missing"),
    ],
)
def test_a_game_that_cannot_have_been_played_is_refused(server, fields, field, cause):
    reply = server.post("/mine/review", {"picture": PICTURE, **fields})
    assert (reply.problem, reply.json["field"]) == ("invalid-request", field)
    assert cause in reply.json["detail"]


def test_the_command_reviews_a_picture():
    command = [PROGRAM, "review", "--moves", "0,0 2,1 2,2"]
    output = subprocess.check_output(command, input="\n".join(PICTURE), text=True)
    assert json.loads(output)["outcome"] == "won"


def test_the_bot_in_the_manual_wins_some_games_and_loses_some(server):
    command = [sys.executable, ROOT / "docs/bot.py", "8", f"{server.host}:{server.port}"]
    wins = int(subprocess.check_output(command, text=True).split()[1])
    assert 0 < wins < 8
