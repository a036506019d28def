"""Off the stock path: a teacher's own lesson and files, and returns as people really make them."""

import json
import re
import shutil
import unicodedata
import zipfile
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cellsim.cli import main
from cellsim.teacher import folders, lessons, running
from cellsim.teacher.handout.pupil_copies import pupil_copy
from cellsim.teacher.marking import returns
from cellsim.teacher.reporting import Targets, report
from tests.teacher.test_commands import edit
from tests.teacher.test_report import rows_of, table

FORMAT_2 = Path(__file__).parent.parent / "data/format_2"
START = 'from cellsim import Exercise, check, score, set_language\nset_language("fr")'
START += '\nFACTEUR = "facteur.txt"'
DOUBLE = """def double(n):
    ### BEGIN SOLUTION
    return n * int(open(FACTEUR).read())  # SECRET
    ### END SOLUTION

check(Exercise("double", [(0, 0), (-3, -6, "Attention au signe.")]), double)"""


def tagged(text, *tags):
    return new_markdown_cell(text, metadata={"tags": list(tags)})


def own_lesson(root, *more):
    (root / "fr/professeur/prive").mkdir(parents=True, exist_ok=True)
    cells = [
        new_markdown_cell('![logo](../logo.png "t")\n\n# 20 · Doubler\n\n`regles[0](x)`'),
        new_code_cell(START),
        tagged("SECRET", "Teacher"),
        new_markdown_cell(
            "### Le double\n\nLisez.\n\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION"
        ),
        new_code_cell(DOUBLE),
        new_markdown_cell("**Pourquoi donc ?**"),
        tagged("*À vous.*", "answer"),
        *more,
    ]
    nbformat.write(new_notebook(cells=cells), source := root / "fr/professeur/20_doubler.ipynb")
    (root / "fr/logo.png").write_bytes(b"old picture")
    (root / "fr/facteur.txt").write_text("2")
    (root / "fr/professeur/prive/corrige.txt").write_text("SECRET")
    nbformat.write(
        new_notebook(cells=[new_code_cell("SECRET")]), source.with_name("Untitled.ipynb")
    )
    return source


def worked(path, code, answer, run=True):
    notebook = lessons.load(path)
    for cell in notebook.cells:
        cell.source = cell.source.replace("raise NotImplementedError", code)
        cell.source = cell.source.replace("*À vous.*", answer)
    if run:
        running.execute(notebook, 60, allow_errors=True)
    return nbformat.writes(notebook).encode()


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_lesson_of_ones_own_goes_the_whole_way(tmp_path, capsys):
    source, out = own_lesson(tmp_path / "mine"), tmp_path / "class"
    main(["copy", str(out), f"--from={tmp_path / 'mine'}"])
    assert folders.names_in(out) == ["fr/20_doubler.ipynb", "fr/facteur.txt", "fr/logo.png"]
    copy = out / "fr/20_doubler.ipynb"
    assert b"SECRET" not in copy.read_bytes() and b"`regles[0](x)`" in copy.read_bytes()
    assert "](logo.png" in copy.read_text("utf-8") and "Untitled" in capsys.readouterr().out
    copy.write_bytes(zoe := worked(copy, "return abs(n) * 2  # <i>Zoé", "<script>Parce que."))

    edit(source, "Doubler", "Faire le double")
    (tmp_path / "mine/fr/logo.png").write_bytes(b"new picture")
    main(["copy", str(out), "--update"])  # It knows where it came from.
    newer = out / "fr/20_doubler.nouvelle.ipynb"
    assert lessons.lessons(out / "fr") == [copy, newer] and copy.read_bytes() == zoe
    assert (out / "fr/logo.png").read_bytes() == b"new picture" and b"Faire" in newer.read_bytes()

    ana = worked(newer, "return n + n  # Ana's", "Comme ça.")
    back = {
        "Zoé Roy_1_assignsubmission_file_/20.ipynb": zoe,
        "Ana Sá_2_assignsubmission_file_/a.zip": zipped({"20": ana, "__MACOSX/._20": "x"}),
        "Luc_3_assignsubmission_file_/20.txt": worked(newer, "return 2 * n", "Euh.", run=False),
        "Luc_3_assignsubmission_file_/20.pdf": "%PDF",
        "../Max.ipynb": ana,
    }
    (tmp_path / "back.zip").write_bytes(zipped(back))
    capsys.readouterr()
    rows = table(tmp_path / "back.zip", f"--feedback={tmp_path / 'pages'}")
    said = capsys.readouterr().out
    assert [row["double"][:5] for row in rows.values()] == ["juste", "juste", "écrit", "faux\xa0"]
    assert "20.pdf" in said and "--run" in said and "même code" not in said
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfnotebook;")
    assert not (tmp_path.parent / "Max.ipynb").exists()

    index = (tmp_path / "pages/index.html").read_text("utf-8")
    slip = next((tmp_path / "pages").glob("*Zoé*")).read_text("utf-8")
    assert all(words in index for words in ("Le double", "Attention au signe.", "Pourquoi donc"))
    assert all(words in slip for words in ("&lt;i&gt;Zoé", "double(-3)", "Attention au signe."))
    assert "&lt;script&gt;Parce" in index and "<script" not in index + slip
    assert not re.search("Ana|Luc|SECRET|n \\+ n", slip)


@pytest.mark.parametrize(
    "cell",
    [
        tagged("x", "techer"),
        tagged("x", "solution"),
        new_markdown_cell("### Begin solution\nx"),
        new_code_cell("# BEGIN SOLUTION\nx\n# END SOLUTION"),
        nbformat.v4.new_raw_cell("### BEGIN SOLUTION\nx"),
        new_code_cell("### DÉBUT CORRIGÉ\nx\n### FIN CORRIGÉ"),
        new_code_cell("# início da resposta\nx"),
        new_markdown_cell("<p hidden>x</p>"),
    ],
)
@pytest.mark.parametrize("command", ["copy", "export", "site"])
def test_an_unclear_mark_stops_the_command_and_names_the_cell(command, cell, tmp_path):
    own_lesson(tmp_path / "mine", cell)
    with pytest.raises(SystemExit, match="20_doubler.ipynb, cellule 8"):
        main([command, str(tmp_path / "out"), f"--from={tmp_path / 'mine'}"])
    assert not (tmp_path / "out").exists()


def test_export_takes_back_the_solutions_and_spares_anothers_file(tmp_path):
    own_lesson(tmp_path / "mine")
    export = ["export", str(out := tmp_path / "out"), f"--from={tmp_path / 'mine'}"]
    for options, has_secret in ((["--teacher"], True), ([], False)):
        main([*export, *options])
        assert any(b"SECRET" in (out / n).read_bytes() for n in folders.names_in(out)) == has_secret
    assert "20 · Doubler" in (out / "index.html").read_text("utf-8")
    (out / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="index.html a été ajouté"):
        main(export)
    assert (out / "index.html").read_text() == "mine"


def test_a_notebook_that_was_only_run_is_not_replaced(tmp_path):
    source, copy = own_lesson(tmp_path / "mine"), tmp_path / "out/fr/20_doubler.ipynb"
    main(["copy", str(tmp_path / "out"), f"--from={tmp_path / 'mine'}"])
    notebook = lessons.load(copy)
    notebook.cells[1].execution_count = 1
    nbformat.write(notebook, copy)
    before = copy.read_bytes()
    edit(source, "Doubler", "Tripler")
    main(["copy", str(tmp_path / "out"), "--update"])
    assert copy.read_bytes() == before and len(lessons.lessons(copy.parent)) == 2


@pytest.fixture
def core_done():
    """Lesson 03 of format 2, as its site stored it, with the three exercises of its core right."""
    files = json.loads((FORMAT_2 / "storage.json").read_bytes())["stores"]["files"]
    return files["03_lacos.ipynb"]["content"]


def marked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    print(*report(folder, Targets(folder.parent / "marks.csv"), "en"))
    return rows_of(folder.parent / "marks.csv")


def test_files_as_people_save_them_get_the_same_marks(core_done, tmp_path):
    text = json.dumps(core_done, indent=1, ensure_ascii=False)
    unstamped = json.dumps(core_done | {"metadata": {}})
    rows = marked(
        tmp_path / "back",
        {
            "clean.ipynb": text.encode(),
            "03.json": text.encode("utf-8-sig"),
            "03.txt": text.replace("\n", "\r\n").encode("utf-16"),
            "03": f"\n{text}\n\n".encode(),
            "...Ana.ipynb": unicodedata.normalize("NFD", text).encode(),
            "A.IPYNB": unstamped.encode(),
            "b.zip": zipped({"c.zip": zipped({"x/03.ipynb (1)": text})}),
        },
    )
    clean = rows["clean.ipynb"]
    assert len(rows) == 7 and all(row == clean for row in rows.values())
    assert [clean[f"{n}exercises {w}"] for n in ("", "core ") for w in ("right", "in all")] == [
        *"3533"
    ]


def test_an_exercise_keeps_its_best_mark_and_a_deleted_one_still_counts(core_done, tmp_path):
    right = next(c for c in core_done["cells"] if '"next_state"' in "".join(c["source"]))
    wrong = json.loads(json.dumps(right).replace("cellsim-right", "cellsim-wrong"))
    notebook = core_done | {"cells": [wrong, right, wrong], "metadata": {}}
    (row,) = marked(tmp_path / "back", {"a.ipynb": json.dumps(notebook).encode()}).values()
    assert (row["next_state"], row["exercises right"], row["exercises in all"]) == (
        "correct",
        "1",
        "5",
    )


def test_windows_names_are_told_apart_and_teams_versions_count_once(core_done, tmp_path, capsys):
    text = json.dumps(core_done)
    archive = zipped({f"Jo{n}o/03/Version {v}/a.ipynb": text for n in "~^" for v in (1, 2)})
    archive = archive.replace(b"Jo~o", "João".encode("cp850")).replace(
        b"Jo^o", "Joéo".encode("cp850")
    )
    rows = marked(tmp_path / "back", {"all.zip": archive})
    assert {name.split("/")[1] for name in rows} == {"João", "Joéo"}
    assert capsys.readouterr().out.count("Version 1/a.ipynb is not counted") == 2


def test_a_zip_past_the_limit_is_named_and_costs_no_other(core_done, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(returns, "MAX_UNPACKED", 10**6)
    files = {
        "a.zip": zipped({"a.ipynb": bytes(2 * 10**6)}),
        "b.zip": zipped({"b": json.dumps(core_done)}),
    }
    assert list(marked(tmp_path / "back", files)) == ["b.zip/b"]
    assert re.search("a.zip .* would pass the limit", capsys.readouterr().out)


def test_only_a_report_is_replaced(core_done, tmp_path):
    files = {"a.ipynb": json.dumps(core_done).encode()}
    assert marked(tmp_path / "back", files) == marked(tmp_path / "back", files)
    (tmp_path / "marks.csv").write_text("name,mark\nAna,10\n")
    with pytest.raises(ValueError, match="changed by hand"):
        marked(tmp_path / "back", files)
    assert "Ana,10" in (tmp_path / "marks.csv").read_text()


@pytest.mark.parametrize("was_worked_on", [False, True])
def test_a_folder_of_format_2_is_updated(was_worked_on, core_done, tmp_path):
    (tmp_path / "pt").mkdir()
    copy = Path(shutil.copy(FORMAT_2 / "03_lacos.ipynb", tmp_path / "pt"))
    if was_worked_on:
        copy.write_text(json.dumps(core_done))
    before = copy.read_bytes()
    main(["copy", str(tmp_path), "--update"])
    _warm_up, *found = lessons.lessons(tmp_path / "pt")
    assert len(found) == 1 + was_worked_on and (copy.read_bytes() == before) == was_worked_on
    assert lessons.load(found[-1]).metadata.cellsim.format == 5


def test_a_picture_inside_a_solution_stays_with_the_teacher(tmp_path):
    text = "![](attachment:ask.png)\n### BEGIN SOLUTION\n![](attachment:key.png)\n### END SOLUTION"
    pictures = {name: {"image/png": "AAAA"} for name in ("ask.png", "key.png")}
    source = tmp_path / "20_own.ipynb"
    nbformat.write(new_notebook(cells=[new_markdown_cell(text, attachments=pictures)]), source)
    assert list(pupil_copy(source, "pt").cells[0].attachments) == ["ask.png"]
