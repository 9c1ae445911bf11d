"""A Docker engine: this computer's if it has one, and otherwise one in a virtual machine."""

import json
import os
import shutil
import socket
import subprocess

import tools
from emulator import MACHINE, boot
from support.server import ROOT, Endpoint, free_port
from tools import PATIENCE, eventually

BUILD = "docker build -f docker/Dockerfile -t gridsolve ."
RUN = "docker run --rm --read-only -p 8080:8080 gridsolve"


class Published(Endpoint):
    """The engine's localhost:8080."""

    def connect(self):
        client = super().connect()
        client.timeout = PATIENCE
        return client


class Engine:
    """Everything goes through the `docker` command, with these variables."""

    def __init__(self, variables, port):
        self.variables = variables
        self.service = Published("127.0.0.1", port)

    def docker(self, *words):
        return tools.output("docker", *words, env=self.variables, timeout=PATIENCE)

    def state(self, container):
        return json.loads(self.docker("inspect", "--format={{json .State}}", container))

    def is_up(self):
        probe = subprocess.run(["docker", "version"], env=self.variables, capture_output=True)
        return probe.returncode == 0


def native_engine():
    """This computer's engine, with the image built; or None."""
    engine = Engine(os.environ, 8080)
    if not (shutil.which("docker") and engine.is_up()):
        return None
    socket.create_server(("127.0.0.1", 8080)).close()  # fails if something else has the port
    engine.docker(*BUILD.split()[1:])
    return engine


def emulated_engine(scratch, stack):
    """An engine in a virtual machine. Compiling there would take too long, so buildah builds."""
    images = {
        "gridsolve": tools.build("docker/Dockerfile", "gridsolve"),
        "haproxy:lts": tools.build(f"{MACHINE}/Dockerfile", "proxy", "--target=proxy"),
    }
    client = tools.from_conda_forge("docker", "docker-cli", "docker-compose")
    (scratch / "cli-plugins").mkdir()
    (scratch / "cli-plugins/docker-compose").symlink_to(client / "bin/docker-compose")
    engine_port = free_port()
    variables = {"PATH": f"{client}/bin", "DOCKER_CONFIG": str(scratch)}
    engine = Engine(variables | {"DOCKER_HOST": f"tcp://127.0.0.1:{engine_port}"}, free_port())

    ports = {engine_port: 2375, engine.service.port: 80}
    forwards = [f"hostfwd=tcp:127.0.0.1:{outer}-:{inner}" for outer, inner in ports.items()]
    files = {str(ROOT / "docker"): ROOT / "docker"}  # under the same path, for Compose to mount
    check = boot(scratch, stack, "docker", files, forwards)
    eventually(lambda: check() or engine.is_up())
    for name, image in images.items():
        archive = scratch / f"{name.partition(':')[0]}.tar"
        tools.buildah("push", "--quiet", image, f"docker-archive:{archive}:{name}")
        engine.docker("load", "--input", archive)
    return engine
