"""Draws under rules on cycles and under capacities."""

from support import boards

from bench.measure import attempt


def office(people, household):
    names = [f"P{i}" for i in range(people)]
    return {
        "people": names,
        "apart": [names[i : i + household] for i in range(0, people, household)],
    }


def pupils(count, projects, seats):
    return {"board": boards.filled(count, projects, 0.6), "col_capacity": seats}


LOOP = {"min_cycle": "full", "samples": 5}
TWO_GIFTS = {"row_capacity": 2, "col_capacity": 2, "samples": 5}
WORK = [
    ("5 loops among 400 people in households of 4", {**office(400, 4), **LOOP}),
    ("5 loops among 2000 people in households of 4", {**office(2000, 4), **LOOP}),
    ("5 loops among 400 people in households of 100", {**office(400, 100), **LOOP}),
    ("5 draws of two gifts each among 100", {**office(100, 4), **TWO_GIFTS}),
    ("5 draws of 200 pupils for 20 x 12 seats", {**pupils(200, 20, 12), "samples": 5}),
    ("5 draws of 200 pupils for 20 x 10 seats", {**pupils(200, 20, 10), "samples": 5}),
    ("Probabilities of 30 pupils for 8 x 5 seats", {**pupils(30, 8, 5), "probabilities": True}),
]


def run(server):
    for work, request in WORK:
        attempt(server, work, {"k": "full", "seed": 1, **request})
