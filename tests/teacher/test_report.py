"""From an edited lesson to a spreadsheet of marks."""

import csv
import re
import shutil
from pathlib import Path

import nbformat

from cellsim.cli import main
from cellsim.teacher import lessons, running
from cellsim.teacher.check_calls import checked_in

FORMAT_1 = Path(__file__).parent.parent / "data/format_1"
OWN = """from cellsim import Exercise
def dobro(n):
    ### BEGIN SOLUTION
    return 2 * n
    ### END SOLUTION
exercicio = Exercise("=dobro", [(1, 2), (-3, -6, "=Atenção ao sinal; <b>")])
check(exercicio, dobro)"""


def table(folder, *options):
    main(["report", str(folder), f"--output={folder.parent / 'marks.csv'}", *options])
    return rows_of(folder.parent / "marks.csv")


def rows_of(path):
    text = path.read_text("utf-8-sig")
    rows = csv.DictReader(text.splitlines(), delimiter=";" if ";" in text[:9] else ",")
    rows.fieldnames = [re.sub(r".* \((\S+)\)$", r"\1", name) for name in rows.fieldnames]  # the key
    return {row.pop("notebook"): row for row in rows}


def answered(source, target, *answers, run=True):
    """A pupil's copy, with these in place of its blanks, in order."""
    notebook, answers = lessons.load(source), iter(answers)
    for cell in notebook.cells:
        for blank in ("raise NotImplementedError", "= ..."):
            if cell.cell_type == "code" and blank in cell.source:
                cell.source = cell.source.replace(blank, next(answers, blank))
    if run:
        running.execute(notebook, 60, allow_errors=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, target)
    return notebook


def test_edit_hand_out_answer_and_mark(tmp_path, capsys):
    main(["copy", str(tmp_path / "mine"), "--language=pt", "--teacher", "--lessons=0"])
    lesson = lessons.load(source := tmp_path / "mine/pt/professor/00_comece_aqui.ipynb")
    lesson.cells.append(nbformat.v4.new_code_cell(OWN))
    nbformat.write(lesson, source)
    main(["copy", str(tmp_path / "class"), f"--from={tmp_path / 'mine'}"])
    copy, back = tmp_path / "class/pt/00_comece_aqui.ipynb", tmp_path / "back"
    assert b"2 * n" not in copy.read_bytes()

    answered(copy, back / "2º A/Ana.ipynb", "= 5", "return sum(linha)", "return n + n")
    answered(copy, back / "=João.ipynb", "= 4", "return len(linha)", "return 2 * abs(n)")
    bia = answered(copy, back / "bia.ipynb.json", "= 5", "return len(linha", "return 2 * abs(n)")
    bia.cells = [cell for cell in bia.cells if "glider_cells" not in cell.source]
    nbformat.write(bia, back / "bia.ipynb.json")
    answered(copy, back / "caio.ipynb", run=False)
    answered(copy, back / ".ipynb_checkpoints/caio-checkpoint.ipynb", run=False)
    (back / "broken.ipynb").write_bytes(copy.read_bytes()[:999])
    shutil.copy(FORMAT_1 / "answered.ipynb", back)
    before = {path: path.read_bytes() for path in back.rglob("*.ipynb*") if path.is_file()}
    capsys.readouterr()
    rows = table(back, "--language=pt")

    def marked(name):
        cells = [cell for cell in rows[name].values() if cell]
        return cells[:-6] + cells[-2:] if len(cells) > 6 else cells

    assert len(rows) == 6 and marked("broken.ipynb") == ["notebook ilegível"]
    assert marked("2º A/Ana.ipynb") == ["00", "3", "3", "certo", "certo", "certo", "1", "1"]
    assert marked("caio.ipynb") == ["00", "0", "3", *["não começado"] * 3, "0", "1"]
    assert rows["'=João.ipynb"]["=dobro"] == "errado: =Atenção ao sinal; <b>"
    assert marked("bia.ipynb.json")[:4] == ["00", "0", "3", "célula apagada"]
    assert "SyntaxError" in rows["bia.ipynb.json"]["count_alive"]
    # Format 1, in French: the advice is translated, and the untouched hunt is no mistake.
    advice = "errado: Uma célula não é vizinha de si mesma."
    assert marked("answered.ipynb") == [
        "03",
        "1",
        "5",
        advice,
        "certo",
        *["não começado"] * 3,
        "1",
        "3",
    ]
    summary = capsys.readouterr().out
    assert "(=dobro) · =Atenção" in summary and "(=dobro): erro em 2 de 3" in summary
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfnotebook;aula;")
    assert all(path.read_bytes() == content for path, content in before.items())


def test_running_afresh_sees_through_a_forgery_and_outlasts_a_stuck_cell(tmp_path):
    source, path = lessons.NOTEBOOKS / "fr/00_pour_commencer.ipynb", tmp_path / "back/a.ipynb"
    notebook = answered(source, path, "= 5", "return sum(ligne)")
    for cell in notebook.cells:
        cell.source = cell.source.replace("reponse = 5", "reponse = 6")
    notebook.cells.insert(3, nbformat.v4.new_code_cell("open('litter', 'w')\nwhile True: pass"))
    nbformat.write(notebook, path)
    assert table(path.parent)["a.ipynb"]["glider_cells"] == "modifié depuis sa vérification"
    row = table(path.parent, "--run", "--seconds=8")["a.ipynb"]
    assert (row["glider_cells"][:4], row["count_alive"]) == ("faux", "juste")
    assert list(path.parent.iterdir()) == [path] and not Path("litter").exists()


def test_every_check_is_found():
    for path in lessons.lessons(lessons.NOTEBOOKS / "fr/professeur"):
        sources = [cell.source for cell in lessons.load(path).cells if cell.cell_type == "code"]
        assert sum(map(len, checked_in(sources))) == sum("\ncheck(" in each for each in sources)
