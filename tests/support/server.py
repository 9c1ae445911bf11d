"""Runs the built server on a free loopback port, and talks to it."""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TEST_PROGRAM", str(ROOT / "build/gridsolve"))


def wait_for(condition, seconds=10):
    """Polls until condition() is true, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.002)
    return value


def environment(**variables):
    """The caller's environment, without any setting of ours but those given."""
    inherited = {k: v for k, v in os.environ.items() if not re.match("GRIDSOLVE_|PORT$", k)}
    return inherited | variables


def encode(body):
    if isinstance(body, dict):
        body = json.dumps(body)
    return body.encode() if isinstance(body, str) else body


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def problem(self):
        """The name of the problem, or None for a success."""
        return self.json["type"].removeprefix("/problems/") if self.status >= 400 else None


class Client(http.client.HTTPConnection):
    """One connection. `check`, if set, is given each request's method and path, and its reply."""

    check = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def putrequest(self, method, url, **options):
        self.asked = method, url
        super().putrequest(method, url, **options)

    def start(self, method, path, body=None, headers=None):
        self.request(method, path, encode(body), headers or {})
        return self

    def start_upload(self, path, size):
        """Sends only the headers of a POST."""
        self.putrequest("POST", path)
        self.putheader("Content-Length", size)
        self.endheaders()
        return self

    def finish(self):
        raw = self.getresponse()
        reply = Reply(raw.status, raw.headers, raw.read())
        if Client.check:
            Client.check(*self.asked, reply)
        return reply

    def exchange(self, method, path, body=None, headers=None):
        return self.start(method, path, body, headers).finish()


class Endpoint:
    """Something that answers HTTP on loopback."""

    def __init__(self, host, port):
        self.host, self.port = host, port

    def connect(self):
        return Client(self.host, self.port, timeout=60)

    def ask(self, method, path, body=None, headers=None):
        with self.connect() as client:
            return client.exchange(method, path, body, headers)

    def get(self, path, headers=None):
        return self.ask("GET", path, None, headers)

    def post(self, path, body, headers=None):
        return self.ask("POST", path, body, headers)

    def start(self, path, body):
        """Sends a POST, and returns the client that has yet to read its reply."""
        return self.connect().start("POST", path, body)

    def metric(self, name):
        """The value of a series. A status that has not occurred has none, and counts 0."""
        lines = self.get("/metrics").body.decode().splitlines()
        values = dict(line.rsplit(" ", 1) for line in lines)
        return float(values.get(f"gridsolve_{name}", 0 if "status=" in name else None))

    def await_metric(self, name, value):
        wait_for(lambda: self.metric(name) == value)

    def is_up(self):
        try:
            return self.get("/healthz").status == 200
        except OSError:
            return False


class Server(Endpoint):
    """With `piped`, the log goes to a pipe that is read no further than the first line."""

    def __init__(self, *flags, env=None, piped=False, program=PROGRAM):
        self.log_file = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [program, "serve", "--port", "0", *map(str, flags)],
            stderr=subprocess.PIPE if piped else self.log_file,
            env=environment(**env or {}),
            start_new_session=True,
            text=True,
        )
        read = self.process.stderr.readline if piped else self.log
        ready = wait_for(lambda: re.search(r"listening on http://(.+):(\d+)\n", read()))
        super().__init__(ready[1].strip("[]"), int(ready[2]))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.process.terminate()
            assert self.process.wait(12) == 0, self.log()[-4000:]

    def log(self):
        return Path(self.log_file.name).read_text()
