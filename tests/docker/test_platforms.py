"""What a build needs of a system is said before anything is installed."""

import os
import shutil
import subprocess

import pytest

from support.server import ROOT


@pytest.fixture
def packages(tmp_path):
    """Runs `.ci/packages build` on a made-up system that has nothing installed."""

    def run(libc, lacking="nothing"):
        programs = {
            "getconf": f"echo {libc}" if libc else "exit 1",
            "id": "echo 0",
            "dpkg-query": "exit 1",
            "apt-cache": f'[ "$2" = {lacking} ] || echo "  Candidate: 1.0"',
            "apt-get": 'echo "apt-get $*"',
        }
        for name, script in programs.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
        path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        command = [ROOT / ".ci/packages", "build"]
        return subprocess.run(command, env=path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("libc", ["glibc 2.34", "glibc 2.100", "glibc 3.0"])
def test_a_supported_system_gets_the_packages(packages, libc):
    result = packages(libc)
    assert result.returncode == 0 and "libplanarity-dev" in result.stdout


@pytest.mark.parametrize(
    "system, cause",
    [
        ([None], "not glibc"),
        (["glibc 2.31"], "has glibc 2.31"),
        (["glibc 2.4"], "has glibc 2.4"),
        (["glibc 2.35", "libcadical-dev"], "do not offer libcadical-dev"),
    ],
)
def test_another_system_is_told_the_cause_and_the_way_out(packages, system, cause):
    result = packages(*system)
    assert result.returncode == 1 and "install" not in result.stdout
    assert cause in result.stderr and "docker build" in result.stderr


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs Git")
def test_a_checkout_with_autocrlf_keeps_the_line_ends_of_the_scripts(tmp_path):
    scripts = [".ci/packages", "docker/collect", "docker/Dockerfile", "Makefile"]
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/"]
    subprocess.check_call([*checkout, *scripts], cwd=ROOT)
    assert [name for name in scripts if b"\r" in (tmp_path / name).read_bytes()] == []
