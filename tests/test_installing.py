"""Installed outside the checkout, the package runs the same job."""

import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from football_dag import Lake
from tests.support import CHECKOUT, assert_same_tables, environment

UV = shutil.which("uv", path=Path(sys.executable).parent)


@pytest.mark.skipif(not UV, reason="needs uv, which `make test` installs")
@pytest.mark.parametrize("form", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_builds_the_same_tables(form, tiny_files, built_tiny_lake, tmp_path):
    def run(*command):
        env = environment(PYTHONPATH="", FOOTBALL_DAG_LAKE=tmp_path / "lake")
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    if form == "wheel":
        run(UV, "build", "--wheel", "--python", sys.executable, "--out-dir", "dist", CHECKOUT)
        [package] = (tmp_path / "dist").glob("*.whl")
    elif (CHECKOUT / ".git").exists():
        package = f"football-dag @ git+{CHECKOUT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python, command = (tmp_path / "venv/bin" / name for name in ("python", "football-dag"))
    run(UV, "pip", "install", "--python", python, "--no-deps", package)
    # The libraries are borrowed from this environment, behind the installed copy.
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))

    assert str(packages) in run(python, "-c", "import football_dag; print(football_dag.__file__)")
    run(command, "add", tiny_files)
    run(command, "build")
    run(python, "-c", "from football_dag.definitions import defs; defs.get_repository_def()")
    assert_same_tables(Lake(tmp_path / "lake"), built_tiny_lake)
