"""What `cellsim site` writes, and what it refuses. tests/browser runs the site."""

import gzip
import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from cellsim.cli import main
from cellsim.language import LANGUAGES
from cellsim.teacher.site import building
from cellsim.teacher.site import release as pyodide
from tests.browser import site


@pytest.fixture
def release(built_site, tmp_path):
    """A copy of Pyodide that a test may damage."""
    return shutil.copytree(built_site / "pyodide", tmp_path / "release")


def test_the_pupils_site_holds_no_solution(built_site):
    assert len(list(built_site.glob("fr/files/*.ipynb"))) >= 11
    assert not [path for path in built_site.rglob("*.ipynb") if b"SOLUTION" in path.read_bytes()]
    bundle = gzip.decompress(next(built_site.glob("python/*packages.bin")).read_bytes())
    names = [name for name, _size in json.loads(bundle.partition(b"\n")[0])]
    assert "cellsim/locale/fr.po" in names and not [n for n in names if n.endswith(".ipynb")]
    assert not list(built_site.glob("*/files/**/priv*"))
    assert b"professeur/" not in (built_site / "index.html").read_bytes()


@pytest.mark.parametrize("damaged", ["pyodide.asm.wasm", "numpy-*", "pyodide-lock.json"])
def test_a_damaged_download_is_named_and_leaves_nothing(release, tmp_path, damaged):
    path = next(release.glob(damaged))
    path.write_bytes(b"<h1>Blocked by the school's filter</h1>")
    with pytest.raises(SystemExit, match=f"{path.name} is not the file of Pyodide"):
        main(["site", str(tmp_path / "site"), f"--pyodide={release}"])
    assert not (tmp_path / "site").exists()


def test_a_failed_download_keeps_the_site_that_was_there(built_site, release):
    before = {path: path.stat().st_mtime for path in built_site.rglob("*")}
    next(release.glob("scipy-*")).unlink()
    with site.hosted(release) as server, pytest.raises(SystemExit, match="scipy-.*404"):
        main(["site", str(built_site), f"--pyodide={server.url}"])
    assert before == {path: path.stat().st_mtime for path in built_site.rglob("*")}


def test_the_makers_lock_file_is_checked_too(release, tmp_path, monkeypatch):
    monkeypatch.setattr(pyodide, "RUNTIME_URL", release.as_uri())
    monkeypatch.setattr(pyodide, "WHEELS_URL", release.as_uri())
    with pytest.raises(SystemExit, match="pyodide-lock.json is not the file"):
        main(["site", str(tmp_path / "site")])


@pytest.mark.parametrize("name", ["notes.txt", "fr/files/03_boucles.ipynb"])
def test_a_file_added_or_changed_by_hand_is_not_overwritten(built_site, tmp_path, name):
    folder = shutil.copytree(built_site, tmp_path / "site")
    (folder / ".DS_Store").touch()
    (folder / name).write_text("mine")
    with pytest.raises(SystemExit, match=f"{Path(name).name} was added or changed"):
        site.build(folder)
    assert (folder / name).read_text() == "mine"


def test_without_the_extra_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    with pytest.raises(SystemExit, match=r'pip install "\.\[site\]"'):
        main(["site", str(tmp_path)])


def test_a_new_language_borrows_its_thumbnails(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "es", replace(LANGUAGES["pt"], teacher="profesor"))
    found = building._thumbnail(Path("03_bucles.ipynb"), "es")
    assert found.name == "03.png" and found.is_file()
