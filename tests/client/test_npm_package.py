"""The JavaScript client packs, installs outside the checkout, and works as its manual says."""

import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from tests.support.manual import ROOT
from tests.support.processes import PATIENCE

SOURCE = "server/antehall_server/web/client"
STRICT = ["--strict", "--module", "nodenext", "--target", "es2023"]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=PATIENCE * 3)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def locked(*names):
    packages = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    return [f"{name}@{packages[f'node_modules/{name}']['version']}" for name in names]


def test_the_installed_package_compiles_and_runs_the_manual_s_bot(tmp_path, server):
    run("npm", "pack", "--pack-destination", tmp_path, cwd=ROOT)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    tarball = tmp_path / f"antehall-client-{version}.tgz"
    (tmp_path / "package.json").write_text("{}")
    others = locked("ws", "@types/ws", "@types/node")
    run("npm", "install", "--prefer-offline", "--no-audit", tarball, *others, cwd=tmp_path)

    installed = sorted((tmp_path / "node_modules/antehall-client" / SOURCE).iterdir())
    assert [file.name for file in installed] == sorted(f.name for f in (ROOT / SOURCE).glob("*.js"))
    for file in installed:
        assert server.get(f"/static/client/{file.name}") == (200, file.read_text())

    tsc, manual = ROOT / "node_modules/.bin/tsc", (ROOT / "docs/javascript.md").read_text()
    (tmp_path / "bot.mts").write_text(re.search(r"```ts\n(.*?)```", manual, re.DOTALL)[1])
    run(tsc, *STRICT, "--types", "node", "bot.mts", cwd=tmp_path)
    output = run("node", "bot.mjs", server.url, cwd=tmp_path)
    *hands, result = output.splitlines()
    total = sum(int(re.fullmatch(r"[a-z_]+ (\d+)", hand)[1]) for hand in hands)
    assert result == f"{'WIN' if total >= 400 else 'LOSE'} {total}"

    # As a bundler's project would: with no types from Node.
    shutil.copy(Path(__file__).with_name("mistakes.ts"), tmp_path / "mistakes.mts")
    bundled = ["--module", "esnext", "--moduleResolution", "bundler", "--target", "es2023"]
    run(tsc, "--strict", *bundled, "--noEmit", "mistakes.mts", cwd=tmp_path)

    without = """
        import { Client } from "antehall-client";
        delete globalThis.WebSocket;
        try { new Client({ url: process.argv[1] }); } catch (error) { console.log(error.message); }
    """
    assert '"ws"' in run("node", "--input-type=module", "-e", without, server.url, cwd=tmp_path)
