"""What deploy/ and its page assume of the server is true. `make check-deploy` checks the syntax."""

import dataclasses
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from antehall_server.settings import Settings
from tests.support.metrics import MetricsPort
from tests.support.nginx import DEPLOY
from tests.support.processes import Server, free_port

PAGE = (DEPLOY.parent / "docs/deployment.md").read_text()
# The drain waits up to 2.3 s for rooms and 2 s for sockets. The rest is for a slow store.
DRAIN_SECONDS = 15


def read(name):
    return (DEPLOY / name).read_text()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    metrics = MetricsPort()
    with Server(tmp_path_factory.mktemp("node"), *metrics.flags):
        return metrics.families()


def alert_queries():
    (group,) = yaml.safe_load(read("monitoring/alerts.yml"))["groups"]
    return [rule["expr"] for rule in group["rules"]]


def dashboard_queries():
    panels = json.loads(read("monitoring/dashboard.json"))["panels"]
    return [target["expr"] for panel in panels for target in panel["targets"]]


@pytest.mark.parametrize("queries", [alert_queries, dashboard_queries])
def test_queries_name_only_what_a_server_serves(served, queries):
    samples = [sample for family in served for sample in family.samples]
    known = {word for sample in samples for word in (sample.name, *sample.labels)}
    known |= {"up", "job", "and", "by", "sum"}  # Prometheus's own.
    for query in queries():
        # Every word that is not text, a duration or a function is a metric or a label.
        words = re.findall(r"\b[a-z]\w*\b(?!\()", re.sub(r'".*?"|\[.*?\]', "", query))
        assert words
        assert set(words) <= known, query


def test_the_page_lists_every_metric_with_its_type(served):
    listed = re.findall(r"^\| `(\w+)` \| (counter|gauge|histogram) \|", PAGE, re.MULTILINE)
    assert {(name.removesuffix("_total"), type) for name, type in listed} == {
        (family.name, family.type) for family in served
    }


def test_every_variable_is_a_setting():
    texts = [PAGE, *(path.read_text() for path in DEPLOY.rglob("*") if path.is_file())]
    used = {name.lower() for text in texts for name in re.findall(r"ANTEHALL_(\w+)", text)}
    assert "redis_url" in used
    assert used <= {field.name for field in dataclasses.fields(Settings)}


def test_pings_come_well_within_the_proxys_timeout():
    (timeout,) = re.findall(r"proxy_read_timeout (\d+)s", read("nginx.conf"))
    assert 2 * Settings().ping_seconds < int(timeout)


def test_every_grace_period_fits_the_drain():
    pod = yaml.safe_load(read("kubernetes/deployment.yaml"))["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    variables = {variable["name"]: variable.get("value") for variable in container["env"]}
    delay, probe = float(variables["ANTEHALL_DRAIN_DELAY"]), container["readinessProbe"]
    assert probe["periodSeconds"] * probe["failureThreshold"] < delay
    assert delay + DRAIN_SECONDS <= pod["terminationGracePeriodSeconds"]

    for name, key in ("compose.yaml", "stop_grace_period: "), ("antehall.service", "StopSec="):
        (grace,) = re.findall(rf"{key}(\d+)", read(name))
        assert Settings().drain_delay + DRAIN_SECONDS <= int(grace)


def test_compose_keeps_redis_private_and_trusts_only_nginx():
    services = yaml.safe_load(read("compose.yaml"))["services"]
    assert "ports" not in services["redis"] | services["postgres"]
    assert "--requirepass" in services["redis"]["command"]
    proxy = services["nginx"]["networks"]["front"]["ipv4_address"]
    for name in ("node-a", "node-b"):
        assert "ports" not in services[name]
        assert services[name]["environment"]["ANTEHALL_TRUSTED_PROXIES"] == proxy


def test_every_supervisor_restarts_a_drained_node():
    """A drained node exits with 0."""
    assert re.findall(r"^Restart=(.*)", read("antehall.service"), re.MULTILINE) == ["always"]
    services = yaml.safe_load(read("compose.yaml"))["services"]
    assert {services[name]["restart"] for name in ("node-a", "node-b")} == {"unless-stopped"}


def test_the_images_health_check_asks_the_node_and_no_proxy(server):
    (check,) = re.findall(
        r"^HEALTHCHECK .*? CMD (.*)", read("Dockerfile").replace("\\\n", ""), re.M
    )
    nobody = free_port()

    def status(port):
        variables = {
            "PATH": str(Path(sys.executable).parent),
            "ANTEHALL_PORT": port,
            "http_proxy": f"http://127.0.0.1:{nobody}",
        }
        return subprocess.run(check, shell=True, env=variables, capture_output=True).returncode

    assert [status(f"{server.port}"), status(f"{server.port}\r"), status(f"{nobody}")] == [0, 0, 1]
