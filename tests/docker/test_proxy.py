"""The shipped HAProxy configuration, unchanged, before two replicas on loopback."""

import socket
import socketserver
import struct
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import loads
from support.server import ROOT, Endpoint, environment, free_port, wait_for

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
def replicas(serve):
    port = free_port()
    return [serve("--host", address, "--port", port, "--quiet") for address in ADDRESSES]


@pytest.fixture
def proxy(replicas, stack):
    resolver = stack.enter_context(socketserver.UDPServer(("127.0.0.1", 0), Resolver))
    threading.Thread(target=resolver.serve_forever).start()
    stack.callback(resolver.shutdown)
    endpoint = Endpoint("127.0.0.1", free_port())
    variables = environment(
        PROXY_DNS=f"127.0.0.1:{resolver.server_address[1]}",
        PROXY_BIND=f"127.0.0.1:{endpoint.port}",
        PROXY_REPLICAS=f"gridsolve:{replicas[0].port}",
    )
    variables["PATH"] += ":/usr/sbin"
    command = ["haproxy", "-db", "-f", ROOT / "docker/haproxy.cfg"]
    stack.callback(stack.enter_context(subprocess.Popen(command, env=variables)).terminate)
    probed = 'requests_total{route="/healthz",status="200"}'
    wait_for(lambda: all(replica.metric(probed) >= 2 for replica in replicas))
    return endpoint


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
