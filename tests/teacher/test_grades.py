"""A class list, whose each notebook is, and one grade to a pupil. The grades are worked by hand."""

import csv
import json
import unicodedata
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cellsim import set_language
from cellsim.cli import main
from cellsim.teacher import running
from cellsim.teacher.marking import class_files, class_lists, report
from cellsim.teacher.marking.grades import Gradebook
from cellsim.teacher.marking.pupils import Reading
from cellsim.teacher.marking.returns import Reader
from cellsim.teacher.marking.school_class import NOBODY, SchoolClass
from tests.teacher import a_class
from tests.teacher.a_class import handed_in

DATA = Path(__file__).parent.parent / "data"
TWO = ["Léa Roy", "João da Luz"]
WHY = "c03-65"  # lesson 03's question


def deliver(school_class, files):
    returned = (r for name, file in files.items() for r in Reader().read(name, BytesIO(file)))
    school_class.add([report.row(each) for each in returned])
    return school_class


def read(school_class, path, points, comment=""):
    work = next(work for work in school_class.works if work.path == path)
    school_class.readings[work.key] = {WHY: Reading(points, comment)}


def grades(school_class):
    set_language("fr")
    return {row.pupil: row.grade for row in Gradebook(school_class).rows}


def owners(school_class):
    return {work.path: owner for work, owner in school_class.whose().items()}


def rows_of(content):
    return list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=";"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Léa Roy\nJoão da Luz",
        "\r\n  Léa   Roy \r\n\r\nJoão\xa0da Luz\r\n",
        "1. Léa Roy\r2 - João da Luz",
        "Léa, Roy\nJoão, da Luz",
        "1\tLéa\tRoy\t2B\n2\tJoão\tda Luz\t2B",
        'Prénom,"Nom de famille","Adresse de courriel"\nLéa,Roy,l@r.fr\nJoão,"da Luz",j@l.br',
        "sep=;\nEscola;;\n;;\nNº;Nome do aluno;Nome da mãe\n1;Léa Roy;Ana\n2;João da Luz;Bia",
        "Élèves;Nom;Prénom;Option\nLéa Roy;Roy;Léa;NSI\nJoão da Luz;da Luz;João;SVT\n;;;",
        'Prénom,Nom,Remarque\nLéa,Roy,a;\tb\nJoão,"da\nLuz",',
        'Aluno(a)\n"Léa, Roy"\nJoão da Luz',
    ],
)
def test_a_list_as_people_save_it(text, encoding):
    assert class_lists.read(text.encode(encoding)) == TWO


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (a_class.second_week(), "Save the sheet as CSV"),
        (handed_in("00"), "Save the sheet as CSV"),
        (b"", "not a list of names"),
        (b"1\n2", "not a list of names"),
        (b'"Ana\nBia', "not a list of names"),
        (b"Roy;Lea;Latin;F", "Which columns of “Roy ; Lea ; Latin ; F”"),
        (b"Ana\n" * 2001, "2000 pupils"),
        (b"a" * 1_000_001, "limit is 1 MB"),
    ],
    ids=range(8),
)
def test_what_is_no_list_is_refused(content, words):
    with pytest.raises(ValueError, match=words):
        class_lists.read(content)


def test_a_list_that_is_read_again_is_the_same_and_keeps_its_namesakes():
    names = class_lists.names_in("Ana Luz\nAna Luz\nÉlève 7")
    assert names == ["Ana Luz", "Ana Luz (2)", "Élève 7"] == class_lists.names_in("\n".join(names))
    school_class = deliver(SchoolClass(pupils=names), {"a": handed_in("00", "Ana Luz")})
    assert owners(school_class) == {"a": None}


@given(st.sampled_from(a_class.PUPILS), st.randoms(), st.sampled_from([str.upper, str.lower, str]))
def test_case_accents_and_order_do_not_matter(name, random, cased):
    words = name.replace("-", " ").replace("’", "'").split()
    random.shuffle(words)
    signature = unicodedata.normalize("NFD", cased(" ".join(words)))
    if random.random() < 0.5:
        signature = signature.encode("ascii", "ignore").decode()
    school_class = deliver(SchoolClass(pupils=a_class.PUPILS), {"a": handed_in("00", signature)})
    assert owners(school_class) == {"a": name}


def test_anything_else_is_asked_once_but_a_shared_name_each_time():
    def week(lesson):
        signatures = ["Cloé Bernard", "Lucas", "Lucas", "", "Léa", "Un intrus"]
        return {f"{lesson}/{n}": handed_in(lesson, s, 0, str(n)) for n, s in enumerate(signatures)}

    school_class = deliver(SchoolClass(pupils=a_class.PUPILS), week("00"))
    assert set(owners(school_class).values()) == {None}
    assert set(grades(school_class).values()) == {None}
    said = ["Chloé Bernard", "Lucas Martin", "Lucas Petit", "Inès Moreau", "Léa Roy", NOBODY]
    for (work,), name in zip(school_class.undecided(), said, strict=True):
        school_class.give(work, name)
    deliver(school_class, week("03_b"))
    assert list(owners(school_class).values()) == [*said, said[0], None, None, None, *said[4:]]
    assert b"intrus" not in b"".join(report.of_class(school_class).pages.values())

    school_class.pupils = [*school_class.pupils, "Léa Petit"]  # "Léa" is no longer one pupil.
    assert owners(school_class)["03_b/4"] is None
    school_class.ask_again(school_class.works[0])
    assert owners(school_class)["00/0"] is None


@pytest.fixture
def three():
    """Lesson 03 has 2 exercises in its core and 4 in its programming half; 00 has 1 in its core."""
    files = {
        "ana 03": handed_in("03_b", "Ana", 5, "Parce que."),
        "ana 00": handed_in("00", "Ana", 0, wrong=1),
        "bia 03": handed_in("03_b", "Bia", 2, wrong=1),
    }
    return deliver(SchoolClass(pupils=["Ana", "Bia", "Caio"]), files)


def test_the_formula(three):
    # Unread: 20 × (2 × 2/3 + 3/4) ÷ 3 = 13.89, and 20 × (2 × 2/2 + 0) ÷ 3 = 13.33.
    assert grades(three) == {"Ana": 13.9, "Bia": 13.3, "Caio": None}
    read(three, "ana 03", 1)
    # 20 × (2 × 2/3 + 3/4 + 2 × 1/2) ÷ 5 = 12.33. Bia's blank now counts: 20 × 2 ÷ 5.
    assert grades(three) == {"Ana": 12.3, "Bia": 8, "Caio": None}
    three.missing_is_zero = True
    assert grades(three) == {"Ana": 12.3, "Bia": 5.3, "Caio": 0}  # 20 × (2 × 2/3) ÷ 5
    start, loops = Gradebook(three).lessons
    three.counts = {start.key: False}
    three.weights = {"core": 0, "practice": 0.1, "written": 0.7}
    assert grades(three)["Ana"] == 10.6  # 20 × (0.075 + 0.35) ÷ 0.8 = 10.625
    three.counts[f"{loops.key}/{WHY}"] = False
    assert grades(three)["Ana"] == 15
    three.counts[loops.half_key] = False
    assert grades(three)["Ana"] is None
    three.weights["core"] = 1
    set_language("pt")
    assert Gradebook(three).rows[0].grade == 10


def test_what_is_missing_or_unread_is_said(three):
    set_language("fr")
    headings, ana, bia, caio = rows_of(Gradebook(three).spreadsheet())
    assert (headings[0], headings[-1]) == ("élève", "note sur 20")
    assert ana[:8] == ["Ana", "2", "2", "3", "3", "4", "", ""] and ana[-1] == "13,9"
    assert "à corriger" in ana[-2] and "non comptées\xa0: 00." in bia[-2]
    assert "vaudront 0" in bia[-2]
    assert caio[-1] == "non rendu" and "Caio" in report.of_class(three).pages["index.html"].decode()


def test_one_quick_pupil_does_not_make_the_programming_half_count():
    files = {name: handed_in("03_b", name, n) for name, n in {"Ana": 3, "Bia": 2, "Zé": 2}.items()}
    assert set(grades(deliver(SchoolClass(), files)).values()) == {20}


def test_a_reading_follows_its_answer_and_not_a_new_one(three):
    read(three, "ana 03", 2, "<b>Bravo")
    deliver(three, {"again": handed_in("03_b", "ANA", 6, "Parce que.")})
    assert Gradebook(three).rows[0].earned == {"core": 2, "practice": 4, "written": 2}
    pages = report.of_class(three).pages.values()
    assert [b"Ana" in page for page in pages if b"&lt;b&gt;Bravo" in page] == [True, True]
    deliver(three, {"a better answer": handed_in("03_b", "Ana", 6, "Parce que, vraiment.")})
    book = Gradebook(three)
    assert (book.rows[0].unread, book.rows[0].earned["written"]) == (1, 2)
    assert [each.text for each in book.questions[-1].answers] == [
        "Parce que, vraiment.",
        "Parce que.",
    ]


def test_with_no_list_a_reading_follows_its_answer_whatever_the_signatures_case():
    school_class = deliver(SchoolClass(), {"a": handed_in("03_b", "Ana", 1, "Parce que.")})
    read(school_class, "a", 2)
    deliver(school_class, {"b": handed_in("03_b", "ANA", 2, "Parce que.")})
    (row,) = Gradebook(school_class).rows
    assert (row.unread, row.earned["written"]) == (0, 2)


def test_points_go_with_the_words_when_a_notebook_changes_pupil(three):
    stray = deliver(three, {"stray": handed_in("03_b", "", 1, "Il naît devant.")}).works[-1]
    three.give(stray, "Bia")  # by mistake: her own copy has more exercises right, and no answer
    read(three, "stray", 2)
    book = Gradebook(three)
    assert [row.earned["written"] for row in book.rows] == [0, 2, 0]
    assert "different copies" in " ".join(book.remarks(book.rows[1]))
    three.ask_again(stray)
    three.missing_is_zero = True
    book = Gradebook(three)
    assert [book.is_incomplete(row) for row in book.rows] == [True, False, True]
    three.give(stray, "Caio")
    assert [row.earned["written"] for row in Gradebook(three).rows] == [0, 0, 2]


def test_the_same_files_again_change_nothing_and_two_alike_stay_two():
    files = {f"{name}/00.ipynb": handed_in("00") for name in ("Ana", "Bia")}
    before = class_files.to_bytes(school_class := deliver(SchoolClass(), files))
    deliver(school_class, {f"rendus/{name}": file for name, file in files.items()})
    assert len(school_class.works) == 2 and class_files.to_bytes(school_class) == before


def test_with_no_list_different_pupils_still_never_merge():
    files = {f"Lucas_{n}_assignsubmission_file_/a": handed_in("00", "", n) for n in (0, 1)}
    files |= {"x.ipynb": handed_in("00"), "b": handed_in("00", "Léa", 1)}
    files |= {"c": handed_in("03_b", "LÉA", 2), "d": handed_in("03_b", "Lea", 1)}
    expected = {"Lucas (0)": 0, "Lucas (1)": 20, "x": 0, "Léa": 20, "Lea": 10}
    assert grades(deliver(SchoolClass(), files)) == expected


def test_a_class_file_holds_all_of_it_whichever_format_the_notebooks_have(three):
    deliver(three, {str(p): p.read_bytes() for p in DATA.rglob("*.ipynb")} | {"photo": b"..."})
    read(three, "ana 03", 1, "Précisez.")
    three.give(three.undecided()[0][0], "Caio")
    three.weights["core"], three.name = 0.5, "2º B"
    again = class_files.read(class_files.to_bytes(three))
    assert class_files.to_bytes(again) == class_files.to_bytes(three)
    assert report.of_class(again) == report.of_class(three) and grades(again) == grades(three)


def test_a_class_file_of_format_5_opens():
    school_class = class_files.read((DATA / "format_5/classe.json").read_bytes())
    assert grades(school_class) == {"Ana": 12.3, "Bia": 8, "Caio": None}


@given(st.data())
def test_a_damaged_class_file_is_refused_or_still_gives_a_report(data):
    whole = place = json.loads((DATA / "format_5/classe.json").read_bytes())
    key = "class"
    while isinstance(inner := place[key], dict | list) and inner and data.draw(st.integers(0, 9)):
        keys = list(inner) if isinstance(inner, dict) else range(len(inner))
        place, key = inner, data.draw(st.sampled_from(keys))
    place[key] = data.draw(st.sampled_from([None, -7, "x", [], [3], {}, {"x": "y"}]))
    try:
        school_class = class_files.read(json.dumps(whole).encode())
    except ValueError as error:
        assert "damaged" in str(error)
    else:
        assert report.of_class(school_class).pages and Gradebook(school_class).spreadsheet()


def test_a_later_format_is_named(three):
    with pytest.raises(ValueError, match="later version"):
        class_files.read(class_files.to_bytes(three).replace(b'"format": 5', b'"format": 6', 1))


def test_the_command_with_a_plain_list(tmp_path, capsys):
    (back := tmp_path / "back").mkdir()
    for name, content in a_class.first_week().items():
        (back / name).write_bytes(content)
    (back / "liste.csv").write_bytes(a_class.register() + b"\r\n=SUM(A1);x;;")
    command = ["report", str(back), f"--class={back / 'liste.csv'}", f"--grades={back / 'n.csv'}"]
    main(command)
    _headings, *rows = rows_of((back / "n.csv").read_bytes())
    assert [row[0] for row in rows] == [*map(a_class.listed, a_class.PUPILS), "'=SUM(A1) x"]
    last = {row[0]: row[-1] for row in rows}
    assert (last["LEFÈVRE Zoé"], last["ROY Léa"], last["DUBOIS Hugo"]) == (
        "20",
        "13,3",
        "non rendu",
    )
    said = capsys.readouterr().out
    assert "Cloé Bernard (3 - 03.ipynb) n’est attribué à aucun élève" in said
    assert "photo.jpg" in said and "note = 20 × (2 ×" in said and "liste.csv" not in said

    main(command)  # It replaces its own grades, and not those that the teacher has changed.
    (back / "n.csv").write_text("mine")
    with pytest.raises(SystemExit, match="n.csv"):
        main(command)
    with pytest.raises(SystemExit, match="photo.jpg.*pas une liste"):
        main([*command, f"--class={back / 'photo.jpg'}"])


def test_running_afresh_overrules_the_class_files_verdicts(three, tmp_path, monkeypatch, capsys):
    def no_verdict_stands(notebook, *_limits):
        for cell in notebook["cells"]:
            cell["outputs"] = []
        return True

    monkeypatch.setattr(running, "afresh", no_verdict_stands)
    (tmp_path / "bia 03").write_bytes(handed_in("03_b", "Bia", 2, wrong=1))
    (saved := tmp_path / "c.json").write_bytes(class_files.to_bytes(three))
    main(["report", str(tmp_path), "--run", f"--class={saved}", f"--grades={tmp_path / 'n.csv'}"])
    assert rows_of((tmp_path / "n.csv").read_bytes())[2][-1] == "0"
    assert "ana 03) ne figure que dans le fichier" in capsys.readouterr().out
    assert saved.read_bytes() == class_files.to_bytes(three)
