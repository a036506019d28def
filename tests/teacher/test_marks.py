"""Marks that tell pupils apart, whatever has happened to the notebook on its way back."""

import copy
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from zlib import crc32

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from cellsim.checker.scores import code_digest, core_marks, is_digest_of
from cellsim.cli import main
from cellsim.teacher import lessons, running, stamps
from tests.teacher.test_report import rows_of
from tests.teacher.test_round_trip import marked, zipped

FORMAT_3 = Path(__file__).parent.parent / "data/format_3"
BLANK = lessons.NOTEBOOKS / "fr/03_boucles.ipynb"
TALLIES = [f"{part} exercises {n}" for part in ("programming", "core") for n in ("right", "in all")]


@pytest.fixture(scope="module")
def solved():
    """The pupil's copy of lesson 03, with the teacher's code, and run."""
    notebook = lessons.load(BLANK)
    teachers = lessons.load(BLANK.parent / "professeur" / BLANK.name)
    code = {cell.id: cell.source for cell in teachers.cells if cell.cell_type == "code"}
    for cell in notebook.cells:
        cell.source = code.get(cell.id, cell.source)
    running.execute(notebook, 60)
    return notebook


@pytest.fixture
def work(solved):
    return copy.deepcopy(solved)


def cell_with(notebook, text):
    return next(c for c in notebook["cells"] if c["cell_type"] == "code" and text in c["source"])


def answer_place(notebook):
    return next(n for n, cell in enumerate(notebook.cells) if "answer" in lessons.tags(cell))


def row_of(notebook, tmp_path):
    return marked(tmp_path / "back", {"a.ipynb": json.dumps(notebook).encode()})["a.ipynb"]


def pages_of(tmp_path):
    options = f"--output={tmp_path / 'other.csv'}", f"--feedback={tmp_path / 'pages'}"
    main(["report", str(tmp_path / "back"), *options])
    return {path.name: path.read_text("utf-8") for path in (tmp_path / "pages").glob("*.html")}


def test_each_half_and_the_written_answer_have_their_columns(work, tmp_path):
    work.cells[answer_place(work)].source = "Parce que."
    cell_with(work, 'check("board_period"').outputs = []
    row, stamp = row_of(work, tmp_path), work.metadata.cellsim
    practice, core = len(stamps.practice(stamp.tasks)), len(stamps.core(stamp.tasks))
    assert list(row)[-5:] == [*TALLIES[:2], "written answers given", *TALLIES[2:]]
    assert list(row.values())[-5:] == [str(n) for n in (practice - 1, practice, 1, core, core)]


def test_of_a_choice_the_best_counts():
    assert core_marks({"a": "wrong", "b": "right"}, [["a", "b", "c"]]) == {"b": "right"}


def test_code_changed_after_its_verdict_is_named(work, tmp_path, capsys):
    cell_with(work, '"count_neighbours"').source += "\n# A comment changes nothing."
    cell = cell_with(work, 'check("life_step"')
    cell.source = cell.source.replace("return ", "return 99 or ")
    row = row_of(work, tmp_path)
    assert (row["count_neighbours"], row["life_step"]) == (
        "correct",
        "changed since it was checked",
    )
    assert "changed after its verdict in: a.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "status"), [("compter_voisines", "written"), ("comter", "wrong")])
def test_a_skipped_cell_is_no_mistake_and_a_typo_is(name, status, work, tmp_path):
    cell = cell_with(work, 'check("life_step"')
    cell.source = f'def f(grille):\n    return {name}(grille, 0, 0)\ncheck("life_step", f)'
    first = next(each for each in work.cells if each.cell_type == "code")
    cell.outputs = _outputs_alone(first, cell)
    assert row_of(work, tmp_path)["life_step"].startswith(status)


def _outputs_alone(*cells):
    notebook = nbformat.v4.new_notebook(cells=[new_code_cell(cell.source) for cell in cells])
    running.execute(notebook, 60)
    return notebook.cells[-1].outputs


@pytest.mark.parametrize("stripped", [(), ("id",), ("id", "tags"), ("id", "tags", "stamp")])
def test_an_answer_is_found_with_the_cell_added_below_it(stripped, work, tmp_path):
    place = answer_place(work)
    work.cells[place].source = "Il naît devant"
    work.cells.insert(place + 1, new_markdown_cell("et meurt derrière."))
    work.cells.insert(0, new_markdown_cell("Mon brouillon"))
    whole = row_of(work, tmp_path)
    for cell in work.cells:
        cell["id"] = "x" if "id" in stripped else cell["id"]
        cell["metadata"] = {} if "tags" in stripped else cell["metadata"]
    work["metadata"] = {} if "stamp" in stripped else work["metadata"]
    assert row_of(work, tmp_path) == whole
    assert "· Il naît devant\net meurt derrière.</p>" in pages_of(tmp_path)["index.html"]


def test_an_answer_whose_id_and_neighbours_are_gone_is_found_by_its_place(work, tmp_path):
    work.metadata.cellsim.questions.append(
        work.metadata.cellsim.questions[0] | {"question": "Q2", "cell": "q2"}
    )
    cells = [new_markdown_cell(text, metadata={"tags": ["answer"]}) for text in ("Un.", "Deux.")]
    row_of(work | {"cells": cells}, tmp_path)
    first, second = pages_of(tmp_path)["index.html"].split("Q2")
    assert "· Un." in first and "· Deux." in second


@pytest.mark.parametrize("is_stripped", [False, True])
def test_format_3_is_marked_and_its_prompt_is_no_answer(is_stripped, tmp_path):
    notebook = json.loads((FORMAT_3 / "answered.ipynb").read_bytes())
    if is_stripped:  # as Capytale and Colab leave it
        cells = [cell | {"id": None, "metadata": {}} for cell in notebook["cells"]]
        notebook |= {"metadata": {}, "cells": cells}
    row = row_of(notebook, tmp_path)
    assert [row[each] for each in ("lesson", *TALLIES)] == ["03", "0", "0", "2", "2"]
    assert "· Il naît devant.</p>" in pages_of(tmp_path)["index.html"]


@pytest.mark.parametrize("was_worked_on", [False, True])
def test_a_folder_of_format_3_is_updated(was_worked_on, tmp_path):
    out = shutil.copytree(FORMAT_3 / "folder", tmp_path / "out")
    if was_worked_on:
        shutil.copy(FORMAT_3 / "answered.ipynb", out / "fr/03_boucles.ipynb")
    before = (out / "fr/03_boucles.ipynb").read_bytes()
    main(["copy", str(out), "--update"])
    _warm_up, *found = lessons.lessons(out / "fr")
    assert len(found) == 1 + was_worked_on and (found[0].read_bytes() == before) == was_worked_on
    assert lessons.load(found[-1]).metadata.cellsim.format == 5


def test_a_rerun_marks_format_3_and_keeps_a_retired_exercises_verdict(tmp_path):
    notebook = lessons.load(FORMAT_3 / "answered.ipynb")
    retired = copy.deepcopy(cell_with(notebook, 'check("life_step"'))
    notebook.cells.append(json.loads(json.dumps(retired).replace("life_step", "ring_size")))
    notebook.cells[-1] |= {"source": 'check("ring_size", 48)', "id": "old"}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    output = f"--output={tmp_path / 'a.csv'}"
    main(["report", str(tmp_path / "a.ipynb"), output, "--run", "--language=fr"])
    row = rows_of(tmp_path / "a.csv")["a.ipynb"]
    assert row["ring_size"] == row["life_step"] == row["count_neighbours"] == "juste"


@pytest.mark.parametrize(
    ("best", "others"),
    [
        (
            "Ana/TP/Version 1/a.ipynb",
            {"Ana/TP/Version 1/z.ipynb": 0, "Ana/TP/Version 2/a.ipynb": 0},
        ),
        ("Ana/TP/Version 10/a.ipynb", {"Ana/TP/Version 2/a.ipynb": 1}),
        ("Submitted files/Ana/TP/Version 1/a.ipynb", {"Working files/Ana/TP/a.ipynb": 1}),
        ("Ana_1_assignsubmission_file_03 (1).ipynb", {"Ana_1_assignsubmission_file_b.ipynb": 1}),
        ("Ana_1_assignsubmission_file_/a.ipynb", {"Ana_1_assignsubmission_file_/b.ipynb": 0}),
    ],
)
def test_of_one_pupils_copies_the_best_counts(best, others, solved, tmp_path, capsys):
    versions = BLANK.read_bytes(), json.dumps(solved).encode()
    files = {best: versions[1]} | {name: versions[n] for name, n in others.items()}
    rows = marked(tmp_path / "back", files)
    counts = {name: row["copy that counts"] for name, row in rows.items()}
    assert counts == {best: "this one"} | dict.fromkeys(others, best)
    assert "same code" not in capsys.readouterr().out and len(pages_of(tmp_path)) == 2


def test_a_report_replaces_neither_corrections_nor_another_class(solved, tmp_path):
    for name in ("A/Ana.ipynb", "B/Ana.ipynb"):
        (tmp_path / name).parent.mkdir()
        nbformat.write(solved, tmp_path / name)
    table, pages = tmp_path / "marks.csv", tmp_path / "pages"

    def report(source, table=table, pages=pages):
        main(["report", str(tmp_path / source), f"--output={table}", f"--feedback={pages}"])

    report("A")
    shutil.copy(BLANK, tmp_path / "A/Bob.ipynb")
    report("A")
    assert b"Bob" in (before := table.read_bytes())
    for options in ({}, {"table": tmp_path / "b.csv"}):
        with pytest.raises(SystemExit, match="d’autres notebooks"):
            report("B", **options)
    with pytest.raises(SystemExit, match="other files|autres fichiers"):
        report("A", pages=tmp_path)
    assert table.read_bytes() == before and not (tmp_path / "b.csv").exists()
    table.write_bytes(corrected := before.replace(b"juste", b"faux", 1))
    with pytest.raises(SystemExit, match="à la main"):
        report("A")
    assert table.read_bytes() == corrected


def test_another_classs_zip_with_one_name_in_common_replaces_nothing(solved, tmp_path):
    def report(*names):
        files = {name: json.dumps(solved).replace("# 03", f"# {names}") for name in names}
        (tmp_path / "copies.zip").write_bytes(zipped(files))
        main(["report", str(tmp_path / "copies.zip"), f"--output={tmp_path / 'a.csv'}"])

    report("Ana.ipynb", "Lucas.ipynb")
    with pytest.raises(SystemExit, match="d’autres notebooks"):
        report("Lucas.ipynb", "Zoé.ipynb")
    assert "Ana.ipynb" in rows_of(tmp_path / "a.csv")


@pytest.mark.parametrize("options", [[], ["--run"]])
def test_a_printed_tick_is_no_mark(options, tmp_path):
    code = 'from cellsim import check\ncheck("count_alive", len)\nprint("✓ fini")'
    running.execute(notebook := nbformat.v4.new_notebook(cells=[new_code_cell(code)]), 60)
    nbformat.write(notebook, tmp_path / "a.ipynb")
    main(["report", str(tmp_path / "a.ipynb"), f"--output={tmp_path / 'a.csv'}", *options])
    assert rows_of(tmp_path / "a.csv")["a.ipynb"]["count_alive"].startswith("wrong")


def test_a_change_after_a_hash_in_quotes_is_a_change():
    code = 'life.parse(".#.")  # "a comment"'
    assert is_digest_of(code_digest(code), 'life.parse(".#.")')
    assert not is_digest_of(code_digest(code), code.replace('#."', '##"'))
    assert is_digest_of(format(crc32(b'life.parse(".'), "x"), code)  # as format 4 saved it


@pytest.mark.parametrize("way", ["above", "after", "before"])
def test_an_answer_is_collected_from_above_its_box(way, work, tmp_path):
    place, typed = answer_place(work), "Il naît devant."
    question = work.cells[place - 1]
    if way == "above":
        work.cells.insert(place, new_code_cell(typed))
    else:
        question.source = question.source + typed if way == "after" else typed + question.source
    assert row_of(work, tmp_path)["written answers given"] == "1"
    assert f"· {typed}</p>" in pages_of(tmp_path)["index.html"]


def test_two_questions_with_the_same_last_words_are_two(tmp_path):
    cells = []
    for number in (1, 2):
        box = nbformat.v4.new_raw_cell(metadata={"tags": ["answer"]})
        cells += [new_markdown_cell(f"Question {number}\n\nJustifiez."), box]
    notebook = stamps.stamped(nbformat.v4.new_notebook(cells=cells), "20_a", "fr")
    notebook.cells[1].source, notebook.cells[3].source = "Un.", "Deux."
    row = row_of(notebook, tmp_path)
    assert (row["written answers given"], row["exercises in all"]) == ("2", "")
    assert re.search("· Un.*· Deux", pages_of(tmp_path)["index.html"], re.DOTALL)


def test_the_class_page_and_the_console_tell_the_truth(solved, tmp_path, capsys):
    def pupil(answer, wrong=(), keeps_programs=True):
        notebook = copy.deepcopy(solved)
        notebook.cells[answer_place(notebook)].source = answer
        for name in wrong:
            cell = cell_with(notebook, f'check("{name}"')
            cell.outputs = json.loads(json.dumps(cell.outputs).replace("m-right", "m-wrong"))
        if not keeps_programs:
            del notebook.cells[answer_place(notebook) + 2 :]
        return json.dumps(notebook).encode()

    long = "Des cellules naissent devant lui, et d’autres meurent derrière"
    files = {
        "Ana.ipynb": pupil(f"{long}.", ["upturned_glider"]),
        "Bia.ipynb": pupil("Parce que."),  # her classmate's file, with another answer
        "Caio.ipynb": pupil("Oui.", ["upturned_glider"], keeps_programs=False),
        "Davi.ipynb": pupil("Oui.", ["upturned_glider", "count_neighbours"], keeps_programs=False),
    }
    marked(tmp_path / "back", files)
    said, page = capsys.readouterr().out, pages_of(tmp_path)["index.html"]
    assert "the same code: Ana.ipynb, Bia.ipynb." in said and "Caio" not in said
    hardest = re.findall(r"03 · Exercice \d · [^()]* \((\w+)\): wrong for (\d)", said)
    assert hardest == [("upturned_glider", "3"), ("count_neighbours", "1")]
    assert "1 sur 4" in page and "mot pour mot" not in page
    assert "Exercice 2 · La tête en bas (upturned_glider)" in (tmp_path / "marks.csv").read_text(
        "utf-8"
    )


def test_a_rerun_judges_format_1s_hunt_as_its_lesson_did(tmp_path):
    shutil.copy(FORMAT_3.parent / "format_1/07_solved.ipynb", tmp_path / "a.ipynb")
    for options in ([], ["--run"]):
        main(["report", str(tmp_path / "a.ipynb"), f"--output={tmp_path / 'a.csv'}", *options])
        assert list(rows_of(tmp_path / "a.csv")["a.ipynb"].values())[:3] == ["07", "5", "5"]


def test_a_comma_in_a_cell_is_quoted_whatever_the_separator(tmp_path):
    shutil.copy(BLANK, tmp_path / "Roy, Zoé.ipynb")
    main(["report", str(tmp_path), f"--output={tmp_path / 'a.csv'}"])
    assert '\n"Roy, Zoé.ipynb";03;' in (tmp_path / "a.csv").read_text("utf-8")


def test_a_check_inside_display_is_stamped():
    notebook = nbformat.v4.new_notebook(cells=[new_code_cell('display(check("move", f))')])
    assert [task["name"] for task in stamps.tasks(notebook)] == ["move"]


def test_a_notebook_that_fills_the_memory_is_stopped(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(running, "MAX_MEMORY", 300_000_000)
    hog = "import time\nheap = [time.sleep(0.01) or b'x' * 10**7 for n in range(90)]"
    nbformat.write(nbformat.v4.new_notebook(cells=[new_code_cell(hog)]), tmp_path / "a.ipynb")
    main(["report", str(tmp_path), f"--output={tmp_path / 'a.csv'}", "--run"])
    assert "a.ipynb: Python stopped before the end" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("command", ["report", "export"])
def test_ctrl_c_stops_cleanly_and_writes_nothing(command, tmp_path):
    (source := tmp_path / "mine/fr").mkdir(parents=True)
    code = f"open({str(tmp_path / 'running')!r}, 'w').close()\nwhile True: pass"
    nbformat.write(nbformat.v4.new_notebook(cells=[new_code_cell(code)]), source / "20_a.ipynb")
    options = {
        "report": [source, "--run", f"--output={tmp_path / 'a.csv'}"],
        "export": [tmp_path / "pages", f"--from={source}"],
    }
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from cellsim.cli import main; main()"
    )
    arguments = [sys.executable, "-c", program, command, *options[command]]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        while not (tmp_path / "running").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 1 and "Interr" in said and "Traceback" not in said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine", "running"]
