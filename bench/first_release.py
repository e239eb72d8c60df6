"""Installs the first release from the git history, with the libraries that it was released with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMIT = "b8181b4"


class NotInstalled(Exception):
    pass


def install(folder: Path) -> Path:
    """Returns its Python, which is the same build as the one that runs this."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        cause = archive.stderr.decode().strip()
        raise NotInstalled(f"The first release needs the whole git history: {cause}")
    if not (uv := shutil.which("uv", path=ROOT / ".tools/bin") or shutil.which("uv")):
        raise NotInstalled("The first release is installed by uv, which `make` sets up.")
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    subprocess.run(
        [uv, "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable],
        cwd=folder,
        env=os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder / ".venv")},
        check=True,
    )
    return folder / ".venv/bin/python"
