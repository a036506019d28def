"""Nothing goes out unasked, and nothing that a person made is replaced."""

import bz2
import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tarfile
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cellsim import labs, life, plots
from cellsim.cli import main
from cellsim.teacher import folders, lessons
from tests.browser import site
from tests.teacher.test_commands import edit
from tests.teacher.test_round_trip import zipped

SOLVED = "def f():\n    ### BEGIN SOLUTION\n    return 'SECRET'\n    ### END SOLUTION"


def lesson(root, name, words="Voir [ceci](data/), et [cela](a.csv)."):
    cells = [new_markdown_cell(f"# {name}\n\n{words}"), new_code_cell(SOLVED)]
    (path := root / f"fr/professeur/{name}.ipynb").parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)
    return path


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def held(folder):
    return {name: (folder / name).read_bytes() for name in folders.names_in(folder)}


def tarred(content):
    with tarfile.open(fileobj=(file := BytesIO()), mode="w:xz") as archive:
        (member := tarfile.TarInfo("x")).size = len(content)
        archive.addfile(member, BytesIO(content))
    return file.getvalue()


@pytest.fixture(scope="module")
def disguises():
    """The solutions, as teachers leave them about."""
    notebook = new_notebook(cells=[new_code_cell(SOLVED)])
    text = nbformat.writes(notebook)
    tagged = new_notebook(cells=[new_code_cell("'SECRET'", metadata={"tags": ["teacher"]})])
    return [
        text.encode(),
        text.encode("utf-16"),
        SOLVED.encode(),
        nbformat.writes(tagged).encode(),
        HTMLExporter().from_notebook_node(notebook)[0].encode(),
        zipped({"a/b.ipynb": text}),
        zipped({"a.zip": zipped({"b": SOLVED})}),
        gzip.compress(text.encode()),
        bz2.compress(text.encode(), 1),
        tarred(text.encode()),
        b"Rar!\x1a\x07SECRET",
    ]


@pytest.fixture
def mine(tmp_path):
    for name in ("03_a", "04_b", "13_c"):
        lesson(tmp_path / "mine", name)
    return tmp_path / "mine"


def test_only_what_has_its_path_given_goes_out_and_is_listed(mine, tmp_path, capsys):
    prose = "![](mon%20Logo.PNG) <img src='img/b.png'> Le corrigé, `notes.txt`, [k](privé/x.txt)"
    notebook = lessons.load(path := lesson(mine, "05_d", prose))
    code = '%time x = 1\nimport aide\nopen("donnees/a.csv"), f"corrigé/{x}", "/"  # "notes.txt"'
    notebook.cells.append(new_code_cell(code))
    nbformat.write(notebook, path)
    sent = ["a.csv", "aide.py", "data/x.bin", "donnees/a.csv", "img/b.png", "mon logo.png"]
    kept = ["notes.txt", "privé/x.txt", "corrigé/ds1.pdf", "donnees/reponses.txt", "img/a.csv"]
    for name in sent + kept:
        put(mine / "fr/professeur" / name, b"1")
    (mine / "fr/professeur/data/y.bin").symlink_to(mine / "fr/professeur/privé/x.txt")
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}"])
    assert [name[3:] for name in held(out) if not name.endswith(".ipynb")] == sent
    gone, _title, stayed = capsys.readouterr().out.partition("ne sont pas distribués")
    assert gone.split("\n  ")[1:-1] == list(held(out))[:-1] and "fr/professeur/corrigé/," in stayed


def test_the_edited_pupils_copy_is_not_buried(tmp_path, capsys):
    main(["copy", str(tmp_path / "mine"), "--language=fr", "--teacher"])
    edit(tmp_path / "mine/fr/03_boucles.ipynb", "En résumé", "Pour finir")
    capsys.readouterr()
    main(["copy", str(tmp_path / "out"), f"--from={tmp_path / 'mine'}", "--lessons=3"])
    main(["derive", str(tmp_path / "mine")])
    lines = capsys.readouterr().out.splitlines()
    warnings = [line for line in lines if "écrit dans" in line and "professeur/03_boucles" in line]
    assert len(lines) < 13 and warnings == [lines[-3], lines[-1]]


def test_nothing_goes_out_inside_a_copy_that_it_does_not_show(mine, tmp_path):
    notebook = lessons.load(path := mine / "fr/professeur/03_a.ipynb")
    pictures = {"11.png": {"image/png": "AAAA"}, "1.png": {"image/png": "SECRET"}}
    prose = "![](attachment:11.png) <!-- SECRET -->\n\n[//]: # (SECRET)\n\n`<!-- shown -->`"
    notebook.cells.append(new_markdown_cell(prose, attachments=pictures))
    notebook.metadata["notes"] = notebook.cells[1].metadata["answer"] = "SECRET"
    notebook.cells[0].metadata["tags"] = ["SECRET"]
    nbformat.write(notebook, path)
    solved = lessons.load(lessons.NOTEBOOKS / "fr/03_boucles.ipynb")
    solved.cells[-2].source = "SECRET"
    nbformat.write(solved, mine / "fr/professeur/03_de_zoe.ipynb")
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}", "--lessons=3"])
    (content,) = held(out).values()
    assert b"secret" not in content.lower() and b"AAAA" in content and b"<!-- shown" in content


@pytest.mark.parametrize("command", ["derive", "copy"])
@pytest.mark.parametrize("change", ["output", "slide", "metadata", "kind"])
def test_no_change_to_a_pupils_copy_is_replaced(command, change, mine, tmp_path):
    folder = mine if command == "derive" else tmp_path / "out"
    options = [f"--from={mine}", "--update"] if command == "copy" else []
    main([command, str(folder), *options])
    notebook = lessons.load(path := folder / "fr/03_a.ipynb")
    if change == "output":
        notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="1")]
    elif change == "slide":
        notebook.cells[0].metadata["slideshow"] = {"slide_type": "slide"}
    elif change == "metadata":
        notebook.metadata["authors"] = [{"name": "Zoé"}]
    else:
        notebook.cells[0].cell_type = "raw"
    nbformat.write(notebook, path)
    before = path.read_bytes()
    edit(mine / "fr/professeur/03_a.ipynb", "Voir", "Lire")
    main([command, str(folder), *options])
    assert path.read_bytes() == before and b"Lire" in held(folder)["fr/03_a.nouvelle.ipynb"]


def test_a_saved_file_replaces_none(tmp_path):
    lab = labs.life(life.pattern("glider"))
    savers = {"a.gif": partial(lab.save_gif, frames=2), "a.pdf": plots.counters_pdf}
    for name, save in savers.items():
        (tmp_path / name).write_bytes(b"mine")
        assert [save(tmp_path / name).path.stem for _twice in range(2)] == ["a (2)"] * 2
        assert (tmp_path / name).read_bytes() == b"mine"


def test_swapped_folders_are_refused(tmp_path):
    cours, classe = tmp_path / "cours", tmp_path / "classe"
    main(["copy", str(cours), "--language=fr", "--teacher", "--lessons=2,3"])
    main(["copy", str(classe), f"--from={cours}", "--lessons=3"])
    before = held(cours)
    with pytest.raises(SystemExit, match="intervertis"):
        main(["copy", str(cours), f"--from={classe}", "--update"])
    assert held(cours) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_closing_the_terminal_leaves_no_update_half_done(mine, tmp_path):
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}"])
    for source in lessons.lessons(mine / "fr/professeur"):
        edit(source, "Voir", "Lire")
    program = (
        "import signal; from cellsim.teacher import folders; from cellsim.cli import main\n"
        "swap = folders._swap\n"
        "folders._swap = lambda *terms: (swap(*terms), signal.raise_signal(signal.SIGHUP))\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL); main()"
    )
    subprocess.run([sys.executable, "-c", program, "copy", out, "--update"])
    assert [b"Lire" in content for content in held(out).values()] == [True] * 3


@pytest.fixture(scope="module")
def with_private_files(tmp_path_factory):
    """The course, with files and folders that are named by words of its lessons."""
    main(["copy", str(root := tmp_path_factory.mktemp("cours")), "--teacher"])
    chance = random.Random(0)
    for language, teacher in lessons.TEACHER_FOLDERS.items():
        books = map(lessons.load, lessons.lessons(root / language))
        words = sorted({w for b in books for c in b.cells for w in re.findall(r"\w{3,}", c.source)})
        named = ["corrigé", "gabarito", "provas", "respostas", "réponses", "classe", "code"]
        for word in [*named, *chance.sample(words, 300)]:
            suffix = chance.choice([".pdf", ".txt", ".csv", ".png"])
            name = chance.choice([f"{word}/{chance.choice(words)}", f"{word}/a/b"])
            for each in (name, word):
                put(root / language / chance.choice(["", teacher]) / f"{each}{suffix}", b"SECRET")
    return root


@pytest.mark.parametrize("command", ["copy", "export", "site"])
def test_no_private_file_goes_out(command, with_private_files, require, tmp_path, capsys):
    options = [f"--from={with_private_files}"]
    if command != "copy":
        options += ["--language=fr", f"--lessons={0 if command == 'export' else '0-13'}"]
    if command == "site":
        require(site.PYODIDE, "Pyodide (CELLSIM_PYODIDE)")
        site.build(tmp_path, *options)
    else:
        main([command, str(tmp_path), *options])
    files = held(tmp_path)
    assert len(files) > 3 and not [name for name in files if files[name] == b"SECRET"]
    assert len(capsys.readouterr().out.partition("synthese.pdf")[2]) < 2500
    shutil.rmtree(tmp_path)


def test_a_solution_stays_even_in_a_folder_that_is_mentioned(mine, disguises, tmp_path, capsys):
    for number, content in enumerate(disguises):
        put(mine / f"fr/data/{number}.dat", content)
    put(mine / "fr/data/fine.zip", zipped({"a.txt": "1 2 3"}))
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}"])
    assert list(held(out / "fr/data")) == ["fine.zip"]
    assert capsys.readouterr().out.count(".dat") == len(disguises)


def test_a_report_stays_even_in_a_folder_that_is_mentioned(mine, tmp_path):
    (data := mine / "fr/data").mkdir()
    returned = lessons.NOTEBOOKS / "fr/03_boucles.ipynb"
    main(["report", str(returned), f"--output={data / 'a.csv'}", f"--feedback={data}"])
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}"])
    assert len(held(data)) == 3 and not (out / "fr/data").exists()


def test_a_new_lesson_waits_to_be_asked_for(mine, tmp_path, capsys):
    def numbers(*options):
        main(["copy", str(tmp_path / "out"), *options])
        return [path.name[:2] for path in lessons.lessons(tmp_path / "out/fr")]

    assert numbers(f"--from={mine}") == ["03", "04", "13"]
    lesson(mine, "20_examen")
    for options in ([], ["--update"], ["--lessons=13"], [f"--from={mine}"]):
        assert numbers(*options) == ["03", "04", "13"]
    said = capsys.readouterr().out
    assert "20_examen" in said and ": fr/03_a.ipynb, fr/04_b.ipynb" in said
    assert numbers("--lessons=20") == ["03", "04", "13", "20"]
    (tmp_path / "out/fr/04_b.ipynb").unlink()
    assert numbers("--lessons=20") == numbers("--update") == ["03", "13", "20"]


def test_a_renamed_lesson_lets_no_other_out(mine, tmp_path):
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}", "--lessons=3"])
    (mine / "fr/professeur/03_a.ipynb").rename(mine / "fr/professeur/30_a.ipynb")
    for _twice in range(2):
        main(["copy", str(out), "--update"])
        assert not held(out)


def test_a_withdrawn_lesson_stays_if_it_was_worked_on(mine, tmp_path):
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}"])
    edit(out / "fr/03_a.ipynb", "raise NotImplementedError", "return 42")
    for name in ("03_a", "04_b"):
        (mine / f"fr/professeur/{name}.ipynb").unlink()
    main(["copy", str(out), "--update"])
    assert list(held(out)) == ["fr/03_a.ipynb", "fr/13_c.ipynb"]


def test_names_that_differ_only_in_capitals_are_refused(mine, tmp_path):
    put(mine / "fr/a.csv", b"1")
    put(mine / "fr/professeur/A.csv", b"2")
    with pytest.raises(SystemExit, match="a.csv.*Renommez"):
        main(["copy", str(tmp_path / "out"), f"--from={mine}"])


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_failed_update_is_undone_and_the_next_completes_it(
    is_killed, mine, tmp_path, monkeypatch
):
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}"])
    before, replace = held(out), Path.replace
    for source in lessons.lessons(mine / "fr/professeur"):
        edit(source, "Voir", "Lire")

    def locked(path, target):
        if path == out / "fr/04_b.ipynb":
            shutil.copytree(out, tmp_path / "as a kill leaves it")
            raise PermissionError(13, "in use")
        return replace(path, target)

    with (
        monkeypatch.context() as patch,
        pytest.raises(SystemExit, match="04_b.*ouvert dans un autre"),
    ):
        patch.setattr(Path, "replace", locked)
        main(["copy", str(out), "--update"])
    assert held(out) == before
    out = tmp_path / "as a kill leaves it" if is_killed else out
    main(["copy", str(out), "--update"])
    assert held(out).keys() == before.keys() and all(b"Lire" in n for n in held(out).values())


def test_two_copies_at_once_keep_the_whole_record(tmp_path):
    command = [sys.executable, "-c", "from cellsim.cli import main; main()", "copy", tmp_path]
    both = [subprocess.Popen([*command, f"--language={each}"]) for each in ("pt", "fr")]
    assert [each.wait() for each in both] == [0, 0]
    record = json.loads((tmp_path / folders.RECORD).read_bytes())
    assert sorted(record["files"]) == list(held(tmp_path)) and len(record["origins"]) == 2


def test_a_lesson_that_calls_an_unsolved_function_is_exported(mine, tmp_path):
    notebook = lessons.load(path := mine / "fr/professeur/03_a.ipynb")
    notebook.cells += [new_code_cell(code) for code in ("x = f()", "print(x)", "print(6 * 7)")]
    nbformat.write(notebook, path)
    main(["export", str(tmp_path / "out"), f"--from={mine}", "--lessons=3"])
    page = (tmp_path / "out/fr/03_a.html").read_text("utf-8")
    assert page.count("a besoin de la réponse") == 2 and "42" in page and "SECRET" not in page
    edit(path, "x = f()", "x = 1 / 0")
    with pytest.raises(SystemExit, match="ZeroDivisionError"):
        main(["export", str(tmp_path / "out"), f"--from={mine}", "--lessons=3"])


@pytest.mark.parametrize("seed", range(12))
def test_in_any_order_nothing_leaks_and_nothing_is_lost(seed, mine, disguises, tmp_path):
    chance, out, marks = random.Random(seed), tmp_path / "out", mine / "fr/data"
    marks.mkdir()
    asked, by_hand, planted = set(), {}, set()
    places = ["", "data", "professeur", "professeur/data", "professeur/privé", "professeur - Copie"]
    names = ["a.csv", "03_a.ipynb.bak", "03_a.ipynb~", "03.json", "03.IPYNB", "03.html", "x.zip"]

    def litter():
        name = chance.choice([*names, f"{chance.getrandbits(24):x}"])
        path, content = mine / "fr" / chance.choice(places) / name, chance.choice(disguises)
        if not path.exists():
            put(path, content)
            by_hand[path] = content
            planted.add(content)

    def write_a_lesson():
        lesson(mine, f"{chance.randrange(20, 24)}_examen", f"Voir [data](data/) {chance.random()}")

    def correct():
        lesson(
            mine,
            chance.choice(["03_a", "04_b"]),
            f"Voir [data](data/), [a](a.csv) {chance.random()}",
        )

    def work():
        paths = [*out.glob("fr/*.ipynb"), *marks.glob("notes.csv"), *marks.glob("retours/*.html")]
        if paths:
            path = chance.choice(sorted(paths))
            text = path.read_bytes().replace(b"def f(", b"def ff(")
            put(path, text if path.suffix == ".ipynb" else text + b"!")
            by_hand[path] = path.read_bytes()

    def hand_out(*options):
        numbers = chance.sample(["03", "04", "13"], chance.randint(1, 2))
        if not asked or chance.random() < 0.5:
            asked.update(numbers)
            options = *options, f"--from={mine}", f"--lessons={','.join(numbers)}"
        main(["copy", str(out), *options])

    def mark():
        pages = f"--feedback={marks / 'retours'}"
        main(["report", str(out), f"--output={marks / 'notes.csv'}", pages])

    hand_out()
    acts = [litter, litter, write_a_lesson, correct, work, mark, hand_out]
    for act in chance.choices([*acts, lambda: hand_out("--update")], k=25):
        with suppress(SystemExit):  # A refusal is safe.
            act()
        for name, content in held(out).items():
            assert name.endswith(".ipynb") and os.path.basename(name)[:2] in asked
            assert b"SECRET" not in content and content not in planted
        assert all(path.read_bytes() == content for path, content in by_hand.items())
    assert {name[3:5] for name in held(out)} == asked
