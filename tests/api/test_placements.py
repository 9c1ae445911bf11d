"""What /chessboard answers beside a plain count."""

import itertools
import math
import random
from collections import Counter
from decimal import Decimal

import pytest

from support import boards

WEIGHTS = [[1, 8, 0], [0, 0, 0], [4, 0, 6], [2, 3, 5], [0, 7, 1]]
HOPELESS = boards.dense(60, 60)


def ask(server, board, **fields):
    reply = server.post("/chessboard", {"board": board, **fields})
    assert reply.status == 200, reply.body
    return reply.json


def refusal(server, board, **fields):
    reply = server.post("/chessboard", {"board": board, **fields})
    return reply.problem, reply.json.get("detail")


def weigh_all(board, k):
    """Each placement of k pieces, with its weight."""
    found = {
        tuple(zip(rows, cols)): math.prod(board[i][j] for i, j in zip(rows, cols))
        for rows in itertools.combinations(range(len(board)), k)
        for cols in itertools.permutations(range(len(board[0])), k)
    }
    return {placement: weight for placement, weight in found.items() if weight}


def cells(placement):
    return tuple((cell["row"], cell["col"]) for cell in placement)


def test_weighted_counts_may_be_negative_or_zero(server):
    assert ask(server, [[1, 1], [1, -1]], weighted=True) == {"rook_numbers": ["1", "2", "0"]}
    rng = random.Random(0)
    board = [[rng.randint(1 - 2**53, 2**53 - 1) for _ in range(4)] for _ in range(6)]
    counts = [str(sum(weigh_all(board, k).values())) for k in range(5)]
    assert ask(server, board, weighted=True)["rook_numbers"] == counts


def test_k_may_be_as_many_as_fit_and_the_cover_shows_why(server):
    answer = ask(server, ["#...", "#...", "####"], k="max", explain=True)
    assert answer == {"k": 2, "count": "6", "cover": {"rows": [2], "cols": [0]}}
    assert ask(server, ["#...", "#...", "####"], k="full") == {"k": 3, "count": "0"}


def test_probabilities_samples_and_list_agree_with_every_placement(server):
    weights, samples = weigh_all(WEIGHTS, 2), 4000
    total = sum(weights.values())
    questions = {"probabilities": True, "samples": samples, "list": 100, "seed": 1}
    answer = ask(server, WEIGHTS, weighted=True, k=2, **questions)
    assert "count" not in answer
    assert sorted(map(cells, answer["solutions"])) == sorted(weights)
    for i, j in itertools.product(range(5), range(3)):
        share = sum(weight for placement, weight in weights.items() if (i, j) in placement) / total
        assert answer["probabilities"][i][j] == pytest.approx(share, abs=1e-12)
    seen = Counter(map(cells, answer["samples"]))
    assert seen.total() == samples and set(seen) <= set(weights)
    for placement, weight in weights.items():
        mean = samples * weight / total
        assert abs(seen[placement] - mean) < 5 * math.sqrt(mean) + 2


def test_a_nearly_certain_cell_is_not_rounded_to_one(server):
    answer = ask(server, [[2**52, 1], [1, 2**52]], weighted=True, k=2, probabilities=True)
    likely, unlikely = answer["probabilities"][0]
    assert 0.999999 < likely < 1 and unlikely == pytest.approx(2**-104)


def test_the_seed_that_the_server_picked_repeats_the_draw(server):
    first = ask(server, HOPELESS, k="full", samples=2)
    assert ask(server, HOPELESS, k="full", samples=2, seed=first["seed"]) == first
    assert ask(server, HOPELESS, k="full", samples=2)["samples"] != first["samples"]


@pytest.mark.parametrize("k", [2, 3, 10**15])
def test_where_nothing_fits_every_answer_is_empty(server, k):
    questions = dict.fromkeys(["count", "probabilities", "example", "estimate"], True)
    assert ask(server, ["##", ".."], k=k, samples=3, list=3, seed=5, **questions) == {
        "count": "0",
        "estimate": {"value": "0", "low": "0", "high": "0"},
        "placement": None,
        "probabilities": None,
        "samples": [],
        "solutions": [],
        "seed": 5,
    }


def test_no_pieces_have_one_placement(server):
    answer = ask(server, ["#."], k=0, samples=2, list=2, probabilities=True, seed=0)
    assert answer == {"probabilities": [[0, 0]], "samples": [[], []], "solutions": [[]], "seed": 0}


def test_without_the_count_any_board_has_an_example(server):
    answer = ask(server, HOPELESS, k=60, count=False, example=True)
    assert list(answer) == ["placement"]
    assert len({j for i, j in cells(answer["placement"]) if HOPELESS[i][j] == "#"}) == 60


def test_a_vast_board_with_few_cells_costs_only_those(server):
    listed = [[999_999 - 7 * i, 11 * i] for i in range(100)]
    answer = server.post("/chessboard", {"n": 10**6, "cells": listed, "k": 2, "samples": 1}).json
    assert all(list(cell) in listed for cell in cells(answer["samples"][0]))


@pytest.mark.parametrize("side, tolerance", [(8, 0.01), (30, 0.01), (200, 0.5), (200, 1e-9)])
def test_an_estimate_by_counting_holds_the_count(server, side, tolerance):
    fields = {"k": side, "count": True, "estimate": True, "tolerance": tolerance}
    answer = ask(server, boards.menage(side), **fields)
    value, low, high = (Decimal(answer["estimate"][end]) for end in ("value", "low", "high"))
    assert low <= int(answer["count"]) <= high
    assert max(value - low, high - value) <= value * Decimal(tolerance)


def test_a_tolerance_out_of_reach_is_refused_with_one_that_is_not(server):
    problem, detail = refusal(server, HOPELESS, k=60, estimate=True, tolerance=1e-7)
    assert problem == "time-limit" and '"tolerance": 0.000' in detail


@pytest.mark.parametrize("board, tolerance", [(["##", "##"], 1e-15), (HOPELESS, 1e-200)])
def test_a_tolerance_below_the_rounding_is_named_as_the_cause(server, board, tolerance):
    problem, detail = refusal(server, board, k="full", estimate=True, tolerance=tolerance)
    assert problem == "invalid-request" and "rounding" in detail and "It can reach" in detail


@pytest.mark.parametrize(
    "board, fields, fixes",
    [
        (HOPELESS, {"k": 60}, [{"estimate": True}]),
        (HOPELESS, {}, [{"k": "max", "estimate": True}]),
        (HOPELESS, {"k": 60, "example": True}, [{"estimate": True}, {"count": False}]),
        (HOPELESS, {"k": 60, "probabilities": True}, [{"estimate": True}]),
        (boards.dominoes(8, 8, 8), {"k": 256, "samples": 9}, [{"samples": 0, "list": 1}]),
        (HOPELESS, {"k": 3, "list": 10**9}, [{"list": 1000}]),
    ],
)
def test_a_refusal_offers_cheaper_questions_that_are_answered(server, board, fields, fixes):
    reply = server.post("/chessboard", {"board": board, **fields})
    assert reply.status == 422 and [fix["set"] for fix in reply.json["fixes"]] == fixes
    for fix in fixes:
        ask(server, board, **{**fields, **fix})


def test_too_many_samples_are_refused_with_a_number_that_fits(server):
    problem, detail = refusal(server, ["#"], k=1, samples=10**8)
    assert problem == "memory-limit" and '"samples": 1000000.' in detail


def test_probabilities_that_cannot_be_written_are_not_offered_as_an_estimate(server):
    request = {"n": 10**5, "cells": [[0, 0], [1, 1]], "k": 1, "probabilities": True}
    reply = server.post("/chessboard", request)
    assert reply.problem == "memory-limit" and "estimate" not in reply.json["detail"].split("MB")[1]
    assert "100000 by 100000" in reply.json["detail"]


def test_an_endless_list_of_few_placements_has_them_all(server):
    assert len(ask(server, [[1, -2], [3, 4]], weighted=True, k=2, list=10**12)["solutions"]) == 2


def test_an_estimated_probability_that_no_particle_met_is_the_least_one(server):
    board = [[1e-20 if i == j == 0 else 1 for j in range(40)] for i in range(40)]
    answer = ask(server, board, real=True, k=40, probabilities=True, estimate=True, tolerance=0.2)
    assert answer["probabilities"][0][0] == 1e-300


@pytest.mark.parametrize("field", ["probabilities", "samples", "estimate", "list", "example"])
def test_placements_need_k_and_chance_needs_no_negative_weight(server, field):
    asked = {field: 1 if field in ("samples", "list") else True}
    assert refusal(server, ["#"], **asked)[1].endswith('Add k, such as "k": "full".')
    problem, detail = refusal(server, [[1, -2]], weighted=True, k=1, **asked)
    if field in ("list", "example"):
        assert problem is None
    else:
        assert problem == "invalid-request" and "row 1, column 2 has -2" in detail
