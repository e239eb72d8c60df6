"""Starts `antehall` by forking a process that has already imported it.

Importing takes most of a second, and the tests start hundreds of servers and commands. What runs is
the real `main` in a process of its own. The packaging tests start it the ordinary way.
"""

import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache


class ForkedProcess:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, *, stdout, stderr, cwd=None):
        self.args, self.returncode = [str(argument) for argument in arguments], None
        self._channel, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        job = {"arguments": self.args, "cwd": str(cwd or os.getcwd()), "env": dict(os.environ)}  # noqa: PTH109
        with theirs:
            self._channel.send(json.dumps(job).encode())
            socket.send_fds(
                _launcher(), [b"."], [theirs.fileno(), stdout.fileno(), stderr.fileno()]
            )
            self.pid = int(self._channel.recv(16))

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._channel], [], [], timeout)[0]:
            self.returncode = int(self._channel.recv(16))
            self._channel.close()
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _launcher():
    """Its socket. It ends when this process does."""
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-P", __file__, str(theirs.fileno())]
        os.set_inheritable(theirs.fileno(), True)
        quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1)]
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        os.posix_spawn(sys.executable, command, env, file_actions=quiet)
    return ours


def _serve(requests):
    """Returns only in a child, with its arguments. A process in between reports its exit status."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while fds := socket.recv_fds(requests, 1, 3)[1]:
        if os.fork():
            for fd in fds:
                os.close(fd)
            continue
        requests.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        with socket.socket(fileno=fds[0]) as channel:
            job = json.loads(channel.recv(1 << 20))
            if pid := os.fork():
                with suppress(OSError):
                    channel.send(b"%d" % pid)
                    channel.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
                os._exit(0)
        for fd, standard in zip(fds[1:], (1, 2), strict=True):
            os.dup2(fd, standard)
            os.close(fd)
        os.chdir(job["cwd"])
        os.environ.clear()
        os.environ.update(job["env"])
        return job["arguments"]
    sys.exit()


if __name__ == "__main__":
    import gc

    import pydantic.type_adapter  # noqa: F401 (typer imports it for the first option that it reads)

    import antehall_server.metrics.exporter
    import antehall_server.server  # noqa: F401
    from antehall_server.cli.main import main

    gc.freeze()
    sys.argv = ["antehall", *_serve(socket.socket(fileno=int(sys.argv[1])))]
    main()
