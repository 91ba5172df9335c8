"""Debian's kernel under QEMU, with the simulated board on its USB bus and no network."""

import itertools
import lzma
import re
import shlex
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

DEBIAN = Path(__file__).parents[2] / "build" / "usb" / "debian"  # setup.sh fills it
MODULES = ["virtio_pci", "9pnet_virtio", "9p", "xhci_pci", "cdc_acm"]
TIMEOUT_SECONDS = 300  # the CPU is emulated, so Python alone takes many seconds to start


def wait_for(condition, what):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.1)
    return result


class Job:
    """A command that runs in the guest."""

    def __init__(self, guest, name):
        self._guest, self._name = guest, name

    def _read(self, suffix):
        path = self._guest.folder / f"{self._name}.{suffix}"
        return path.read_text() if path.exists() else ""

    @property
    def stdout(self):
        return self._read("out")

    @property
    def stderr(self):
        return self._read("err")

    @property
    def running(self):
        return not self._read("status")

    def wait(self):
        """Returns the exit status."""
        wait_for(lambda: not self.running, f"{self._read('sh')} to end")
        print(self.stdout + self.stderr)
        assert "Traceback" not in self.stderr
        return int(self._read("status"))

    def wait_for_text(self, text, count=1):
        def printed():
            return (self.stdout + self.stderr).count(text) >= count

        wait_for(lambda: printed() or not self.running, repr(text))
        assert printed(), self.stdout + self.stderr

    def stop(self):
        if self.running:
            self._guest.start("kill", wait_for(lambda: self._read("pid").strip(), "its id")).wait()
        return self.wait()


class Guest:
    def __init__(self, qemu, folder):
        self.folder = folder  # the guest's working folder and home
        self.jobs = []
        self._qemu, self._numbers = qemu, itertools.count()

    def start(self, *command):
        name = f"job{next(self._numbers)}"
        (self.folder / f"{name}.sh").write_text(
            f"cd /mnt; echo $$ > {name}.pid\n"
            "export HOME=/mnt TMPDIR=/mnt PATH=/usr/bin:/bin PYTHONDONTWRITEBYTECODE=1\n"
            f"exec env {shlex.join(map(str, command))}\n"
        )
        self._qemu.stdin.write(f"{name}\n".encode())
        self._qemu.stdin.flush()
        self.jobs.append(Job(self, name))
        return self.jobs[-1]

    def usb_ids(self):
        job = self.start("sh", "-c", "cat /sys/bus/usb/devices/*/uevent")
        wait_for(lambda: not job.running, "the list of USB devices")
        return set(re.findall(r"PRODUCT=(\w+/\w+)/", job.stdout))


@contextmanager
def boot(folder, usb_socket):
    shared = folder / "shared"
    shared.mkdir()
    (kernel,) = DEBIAN.rglob("vmlinuz-*")
    command = [
        *"qemu-system-x86_64 -accel tcg -m 1024 -nodefaults -display none -no-reboot".split(),  # noqa: SIM905
        *("-nic", "none", "-serial", "stdio", "-kernel", kernel, "-initrd", _initramfs(folder)),
        *("-cpu", "Nehalem"),  # QEMU's default lacks instructions that NumPy needs
        *("-append", "console=ttyS0 panic=-1 mitigations=off"),
        *("-virtfs", "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap"),
        *("-virtfs", f"local,path={shared},mount_tag=shared,security_model=none"),
        *("-device", "qemu-xhci", "-chardev", f"socket,id=usb,path={usb_socket},reconnect=1"),
        *("-device", "usb-redir,chardev=usb"),
    ]
    log = folder / "console.log"
    with (
        log.open("wb") as console,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=console, stderr=console) as qemu,
    ):
        try:
            wait_for(lambda: (shared / "booted").exists() or qemu.poll() is not None, "the boot")
            assert qemu.poll() is None, log.read_text()[-3000:]
            yield Guest(qemu, shared)
        finally:
            qemu.kill()


def _initramfs(folder):
    root = folder / "initramfs"
    for name in ("bin", "dev", "host", "modules"):
        (root / name).mkdir(parents=True)
    shutil.copy(next(DEBIAN.glob("**/bin/busybox")), root)
    shutil.copy(Path(__file__).with_name("init.sh"), root / "init")
    (root / "init").chmod(0o755)
    for number, (name, module) in enumerate(_modules_in_loading_order().items()):
        (root / "modules" / f"{number:02}-{name}.ko").write_bytes(module)
    names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
    archive = folder / "initramfs.cpio"
    cpio = ["cpio", "--quiet", "--create", "--format=newc"]
    archive.write_bytes(subprocess.check_output(cpio, input=names.encode(), cwd=root))
    return archive


def _modules_in_loading_order():
    paths = {path.name.split(".")[0].replace("-", "_"): path for path in DEBIAN.rglob("*.ko*")}
    modules = {}

    def add(name):
        if name in modules or name not in paths:  # one that has no file is built into the kernel
            return
        module = paths[name].read_bytes()
        module = lzma.decompress(module) if paths[name].suffix == ".xz" else module
        for needed in re.search(rb"\0depends=([^\0]*)", module)[1].decode().split(","):
            add(needed.replace("-", "_"))
        modules[name] = module

    for name in MODULES:
        add(name)
    return modules
