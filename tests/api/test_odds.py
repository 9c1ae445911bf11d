"""Questions about all layouts of a mine puzzle."""

import itertools
import json
import math

import pytest

from mine import any_board
from support import puzzles

EVERYTHING = {"count": True, "probabilities": True, "samples": 20, "list": 10**6, "seed": 1}


def all_layouts(grid, rule, total):
    cols, area = len(grid[0]), len(grid) * len(grid[0])
    layouts = (puzzles.split("".join(x), cols) for x in itertools.product("*.", repeat=area))
    wanted = (x for x in layouts if total in (None, "".join(x).count("*")))
    return [x for x in wanted if puzzles.solves(x, grid, rule)]


@pytest.mark.parametrize("rule", ["cross", "square", "minesweeper"])
@pytest.mark.parametrize("total", [None, 5])
def test_every_question_agrees_with_trying_all_layouts(server, rule, total):
    grid = ["?2??", "????", "??1?"]
    layouts = all_layouts(grid, rule, total)
    request = {"grid": grid, "rule": rule, "total_mines": total, **EVERYTHING}
    answer = server.post("/mine", {k: v for k, v in request.items() if v is not None}).json
    assert answer["count"] == str(len(layouts))
    assert sorted(answer["solutions"]) == layouts
    assert len(answer["samples"]) == 20 and all(x in layouts for x in answer["samples"])
    for row, col in itertools.product(range(3), range(4)):
        fraction = sum(x[row][col] == "*" for x in layouts) / len(layouts)
        assert answer["probabilities"][row][col] == pytest.approx(fraction, rel=1e-11, abs=0)


def test_a_puzzle_without_layouts_has_empty_answers(server):
    answer = server.post("/mine", {"grid": ["01"], **EVERYTHING}).json
    asked = [answer[name] for name in ("count", "probabilities", "samples", "solutions", "seed")]
    assert asked == ["0", None, [], [], 1]


def test_a_board_without_clues_is_counted_by_a_binomial(server):
    request = {"grid": ["?" * 60] * 50, "total_mines": 600, "count": True, "probabilities": True}
    answer = server.post("/mine", request).json
    assert answer["count"] == str(math.comb(3000, 600))
    assert answer["probabilities"] == [[0.2] * 60] * 50


def test_samples_depend_on_the_seed_and_not_on_the_threads(server, serve):
    request = {"grid": puzzles.puzzle(14, 14, 1, "square", hidden=0.7), "rule": "square"}
    first = server.post("/mine", {**request, "samples": 5}).json
    again = {**request, "samples": 5, "seed": first["seed"]}
    assert serve("--threads", 1).post("/mine", again).json == first
    assert server.post("/mine", {**again, "seed": first["seed"] ^ 1}).json != first


def test_what_is_too_wide_to_count_is_refused_and_can_still_be_listed(server):
    grid = puzzles.puzzle(60, 60, 1, "square", hidden=0.7)
    refusal = server.post("/mine?memory_mb=64", {"grid": grid, "rule": "square", "count": True})
    assert refusal.problem == "memory-limit" and "list" in refusal.json["detail"]
    layouts = server.post("/mine", {"grid": grid, "rule": "square", "list": 30}).json["solutions"]
    assert len(set(map(json.dumps, layouts))) == 30
    assert all(puzzles.solves(layout, grid, "square") for layout in layouts)


@pytest.mark.parametrize("question", ["samples", "list"])
def test_more_layouts_than_fit_are_refused(server, question):
    reply = server.post("/mine", {"grid": ["?" * 30] * 30, question: 10**12})
    assert reply.problem == "memory-limit" and "fewer" in reply.json["detail"]


@pytest.mark.parametrize(
    "board, says",
    [({"n": 30}, "1000000000 layouts"), ({"n": 3, "m": 9}, f"{2**27} layouts")],
)
def test_a_list_that_does_not_fit_is_refused_with_its_true_size(server, board, says):
    assert says in server.post("/mine", {**board, "list": 10**9}).json["detail"]


def test_a_total_that_is_far_too_high_on_an_opened_game_is_explained(server):
    game = any_board.position({"n": 30, "rule": "minesweeper", "total_mines": 180}, 1, opened=600)
    conflict = server.post("/mine", {**game, "total_mines": 320, "explain": True}).json["conflict"]
    assert len(conflict) > 60 and conflict[-1] == {"kind": "total_mines"}
