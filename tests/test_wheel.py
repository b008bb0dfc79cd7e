"""What a user installs: a wheel built from a clean copy of the project."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
NOT_SHIPPED = (
    ".",
    "benchmarks/",
    "docs/",
    "extension/",
    "tests/",
    "LICENSE",
    "README",
    "CHANGELOG",
    "pyproject",
)


@pytest.fixture(scope="module")
def files(need):
    need((ROOT / ".git").exists(), "not a git checkout")
    names = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    return [name for name in names if (ROOT / name).exists()]


@pytest.fixture(scope="module")
def wheel(files, need, tmp_path_factory):
    uv, copy = need(shutil.which("uv"), "uv is not installed"), tmp_path_factory.mktemp("source")
    for name in files:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    subprocess.run([uv, "build", "--quiet"], cwd=copy, check=True)  # through the source archive
    return zipfile.ZipFile(next(copy.glob("dist/*.whl")))


def test_it_holds_every_file_of_the_product_under_one_name(wheel, files):
    shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert shipped == {f"leeway/{name}" for name in files if not name.startswith(NOT_SHIPPED)}


def test_the_main_job_runs_from_it(wheel, tmp_path):
    wheel.extractall(site := tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(site)}
    job = [sys.executable, ROOT / "tests" / "installed_job.py"]
    printed = subprocess.check_output(job, cwd=tmp_path, env=environment)
    assert Path(printed.decode().strip()).is_relative_to(site)
