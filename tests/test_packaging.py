"""The package installs from a wheel and from a git URL, and serves its page from anywhere."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from unittest.mock import ANY

import pytest

from tests.support.processes import Server

ROOT = Path(__file__).parents[1]
UV = shutil.which("uv", path=ROOT / ".tools/bin") or shutil.which("uv")


def run(*command, **options):
    result = subprocess.run([str(word) for word in command], capture_output=True, **options)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout.decode()


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_an_installed_server_serves_its_page_and_a_game(
    tmp_path, running, redis_flags, players, source
):
    if source == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True)
        package = f"git+{ROOT.as_uri()}@{commit.strip()}"
    else:
        pytest.skip("This copy is not a git checkout")
    run(UV, "venv", "--python", sys.executable, tmp_path / "venv")
    run(UV, "pip", "install", "--no-deps", "--python", tmp_path / "venv", package, cwd=tmp_path)

    # The locked dependencies are lent by path, which leaves out their link to this checkout.
    borrowed = {"PYTHONPATH": sysconfig.get_path("purelib")}
    node = Server(tmp_path, *redis_flags, env=borrowed)
    node.program = [tmp_path / "venv/bin/antehall"]
    running(node)
    web = ROOT / "server/antehall_server/web"
    assert node.get("/r/ABCDEF")[0] == 200
    assert "<script" in node.get("/")[1]
    if source == "wheel":
        for asset in (*web.rglob("*.js"), *web.rglob("*.css")):
            assert node.get(f"/static/{asset.relative_to(web)}") == (200, asset.read_text())
    (ada,) = await players.game(node)
    await ada.play()


def release_number(version):
    return re.sub(r"(\.0)+$", "", version)


@pytest.mark.slow
async def test_the_product_works_at_the_lowest_versions_that_it_allows(
    tmp_path, running, redis_flags, players
):
    venv, project = tmp_path / "venv", ROOT / "pyproject.toml"
    run(UV, "venv", "--python", sys.executable, venv)
    lowest = ["--resolution", "lowest-direct", "--requirements", project]
    run(UV, "pip", "install", "--python", venv, *lowest, ROOT)
    listed = json.loads(run(UV, "pip", "list", "--python", venv, "--format", "json"))
    installed = {package["name"]: release_number(package["version"]) for package in listed}
    for requirement in tomllib.loads(project.read_text())["project"]["dependencies"]:
        name, bound = re.match(r"([\w-]+).*?>=([\d.]+)", requirement).groups()
        assert installed[name] == release_number(bound), name

    def antehall(*words, **options):
        return run(venv / "bin/antehall", *words, cwd=tmp_path, **options)

    assert "--redis-url" in antehall("serve", "--help")
    for store in ([], redis_flags):
        node = Server(tmp_path, *store)
        node.program = [venv / "bin/antehall"]
        (ada,) = await players.game(running(node), targetScore=10**6)
        await ada.play()
        await ada.do("resign")
        assert await ada.ask_raw("{") == {"type": "error", "code": "BAD_MESSAGE", "message": ANY}
        assert node.get("/")[0] == node.get("/api/schema")[0] == 200
        replay = node.get(f"/api/rooms/{ada.room}/replay")[1]
        assert "Verified" in antehall("verify", "-", input=replay.encode())
        assert ada.room in antehall("rooms", *store)
        assert node.terminate() == 0
        node.assert_no_bugs_logged()
