"""A Debian virtual machine, emulated by QEMU, for what a test cannot run on this computer."""

import shutil
import subprocess
import tarfile

import tools
from support.server import ROOT

MACHINE = "tests/docker/machine"


def machine_disk():
    """A folder with the virtual machine's disk, kernel and initramfs."""
    image = tools.build(f"{MACHINE}/Dockerfile", "machine", "--target=machine")

    def pack(folder):
        folder.mkdir()
        container = tools.buildah("from", "--pull-never", image)
        root = tools.buildah("mount", container)
        for name in ("vmlinuz", "initrd.img"):
            shutil.copy(f"{root}/{name}", folder)
        tools.output("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk", "4G")
        tools.buildah("rm", container)

    return tools.cached(f"machine-{tools.buildah('images', '--quiet', image)}", pack)


def boot(scratch, stack, role, files, forwards):
    """Starts the machine with the script `role` of its folder, and `files` as {path there: path}.

    It reaches no network but by QEMU's `forwards`, and its disk is left as it was. Returns a
    function which asserts that it still runs.
    """
    tools.output(".ci/packages", "emulator")
    disk = machine_disk()
    scripts = {"init": ROOT / MACHINE / "init", "role": ROOT / MACHINE / role}
    with tarfile.open(scratch / "files.tar", "w") as archive:
        for name, path in (scripts | files).items():
            archive.add(path, name)
    kernel = "root=/dev/vda rw console=ttyS0 quiet panic=-1 net.ifnames=0 mitigations=off"
    command = [
        *"qemu-system-x86_64 -accel tcg -cpu max -smp 2 -m 2048 -nographic -no-reboot".split(),
        *("-kernel", disk / "vmlinuz", "-initrd", disk / "initrd.img"),
        *("-append", f'{kernel} init=/bin/sh -- -c "tar -xf /dev/vdb && exec /init"'),
        *("-drive", f"file={disk}/disk,format=raw,if=virtio,snapshot=on"),
        *("-drive", f"file={scratch}/files.tar,format=raw,if=virtio"),
        *("-nic", ",".join(["user,model=virtio-net-pci,restrict=on", *forwards])),
    ]
    console = stack.enter_context(open(scratch / "console.log", "w"))
    machine = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=console)
    stack.callback(stack.enter_context(machine).kill)

    def check():
        assert machine.poll() is None, (scratch / "console.log").read_text()

    return check
