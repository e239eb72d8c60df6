"""Real servers for the tests, each on a free loopback port."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.launcher import ForkedProcess

PATIENCE = 30

_no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
# Below the ephemeral range, so that no outgoing connection takes the port of a restarting server.
_PORTS = range(10_000, 22_000)
_next_port = os.getpid() * 397


def free_port():
    global _next_port
    while True:
        _next_port += 1
        port = _PORTS[_next_port % len(_PORTS)]
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def wait_for(condition, what="a condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.02)
    return result


def get(url):
    """The status and the body; a status of 0 if nothing answers."""
    try:
        with _no_proxy.open(url, timeout=PATIENCE) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()
    except OSError:
        return 0, ""


class Process:
    process = None

    def _spawn(self, command, start=subprocess.Popen, **options):
        self.log_path.parent.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("ab") as log:
            self.process = start(command, stdout=log, stderr=log, **options)

    @property
    def output(self):
        return self.log_path.read_text()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def terminate(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()


class RedisServer(Process):
    def __init__(self, directory, *arguments, password=None):
        assert shutil.which("redis-server"), "The tests need redis-server. Run `make test`."
        self.port = free_port()
        self.directory = directory / f"redis-{self.port}"
        self.log_path = self.directory / "output.log"
        self.arguments = [*arguments, *(["--requirepass", password] if password else [])]
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.client = redis.Redis(
            "127.0.0.1",
            self.port,
            password=password,
            decode_responses=True,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
        )

    def command_line(self):
        basics = ["--port", self.port, "--bind", "127.0.0.1", "--dir", self.directory, "--save", ""]
        return ["redis-server", *map(str, [*basics, *self.arguments])]

    def start(self):
        self._spawn(self.command_line())
        wait_for(self._answers, "Redis to start")
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False


class Server(Process):
    """`antehall serve`. Started again, it has the same port, flags and data."""

    program = (sys.executable, "-m", "antehall_server")

    def __init__(self, directory, *flags, env=None):
        self.port = free_port()
        self.directory = directory
        self.log_path = directory / f"node-{self.port}.log"
        self.flags = [str(flag) for flag in flags]
        self.env = env or {}
        self.http = f"http://127.0.0.1:{self.port}"
        self.url = f"ws://127.0.0.1:{self.port}/ws"

    def spawn(self):
        arguments = ["serve", "--port", str(self.port), *self.flags]
        if self.env or self.program != Server.program:
            self._spawn([*self.program, *arguments], cwd=self.directory, env=os.environ | self.env)
        else:
            self._spawn(arguments, ForkedProcess, cwd=self.directory)
        return self

    def start(self):
        return self.spawn().wait_until_ready()

    def wait_until_ready(self):
        def ready():
            assert self.process.poll() is None, self.output
            return self.get("/readyz")[0] == 200

        wait_for(ready, "the server to be ready")
        return self

    def get(self, path):
        return get(self.http + path)

    def get_json(self, path):
        status, body = self.get(path)
        assert status == 200, body
        return json.loads(body)

    def assert_no_bugs_logged(self):
        assert not re.search("Traceback|Warning: .*never", self.output), self.output


def antehall(*arguments, cwd=None, **options):
    """Runs the command to its end. It takes the options of `subprocess.run`."""
    command, timeout = [*Server.program, *map(str, arguments)], PATIENCE * 3
    if options:
        options = {"cwd": cwd, "timeout": timeout, **options}
        return subprocess.run(command, capture_output=True, text=True, **options)
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        process = ForkedProcess(arguments, stdout=out, stderr=err, cwd=cwd)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        out.seek(0), err.seek(0)
        return subprocess.CompletedProcess(command, status, out.read(), err.read())
