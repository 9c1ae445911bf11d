"""Runs the built server on a free loopback port, and talks to it."""

import http.client
import json
import os
import re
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


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client(http.client.HTTPConnection):
    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def exchange(self, method, path, body=None, headers=None):
        self.request(method, path, body, headers or {})
        reply = self.getresponse()
        return Reply(reply.status, reply.headers, reply.read())


class Server:
    def __init__(self, *flags):
        self.log_file = tempfile.NamedTemporaryFile()
        command = [PROGRAM, "serve", "--port", "0", *flags]
        self.process = subprocess.Popen(command, stderr=self.log_file)
        ready = wait_for(lambda: re.search(r"listening on http://(.+):(\d+)\n", self.log()))
        self.host, self.port = ready[1].strip("[]"), int(ready[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(12)

    def log(self):
        return Path(self.log_file.name).read_text()

    def connect(self):
        return Client(self.host, self.port, timeout=60)
