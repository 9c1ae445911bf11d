"""The log, request IDs and metrics."""

import json
import pty
import re
import shutil
import subprocess

import pytest

from support import contract, loads
from support.server import PROGRAM, Endpoint, environment, free_port, wait_for


def log_entries(server, count):
    wait_for(lambda: server.log().count("\n") > count)
    return [json.loads(line) for line in server.log().splitlines()[1:]]


def test_each_request_is_one_json_line_under_its_id(serve):
    server = serve()
    solved = server.post("/chessboard", loads.QUICK, {"X-Request-Id": "trace-7.a"})
    lost = server.get("/%22%0a%5c%ff%1b")
    first, second = log_entries(server, 2)
    assert solved.headers["X-Request-Id"] == first["request_id"] == "trace-7.a"
    assert (first["method"], first["path"], first["status"]) == ("POST", "/chessboard", 200)
    assert first["bytes_out"] == len(solved.body)
    assert f'desc="{first["solver"]}"' in solved.headers["Server-Timing"]
    assert lost.headers["X-Request-Id"] == second["request_id"]
    assert (second["path"], second["problem"]) == (r'/"\x0A\\xFF\x1B', "not-found")


@pytest.mark.parametrize("given", ["", 'a"b', "a b", "é", "a" * 129])
def test_a_malformed_request_id_is_replaced(server, given):
    reply = server.get("/healthz", {"X-Request-Id": given})
    assert re.fullmatch("[0-9a-f]{16}", reply.headers["X-Request-Id"])


def test_quiet_logs_no_request(serve):
    server = serve("--quiet")
    server.post("/chessboard", loads.QUICK)
    server.await_metric('requests_total{route="/chessboard",status="200"}', 1)
    assert server.log().count("\n") == 1


@pytest.mark.parametrize("reader_leaves", [False, True])
def test_a_stalled_log_reader_does_not_stall_the_server(serve, reader_leaves):
    server = serve(piped=True)
    if reader_leaves:
        server.process.stderr.close()
    with server.connect() as client:
        assert all(client.exchange("GET", "/healthz").status == 200 for _ in range(2000))
    wait_for(lambda: server.metric("dropped_log_lines_total"))


@pytest.mark.parametrize("sink", ["terminal", "file at its limit"])
def test_a_log_that_takes_no_more_costs_only_its_lines(stack, tmp_path, sink):
    screen, terminal = (stack.enter_context(open(fd, "wb")) for fd in pty.openpty())
    log = terminal if sink == "terminal" else stack.enter_context(open(tmp_path / "log", "wb"))
    server = Endpoint("127.0.0.1", free_port())
    command = f"ulimit -f 1; exec {PROGRAM} serve --port {server.port}"
    process = subprocess.Popen(["sh", "-c", command], stderr=log, env=environment())
    stack.callback(process.kill)
    wait_for(server.is_up)
    with server.connect() as client:
        assert all(client.exchange("GET", "/healthz").status == 200 for _ in range(2000))
    assert server.post("/chessboard", loads.QUICK).status == 200
    wait_for(lambda: server.metric("dropped_log_lines_total"))
    process.terminate()
    assert process.wait(12) == 0


def test_metrics_count_requests_and_limits(serve):
    server = serve()
    server.post("/chessboard", loads.QUICK)
    server.post("/chessboard?timeout_ms=300", loads.endless())
    server.post("/mine?memory_mb=1", loads.padded(2 << 20))
    for name, value in {
        'requests_total{route="/chessboard",status="200"}': 1,
        'requests_total{route="/chessboard",status="422"}': 1,
        'request_duration_seconds_bucket{route="/chessboard",le="+Inf"}': 2,
        'request_duration_seconds_count{route="/mine"}': 1,
        'limit_hits_total{limit="time"}': 1,
        'limit_hits_total{limit="memory"}': 1,
        "worker_restarts_total": 2,
    }.items():
        server.await_metric(name, value)


def test_every_solving_route_has_its_metrics(server):
    for path in (path for path, methods in contract.PATHS.items() if "post" in methods):
        assert server.metric(f'request_duration_seconds_count{{route="{path}"}}') >= 0


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs Debian's prometheus")
def test_promtool_accepts_the_metrics(server):
    subprocess.run(["promtool", "check", "metrics"], input=server.get("/metrics").body, check=True)
