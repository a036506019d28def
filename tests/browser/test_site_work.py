"""On the site, each pupil's work is kept, and kept apart."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cellsim.cli import main
from tests.browser.site import Lesson, say_who, visit
from tests.teacher.test_report import rows_of

DATA = Path(__file__).parent.parent / "data"
FIRST, THIRD = "fr/00_pour_commencer.ipynb", "fr/03_boucles.ipynb"
ANSWER, PREDICTION = "c00-61", "c00-08"
HOLD_THE_STORAGE = """async () => {
    const isThePupils = ({name}) => /^JupyterLite Storage.*[/] [a-z0-9]+$/.test(name);
    const {name} = (await indexedDB.databases()).find(isThePupils);
    window.isHeld = true;
    await new Promise(held => indexedDB.open(name).onsuccess = ({target}) => {
        const files = target.result.transaction("files", "readwrite").objectStore("files");
        const hold = () => window.isHeld && (files.count().onsuccess = hold);
        held(hold());
    });
}"""
FILL_THE_STORAGE = """({name, version, stores}) => new Promise(filled => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
        for (const [store, entries] of Object.entries(stores)) {
            const made = request.result.createObjectStore(store);
            for (const [key, value] of Object.entries(entries)) made.put(value, key);
        }
    };
    request.onsuccess = () => filled(request.result.close());
})"""


@pytest.fixture(autouse=True)
def no_python(pupils_site):
    """Work is kept whether or not Python starts, and starting it for each page takes seconds."""
    pupils_site.has_python = False


def write_answer(lesson, words, cell=ANSWER):
    lesson.cell(cell).dblclick()
    lesson.page.keyboard.press("Control+End")
    lesson.page.keyboard.type(words)


def front_page(browser, server):
    page = browser.new_page()
    page.goto(f"{server.url}/#fr")
    return page


def take_back(page, path, pupil=None):
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Ouvrir mon notebook").click()
    chooser.value.set_files(path)
    if pupil:
        say_who(page, pupil)
    page.wait_for_url("**.ipynb")
    return Lesson(page, wait=False)


def test_two_pupils_in_turn(chrome, pupils_site, tmp_path):
    lea = Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil="Léa <b>Roy")
    write_answer(lea, "se mexer, comer")
    lea.saved()
    lea.close()

    # The next one comes by a direct link, and is told whose work this is.
    other = Lesson.open(chrome, pupils_site.url, FIRST, wait=False)
    page = other.page
    expect(page.locator(".cellsim-greeting")).to_contain_text("Léa <b>Roy")
    page.get_by_role("button", name="Je suis quelqu’un d’autre").click()
    tom = other.after_reload(lambda: say_who(page, "Tom"))
    assert tom.text(ANSWER) == ""
    write_answer(tom, "grandir")
    tom.hand_in(tmp_path / "tom.ipynb")
    assert (
        json.loads((tmp_path / "tom.ipynb").read_bytes())["metadata"]["cellsim"]["pupil"] == "Tom"
    )
    page.get_by_role("link", name="Leçons").click()
    page.once("dialog", lambda box: box.accept())
    with page.expect_event("load"):
        page.get_by_role("button", name="Effacer").click()
    page.close()

    lea = Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil="Léa <b>Roy")
    assert lea.text(ANSWER) == "se mexer, comer"
    lea.page.locator(".cellsim-pupil").click()
    assert lea.after_reload(lambda: say_who(lea.page, "Tom")).text(ANSWER) == ""


def test_school_home_and_school_again_with_one_file(playwright, chrome, pupils_site, tmp_path):
    school, file = Lesson.open(chrome, pupils_site.url, FIRST, wait=False), tmp_path / "in/a.ipynb"
    write_answer(school, "bouger")
    assert ["Compter" in line for line in school.hand_in(file)] == [True]
    school.close()

    with visit(playwright, tmp_path / "home") as browser:
        pupils_site.has_python = True
        home = Lesson(take_back(front_page(browser, pupils_site), file, "léa roy").page)
        write_answer(home, ", manger")
        home.retype(PREDICTION, "reponse =", "reponse = 5")
        expect(home.page.locator(".cellsim-right")).to_be_visible()
        assert home.hand_in(file) == []
        home.retype(PREDICTION, "reponse =", "reponse = 6", run=False)
        assert "non vérifié" in home.hand_in(tmp_path / "in/changed.ipynb")[0]

    pupils_site.has_python = False
    school = take_back(front_page(chrome, pupils_site), file)
    assert school.text(ANSWER) == "bouger, manger"
    school.page.get_by_role("link", name="Leçons").click()
    expect(school.page.locator(".progress:visible")).to_have_text("✓ 1 / 1")
    school.page.get_by_role("link", name="Pour commencer").click()
    assert "reponse = 5" in Lesson(school.page, wait=False).text(PREDICTION)

    options = f"--output={tmp_path / 'marks.csv'}", f"--feedback={tmp_path / 'pages'}"
    main(["report", str(file.parent), *options])
    marks = [row["glider_cells"][:5] for row in rows_of(tmp_path / "marks.csv").values()]
    assert marks == ["juste", "écrit"]
    assert "</b> · bouger, manger</p>" in (tmp_path / "pages/index.html").read_text("utf-8")


def test_two_tabs_lose_nothing(chrome, pupils_site):
    one, two = (Lesson.open(chrome, pupils_site.url, FIRST, wait=False) for _tab in range(2))
    write_answer(one, "un")
    two.page.wait_for_function("jupyterapp.shell.currentWidget.model.toString().includes('\"un\"')")
    write_answer(two, " deux")
    two.retype(PREDICTION, "reponse =", "reponse = 7", run=False)
    one.page.wait_for_function("jupyterapp.shell.currentWidget.model.toString().includes('= 7')")
    one.page.keyboard.type("!")  # Its caret is still in the cell that the other tab has changed.
    two.close()
    one = one.after_reload(one.page.reload)  # at once, before the timed save
    assert sorted(one.text(ANSWER)) == sorted("un deux!") and "= 7" in one.text(PREDICTION)


def test_stray_keys_harm_nothing_and_a_version_can_be_restored(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, FIRST, wait=False)
    page, blank = lesson.page, lesson.sources()
    lesson.cell("c00-05").click()
    page.keyboard.type("add, mixx 1")
    assert lesson.sources() == blank
    write_answer(lesson, "une heure de travail")
    page.get_by_role("button", name="Versions").click()
    lesson = lesson.after_reload(page.locator(".cellsim-afresh").click)
    assert lesson.sources() == blank
    page.get_by_role("button", name="Versions").click()
    lesson = lesson.after_reload(page.locator(".cellsim-history li button").first.click)
    assert lesson.text(ANSWER) == "une heure de travail"


def test_a_slow_or_failed_save_is_told_and_delays_no_other(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, THIRD, wait=False)
    page, warning = lesson.page, lesson.page.locator(".cellsim-not-stored")
    page.evaluate(HOLD_THE_STORAGE)
    lesson.write("during", 0)
    expect(warning).to_be_visible()
    with page.expect_download() as download:
        warning.get_by_role("button").click()
    assert b'"during"' in download.value.path().read_bytes()
    page.evaluate("window.isHeld = false")
    expect(warning).to_be_hidden()

    page.evaluate("window.put = IDBObjectStore.prototype.put, 0")
    page.evaluate("IDBObjectStore.prototype.put = function () { this.transaction.abort() }, 0")
    lesson.write("with a full disk", 0)
    expect(warning).to_be_visible()
    page.evaluate("IDBObjectStore.prototype.put = window.put, 0")
    lesson.write("after", 0)
    expect(warning).to_be_hidden()
    assert lesson.after_reload(page.reload).sources()[0] == "after"


def with_storage(browser, server, language, files):
    """Fill the browser's storage as an earlier release's site left it."""
    database = json.loads((DATA / "format_2/storage.json").read_bytes())
    folder = server.url.rpartition("/")[2]
    database["name"] = database["name"].replace("FOLDER/pt", f"{folder}/{language}")
    (model,) = (file for file in database["stores"]["files"].values() if file["type"] == "notebook")
    if files:
        database["stores"]["files"] = {
            name: model | {"name": name, "path": name, "content": content}
            for name, content in files.items()
        }
    page = browser.new_page()
    page.goto(f"{server.url}/{language}/files/")
    page.evaluate(FILL_THE_STORAGE, database)
    page.close()
    return database["stores"]["files"]


def test_work_of_format_2_opens_whole_and_is_carried_into_a_correction(chrome, pupils_site):
    stored = with_storage(chrome, pupils_site, "pt", None)["03_lacos.ipynb"]["content"]["cells"]
    lesson = Lesson.open(chrome, pupils_site.url, "pt/03_lacos.ipynb", wait=False)
    assert lesson.cells() == stored
    work = [cell["source"] for cell in stored if "cellsim-right" in json.dumps(cell)]
    lesson = lesson.after_reload(lesson.page.locator(".cellsim-take").click)
    assert len(work) == 3 and set(work) < set(lesson.sources())
    assert any("board_period" in source for source in lesson.sources())
    expect(lesson.page.locator(".cellsim-newer")).to_be_hidden()
    lesson.page.get_by_role("button", name="Versões").click()
    lesson = lesson.after_reload(lesson.page.locator(".cellsim-history li button").first.click)
    assert lesson.sources() == [cell["source"] for cell in stored]


@pytest.mark.parametrize("name", ["03 Zoé #1.ipynb", "03_boucles.nouvelle.ipynb", "100%.ipynb"])
def test_a_card_opens_the_renamed_or_second_copy_of_format_3(name, chrome, pupils_site):
    worked, blank = (
        json.loads((DATA / "format_3" / path).read_bytes())
        for path in ("answered.ipynb", f"folder/{THIRD}")
    )
    with_storage(chrome, pupils_site, "fr", {name: worked, "03_boucles.ipynb": blank})
    page = front_page(chrome, pupils_site)
    page.get_by_role("button", name="Qui travaille").click()
    say_who(page, "Zoé")
    expect(page.locator(".progress:visible")).to_have_text("✓ 2 / 2")
    expect(page.locator(".files li:visible")).to_have_count(2)
    page.get_by_role("link", name="avec des boucles").click()
    sources = ["".join(cell["source"]) for cell in worked["cells"]]
    assert Lesson(page, wait=False).sources() == sources
    page.get_by_role("link", name="Leçons").click()
    page.locator(".files a:visible", has_not_text="(2)").click()
    assert Lesson(page, wait=False).sources() == sources
