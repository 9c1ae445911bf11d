"""What /proc says of a server and its workers."""

import contextlib
import os
from pathlib import Path


def status(pid):
    """The fields of /proc/PID/status; empty if the process is gone."""
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return {}
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def is_alive(pid):
    return status(pid).get("State", "Z")[0] not in "ZX"


def children(parent):
    pids = map(int, filter(str.isdigit, os.listdir("/proc")))
    return [pid for pid in pids if status(pid).get("PPid") == str(parent) and is_alive(pid)]


def workers(server):
    return children(server.process.pid)


def running_workers(server):
    """Those that are computing, with their start-up well behind them."""

    def ticks(pid):
        with contextlib.suppress(OSError):
            return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11])

    return [pid for pid in workers(server) if (ticks(pid) or 0) > 5]


def descriptors(pid):
    """What each open descriptor points to."""
    found = {}
    for link in Path(f"/proc/{pid}/fd").glob("*"):
        with contextlib.suppress(OSError):
            found[int(link.name)] = os.readlink(link)
    return found


def memory_mb(server):
    """The private memory of the server and its workers."""
    pids = [server.process.pid, *workers(server)]
    return sum(int(status(pid).get("RssAnon", "0").split()[0]) for pid in pids) / 1024
