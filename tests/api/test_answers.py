"""What the two routes answer to well-formed requests."""

import itertools
import math
import random

import pytest

from support import boards, contract, puzzles


def rook_count(board, k):
    return sum(
        all(board[row][col] == "#" for row, col in zip(rows, cols))
        for rows in itertools.combinations(range(len(board)), k)
        for cols in itertools.permutations(range(len(board[0])), k)
    )


@pytest.mark.parametrize("path", ["/mine", "/chessboard"])
def test_the_examples_in_openapi_are_true(server, path):
    operation = contract.PATHS[path]["post"]
    for media_type, asked in operation["requestBody"]["content"].items():
        promised = contract.contents(operation["responses"]["200"])[media_type]["examples"]
        for name, example in asked["examples"].items():
            contract.validate(example["value"], asked["schema"])
            reply = server.post(path, example["value"])
            answer = reply.json if media_type.endswith("json") else reply.body.decode()
            assert answer == promised[name]["value"]


def test_a_contest_file_of_mines_is_answered_as_the_judge_expects(server):
    layouts = [puzzles.layout(rows, cols, seed=rows) for rows, cols in [(1, 1), (6, 10), (20, 18)]]
    cases = ["\n".join([f"{len(x)} {len(x[0])}", *puzzles.clues(x), ""]) for x in layouts]
    reply = server.post("/mine", "4\n" + "".join(cases) + "1 2\n01\n")
    answers = ["\n".join([f"Case {i + 1}:", *layout, ""]) for i, layout in enumerate(layouts)]
    assert reply.body.decode() == "".join(answers) + "Case 4:\nNo solution\n"


def test_a_contest_file_of_boards_is_answered_as_the_judge_expects(server):
    rng = random.Random(1)
    sides = [rng.randint(1, 6) for _ in range(40)]
    cases = [(boards.dense(n, n, seed), rng.randint(0, n + 1)) for seed, n in enumerate(sides)]
    text = "".join("\n".join([f"{len(board)} {k}", *board, ""]) for board, k in cases)
    reply = server.post("/chessboard", text + "-1 -1\n")
    assert reply.body.decode() == "".join(f"{rook_count(*case)}\n" for case in cases)


@pytest.mark.parametrize("path, text", [("/mine", "0\n"), ("/chessboard", "-1 -1\n")])
def test_a_contest_file_of_no_cases_has_an_empty_answer(server, path, text):
    reply = server.post(path, text)
    assert (reply.status, reply.body) == (200, b"")


def test_a_contest_answer_notes_what_its_format_hides(server):
    reply = server.post("/mine", "3\n1 1\n1\n1 2\n11\n1 2\n1?\n")
    assert "Case 2 has several layouts, as does 1 later case" in reply.headers["Gridsolve-Note"]
    assert "cross was used" in reply.headers["Gridsolve-Note"]
    assert "Gridsolve-Note" not in server.post("/mine", "1\n1 1\n1\n").headers


def test_the_query_picks_the_rule_for_contest_text(server):
    reply = server.post("/mine?RULE=Square", "3 3\n111\n111\n111\n")
    assert reply.body == b"Case 1:\n...\n.*.\n...\n"


@pytest.mark.parametrize(
    "request_, answer",
    [
        ({"board": []}, {"rook_numbers": ["1"]}),
        ({"board": [[], []], "k": 0}, {"count": "1"}),
        ({"board": ["#"], "k": 1e30}, {"count": "0"}),
        ({"board": ["#"], "k": "9" * 40, "example": True}, {"count": "0", "placement": None}),
        ({"board": ["##", ".."], "k": 2, "example": True}, {"count": "0", "placement": None}),
        ({"board": ["."], "k": 0, "example": True}, {"count": "1", "placement": []}),
        (
            {"board": ["##"], "k": None, "example": None, "n": 1, "m": 2},
            {"rook_numbers": list("12")},
        ),
        ({"board": ["#" * 60] * 60, "k": 60}, {"count": str(math.factorial(60))}),
    ],
)
def test_edge_cases_of_boards(server, request_, answer):
    assert server.post("/chessboard", request_).json == answer


def test_a_wrong_total_is_named_in_the_conflict(server):
    reply = server.post(
        "/mine", {"grid": ["??"], "rule": "cross", "total_mines": 3, "explain": True}
    )
    assert reply.json == {"verdict": "none", "mines": None, "conflict": [{"kind": "total_mines"}]}


def test_a_4000_by_4000_grid_is_solved_within_192_mb(server):
    layout = puzzles.layout(4000, 4000, seed=1)
    reply = server.post("/mine?memory_mb=192", {"grid": puzzles.clues(layout)})
    assert reply.json == {"verdict": "unique", "mines": layout}


def test_a_hopeless_board_is_refused_with_an_estimate(server):
    reply = server.post("/chessboard", {"board": boards.dense(60, 60), "k": 60})
    assert reply.problem == "time-limit"
    assert "estimated" in reply.json["detail"] and "10000 ms" in reply.json["detail"]
