"""Commands that run for long: no ceiling on time, progress, and suspension."""

import os
import pty
import re
import select
import signal
import subprocess
import time

import pytest

from support import boards, loads, processes
from support.server import PROGRAM, encode, wait_for

YEARS = {"board": boards.dense(60, 60), "k": 60}
MINUTES = {"board": boards.dense(39, 39), "k": 39}
METER = rb"\d:\d\d:\d\d [a-z]+: [0-9.]+% done, about \d+ [a-z]+ left"


@pytest.fixture
def start(stack):
    def run(body, *flags, stderr=subprocess.PIPE, within=()):
        command = [*within, PROGRAM, "chessboard", "--threads", "1", *flags]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=stderr, process_group=0)
        stack.callback(stack.enter_context(process).kill)
        process.stdin.write(encode(body))
        process.stdin.close()
        return process

    return run


def test_a_count_of_years_is_refused_by_default_and_begun_on_request(start):
    refused = start(YEARS)
    assert refused.wait(30) == 3 and b"--timeout-ms none" in refused.stderr.read()
    for process in [start(YEARS, "--progress", "--timeout-ms", ms) for ms in ("none", "9" * 15)]:
        assert re.match(rb"gridsolve: \d:\d\d:\d\d [a-z]+", process.stderr.readline())


def test_progress_is_plain_lines_on_request(start):
    log = start(MINUTES, "--timeout-ms", "none", "--progress").stderr
    line = next(line for line in log if b"%" in line)
    assert re.fullmatch(rb"gridsolve: " + METER + rb"\n", line)


def test_progress_is_one_line_on_a_terminal(start, hold):
    screen, terminal = (hold(open(fd, "r+b", buffering=0)) for fd in pty.openpty())
    start(MINUTES, "--timeout-ms", "none", stderr=terminal)
    shown = b""
    while b"left" not in shown and select.select([screen], [], [], 20)[0]:
        shown += screen.read(200)
    assert re.search(METER, shown) and b"\n" not in shown


@pytest.mark.parametrize("whom", ["both", "the worker"])
def test_time_spent_suspended_is_not_charged(start, whom):
    process = start(loads.endless(), "--timeout-ms", "700")
    (worker,) = wait_for(lambda: processes.children(process.pid))
    target = -process.pid if whom == "both" else worker
    time.sleep(0.1)
    os.kill(target, signal.SIGSTOP)
    time.sleep(0.8)
    resumed = time.monotonic()
    os.kill(target, signal.SIGCONT)
    assert process.wait(30) == 3 and time.monotonic() - resumed > 0.1


def test_the_first_process_of_a_container_can_be_ended(start):
    container = "unshare --map-root-user --pid --kill-child".split()
    if subprocess.call([*container, "true"]):
        pytest.skip("no user namespaces")
    process = start(MINUTES, "--timeout-ms", "none", within=container)
    (first,) = wait_for(lambda: processes.children(process.pid))
    wait_for(lambda: processes.children(first))
    os.kill(first, signal.SIGTERM)
    assert process.wait(10) == 128 + signal.SIGTERM
