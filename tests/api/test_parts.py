"""One count in parts, and /chessboard/combine.

parts_format1.jsonl holds lines as they were stored by the release that brought format 1. Never
change them: every later release must combine them.
"""

import json
import random
from pathlib import Path

import pytest

from support import boards

STORED = Path(__file__).with_name("parts_format1.jsonl").read_text().splitlines()
SAMPLES = {sample["name"]: sample for sample in map(json.loads, STORED)}
LINES, ANSWER = SAMPLES["slices"]["lines"], SAMPLES["slices"]["answer"]


def lines_of(server, request, parts, query=""):
    ask = [{**request, "parts": parts, "part": part} for part in range(parts)]
    return [server.post("/chessboard" + query, one).body.decode().strip() for one in ask]


def combine(server, lines):
    return server.post("/chessboard/combine", "\n".join(lines).encode())


def refusal(reply):
    assert reply.problem == "invalid-request"
    return reply.json["detail"]


def sealed(line, **changes):
    """The line with some members changed, and the checksum that docs/parts.md defines."""
    members = {**json.loads(line), **changes}
    del members["check"]
    check = 0xCBF29CE484222325
    for byte in json.dumps(members, separators=(",", ":"))[1:-1].encode():
        check = (check ^ byte) * 0x100000001B3 % 2**64
    return json.dumps({**members, "check": f"{check:016x}"})


@pytest.mark.parametrize("name", SAMPLES)
def test_stored_parts_combine(server, name):
    assert combine(server, SAMPLES[name]["lines"][::-1]).json == SAMPLES[name]["answer"]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_job_keeps_its_hash_only_if_it_keeps_its_shares(server, name):
    request, stored = SAMPLES[name]["request"], SAMPLES[name]["lines"]
    today = lines_of(server, request, request["parts"], "?memory_mb=64&timeout_ms=9000")
    assert combine(server, today).json == SAMPLES[name]["answer"]
    if json.loads(today[0])["job"] == json.loads(stored[0])["job"]:
        assert today == stored, "raise SPLIT_EDITION in src/rook/parts/parts.c"


@pytest.mark.parametrize("k", [None, 0, 2, 9, 10**12, "full", "max", "any"])
@pytest.mark.parametrize("board", [["..", ".."], ["#..#", "....", "#.##"], boards.dense(19, 17)])
def test_parts_give_the_answer_of_the_whole(server, board, k):
    request = {"board": board, "k": k}
    whole = server.post("/chessboard", request).json
    assert combine(server, lines_of(server, request, 3)).json == whole


def test_files_as_people_save_them_combine(server):
    spaced = [json.dumps(json.loads(line), sort_keys=True) for line in LINES]
    joined = "".join(f"\ufeff{line} \r\n\r\n" for line in LINES + spaced[:2])
    for body in (joined.encode(), joined.encode("utf-16-le"), "\n".join(spaced).encode()):
        assert server.post("/chessboard/combine", body).json == ANSWER


def test_missing_parts_are_named_for_a_scheduler(server):
    assert refusal(combine(server, LINES[1:])) == "1 of 8 parts is missing: 0."
    some = [LINES[part] for part in (4, 0, 2, 0)]
    assert refusal(combine(server, some)) == "5 of 8 parts are missing: 1,3,5-7."
    many = [sealed(LINES[0], part=part, parts=10**9) for part in range(0, 1000, 2)]
    named, rest = refusal(combine(server, many)).split("missing: ")[1].split(". ")
    listed = [int(part) for part in named.split(",")]
    assert listed == list(range(1, 2 * len(listed), 2)) and f"first {len(listed)};" in rest


@pytest.mark.parametrize(
    "line, cause",
    [
        (LINES[7][:-40], "cut short"),
        (LINES[7].replace('"part":7', '"part":6'), "damaged"),
        (sealed(LINES[7], format=2), "later format"),
        (sealed(LINES[7], part=8), "damaged"),
        (sealed(LINES[7], formula=[{"op": "add", "lo": 0, "hi": 1}]), "damaged"),
        (sealed(LINES[7], part=6), "part 6 comes twice"),
        (sealed(LINES[7], job="0" * 16), "another job"),
        (SAMPLES["tiny"]["lines"][0], "another job"),
        ('{"status": 422, "detail": "..."}', "a refusal"),
        ('{"count": "3"}', "not a part"),
        ("slurmstepd: error", "not a part"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_refused_with_its_place(server, line, cause):
    reply = combine(server, [*LINES[:7], "", line])
    assert cause in refusal(reply) and reply.json["line"] == 9


def test_no_change_of_one_character_gives_another_answer(server):
    rng, sample = random.Random(1), SAMPLES["factor_and_lines"]
    first, second = sample["lines"]
    for at in rng.sample(range(len(first)), 100):
        reply = combine(server, [first[:at] + rng.choice('0189-",]a') + first[at + 1 :], second])
        assert reply.status == 400 or reply.json == sample["answer"]


def test_another_board_or_question_is_another_job(server):
    board = ["##.", ".##", "#.#"]
    requests = [{"board": board, "k": k} for k in (None, 2, 3, "full", "any")]
    requests += [{"board": other} for other in (board[::-1], board + ["..."])]
    requests.append({"board": [[2, 1, 0], [0, 1, 1], [1, 0, 1]], "weighted": True})
    jobs = {json.loads(lines_of(server, request, 1)[0])["job"] for request in requests}
    assert len(jobs) == len(requests)


@pytest.mark.parametrize(
    "fields, field",
    [
        ({"parts": None, "part": 0}, "part"),
        ({"parts": 0}, "parts"),
        ({"parts": 10**10}, "parts"),
        ({"part": 2}, "part"),
        *(({name: True}, name) for name in ("probabilities", "estimate", "example", "explain")),
        *(({name: 2}, name) for name in ("samples", "list", "row_capacity", "col_capacity")),
        ({"real": True}, "real"),
        ({"count": False}, "count"),
        ({"min_cycle": 3}, "min_cycle"),
    ],
)
def test_what_cannot_be_split_is_refused_by_name(server, fields, field):
    request = {"board": ["111"] * 3, "k": "full", "parts": 2, **fields}
    reply = server.post("/chessboard", request)
    assert refusal(reply) and reply.json["field"] == field


def test_a_contest_file_is_not_split(server):
    cases = "1 1\n#\n" * 2 + "-1 -1\n"
    assert "contest" in refusal(server.post("/chessboard?parts=2&part=0", cases))


def test_parts_alone_are_priced_and_not_run(server):
    request = {"board": boards.dense(56, 56), "k": "full"}
    few, many = (server.post("/chessboard", {**request, "parts": n}).json for n in (10, 1000))
    assert few["seconds"] == pytest.approx(100 * many["seconds"], rel=0.05) and many["seconds"] > 10
    assert server.post("/chessboard", {**request, "parts": 10, "part": 0}).problem == "time-limit"


def test_a_count_that_is_too_long_names_parts_that_fit(server):
    request = {"board": boards.dense(46, 46), "k": "full"}
    fixes = server.post("/chessboard", request).json["fixes"]
    (fix,) = (fix["set"] for fix in fixes if "parts" in fix["set"])
    price = server.post("/chessboard", {**request, "parts": fix["parts"]}).json
    assert fix["part"] == 0 and 0.3 < price["seconds"] < 2.5
