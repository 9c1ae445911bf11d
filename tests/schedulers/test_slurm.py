"""The shipped job array on a real Slurm, with two nodes on loopback in namespaces of their own."""

import os
import re
import subprocess
import time

import pytest

from schedulers.manual import commands
from support import loads
from support.server import wait_for

SUBMIT, COMBINE, SUBMIT_AGAIN, _ = commands("Slurm")

CONFIGURATION = """
ClusterName=tests
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket={home}/munge
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/%n
SlurmctldPidFile={home}/controller.pid
SlurmdPidFile={home}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
KillWait=1
NodeName=a NodeHostname=localhost NodeAddr=127.0.0.1 Port=7001 CPUs=1 RealMemory=2048
NodeName=b NodeHostname=localhost NodeAddr=127.0.0.1 Port=7002 CPUs=1 RealMemory=2048
PartitionName=all Nodes=a,b Default=YES
"""

# Slurm resolves no name unless the system has some address other than 127.0.0.1.
DAEMONS = """
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mungekey --keyfile=key
munged --force --key-file=$PWD/key --socket=$PWD/munge --pid-file=$PWD/munge.pid \
    --log-file=$PWD/munge.log --seed-file=$PWD/seed
slurmd -D -N a &
slurmd -D -N b &
touch started
slurmctld -D
"""


@pytest.fixture
def slurm(desk, stack, tmp_path_factory):
    """The desk, with its shell inside the cluster's network. All daemons end with their first."""
    assert os.geteuid() == 0, "the namespaces need root"
    home = tmp_path_factory.mktemp("slurm")
    (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
    desk.variables |= {"SLURM_CONF": str(home / "slurm.conf")}
    desk.variables["PATH"] += ":/usr/sbin"
    unshare = "unshare --net --uts --pid --mount-proc --kill-child sh -ec".split()
    log = stack.enter_context(open(home / "log", "w"))
    cluster = subprocess.Popen([*unshare, DAEMONS], cwd=home, env=desk.variables, stderr=log)
    stack.callback(stack.enter_context(cluster).kill)
    wait_for((home / "started").exists, seconds=60)
    desk.shell[:0] = ["nsenter", f"--target={cluster.pid}", "--net", "--uts"]
    await_output(desk, "sinfo --noheader --format='%D %t'", "2 idle")
    return desk


def await_output(desk, command, expected):
    wait_for(lambda: desk.run(command).strip() == expected or time.sleep(0.2), seconds=120)


def test_a_cancelled_task_is_named_and_submitted_again(slurm):
    submitted = slurm.start(SUBMIT)
    slurm.catch(5)
    slurm.run("scancel 1_5")
    submitted.wait(300)
    await_output(slurm, "squeue --noheader", "")
    assert set(slurm.run("squeue --noheader --states=completed --format=%N").split()) == {"a", "b"}
    missing = re.search(r"missing: ([\d,-]+)\.", slurm.run(COMBINE, status=2))[1]
    assert missing == "5"
    slurm.run(re.sub(r"--array=\S+", f"--array={missing}", SUBMIT_AGAIN))
    assert slurm.combines_exactly(COMBINE)


def test_a_job_outlasts_a_suspension_longer_than_its_time_limit(slurm):
    (slurm.folder / "cases").write_text(loads.endless() * 10)
    log, limit = slurm.folder / "log", 5
    solve = f"gridsolve chessboard --threads 1 --timeout-ms {limit}000 --progress cases"
    slurm.run(f"sbatch --output=log --wrap='{solve}'")
    wait_for(lambda: log.exists() and log.read_text(), seconds=120)
    slurm.run("scontrol suspend 1")
    time.sleep(limit + 2)
    assert "time limit" not in log.read_text()
    slurm.run("scontrol resume 1")
    resumed = time.monotonic()
    wait_for(lambda: "time limit" in log.read_text(), seconds=60)
    assert time.monotonic() - resumed > 0.5
