import re
import shutil
import subprocess
import tomllib
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
import yaml
from PIL import Image

from cellsim.cli import main
from cellsim.course import lessons
from cellsim.course.lessons import NOTEBOOKS

ROOT = Path(__file__).parent.parent.parent


def broken_links(folder):
    for path in [*folder.rglob("*.ipynb"), *folder.rglob("*.md")]:
        for link in re.findall(
            r"\]\((?!https:|attachment:)([^)#]+)[^)]*\)", path.read_text("utf-8")
        ):
            if not (path.parent / link).exists():
                yield path.name, link


@pytest.mark.parametrize(
    ("options", "notebooks"),
    [([], 22), (["--language", "fr"], 11), (["--language=pt-BR", "--teacher"], 22)],
)
def test_copy(options, notebooks, tmp_path):
    folder = tmp_path / "Mes leçons" / "2º ano"
    main(["copy", str(folder), *options])
    assert len(list(folder.rglob("*.ipynb"))) == notebooks
    assert not list(broken_links(folder))
    assert any(b"SOLUTION" in p.read_bytes() for p in folder.rglob("*.ipynb")) == (
        "--teacher" in options
    )


def test_copy_never_overwrites(tmp_path, capsys):
    main(["copy", str(tmp_path), "--language", "pt"])
    mine, lost = lessons.lessons(tmp_path / "pt")[:2]
    mine.write_text("my work")
    lost.unlink()
    main(["copy", str(tmp_path), "--language", "pt"])
    assert mine.read_text() == "my work" and lost.exists()
    assert re.search(r": 1\..*: 10\.$", capsys.readouterr().out)


def test_copy_onto_a_file_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="cellsim: .*file"):
        main(["copy", str(tmp_path / "file")])


def test_derive_refuses_a_solution_left_open(tmp_path):
    main(["copy", str(tmp_path), "--language", "fr", "--teacher"])
    source = lessons.lessons(tmp_path / "fr/professeur")[3]
    source.write_text(source.read_text("utf-8").replace("### END SOLUTION", "", 1), "utf-8")
    with pytest.raises(SystemExit, match="03_boucles.*END SOLUTION"):
        main(["derive", str(tmp_path)])
    assert b"SOLUTION" not in (tmp_path / "fr" / source.name).read_bytes()


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    shutil.copy(ROOT / "README.md", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "address",
    ["OWNER/my.repo", "https://github.com/OWNER/my.repo/", "git@github.com:OWNER/my.repo.git"]
    + [
        "https://me:secret@github.com/OWNER/my.repo.git",
        "ssh://git@github.com/OWNER/my.repo",
        None,
    ],
)
def test_binder_links(checkout, address):
    main(["links", "FORMER/ADDRESS"])
    if address is None:
        subprocess.run(["git", "init", "-q"], check=True)
        subprocess.run(
            ["git", "remote", "add", "origin", "git@github.com:OWNER/my.repo"], check=True
        )
    main(["links", *filter(None, [address])])
    start = "https://mybinder.org/v2/gh/OWNER/my.repo/HEAD?urlpath=lab/tree/notebooks"
    for language, first in (("pt", "00_comece_aqui"), ("fr", "00_pour_commencer")):
        for readme in ("README.md", f"notebooks/{language}/README.md"):
            text = (checkout / readme).read_text("utf-8")
            assert f"({start}/{language}/{first}.ipynb)" in text and "FORMER" not in text
            assert f"(https://owner.github.io/my.repo/#{language})" in text


@pytest.mark.parametrize("address", [[], ["https://example.org/a/b"], ["a/b) <script>"]])
def test_binder_links_invent_no_address(checkout, address):
    with pytest.raises(SystemExit, match="GitHub address"):
        main(["links", *address])
    assert (checkout / "README.md").read_bytes() == (ROOT / "README.md").read_bytes()


def test_export(tmp_path, monkeypatch, capfd):
    source = tmp_path / "source"
    (source / "fr").mkdir(parents=True)
    shutil.copy(lessons.lessons(NOTEBOOKS / "fr")[2], source / "fr")
    monkeypatch.setattr(lessons, "NOTEBOOKS", source)
    main(["export", str(tmp_path / "site"), "--language", "fr"])
    page = (tmp_path / "site/fr/02_jetons.html").read_text("utf-8")
    assert 'href="fr/02_jetons.html"' in (tmp_path / "site/index.html").read_text("utf-8")
    assert 'href="03_boucles.html"' in page and 'download="jetons.pdf"' in page
    assert page.count('src="data:image/') == page.count("<img") >= 13
    playing, *paused = re.findall(r'(</summary>)?<img[^>]*data:image/gif;base64,([^"]+)', page)
    assert not playing[0] and len(paused) == 3 and all(folded for folded, _film in paused)
    assert Image.open(BytesIO(b64decode(playing[1]))).n_frames > 1
    assert "<script" not in page and "<link" not in page
    assert "WARNING" not in capfd.readouterr().err


def test_the_documents_links_lead_somewhere():
    assert not [*broken_links(ROOT / "docs"), *broken_links(NOTEBOOKS)]
    for link in re.findall(r"\]\((?!https:)([^)#]+)", (ROOT / "README.md").read_text("utf-8")):
        assert (ROOT / link).exists(), link


def test_environment_yml_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    python, *conda, pip = environment["dependencies"]
    listed = {re.sub("-base|-core", "", name) for name in [*conda, *pip["pip"]]}
    assert listed == {
        *project["dependencies"],
        *(name.partition(";")[0] for name in project["optional-dependencies"]["fast"]),
        "pip",
        "-e .",
    }
    assert re.fullmatch(r"python=3\.1[1-9]", python)
    assert environment["channels"] == ["conda-forge", "nodefaults"]
