"""A made-up class of 24, and what it hands in over two weeks. The browser's tests use it too."""

import json
from functools import cache

from cellsim.teacher import lessons
from cellsim.teacher.check_calls import checked_in
from tests.teacher.test_round_trip import zipped

PUPILS = """Léa Roy, Lucas Martin, Lucas Petit, Chloé Bernard, Hugo Dubois, Inès Moreau,
Noé Laurent, Jade Simon, Adam Michel, Zoé Lefèvre, Maël Garcia, Lina David, Théo Bertrand,
Anaïs Roux, Yanis Vincent, Emma Fournier, Loïc Morel, Sara Girard, Éric André, Nina Mercier,
Omar Dupont, Maëlle Lambert, Jean-Paul Bonnet, Awa N’Diaye""".replace("\n", " ").split(", ")
ABSENT, MISSPELT, UNSIGNED = "Hugo Dubois", "Chloé Bernard", "Inès Moreau"
GOOD, POOR = "Les naissances et les morts ne sont pas du même côté.", "jsp"


@cache
def _handed_out(lesson):
    return next((lessons.NOTEBOOKS / "fr").glob(f"{lesson}*.ipynb")).read_bytes()


def handed_in(lesson, signature="", right=0, answer="", wrong=0):
    """The lesson, with its first exercises right and the next ones wrong, as `check` saves it."""
    notebook = json.loads(_handed_out(lesson))
    notebook["metadata"]["cellsim"]["pupil"] = signature
    statuses = iter(["right"] * right + ["wrong"] * wrong)
    for cell in notebook["cells"]:
        if "answer" in lessons.tags(cell) and answer:
            cell["source"] = answer
        (names,) = checked_in([lessons.text(cell) if cell["cell_type"] == "code" else ""])
        if names and (status := next(statuses, None)):
            cell["source"] = f"essai = {status!r}\n{lessons.text(cell)}"
            html = f'<div class="cellsim-verdict cellsim-{status}"><b>·</b> </div>'
            cell["outputs"] = [{"output_type": "display_data", "data": {"text/html": html}}]
    return json.dumps(notebook, ensure_ascii=False).encode()


def register():
    """The list as a French spreadsheet saves it."""
    rows = [f"{name.split()[1].upper()};{name.split()[0]};2B;12/03/2010" for name in PUPILS]
    return "\r\n".join(["Liste de la 2B;;;", "Nom;Prénom;Classe;Né(e) le", *rows]).encode("cp1252")


def listed(name):
    first, last = name.split()
    return f"{last.upper()} {first}"


def _signature(name):
    spellings = {MISSPELT: "Cloé Bernard", "Zoé Lefèvre": "LEFEVRE zoe"}
    return "Lucas" if name.startswith("Lucas") else spellings.get(name, name)


def _present():
    return [(place, name) for place, name in enumerate(PUPILS) if name != ABSENT]


def first_week():
    """Lessons 00 and 03, by name of file. Every third pupil writes "jsp" in 03."""
    files = {"photo.jpg": b"\xff\xd8\xff\xe0" + bytes(99), "abîmé.ipynb": b'{"cells": [{"cell_'}
    for place, name in _present():
        answer = POOR if place % 3 == 0 else f"{GOOD} ({place})"
        files[f"{place} - 00.ipynb"] = handed_in("00", _signature(name), 1, f"bouger ({place})")
        signature = "" if name == UNSIGNED else _signature(name)
        files[f"{place} - 03.ipynb"] = handed_in("03_b", signature, 2 + place % 5, answer)
    return files


def second_week():
    """Lesson 04, in a zip. Léa Roy does not hand it in, and nobody begins its programming half."""
    files = {
        f"rendus/{place} - 04.ipynb": handed_in("04_c", _signature(name), 1, GOOD, wrong=1)
        for place, name in _present()[1:]
    }
    return zipped(files)
