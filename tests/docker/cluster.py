"""Kubernetes from conda-forge: its control plane on loopback, and a node in a virtual machine."""

import json
import secrets
import subprocess

import tools
from emulator import boot
from support.server import free_port

GATEWAY = "10.0.2.100:6443"  # within QEMU, which relays it to the API server

# Each pod needs an image that waits and holds its namespaces. Ours does, by serving.
CONTAINERD = """version = 2
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{image}"
cni.bin_dir = "/usr/lib/cni"
"""
POD_NETWORK = {
    "cniVersion": "0.4.0",
    "name": "pods",
    "type": "ptp",
    "ipam": {"type": "host-local", "subnet": "10.1.0.0/24"},
}
KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "resolvConf": "",
}


class Cluster:
    """Its one namespace holds pods to the `restricted` security standard."""

    def __init__(self, scratch, stack):
        packages = ("etcd", "kubernetes-server", "kubernetes-client", "kubernetes-node")
        self.programs = tools.from_conda_forge("cluster", *packages) / "bin"
        self.scratch, self.stack, self.servers = scratch, stack, []
        self.port, self.token = free_port(), secrets.token_hex()
        self.log = stack.enter_context(open(scratch / "log", "w"))
        self.variables = {"KUBECONFIG": str(scratch / "kubeconfig"), "HOME": str(scratch)}
        (scratch / "kubeconfig").write_text(self.kubeconfig(f"127.0.0.1:{self.port}"))
        self.start_api_server()
        tools.eventually(lambda: self.kubectl("get --raw=/readyz").returncode == 0)
        self.kubectl("create namespace strict").check_returncode()
        for mode in "warn", "enforce":
            label = f"pod-security.kubernetes.io/{mode}=restricted"
            self.kubectl(f"label namespace strict {label}").check_returncode()

    def kubeconfig(self, address):
        """The certificate's path is relative to the file."""
        server = {"server": f"https://{address}", "tls-server-name": "kubernetes"}
        entries = {
            "cluster": server | {"certificate-authority": "apiserver.crt"},
            "user": {"token": self.token},
            "context": {"cluster": "tests", "user": "tests", "namespace": "strict"},
        }
        lists = {f"{kind}s": [{"name": "tests", kind: entry}] for kind, entry in entries.items()}
        return json.dumps(lists | {"current-context": "tests"})

    def start(self, name, flags):
        command = [self.programs / name, *flags.split()]
        self.servers.append(subprocess.Popen(command, cwd=self.scratch, stderr=self.log))
        self.stack.callback(self.stack.enter_context(self.servers[-1]).kill)

    def start_api_server(self):
        (self.scratch / "tokens").write_text(f"{self.token},tester,1,system:masters\n")
        tools.output("openssl", "genrsa", "-out", self.scratch / "key")
        store = f"http://127.0.0.1:{free_port()}"
        self.start(
            "etcd",
            f"""--listen-client-urls={store} --advertise-client-urls={store}
            --listen-peer-urls=http://127.0.0.1:{free_port()} --unsafe-no-fsync""",
        )
        self.start(
            "kube-apiserver",
            f"""--etcd-servers={store} --secure-port={self.port} --cert-dir=.
            --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none
            --token-auth-file=tokens --service-account-issuer=tests --service-account-key-file=key
            --service-account-signing-key-file=key --service-cluster-ip-range=10.0.0.0/24
            --kubelet-preferred-address-types=Hostname
            --disable-admission-plugins=TaintNodesByCondition""",
        )

    def kubectl(self, words, text=None):
        assert all(s.poll() is None for s in self.servers), (self.scratch / "log").read_text()
        command = [self.programs / "kubectl", *words.split()]
        options = {"input": text, "text": True, "capture_output": True}
        return subprocess.run(command, env=self.variables, **options)

    def node_files(self, image, kubelet_port):
        texts = {
            "kubeconfig": self.kubeconfig(GATEWAY),
            "kubelet.json": json.dumps(KUBELET | {"port": kubelet_port}),
            "etc/containerd/config.toml": CONTAINERD.format(image=image),
            "etc/cni/net.d/pods.conf": json.dumps(POD_NETWORK),
        }
        files = {name: self.scratch / f"node-{i}" for i, name in enumerate(texts)}
        for name, text in texts.items():
            files[name].write_text(text)
        archive = f"docker-archive:{self.scratch}/image.tar:{image}"
        tools.buildah("push", "--quiet", tools.build("docker/Dockerfile", "gridsolve"), archive)
        files |= {name: self.scratch / name for name in ("image.tar", "apiserver.crt")}
        return files | {"kubelet": self.programs / "kubelet"}

    def add_node(self, image):
        """Starts what runs a Job, and a node that has this checkout's image under that name."""
        port = free_port()
        forwards = [
            f"hostfwd=tcp:127.0.0.1:{port}-:{port}",
            f"guestfwd=tcp:{GATEWAY}-cmd:socat - tcp:127.0.0.1:{self.port}",
        ]
        check = boot(self.scratch, self.stack, "node", self.node_files(image, port), forwards)
        alone = "--kubeconfig=kubeconfig --leader-elect=false --secure-port=0"
        self.start("kube-scheduler", alone)
        self.start("kube-controller-manager", f"{alone} --controllers=job,serviceaccount")
        tools.eventually(lambda: check() or " Ready " in self.kubectl("get nodes").stdout)
