"""The shipped nginx configuration, on a real nginx."""

import re
import shutil
from pathlib import Path

from tests.support.processes import Process, free_port, get, wait_for

DEPLOY = Path(__file__).parents[2] / "deploy"


class Nginx(Process):
    """Only addresses and paths differ from deploy/nginx.conf, and `timeout` if it is given."""

    def __init__(self, directory, node_a, node_b, timeout=None, paths=None):
        """`paths` gives further nodes by their base paths. Each gets a copy of `location /`."""
        self._paths = paths or {}
        self.port = free_port()
        self.directory = directory / f"nginx-{self.port}"
        self.log_path = self.directory / "output.log"
        self.http = f"http://127.0.0.1:{self.port}"
        self.url = f"ws://127.0.0.1:{self.port}/ws"
        self._changes = {
            "/tmp/": f"{self.directory}/",
            "listen 8080": f"listen 127.0.0.1:{self.port}",
            "node-a:8000": f"127.0.0.1:{node_a.port}",
            "node-b:8000": f"127.0.0.1:{node_b.port}",
        }
        if timeout:
            self._changes["proxy_read_timeout 60s"] = f"proxy_read_timeout {timeout}"

    def start(self):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        assert program, "The tests need nginx. Run `make test`."
        text = (DEPLOY / "nginx.conf").read_text()
        for shipped, local in self._changes.items():
            assert shipped in text
            text = text.replace(shipped, local)
        (location,) = re.findall(r"location / \{.*?\}\n", text, re.DOTALL)
        for path, node in self._paths.items():
            copy = location.replace("location /", f"location {path}")
            text = text.replace(location, copy.replace("http://nodes", node.http) + location)
        self.directory.mkdir()
        (config := self.directory / "nginx.conf").write_text(text)
        self._spawn([program, "-c", config, "-e", "stderr", "-g", "daemon off;"])
        wait_for(self._answers, "nginx to start")
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output
        return get(f"{self.http}/readyz")[0] == 200

    def kill(self):
        self.terminate()  # Killed outright, it would leave its workers behind.
