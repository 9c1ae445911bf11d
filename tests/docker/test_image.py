"""Builds the image with buildah, which needs root but no Docker engine, and runs it."""

import contextlib
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from support import loads, processes
from support.server import ROOT, Endpoint, free_port, wait_for

IMAGE = "localhost/gridsolve"


def output(*command):
    return subprocess.check_output(command, cwd=ROOT, text=True).strip()


def debian_root():
    """A minimal Debian from this machine's own package source, kept between runs."""
    root = ROOT / "build/debian"
    if not root.exists():
        sources = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Release: bookworm")
        partial = root.with_suffix(".partial")
        root.parent.mkdir(exist_ok=True)
        output("debootstrap", "--variant=minbase", "bookworm", partial, *sources.split()[:1])
        partial.rename(root)
    return root


class Container:
    def __init__(self, store):
        self.buildah = ["buildah", "--root", store / "root", "--runroot", store / "run"]
        self.buildah += ["--storage-driver", "vfs"]
        base = self.do("from", "scratch")
        self.do("add", base, debian_root(), "/")
        self.do("commit", "--quiet", "--rm", base, "localhost/base")
        options = ["--isolation=chroot", "--pull-never", "--format=docker"]
        options += ["--build-arg=BASE=localhost/base", "--file=docker/Dockerfile"]
        self.do("bud", *options, "--tag", IMAGE, ".")
        self.config = json.loads(self.do("inspect", "--type=image", IMAGE))["Docker"]["config"]
        self.name = self.do("from", "--pull-never", IMAGE)
        self.root = Path(self.do("mount", self.name))
        self.files = [path for path in self.root.rglob("*") if path.is_file()]

    def do(self, *words):
        return output(*self.buildah, *words)

    def command(self, port, *words):
        settings = [f"--env=PORT={port}", "--env=GRIDSOLVE_HOST=127.0.0.1"]
        return [*self.buildah, "run", "--isolation=chroot", *settings, self.name, "--", *words]


@pytest.fixture(scope="module")
def container(tmp_path_factory):
    built = Container(tmp_path_factory.mktemp("store"))
    yield built
    built.do("rm", "--all")
    built.do("rmi", "--all")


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
        yield
    finally:
        os.kill(service, signal.SIGTERM)
    assert process.wait(10) == 0


def test_the_image_holds_only_the_binary_its_libraries_and_their_notices(container):
    megabytes = sum(path.stat().st_size for path in container.files) / 2**20
    print(f"the image holds {megabytes:.1f} MB")
    assert megabytes < 25
    names = [str(path.relative_to(container.root)) for path in container.files]
    others = [name for name in names if ".so" not in name and not name.startswith("usr/share/")]
    assert others == ["usr/local/bin/gridsolve"]
    for library in ("libgmp", "libmicrohttpd", "libcjson", "libcadical"):
        assert list(container.root.glob(f"usr/share/doc/{library}*/copyright"))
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
