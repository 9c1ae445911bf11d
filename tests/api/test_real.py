"""Real weights against exact fractions, and placements of any size."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from api.test_placements import ask, cells, weigh_all
from support import boards


def reals(rows, cols, decades, above=1):
    rng = random.Random(rows * cols)
    return [
        [10 ** (-decades * rng.random()) * (above if j > i else 1) for j in range(cols)]
        for i in range(rows)
    ]


def weigh_exactly(board, k):
    exact = [list(map(Fraction, row)) for row in board]
    sizes = range(len(board) + 1) if k == "any" else [k]
    return {rooks: weight for size in sizes for rooks, weight in weigh_all(exact, size).items()}


def assert_close(text, truth):
    assert abs(Fraction(text) - truth) <= truth / 10**10


BOARDS = {
    "plain": reals(4, 4, 1),
    "badly scaled": reals(4, 5, 250),
    "nearly triangular": reals(5, 5, 1, 1e-25),
    "tall": reals(6, 3, 2),
    "split": [[0.5, 2.5, 0, 0, 0], [1.5, 0.1, 0, 0, 0], [0, 0, 0.2, 3, 0], [0, 0, 7, 0.5, 0]],
    "whole numbers": [[1, 2, 0], [3, 4, 0], [0, 0, 5]],
}


@pytest.mark.parametrize("k", [0, 2, 3, "any"])
@pytest.mark.parametrize("name", BOARDS)
def test_values_probabilities_draws_and_estimates_match_exact_fractions(server, name, k):
    board, samples = BOARDS[name], 300
    weights = weigh_exactly(board, k)
    total = sum(weights.values())
    answer = ask(server, board, real=True, k=k, probabilities=True, samples=samples, seed=1)
    assert_close(answer["value"], total)
    assert all(cells(sample) in weights for sample in answer["samples"])
    drawn = Counter(cell for sample in answer["samples"] for cell in cells(sample))
    for i, row in enumerate(answer["probabilities"]):
        for j, given in enumerate(row):
            p = float(sum(w for rooks, w in weights.items() if (i, j) in rooks) / total)
            assert given == pytest.approx(p, abs=1e-10)
            assert abs(drawn[i, j] - samples * p) <= 5 * math.sqrt(samples * p * (1 - p)) + 2
    interval = ask(server, board, real=True, k=k, estimate=True, seed=1)["estimate"]
    assert Fraction(interval["low"]) <= total <= Fraction(interval["high"])


@pytest.mark.parametrize("name", BOARDS)
def test_without_k_every_value_is_given(server, name):
    board = BOARDS[name]
    values = ask(server, board, real=True)["values"]
    assert len(values) == min(len(board), len(board[0])) + 1
    for k, value in enumerate(values):
        assert_close(value, sum(weigh_exactly(board, k).values()))


def test_a_value_has_twelve_digits_and_any_exponent(server):
    assert ask(server, [[0.5, 0.25], [0.1, 0.8]], real=True, k=2) == {"value": "4.25000000000e-1"}
    assert ask(server, [[0.5, 0], [0.5, 0]], real=True, k=2) == {"value": "0.00000000000e+0"}
    diagonal = [[i, i, 1e-300] for i in range(2000)]
    answer = ask(server, None, cells=diagonal, n=2000, real=True, k="full")
    assert answer["value"] == "1.00000000000e-600000"


def test_equal_weights_which_cancel_the_most_keep_their_digits(server):
    answer = ask(server, [[0.1] * 24] * 24, real=True, k="full", probabilities=True)
    assert_close(answer["value"], math.factorial(24) * Fraction(0.1) ** 24)
    assert answer["probabilities"] == [[pytest.approx(1 / 24, abs=1e-11)] * 24] * 24


@pytest.mark.parametrize(
    "board", [boards.dense(7, 5), ["#" * (i + 1) + "." * (59 - i) for i in range(60)]]
)
def test_any_k_adds_up_the_rook_numbers(server, board):
    numbers = list(map(int, ask(server, board)["rook_numbers"]))
    answer = ask(server, board, k="any", count=True, probabilities=True, explain=True)
    assert answer["count"] == str(sum(numbers))
    mean = sum(k * number for k, number in enumerate(numbers)) / sum(numbers)
    assert sum(map(sum, answer["probabilities"])) == pytest.approx(mean)
    assert answer["cover"] == ask(server, board, explain=True)["cover"]


def test_any_k_lists_and_draws_the_empty_placement_too(server):
    weights = weigh_exactly([[1, 1], [0, 1], [1, 1]], "any")
    answer = ask(server, ["##", ".#", "##"], k="any", list=99, samples=1000, seed=1)
    assert sorted(map(cells, answer["solutions"])) == sorted(weights)
    drawn = Counter(map(cells, answer["samples"]))
    assert set(drawn) == set(weights) and all(55 < seen < 150 for seen in drawn.values())
