"""Fixtures of the black-box tests. Every reply that a test reads is held to openapi.yaml."""

import contextlib
import signal

import pytest

from support import contract
from support.server import Client, Server

Client.check = contract.check_reply

# Under nohup the servers would inherit, and rightly keep, an ignored SIGHUP.
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# So that long solves stay long on a machine of any size. A test's own flags come later, and win.
TWO_CORES = ("--workers", 2, "--threads", 2)


@pytest.fixture(scope="session")
def server():
    """One server with the default limits, for tests that leave it as they found it."""
    with Server(*TWO_CORES) as running:
        yield running


@pytest.fixture
def stack():
    with contextlib.ExitStack() as exits:
        yield exits


@pytest.fixture
def serve(stack):
    """Starts a server with flags. It must exit with 0 when the test is over."""
    return lambda *flags, **options: stack.enter_context(Server(*TWO_CORES, *flags, **options))


@pytest.fixture
def hold(stack):
    """Keeps a client or socket open until the test is over."""
    return stack.enter_context
