import re
import shutil
import subprocess
import sys
import tomllib
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from PIL import Image

from cellsim.cli import main
from cellsim.teacher import lessons
from cellsim.teacher.handout import pages
from cellsim.teacher.lessons import NOTEBOOKS
from tests.labs.hands import press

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
    [
        ([], 36),
        (["--language", "fr"], 18),
        (["--language=pt-BR", "--teacher"], 36),
        (["--lessons=0-1, 7"], 8),
        (["--lessons=3", "--teacher"], 8),
    ],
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
    assert re.search(r"legível.*\n.*: 1\..*: 19\.$", capsys.readouterr().out)


def test_copy_onto_a_file_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="cellsim: .*file"):
        main(["copy", str(tmp_path / "file")])


def test_derive_refuses_a_solution_left_open(tmp_path):
    main(["copy", str(tmp_path), "--language", "fr", "--teacher"])
    source = tmp_path / "fr/professeur/03_boucles.ipynb"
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
def test_binder_links(checkout, address, capsys):
    main(["links", "FORMER/ADDRESS"])
    if address is None:
        subprocess.run(["git", "init", "-q"], check=True)
        subprocess.run(
            ["git", "remote", "add", "origin", "git@github.com:OWNER/my.repo"], check=True
        )
    main(["links", *filter(None, [address])])
    start = "https://mybinder.org/v2/gh/OWNER/my.repo/HEAD?urlpath=lab/tree/notebooks"
    listed = capsys.readouterr().out
    for language, first in (("pt", "00_comece_aqui"), ("fr", "00_pour_commencer")):
        assert f"<https://owner.github.io/my.repo/{language}/teacher.html>" in listed
        assert f"<{start}/{language}/{first}.ipynb>" in listed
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
    assert "03_boucles" not in page and 'download="jetons.pdf"' in page
    assert page.count('src="data:image/') == page.count("<img") >= 13
    playing, *paused = re.findall(r'(</summary>)?<img[^>]*data:image/gif;base64,([^"]+)', page)
    # A paused lab shows its first picture, and folds its film.
    assert not playing[0] and [bool(folded) for folded, _film in paused] == [False, True] * 3
    assert Image.open(BytesIO(b64decode(playing[1]))).n_frames > 1
    assert "Ces pages sont figées" in page and 'alt="Figure\xa0: Isolement · Survie' in page
    assert "No description" not in page
    assert "<script" not in page and "<link" not in page
    assert "WARNING" not in capfd.readouterr().err


def test_an_exported_page_keeps_folded_code_folded():
    cell = nbformat.v4.new_code_cell(
        "# If a < b\nx = 1", metadata={"jupyter": {"source_hidden": True}}
    )
    body = pages._body(nbformat.v4.new_notebook(cells=[cell]), "fr")
    details = BeautifulSoup(body, "html.parser").details
    assert details.summary.text == "If a < b" and "x = 1" in details.pre.text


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


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_an_update_replaces_what_is_untouched_and_loses_nothing(tmp_path, capsys):
    mine, theirs = tmp_path / "mine", tmp_path / "theirs"
    main(["copy", str(mine), "--language=fr", "--teacher", "--lessons=2,3"])
    hand_out = ["copy", str(theirs), f"--from={mine / 'fr/professeur'}"]
    main(hand_out)
    untouched, warm_up, edited = lessons.lessons(theirs / "fr")
    edit(edited, "raise NotImplementedError", "return 42")
    work = edited.read_bytes()
    for source in lessons.lessons(mine / "fr/professeur"):
        edit(source, "En résumé", "Pour finir")
    capsys.readouterr()
    main(hand_out)
    assert capsys.readouterr().out.count("--update") == 3
    assert "Pour finir" not in untouched.read_text("utf-8")
    for _twice in range(2):
        main([*hand_out, "--update"])
    beside = edited.with_name("03_boucles.nouvelle.ipynb")
    assert set(lessons.lessons(theirs / "fr")) == {untouched, warm_up, edited, beside}
    assert all("Pour finir" in path.read_text("utf-8") for path in (untouched, beside))
    assert edited.read_bytes() == work


def test_an_untouched_copy_of_format_1_is_known_for_one(tmp_path):
    (tmp_path / "pt").mkdir()
    copy = Path(shutil.copy(ROOT / "tests/data/format_1/03_lacos.ipynb", tmp_path / "pt"))
    main(["copy", str(tmp_path), "--language=pt", "--lessons=3", "--update"])
    assert lessons.lessons(tmp_path / "pt")[1:] == [copy] and b"hunt_mirror" in copy.read_bytes()


def test_derive_keeps_a_pupils_work_and_takes_any_name(tmp_path):
    main(["copy", str(tmp_path), "--language=pt", "--teacher", "--lessons=3"])
    source, finished = tmp_path / "pt/professor/03_lacos.ipynb", tmp_path / "pt/03_lacos.ipynb"
    edit(finished, "raise NotImplementedError", "return 42")
    edit(source, "## Resumo", "## Para fechar")
    shutil.copy(source, source.with_name("prova.ipynb"))
    main(["derive", str(tmp_path)])
    assert b"return 42" in finished.read_bytes()
    for name in ("03_lacos.nova", "prova"):
        text = (tmp_path / f"pt/{name}.ipynb").read_text("utf-8")
        assert "Para fechar" in text and "SOLUTION" not in text


def test_a_full_disk_leaves_no_half_file_and_is_named_in_french(tmp_path):
    resource = pytest.importorskip("resource")
    command = [sys.executable, "-Bc", "from cellsim.cli import main; main()", "copy", tmp_path]
    done = subprocess.run(
        [*command, "--language=fr"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (14_000, 14_000)),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode and "\xa0: il n’y a pas la place" in done.stderr
    assert not list(tmp_path.iterdir())


def test_an_unknown_lesson_is_named(tmp_path):
    with pytest.raises(SystemExit, match="no lesson 40. There are: 00, 01"):
        main(["copy", str(tmp_path / "new"), "--lessons=3,40"])
    assert not (tmp_path / "new").exists()


def test_export_names_the_lesson_whose_kernel_dies(tmp_path):
    main(["copy", str(tmp_path), "--language=fr", "--lessons=0", "--teacher"])
    source = tmp_path / "fr/professeur/00_pour_commencer.ipynb"
    edit(source, "score(", "__import__('os')._exit(1); score(")
    with pytest.raises(SystemExit, match="00_pour_commencer.ipynb: Python s"):
        main(["export", str(tmp_path / "pages"), f"--from={tmp_path}"])


@pytest.mark.parametrize("language", ["pt", "fr"])
def test_the_guides_examples(language):
    guide = (NOTEBOOKS / language / "README.md").read_text("utf-8")
    results = []
    for example in re.findall("```python(.*?)```", guide, re.DOTALL):
        *setup, last = example.strip().splitlines()
        exec("\n".join(setup), names := {"__name__": "guide"})
        results.append(eval(last, names))
    verdict, lab = results
    trees = sum(row.count(1) for row in lab.state)
    press(lab, "Step", 5)
    assert verdict and sum(row.count(1) for row in lab.state) < trees
