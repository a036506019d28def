import os
import shutil
import subprocess

import matplotlib
import matplotlib.pyplot as plt
import pytest
from filelock import FileLock
from hypothesis import settings

import cellsim
from cellsim.own import calls
from cellsim.own.watchdog import Limits

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    yield
    cellsim.set_language("en")


@pytest.fixture(autouse=True)
def no_figure_left_open():
    yield
    plt.close("all")


@pytest.fixture
def short_limits(monkeypatch):
    for name in ("CHECK_LIMITS", "LAB_LIMITS", "EXPERIMENT_LIMITS"):
        monkeypatch.setattr(calls, name, Limits(0.4, 50, clock_seconds=5))


@pytest.fixture(scope="session")
def require():
    """Skip a test whose program is missing; in CI, fail it."""

    def require(path, name):
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return require


@pytest.fixture
def golly(require, tmp_path):
    """Golly's own RLE for a text of RLE, so many generations later."""
    require(shutil.which("bgolly"), "Golly (bgolly)")

    def run(rle, generations, algorithm="QuickLife"):
        source, result = tmp_path / "in.rle", tmp_path / "out.rle"
        source.write_text(rle, "utf-8")
        command = [
            "bgolly",
            "-q",
            "-q",
            "-a",
            algorithm,
            "-m",
            str(generations),
            "-o",
            result,
            source,
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        return result.read_text("utf-8")

    return run


@pytest.fixture(scope="session")
def built_site(require, tmp_path_factory):
    """The pupils' site. Building takes minutes, so the first worker to ask does it for all."""
    from tests.browser import site

    require(site.PYODIDE, "Pyodide (CELLSIM_PYODIDE)")
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with FileLock(shared / "site.lock"):
        folder = shared / "www" / "2º ano"
        return folder if folder.exists() else site.build(folder)
