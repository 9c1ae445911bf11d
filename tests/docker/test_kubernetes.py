"""A real Kubernetes judges the manifests, and runs the Job."""

import contextlib
import json

import pytest
import yaml

from cluster import Cluster
from schedulers.manual import Desk, commands
from support.server import ROOT
from tools import eventually

SERVICE = (ROOT / "docker/kubernetes.yaml").read_text()
JOB = (ROOT / "docker/kubernetes-job.yaml").read_text()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def apply(cluster, text):
    strictly = "--validate=strict --warnings-as-errors"
    return cluster.kubectl(f"apply --dry-run=server {strictly} --output=json --filename=-", text)


def is_within(written, kept):
    """Whether `kept` is `written`, but for defaults that were filled in."""
    if isinstance(written, dict):
        return all(name in kept and is_within(part, kept[name]) for name, part in written.items())
    if isinstance(written, list):
        return len(written) == len(kept) and all(map(is_within, written, kept))
    return written == kept


def test_the_manifests_pass_without_a_warning_and_no_field_is_dropped(cluster):
    manifests = f"{SERVICE}---\n{JOB}"
    result = apply(cluster, manifests)
    assert (result.returncode, result.stderr) == (0, "")
    assert is_within(list(yaml.safe_load_all(manifests)), json.loads(result.stdout)["items"])


@pytest.mark.parametrize(
    "manifest, right, wrong, complaint",
    [
        (SERVICE, "readinessProbe", "readynessProbe", "unknown field"),
        (SERVICE, "seconds: 5", "seconds: 50", "terminationGracePeriodSeconds"),
        (SERVICE, "runAsNonRoot: true", "runAsNonRoot: false", "PodSecurity"),
        (JOB, "Mode: Indexed", "Mode: NonIndexed", "requires indexed"),
    ],
    ids=lambda text: text[:20],
)
def test_the_judge_refuses_a_spoiled_manifest(cluster, manifest, right, wrong, complaint):
    result = apply(cluster, manifest.replace(right, wrong))
    assert result.returncode != 0 and complaint in result.stderr


def test_the_job_counts_exactly_though_a_pod_is_deleted(cluster, tmp_path, stack):
    """In two parts, since each pod takes long to start under emulation."""
    create, submit, wait, combine = commands("Kubernetes")
    cluster.add_node(yaml.safe_load(JOB)["spec"]["template"]["spec"]["containers"][0]["image"])
    desk = Desk(tmp_path, stack, side=32)
    desk.variables["PATH"] += f":{cluster.programs}"
    desk.variables["KUBECONFIG"] = cluster.variables["KUBECONFIG"]
    (tmp_path / "job.yaml").write_text(JOB.replace("16", "2"))
    desk.run(create)
    desk.run(submit.replace("docker/kubernetes-job.yaml", "job.yaml"))
    running = "pods --field-selector=status.phase=Running"
    eventually(lambda: desk.run(f"kubectl get {running} --output=name"))
    desk.run(f"kubectl delete {running}")
    desk.run(wait)
    assert desk.run("kubectl get job gridsolve-count --output=jsonpath={.status.failed}") == "1"
    assert desk.combines_exactly(combine)
