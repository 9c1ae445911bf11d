"""GNU parallel resumes a count."""

import os
import signal

from schedulers.manual import commands
from support import processes
from support.server import wait_for

PREPARE, RUN, COMBINE = commands("A workstation")


def times_written(desk):
    parts = (desk.folder / "parts").iterdir()
    return {part.stem: part.stat().st_mtime_ns for part in parts if part.stat().st_size}


def test_only_a_killed_part_is_run_again(desk):
    desk.run(PREPARE)
    running = desk.start(RUN)
    os.kill(desk.catch(5), signal.SIGKILL)
    assert running.wait(300) == 1
    assert "missing: 5." in desk.run(COMBINE, status=2)
    before = times_written(desk)
    desk.run(RUN)
    assert times_written(desk).items() > before.items()
    assert desk.combines_exactly(COMBINE)


def test_a_run_that_was_cut_off_is_resumed(desk):
    run = RUN.replace("--resume-failed", "--jobs 1 --resume")
    desk.run(PREPARE)
    running = desk.start(run)
    part = desk.catch(9)
    os.killpg(running.pid, signal.SIGKILL)
    os.kill(part, signal.SIGKILL)
    wait_for(lambda: not processes.is_alive(part))
    assert "missing: 9-15." in desk.run(COMBINE, status=2)
    before = times_written(desk)
    desk.run(run)
    assert times_written(desk).items() > before.items()
    assert desk.combines_exactly(COMBINE)
