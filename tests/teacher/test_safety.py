"""Nothing goes out unasked, and nothing that a person made is replaced."""

import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cellsim.cli import main
from cellsim.teacher import folders, lessons
from tests.teacher.test_commands import edit
from tests.teacher.test_round_trip import zipped

SOLVED = "def f():\n    ### BEGIN SOLUTION\n    return 'SECRET'\n    ### END SOLUTION"


def lesson(root, name, words="Voir data, a.csv."):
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
        tarred(text.encode()),
        b"Rar!\x1a\x07SECRET",
    ]


@pytest.fixture
def mine(tmp_path):
    for name in ("03_a", "04_b", "13_c"):
        lesson(tmp_path / "mine", name)
    return tmp_path / "mine"


def test_only_what_is_mentioned_goes_out_and_the_rest_is_named(mine, tmp_path, capsys):
    lesson(mine, "05_d", "import aide\n![](mon%20Logo.PNG) Un élève privé de prive - Copie, img.")
    sent = ["a.csv", "aide.py", "data/x.bin", "mon logo.png"]
    kept = ["aa.csv", "notes.txt", "privé/x.txt", "Prive/img/k.png", "prive - Copie/x.txt"]
    for name in sent + kept:
        put(mine / "fr/professeur" / name, b"1")
    main(["copy", str(out := tmp_path / "out"), f"--from={mine}"])
    assert [name[3:] for name in held(out) if not name.endswith(".ipynb")] == sent
    said = capsys.readouterr().out
    assert all(f"fr/professeur/{name}" in said for name in kept) and "write its name" in said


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
    assert "20_examen" in said and "left as they are: fr/03_a.ipynb, fr/04_b.ipynb" in said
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
    with pytest.raises(SystemExit, match="would both be handed out"):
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

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="04_b.*open in another"):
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
        lesson(mine, f"{chance.randrange(20, 24)}_examen", f"Voir data {chance.random()}")

    def correct():
        lesson(mine, chance.choice(["03_a", "04_b"]), f"Voir data, a.csv {chance.random()}")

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
