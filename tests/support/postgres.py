"""A real PostgreSQL for the tests, on a free loopback port."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.processes import Process, free_port, wait_for


def postgres_program(name):
    """Debian keeps the server's programs off the path."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    server = shutil.which("postgres", path=os.pathsep.join(folders))
    assert server, "The tests need PostgreSQL. Run `make test`."
    return str(Path(server).resolve().with_name(name))


class PostgresServer(Process):
    """Started again, it has the same port and data."""

    def __init__(self):
        self.port = free_port()
        # PostgreSQL refuses to run as root, and no other user may enter root's test folders.
        self.directory = Path(tempfile.mkdtemp(prefix="antehall-postgres-"))
        self.log_path = self.directory / "output.log"
        self._options = {"cwd": self.directory}
        if os.getuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.directory, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}

    def url(self, database="postgres"):
        return f"postgresql://antehall@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Its URL."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        if not (self.directory / "data").exists():
            flags = ["-D", "data", "-U", "antehall", "-A", "trust", "-E", "UTF8", "--no-locale"]
            command = [postgres_program("initdb"), *flags, "--no-sync"]
            done = subprocess.run(command, capture_output=True, text=True, **self._options)
            assert done.returncode == 0, done.stderr
        # With -F it loses data only if the machine stops, and the tests stop only processes.
        flags = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]
        self._spawn([postgres_program("postgres"), *flags], **self._options)
        wait_for(self._answers, "PostgreSQL to start")
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def _signal_all(self, number):
        """Each connection has a process of its own."""
        if not self.process or self.process.poll() is not None:
            return []
        self.process.send_signal(signal.SIGSTOP)  # So that it starts no more of them.
        children = psutil.Process(self.process.pid).children()
        for process in [*children, self.process]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return children

    def freeze(self):
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def kill(self):
        children = self._signal_all(signal.SIGKILL)
        super().kill()
        wait_for(lambda: all(map(_has_ended, children)), "PostgreSQL to end")

    def __exit__(self, *exception):
        self.thaw()
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)  # Unlike a kill, it frees the shared memory.
            self.process.wait()
        shutil.rmtree(self.directory)


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
