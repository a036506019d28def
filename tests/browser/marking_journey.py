"""A teacher's two weeks, in any engine: python -m tests.browser.marking_journey ENGINE SITE

In the second week the server is gone.
"""

import csv
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from cellsim.cli import main
from tests.browser.engines import opened
from tests.browser.site import hosted
from tests.teacher import a_class
from tests.teacher.a_class import listed

COMMENT = "Dites <b>pourquoi</b> : 2 phrases."
# Worked by hand. The core has 1 + 2 + 2 exercises, and 03's programming half has 4.
EXPECTED = {
    "ROY Léa": "12",  # with no 04, and "jsp": 20 × (2 × 3/3 + 0/4 + 2 × 2/4) ÷ 5
    "MARTIN Lucas": "14,1",  # 20 × (2 × 4/5 + 1/4 + 2 × 5/6) ÷ 5
    "PETIT Lucas": "15,1",  # 20 × (2 × 4/5 + 2/4 + 2 × 5/6) ÷ 5
    "BERNARD Chloé": "13,4",  # 20 × (2 × 4/5 + 3/4 + 2 × 3/6) ÷ 5
    "MOREAU Inès": "13,1",  # 20 × (2 × 4/5 + 0/4 + 2 × 5/6) ÷ 5
    "DUBOIS Hugo": "non rendu",
}


class Teacher:
    def __init__(self, hands, url):
        self.hands, self.url = hands, url

    def arrive(self):
        self.hands.browser.get(f"{self.url}/fr/teacher.html")
        self.wait()

    def wait(self):
        self.hands.see("main[aria-busy=false]")

    def click(self, selector, words=""):
        self.hands.click(selector, words)
        self.wait()

    def choose(self, action, *paths):
        picker = self.hands.browser.find_element(By.CSS_SELECTOR, f"[data-files={action}]")
        picker.send_keys("\n".join(map(str, paths)))

    def texts(self, selector):
        found = "[...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())"
        return self.hands.value(found, selector)

    def say_whose(self, path, name):
        card = self.hands.see(".whose", f"· {path}")
        self.hands.press_on(card.find_element(By.XPATH, f".//button[. = '{listed(name)}']"))
        self.wait()

    def mark(self, lesson, points):
        """Open the lesson's question, and type a digit for each of its answers."""
        self.click(".questions button", f"{lesson} ·")
        self.hands.type(*map(points, self.texts(".answer .written")))
        self.hands.see(".questions button", f"{lesson} · ✓")

    def download(self, words):
        _name, _kind, content = self.hands.download("button", words)
        self.wait()
        return content

    def grades(self):
        return dict(zip(self.texts("tbody th"), self.texts("tbody td:nth-of-type(1)"), strict=True))

    def other_hosts(self):
        asked = self.hands.value("performance.getEntriesByType('resource').map(each => each.name)")
        return [
            address for address in asked if not address.startswith((self.url, "blob:", "data:"))
        ]


def first_week(teacher, back):
    hands = teacher.hands
    teacher.arrive()
    for number in ("00", "03", "04"):
        teacher.click(f".lessons input[value='{number}']")
    hands.see(".cellsim-link a", f"{teacher.url}/#fr&lessons=0,3-4")

    (register := back.parent / "liste.csv").write_bytes(a_class.register())
    teacher.choose("open_list", register)
    hands.see(".cellsim-pupils p", "24")
    for name, content in a_class.first_week().items():
        (back / name).write_bytes(content)
    teacher.choose("add", *sorted(back.iterdir()))
    hands.see(".cellsim-returns", "46")
    assert [line.split()[0] for line in teacher.texts(".refused li")] == [
        "abîmé.ipynb",
        "photo.jpg",
    ]

    assert len(teacher.texts(".whose")) == 6  # The misspelt name is asked for once.
    assert len(teacher.texts(".answer .lacking")) == 3  # of lesson 00
    teacher.say_whose("3 - 00", a_class.MISSPELT)
    teacher.say_whose("5 - 03", a_class.UNSIGNED)
    for lesson in ("00", "03"):
        teacher.say_whose(f"1 - {lesson}", "Lucas Martin")
        teacher.say_whose(f"2 - {lesson}", "Lucas Petit")
    assert not teacher.texts(".whose")
    assert teacher.texts(".absent") == ["Aucun travail rendu\xa0: DUBOIS Hugo."]
    assert teacher.grades()["ROY Léa"] == "13,3*"

    teacher.mark("00", lambda _answer: "2")
    teacher.mark("03", lambda answer: "0" if answer == a_class.POOR else "2")
    hands.press_on(hands.see(".answer", "ROY Léa").find_element(By.TAG_NAME, "input"))
    hands.type(COMMENT, Keys.ENTER)
    teacher.wait()
    hands.see(".cellsim-unsaved")
    hands.see(".cellsim-kept")
    assert not teacher.other_hosts()


def second_week(teacher, back):
    hands = teacher.hands
    teacher.arrive()
    hands.see(".cellsim-unsaved")
    assert teacher.grades()["ROY Léa"] == "12"
    (back / "semaine 2.zip").write_bytes(a_class.second_week())
    teacher.choose("add", back / "semaine 2.zip")
    hands.see(".cellsim-returns [role=status]", "22")
    assert len(teacher.texts(".whose")) == 2  # The misspelt name is known, and "Lucas" cannot be.
    teacher.say_whose("rendus/1 - 04", "Lucas Martin")
    teacher.say_whose("rendus/2 - 04", "Lucas Petit")
    teacher.mark("04", lambda _answer: "1")

    shown = teacher.grades()
    assert len(shown) == 24 and shown.pop("ROY Léa") == "12*"
    shown["ROY Léa"] = "12"
    assert {name: shown[name] for name in EXPECTED} == EXPECTED
    grades = teacher.download("Télécharger les notes")
    _headings, *rows = csv.reader(grades.decode("utf-8-sig").splitlines(), delimiter=";")
    assert {row[0]: row[-1] for row in rows} == shown

    teacher.click(".cellsim-back h3:nth-of-type(2) + button + button", "les fiches")
    hands.until("frames[0].document.body.textContent.includes(arguments[0])", COMMENT)
    teacher.click(".cellsim-viewer button", "Fermer")
    marks, slips = teacher.download("détail par exercice"), teacher.download("(zip)")
    (saved := back.parent / "classe.json").write_bytes(teacher.download("Enregistrer la classe"))
    hands.see(".cellsim-saved")

    teacher.click("button", "Commencer une autre classe")
    assert not teacher.grades()
    teacher.choose("open", saved)
    hands.see("tbody")
    assert teacher.download("Télécharger les notes") == grades
    assert not teacher.other_hosts()
    return grades, marks, ZipFile(BytesIO(slips))


def by_the_command(back):
    names = {"class": "classe.json", "grades": "n.csv", "output": "m.csv", "feedback": "fiches"}
    paths = {option: back.parent / name for option, name in names.items()}
    main(["report", str(back), *(f"--{option}={path}" for option, path in paths.items())])
    pages = {path.name: path.read_bytes() for path in paths["feedback"].glob("*.html")}
    return paths["grades"].read_bytes(), paths["output"].read_bytes(), pages


if __name__ == "__main__":
    with TemporaryDirectory() as folder, opened(sys.argv[1]) as hands:
        (back := Path(folder, "rendus")).mkdir()
        with hosted(Path(sys.argv[2])) as server:
            first_week(teacher := Teacher(hands, server.url), back)
        grades, marks, slips = second_week(teacher, back)
        pages = {name: slips.read(name) for name in slips.namelist()}
        assert len(pages) == 1 + 46 + 22 and by_the_command(back) == (grades, marks, pages)
