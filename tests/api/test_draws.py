"""Draws under rules on cycles and under capacities, against the enumeration of all placements."""

import itertools
import math
from collections import Counter

import pytest

PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
FAMILY = {"people": PEOPLE, "apart": [PEOPLE[:2], PEOPLE[4:]], "holes": [[2, 0]], "k": "full"}
BARRED = {(0, 1), (1, 0), (4, 5), (5, 4), (2, 0), *((i, i) for i in range(6))}
CHOICES = ["##.", "###", ".##", "#.#"]
EVERYTHING = {"probabilities": True, "example": True, "list": 1000, "seed": 1}


def ask(server, request, **fields):
    reply = server.post("/chessboard", {**request, **fields})
    assert reply.status == 200, reply.body
    return reply.json


def cells(placement):
    return tuple((cell["row"], cell["col"]) for cell in placement)


def assert_fair(samples, weights):
    seen, total = Counter(map(cells, samples)), sum(weights.values())
    assert set(seen) <= set(weights)
    means = {placement: len(samples) * weight / total for placement, weight in weights.items()}
    chi_squared = sum((seen[placement] - mean) ** 2 / mean for placement, mean in means.items())
    assert chi_squared < len(weights) + 5 * math.sqrt(2 * len(weights)) + 5


def assert_answers(server, request, weights):
    """Samples alone may come from another method than those beside probabilities."""
    samples, total = 8 * len(weights), sum(weights.values())
    answer = ask(server, request, samples=samples, count=False, **EVERYTHING)
    assert sorted(map(cells, answer["solutions"])) == sorted(weights)
    assert cells(answer["placement"]) in weights
    for i, row in enumerate(answer["probabilities"]):
        uses = [sum(w for p, w in weights.items() if (i, j) in p) for j in range(len(row))]
        assert row == pytest.approx([weight / total for weight in uses], abs=1e-9)
    assert_fair(answer["samples"], weights)
    assert_fair(ask(server, request, samples=samples, seed=2)["samples"], weights)


def shortest_cycle(takes):
    def length(first):
        at, steps = takes[first], 1
        while at != first:
            at, steps = takes[at], steps + 1
        return steps

    return min(map(length, takes))


@pytest.mark.parametrize("kind, unit", [(None, 0), ("weighted", 1), ("real", 0.75)])
@pytest.mark.parametrize("min_cycle", [2, 3, 4, "full"])
def test_draws_without_short_cycles_are_fair(server, min_cycle, kind, unit):
    board = [[1 + unit * ((i + 2 * j) % 5 == 0) for j in range(6)] for i in range(6)]
    weights = {
        tuple(enumerate(takes)): math.prod(board[i][j] for i, j in enumerate(takes))
        for takes in itertools.permutations(range(6))
        if BARRED.isdisjoint(enumerate(takes))
        and shortest_cycle(takes) >= (6 if min_cycle == "full" else min_cycle)
    }
    request = {**FAMILY, "min_cycle": min_cycle, **({kind: True, "board": board} if kind else {})}
    assert_answers(server, request, weights)
    if not kind:
        assert ask(server, request)["count"] == str(len(weights))


def within(usable, rows, cols):
    """Every set of these cells that fits the capacities."""
    return [
        chosen
        for size in range(len(usable) + 1)
        for chosen in itertools.combinations(usable, size)
        if all(n <= rows[i] for i, n in Counter(i for i, _ in chosen).items())
        and all(n <= cols[j] for j, n in Counter(j for _, j in chosen).items())
    ]


@pytest.mark.parametrize("k", ["full", "max", "any", 0, 2])
@pytest.mark.parametrize("rows, cols", [(1, [3, 1, 2]), ([2, 0, 1, 2], 1), ([1, 2, 2, 1], 2)])
def test_draws_under_capacities_are_fair(server, rows, cols, k):
    request = {"board": CHOICES, "row_capacity": rows, "col_capacity": cols, "k": k}
    rows, cols = (c if isinstance(c, list) else [c] * n for c, n in ((rows, 4), (cols, 3)))
    usable = [(i, j) for i in range(4) for j in range(3) if CHOICES[i][j] == "#"]
    found = within(usable, rows, cols)
    size = {"full": min(sum(rows), sum(cols)), "max": len(found[-1])}.get(k, k)
    weights = {chosen: 1 for chosen in found if size in ("any", len(chosen))}
    assert ask(server, request)["count"] == str(len(weights))
    assert_answers(server, request, weights)


def test_two_gifts_each_go_with_names_and_households(server):
    request = {"people": PEOPLE[:4], "holes": [["Cy", "Ann"]], "min_cycle": 2, "k": "full"}
    usable = [(i, j) for i in range(4) for j in range(4) if i != j and (i, j) != (2, 0)]
    weights = {chosen: 1 for chosen in within(usable, [2] * 4, [2] * 4) if len(chosen) == 8}
    assert_answers(server, {**request, "row_capacity": 2, "col_capacity": "2"}, weights)


@pytest.mark.parametrize(
    "request_",
    [
        {"people": PEOPLE[:2], "min_cycle": 3},
        {"people": PEOPLE, "min_cycle": 10**30},
        {"board": [".##..", "#.#..", "##.##", "..#.#", "..##."], "min_cycle": "full"},
        {"board": CHOICES, "col_capacity": [4, 0, 0]},
    ],
)
def test_where_no_draw_meets_the_rule_every_answer_is_empty(server, request_):
    answer = ask(server, request_, k="full", count=True, samples=2, **EVERYTHING)
    empty = {"count": "0", "placement": None, "probabilities": None, "samples": [], "solutions": []}
    assert empty.items() <= answer.items()


@pytest.mark.parametrize(
    "fields, words",
    [
        ({"col_capacity": [1, 2]}, "col_capacity: lists 2"),
        ({"col_capacity": [2]}, "col_capacity: lists 1"),
        ({"row_capacity": [1, -1, 1]}, "row_capacity: item 2"),
        ({"row_capacity": 1.5}, "row_capacity: must be a whole number"),
        ({"row_capacity": "2,,1"}, "row_capacity: '' is not"),
        ({"col_capacity": 2, "k": None}, "needs one k"),
        ({"col_capacity": 2, "estimate": True}, "with estimate"),
        ({"col_capacity": 2, "weighted": True, "board": [[2] * 3] * 3}, "with weighted"),
        ({"col_capacity": 2, "real": True}, "with real"),
        ({"col_capacity": 2, "min_cycle": 3}, "min_cycle"),
        ({"col_capacity": 2, "parts": 2, "part": 0}, "with parts"),
        ({"col_capacity": 2, "explain": True, "k": 1}, "explain"),
        ({"min_cycle": 3, "k": "max"}, '"k": "full"'),
        ({"min_cycle": 3, "estimate": True}, "with estimate"),
        ({"min_cycle": 3, "parts": 2, "part": 0}, "with parts"),
        ({"min_cycle": 3, "real": True}, "with weights"),
    ],
)
def test_a_field_that_cannot_work_is_refused_by_name(server, fields, words):
    reply = server.post("/chessboard", {"board": ["###"] * 3, "k": "full", **fields})
    assert reply.problem == "invalid-request" and words in reply.json["detail"]
