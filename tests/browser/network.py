"""A home network of two machines, made of Linux network namespaces that nothing else can reach."""

import ctypes
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.machine import IS_ROOT, program

CLONE_NEWNET = 0x40000000


class Machine:
    """A network namespace, held open by a process."""

    def __init__(self, pid):
        self.pid = pid
        self.namespace = Path(f"/proc/{pid}/ns/net")
        self.prefix = [program("nsenter"), f"--net={self.namespace}"]

    def ip(self, arguments):
        subprocess.run([*self.prefix, program("ip"), *arguments.split()], check=True)

    @contextmanager
    def entered(self):
        """Meanwhile, this thread and the processes that it starts are on this machine."""
        with Path("/proc/thread-self/ns/net").open() as outside, self.namespace.open() as inside:
            _enter(inside)
            try:
                yield
            finally:
                _enter(outside)


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


@contextmanager
def _machine():
    # `cat` ends when its input does, so nothing outlives the tests.
    holder = [program("unshare"), "--net", "sh", "-c", "echo made; exec cat"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if not process.stdout.readline():
            pytest.skip("this system lets not even root make a network namespace, so --share went untested")
        yield Machine(process.pid)


@contextmanager
def home_network(*addresses):
    """Two machines with these addresses, and a cable between them."""
    if not IS_ROOT:
        pytest.skip("only root may make the network namespaces in which --share is tested")
    with _machine() as first, _machine() as second:
        first.ip(f"link add name wlan0 type veth peer name wlan0 netns {second.pid}")
        for machine, address in zip((first, second), addresses, strict=True):
            machine.ip(f"address add {address}/24 dev wlan0")
            machine.ip("link set wlan0 up")
            machine.ip("link set lo up")
        yield first, second
