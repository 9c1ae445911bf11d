"""Builds the image with buildah, which needs root but no Docker engine, and runs it."""

import contextlib
import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from support import boards, loads, processes
from support.server import Endpoint, free_port, wait_for
from tools import build, buildah, buildah_command, output


class Container:
    def __init__(self):
        image = build("docker/Dockerfile", "gridsolve")
        self.config = json.loads(buildah("inspect", "--type=image", image))["Docker"]["config"]
        self.name = buildah("from", "--pull-never", image)
        self.root = Path(buildah("mount", self.name))
        self.files = [path for path in self.root.rglob("*") if path.is_file()]

    def command(self, port, *words):
        settings = [f"--env=PORT={port}", "--env=GRIDSOLVE_HOST=127.0.0.1"]
        return buildah_command("run", "--isolation=chroot", *settings, self.name, "--", *words)


@pytest.fixture(scope="module")
def container():
    built = Container()
    yield built
    buildah("rm", built.name)


def service_under(pid):
    while processes.status(pid)["Name"] != "gridsolve":
        (pid,) = processes.children(pid)
    return pid


@contextlib.contextmanager
def serving(process, port):
    """Curls the service, checks who it runs as, and stops it as Docker would."""
    wait_for(Endpoint("127.0.0.1", port).is_up, seconds=30)
    service = service_under(process.pid)
    try:
        assert processes.status(service)["Uid"].split() == ["65532"] * 4
        url = f"http://127.0.0.1:{port}"
        counted = output("curl", "-sS", "-d", json.dumps(loads.QUICK), f"{url}/chessboard")
        assert json.loads(counted) == loads.QUICK_ANSWER
        searched = output("curl", "-sS", "-d", '{"grid": ["?1?", "1?1"]}', f"{url}/mine")
        assert json.loads(searched)["verdict"] == "multiple"
        tilings = {"board": boards.dominoes(18, 18), "k": "full"}
        planar = Endpoint("127.0.0.1", port).post("/chessboard", tilings)
        assert planar.json["count"] == "548943583215388338077567813208427340288"  # OEIS A004003
        assert "planar" in planar.headers["Server-Timing"]
        for encoding in "utf-16", "windows-1252", "gbk":
            table = ",a,b\né,1,1\nü,1,1\n".encode(encoding)
            path = f"/chessboard?k=full&example=true&encoding={encoding}"
            placed = Endpoint("127.0.0.1", port).post(path, table).json["placement"]
            assert [piece["row_name"] for piece in placed] == ["é", "ü"]
        yield
    finally:
        os.kill(service, signal.SIGTERM)
    assert process.wait(10) == 0


def test_the_image_holds_only_the_binary_its_libraries_and_their_notices(container):
    megabytes = sum(path.stat().st_size for path in container.files) / 2**20
    print(f"the image holds {megabytes:.1f} MB")
    assert megabytes < 25
    names = [str(path.relative_to(container.root)) for path in container.files]
    others = [name for name in names if not re.search(r"\.so|/gconv/|^usr/share/", name)]
    assert others == ["usr/local/bin/gridsolve"]
    for library in ("libgmp", "libmicrohttpd", "libcjson", "libcadical", "libplanarity"):
        (notice,) = container.root.glob(f"usr/share/doc/{library}*/copyright")
        assert "Copyright" in notice.read_text()
    assert "GRIDSOLVE_HOST=0.0.0.0" in container.config["Env"]


def test_the_default_command_serves_and_the_health_check_follows_it(container):
    port = free_port()
    health = container.command(port, *container.config["Healthcheck"]["Test"][1:])
    serve = container.command(port, *container.config["Entrypoint"], *container.config["Cmd"])
    with subprocess.Popen(serve) as process, serving(process, port):
        assert subprocess.call(health) == 0
    assert subprocess.call(health) == 1


def test_it_serves_from_a_read_only_filesystem(container):
    port = free_port()
    script = f"""mkdir -p "$0/proc" && mount --bind -o ro "$0" "$0" && mount -t proc proc "$0/proc"
        test -w "$0" || exec chroot --userspec={container.config["User"]} "$0" \\
            /usr/local/bin/gridsolve serve --port {port}"""
    command = ["unshare", "--mount", "sh", "-c", script, container.root]
    with subprocess.Popen(command) as process, serving(process, port):
        assert Endpoint("127.0.0.1", port).get("/").status == 200
