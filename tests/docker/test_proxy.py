"""The shipped HAProxy configuration before two replicas on loopback."""

import base64
import contextlib
import re
import select
import socket
import socketserver
import ssl
import struct
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPSConnection
from unittest import mock

import pytest
import yaml

from support import loads
from support.server import ROOT, Client, Endpoint, Reply, encode, environment, free_port, wait_for
from tools import output

SHIPPED = ROOT / "docker/haproxy.cfg"
COMPOSED = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]["gridsolve"]
PAGE, OTHER = "https://page.example", "http://other.example:3000"
LIST = f"{OTHER}, {PAGE}"
NOBODY = (None, False)
ADDRESSES = ["127.0.0.2", "127.0.0.3"]
SERVED = 'requests_total{route="/chessboard",status="200"}'


class Resolver(socketserver.BaseRequestHandler):
    """Answers every question with the replicas' addresses, as Compose's DNS does."""

    def handle(self):
        query, channel = self.request
        question = query[12 : query.index(0, 12) + 5]
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(ADDRESSES), 0, 0)
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in ADDRESSES)
        channel.sendto(header + question + answers, self.client_address)


@pytest.fixture
def origins():
    """The value of GRIDSOLVE_CORS_ORIGIN, for the proxy and the replicas alike."""
    return "*"


@pytest.fixture
def replicas(serve, origins):
    flags = ["--port", free_port(), "--cors-origin", origins, "--quiet"]
    flags += ["--client-header", COMPOSED["environment"]["GRIDSOLVE_CLIENT_HEADER"]]
    flags += ["--queue", 8, "--timeout-ms", 60000]
    return [serve("--host", address, *flags) for address in ADDRESSES]


@pytest.fixture
def start_proxy(replicas, origins, stack):
    resolver = stack.enter_context(socketserver.UDPServer(("127.0.0.1", 0), Resolver))
    threading.Thread(target=resolver.serve_forever).start()
    stack.callback(resolver.shutdown)

    def start(configuration):
        port = free_port()
        variables = environment(
            PROXY_DNS=f"127.0.0.1:{resolver.server_address[1]}",
            PROXY_BIND=f"127.0.0.1:{port}",
            PROXY_REPLICAS=f"gridsolve:{replicas[0].port}",
            **{} if origins == "*" else {"GRIDSOLVE_CORS_ORIGIN": origins},
        )
        variables["PATH"] += ":/usr/sbin"
        process = subprocess.Popen(["haproxy", "-db", "-f", configuration], env=variables)
        stack.callback(stack.enter_context(process).terminate)
        probed = 'requests_total{route="/healthz",status="200"}'
        wait_for(lambda: all(replica.metric(probed) >= 2 for replica in replicas), seconds=60)
        return port

    return start


@pytest.fixture
def proxy(start_proxy):
    return Endpoint("127.0.0.1", start_proxy(SHIPPED))


@pytest.fixture
def guarded(start_proxy, tmp_path):
    """Asks, over TLS, a proxy that has the manual's changes for TLS and a login."""
    key, site = tmp_path / "key.pem", tmp_path / "site.pem"
    request = "req -x509 -nodes -newkey ed25519 -subj /CN=site -addext subjectAltName=IP:127.0.0.1"
    certificate = output("openssl", *request.split(), "-keyout", key)
    site.write_text(f"{certificate}\n{key.read_text()}")
    text = as_documented(SHIPPED.read_text()).replace("/usr/local/etc/haproxy", str(tmp_path))
    (tmp_path / "cfg").write_text(text.replace("HASH", output("openssl", "passwd", "-6", "right")))
    port, trust = start_proxy(tmp_path / "cfg"), ssl.create_default_context(cadata=certificate)

    def ask(method, headers):
        with contextlib.closing(HTTPSConnection("127.0.0.1", port, context=trust)) as client:
            client.request(method, "/chessboard", encode(loads.QUICK), headers)
            raw = client.getresponse()
            return Reply(raw.status, raw.headers, raw.read())

    return ask


def as_documented(text):
    """The configuration with each `diff` block of the manual applied."""
    page = (ROOT / "docs/containers.md").read_text()
    for block in re.findall(r"```diff\n(.*?)```", page, re.DOTALL):
        lines = block.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert old in text
        text = text.replace(old, new)
    return text


def allowed(reply):
    """The origin that may read the reply, and whether it may have sent credentials."""
    headers = reply.headers
    (origin,) = headers.get_all("Access-Control-Allow-Origin", [None])
    return origin, headers["Access-Control-Allow-Credentials"] == "true"


def test_stopping_a_replica_under_load_loses_no_request(proxy, replicas):
    bodies = [loads.QUICK] * 99 + [loads.brief()]
    answers = [replicas[1].post("/chessboard", body).body for body in bodies]

    def client(_):
        with proxy.connect() as connection:
            return [connection.exchange("POST", "/chessboard", body).body for body in bodies * 5]

    with ThreadPoolExecutor(8) as threads:
        results = threads.map(client, range(8))
        wait_for(lambda: replicas[0].metric(SERVED) > 350, seconds=60)
        replicas[0].process.terminate()
        assert replicas[1].metric(SERVED) < 3000, "the load must outlast the stop"
        assert all(result == answers * 5 for result in results)
    assert replicas[0].process.wait(10) == 0


def test_a_client_that_leaves_cancels_its_solve_through_the_proxy(proxy, replicas):
    with proxy.start("/chessboard", loads.endless()):
        wait_for(lambda: any(replica.metric("busy_workers") for replica in replicas))
    wait_for(lambda: any(replica.metric("cancellations_total") for replica in replicas), seconds=3)


def test_the_proxy_tells_clients_apart_whatever_they_claim(proxy, replicas, hold):
    def total(name):
        return sum(replica.metric(name) for replica in replicas)

    def start(address, claim):
        client = hold(proxy.connect())
        client.source_address = (address, 0)
        return client.start("POST", "/chessboard", loads.endless(), {"X-Forwarded-For": claim})

    greedy = [start("127.0.0.4", f"192.0.2.{i}") for i in range(20)]
    wait_for(lambda: (total("busy_workers"), total("queue_depth")) == (4, 16), seconds=30)
    other = start("127.0.0.5", "192.0.2.0")
    (refused,) = select.select([client.sock for client in [*greedy, other]], [], [], 30)[0]
    assert refused is not other.sock


@pytest.mark.parametrize(
    "origins, readers",
    [
        ("*", {PAGE: ("*", False)}),
        ("none", {PAGE: NOBODY, "none": NOBODY}),
        (LIST, {PAGE: (PAGE, True), OTHER: (OTHER, True), PAGE[:-1]: NOBODY, PAGE + "s": NOBODY}),
    ],
)
def test_with_no_replica_up_the_proxy_refuses_as_a_replica_would(proxy, replicas, readers):
    for replica in replicas:
        replica.process.terminate()
        assert replica.process.wait(10) == 0
    with mock.patch.object(Client, "check", None):  # a preflight fails until the proxy notices
        wait_for(lambda: proxy.ask("OPTIONS", "/chessboard").status == 204, seconds=60)
    for origin, expected in readers.items():
        preflight = proxy.ask("OPTIONS", "/chessboard", headers={"Origin": origin})
        assert "Content-Type" in preflight.headers["Access-Control-Allow-Headers"]
        reply = proxy.post("/chessboard", loads.QUICK, {"Origin": origin})
        assert reply.problem == "overloaded" and reply.headers["Retry-After"] == "1"
        assert allowed(preflight) == allowed(reply) == expected
        assert expected == NOBODY or "Retry-After" in reply.headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("origins", [LIST])
def test_a_listed_page_logs_in_over_tls_and_can_read_a_refusal(guarded):
    def login(password):
        return {"Authorization": "Basic " + base64.b64encode(b"app:" + password).decode()}

    page = {"Origin": PAGE}
    preflight = guarded("OPTIONS", page | {"Access-Control-Request-Method": "POST"})
    assert preflight.status == 204 and allowed(preflight) == (PAGE, True)
    for credentials in ({}, login(b"wrong")):
        refusal = guarded("POST", page | credentials)
        assert refusal.status == refusal.json["status"] == 401 and allowed(refusal) == (PAGE, True)
        assert refusal.headers["WWW-Authenticate"].startswith("Basic")
        assert refusal.headers["Vary"] == "Origin"
    assert allowed(guarded("POST", {"Origin": "https://unlisted.example"})) == NOBODY
    answer = guarded("POST", page | login(b"right"))
    assert answer.json == loads.QUICK_ANSWER and allowed(answer) == (PAGE, True)


def test_the_proxy_keeps_the_metrics_private(proxy):
    with mock.patch.object(Client, "check", None):  # openapi.yaml describes a replica's /metrics
        assert proxy.get("/metrics").problem == "not-found"
