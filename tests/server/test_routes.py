"""Routes, methods and CORS."""

import re
import socket

import pytest

from support import contract, loads
from support.server import ROOT, wait_for

ORIGIN = {"Origin": "https://a.example"}


@pytest.mark.parametrize("path", ["/", "/healthz", "/metrics", "/openapi.yaml"])
def test_head_works_wherever_get_does(server, path):
    with server.connect() as client:
        head, get = client.exchange("HEAD", path), client.exchange("GET", path)
    assert (head.status, get.status) == (200, 200)
    assert head.headers["Content-Type"] == get.headers["Content-Type"]


def test_the_served_description_is_the_one_in_the_checkout(server):
    assert server.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()


def test_the_page_has_a_strict_content_security_policy(server):
    policy = server.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_every_problem_type_is_explained_at_its_path(server):
    for path in contract.DOCUMENT["components"]["schemas"]["Problem"]["properties"]["type"]["enum"]:
        reply = server.get(path)
        assert reply.status == 200 and path.removeprefix("/problems/").encode() in reply.body


@pytest.mark.parametrize("path", ["/mines", "/mine/", "/problems/", "/problems/x", "/%ff%22%0a"])
def test_an_unknown_path_is_not_found(server, path):
    assert server.get(path).problem == "not-found"


@pytest.mark.parametrize(
    "method, path, allowed",
    [
        ("GET", "/mine", "POST, OPTIONS"),
        ("PUT", "/chessboard", "POST, OPTIONS"),
        ("POST", "/healthz", "GET, HEAD, OPTIONS"),
    ],
)
def test_a_wrong_method_is_told_the_right_ones(server, method, path, allowed):
    reply = server.ask(method, path)
    assert (reply.problem, reply.headers["Allow"]) == ("method-not-allowed", allowed)


def test_a_connection_outlasts_a_refused_request(server):
    with server.connect() as client:
        assert client.exchange("POST", "/nowhere", loads.padded(500_000)).status == 404
        first = client.sock
        assert client.exchange("POST", "/chessboard", loads.QUICK).json == loads.QUICK_ANSWER
        assert client.sock is first


def test_a_chunked_body_is_read_whole(server):
    body = loads.padded(300_000)
    chunks = (body[i : i + 7001] for i in range(0, len(body), 7001))
    assert server.post("/chessboard", chunks).json == loads.QUICK_ANSWER


def test_a_preflight_is_answered(server):
    reply = server.ask("OPTIONS", "/mine", None, ORIGIN | {"Access-Control-Request-Method": "POST"})
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (204, "*")
    assert "POST" in reply.headers["Access-Control-Allow-Methods"]
    assert "Content-Type" in reply.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize("size", [0, 33 << 20])
def test_errors_carry_the_cors_headers(server, size):
    reply = server.post("/mine", b" " * size, ORIGIN)
    assert reply.problem and reply.headers["Access-Control-Allow-Origin"] == "*"
    exposed = reply.headers["Access-Control-Expose-Headers"]
    assert exposed == "Retry-After, X-Request-Id, Server-Timing, Gridsolve-Note"


def test_only_listed_origins_are_allowed(serve):
    server = serve("--cors-origin", "http://b.example:81, https://a.example")
    headers = server.get("/healthz", ORIGIN).headers
    assert (headers["Access-Control-Allow-Origin"], headers["Vary"]) == (ORIGIN["Origin"], "Origin")
    headers = server.get("/healthz", {"Origin": "https://a.example.org"}).headers
    assert "Access-Control-Allow-Origin" not in headers


def test_cors_can_be_switched_off(serve):
    headers = serve("--cors-origin", "none").get("/healthz", ORIGIN).headers
    assert "Access-Control-Allow-Origin" not in headers


def test_only_a_listed_origin_may_send_credentials(server, serve):
    name = "Access-Control-Allow-Credentials"
    listing = serve("--cors-origin", ORIGIN["Origin"])
    assert listing.ask("OPTIONS", "/mine", None, ORIGIN).headers[name] == "true"
    assert listing.post("/chessboard", loads.QUICK, ORIGIN).headers[name] == "true"
    assert name not in server.post("/chessboard", loads.QUICK, ORIGIN).headers


def test_a_target_may_be_a_whole_url(server):
    assert server.post("http://any:1/chessboard?k=1", loads.QUICK).json == loads.QUICK_ANSWER


def test_an_escaped_nul_does_not_cut_a_path_short(server):
    assert server.get("/healthz%00x").problem == "not-found"


@pytest.mark.parametrize("name, sizes", [("Cookie", (15000, 16050)), ("X-Pad", (30500, 32050))])
def test_large_headers_are_served_or_named(server, name, sizes):
    replies = [
        server.post("/chessboard", loads.QUICK, {name: "a=" + "b" * size})
        for size in range(*sizes, 50)
    ]
    assert {reply.problem for reply in replies} == {None, "headers-too-large"}


def raw_reply(server, request):
    with socket.create_connection((server.host, server.port), timeout=10) as client:
        client.sendall(request.encode())
        return client.makefile("rb").read().decode().split("\r\n\r\n")


@pytest.mark.parametrize("parameter", ["", "a=1", "a=" + "b" * 100], ids=len)
def test_a_query_of_any_length_gets_a_reply_and_a_log_line(serve, parameter):
    server, most = serve(), 30000 // (len(parameter) + 1)
    counts = [*range(150, min(most, 600), 3), most]
    lines = (f"POST /mine?{(parameter + '&') * count} HTTP/1.0\r\n\r\n" for count in counts)
    assert {raw_reply(server, line)[0].split()[1] for line in lines} == {"400", "431"}
    wait_for(lambda: server.log().count('"status":4') == len(counts))
    server.await_metric("connections", 1)


def test_only_http_1_0_may_leave_out_the_host(server):
    assert " 200 " in raw_reply(server, "GET /healthz HTTP/1.0\r\n\r\n")[0]
    head, body = raw_reply(server, "GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
    assert " 400 " in head and "Host" in body


def test_a_text_answer_has_its_notes_in_a_header(server):
    title = "Prüfung \x1b\x7f Set-Cookie: " + "long " * 300
    reply = server.post("/chessboard", f"{title}\n1 1\n#\n-1 -1\n")
    note = reply.headers["Gridsolve-Note"]
    assert reply.body == b"1\n" and "title" in note
    assert note.isascii() and note.isprintable() and len(note) < 640
    assert "Gridsolve-Note" not in server.post("/chessboard", "1 1\n#\n-1 -1\n").headers


@pytest.mark.parametrize("method", ["POST", "HEAD"])
def test_an_early_reply_has_a_date_and_a_body_only_where_it_should(server, method):
    request = f"{method} / HTTP/1.1\r\nHost: x\r\nContent-Length: {1 << 40}\r\n\r\n"
    head, body = raw_reply(server, request)
    assert " 413 " in head and re.search(r"Date: \w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT", head)
    assert bool(body) == (method == "POST")
