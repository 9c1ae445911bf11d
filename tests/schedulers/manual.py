"""Runs the commands of docs/clusters.md, and catches a part while it works."""

import contextlib
import functools
import json
import os
import re
import signal
import subprocess
from pathlib import Path

from support import boards, processes
from support.server import PROGRAM, ROOT, encode, environment, wait_for


def commands(heading):
    """The commands under a heading of the manual, in their order."""
    section = (ROOT / "docs/clusters.md").read_text().split(f"## {heading}")[1].split("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    return script.replace("\\\n", "").splitlines()


@functools.cache
def whole_count(side):
    request = encode({"board": boards.dense(side, side), "k": "full"})
    command = [PROGRAM, "chessboard", "--timeout-ms", "none"]
    return json.loads(subprocess.check_output(command, input=request))


def end_group(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)


class Desk:
    """A folder with board.csv and docker/, and a shell there that has gridsolve on its PATH."""

    def __init__(self, folder, stack, side=35):
        self.folder, self.stack, self.side = folder, stack, side
        rows = (",".join(str(int(cell == "#")) for cell in row) for row in boards.dense(side, side))
        (folder / "board.csv").write_text("\n".join(rows) + "\n")
        (folder / "docker").symlink_to(ROOT / "docker")
        path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        self.variables = environment(PATH=path, HOME=str(folder))
        self.shell = ["sh", "-c"]

    def start(self, command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen(
            [*self.shell, command], cwd=self.folder, env=self.variables, process_group=0, **pipes
        )
        self.stack.callback(end_group, self.stack.enter_context(process))
        return process

    def run(self, command, status=0):
        """Returns what it printed: to stderr if it is meant to fail."""
        process = self.start(command)
        output, error = process.communicate(timeout=900)
        assert process.returncode == status, error
        return error if status else output

    def combines_exactly(self, command):
        return json.loads(self.run(command)) == whole_count(self.side)

    def catch(self, part):
        """Stops the part's worker once it starts, so that it cannot end. Returns its parent."""

        def find():
            for process in Path("/proc").glob("[0-9]*"):
                with contextlib.suppress(OSError):
                    words = (process / "cmdline").read_text(errors="replace")
                    if f"\0--part\0{part}\0" in words and (process / "cwd").samefile(self.folder):
                        return [(int(process.name), w) for w in processes.children(process.name)]

        ((command, worker),) = wait_for(find, seconds=300)
        os.kill(worker, signal.SIGSTOP)
        return command
