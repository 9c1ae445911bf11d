"""The time and memory limits of one request."""

from support import boards, loads


def test_a_request_is_stopped_at_its_time_limit_and_the_next_is_served(serve):
    server = serve("--workers", 1)
    reply = server.post("/chessboard?timeout_ms=300", loads.endless())
    assert reply.problem == "time-limit" and "stopped" in reply.json["detail"]
    assert "300 ms" in reply.json["detail"]
    assert server.post("/chessboard", loads.brief()).status == 200


def test_parsing_counts_against_both_limits(server):
    rows = '{"board": [' + '"",' * 3_000_000 + '""]}'
    assert server.post("/chessboard?timeout_ms=1", rows).problem == "time-limit"
    reply = server.post("/chessboard?memory_mb=32", rows)
    assert reply.problem == "memory-limit" and "32 MB" in reply.json["detail"]


def test_limits_above_the_ceiling_are_cut_to_it(serve):
    server = serve("--timeout-ms", 300, "--memory-mb", 2)
    huge = "9" * 30
    assert "300 ms" in server.post(f"/chessboard?timeout_ms={huge}", loads.endless()).json["detail"]
    assert "2 MB" in server.post(f"/mine?memory_mb={huge}", loads.padded(4 << 20)).json["detail"]


def test_contest_sized_requests_fit_the_smallest_memory_limit(server):
    assert server.post("/mine?memory_mb=1", loads.mine_grid(20)).status == 200
    assert server.post("/chessboard?memory_mb=1", {"board": boards.dense(8, 8)}).status == 200


def raised_limits(problem):
    settings = [fix["set"] for fix in problem.get("fixes", [])]
    return [setting for setting in settings if {"timeout_ms", "memory_mb"} & set(setting)]


def test_a_limit_names_the_ceiling_and_is_raised_only_where_that_can_help(serve):
    server = serve("--timeout-ms", 300, "--memory-mb", 64)
    cut = server.post("/chessboard?timeout_ms=3600000", loads.endless()).json
    hopeless = server.post("/chessboard?timeout_ms=299", {"board": boards.dense(60, 60), "k": 60})
    for problem in cut, hopeless.json:
        assert "300 ms is this server's ceiling, which only its --timeout-ms" in problem["detail"]
        assert raised_limits(problem) == []
    stopped = server.post("/chessboard?timeout_ms=100", loads.endless()).json
    assert raised_limits(stopped) == [{"timeout_ms": 300}]
    lowered = server.post("/mine?memory_mb=1", loads.padded(2 << 20)).json
    assert "?memory_mb=64" in lowered["detail"] and "--memory-mb" in lowered["detail"]
    assert raised_limits(lowered) == [{"memory_mb": 64}]


def test_the_stacks_of_many_threads_are_not_charged_to_a_request(serve):
    draws = {"board": boards.dense(200, 200, 1), "k": "full", "samples": 300}
    assert serve("--threads", 200).post("/chessboard?memory_mb=32", draws).status == 200


def test_a_worker_stays_after_solves_on_many_threads(serve):
    server = serve("--threads", 8, "--workers", 1)
    for seed in range(5):
        assert server.post("/chessboard", {"board": boards.dense(28, 28, seed), "k": 28}).json
    assert server.metric("worker_restarts_total") == 0


def test_the_case_that_meets_a_limit_is_named(server):
    hopeless = "1 1\n#\n" + loads.contest_boards(boards.dense(60, 60), 1)
    refusal = server.post("/chessboard", hopeless).json
    assert refusal["line"] == 3 and "case 2" in refusal["detail"]
    stopped = server.post("/chessboard?timeout_ms=300", loads.endless()).json
    assert stopped["line"] % 32 == 1 and "case" in stopped["detail"]


def test_one_long_row_needs_no_more_memory_than_a_square(server):
    assert server.post("/mine?memory_mb=192", {"grid": ["?" * 10**7]}).status == 200
