"""On the site, each pupil's work is kept, and kept apart."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cellsim.cli import main
from tests.browser.site import Lesson, say_who, visit
from tests.teacher.test_report import rows_of

DATA = Path(__file__).parent.parent / "data"
FIRST, THIRD = "fr/00_pour_commencer.ipynb", "fr/03_boucles.ipynb"
ANSWER, PREDICTION = "c00-61", "c00-08"
PYTHON = ("/pyodide/", "/python/")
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
    pupils_site.withheld = PYTHON


def write_answer(lesson, words, cell=ANSWER):
    lesson.cell(cell).dblclick()
    lesson.page.keyboard.press("Control+End")
    lesson.page.keyboard.type(words)
    assert lesson.text(cell).endswith(words), [s for s in lesson.sources() if words in s]


def front_page(browser, server):
    page = browser.new_page()
    page.goto(f"{server.url}/#fr")
    return page


def choose_file(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Ouvrir mon notebook").click()
    chooser.value.set_files(path)


def take_back(page, path, pupil="Léa Roy", is_new=False):
    """A device that knows nobody asks for the name only once it is needed."""
    if not is_new:
        say_who(page, pupil)
    choose_file(page, path)
    if is_new:
        say_who(page, pupil)
    page.wait_for_url("**.ipynb")
    return Lesson(page, wait=False, pupil=None)


def restore_the_latest(lesson):
    lesson.page.locator(".cellsim-versions").click()
    lesson.page.locator(".cellsim-history summary").first.click()
    return lesson.after_reload(lesson.page.locator(".cellsim-history details button").first.click)


def test_two_pupils_in_turn(chrome, pupils_site, tmp_path):
    tom = Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil="Tom <b>Roy")
    page, question = tom.page, tom.page.locator(".cellsim-who")
    write_answer(tom, "bouger")
    tom.hand_in(tmp_path / "tom.ipynb", goes_on=False)
    expect(question).to_contain_text("téléchargements")
    for _press in range(3):
        page.keyboard.press("Escape")
    expect(question).to_be_visible()

    page.goto(page.url)  # Inès types the lesson's address in his tab.
    ines = Lesson(page, wait=False, pupil="Inès")
    assert ines.text(ANSWER) == ""
    write_answer(ines, "grandir")
    ines.hand_in(tmp_path / "ines.ipynb")
    signed = json.loads((tmp_path / "ines.ipynb").read_bytes())
    assert signed["metadata"]["cellsim"]["pupil"] == "Inès" and "bouger" not in str(signed["cells"])
    page.get_by_role("link", name="Leçons").click()
    page.once("dialog", lambda box: box.accept())
    with page.expect_event("load"):
        page.get_by_role("button", name="Effacer").click()
    page.close()

    tom = Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil="Tom <b>Roy")
    assert tom.text(ANSWER) == "bouger"
    tom.page.locator(".cellsim-pupil").click()
    assert tom.after_reload(lambda: say_who(tom.page, "Inès"), pupil=None).text(ANSWER) == ""


def test_it_asks_after_an_absence_until_the_device_has_an_owner(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, FIRST, wait=False)
    page, question = lesson.page, lesson.page.locator(".cellsim-who")
    write_answer(lesson, "bouger")
    page.evaluate("window.now = Date.now, Date.now = () => now() + 11 * 60_000, 0")
    page.keyboard.type("xy")  # Someone else has sat down.
    expect(question).to_be_visible()
    assert lesson.text(ANSWER) == "bouger"
    page.locator(".cellsim-alone").check()
    say_who(page, "Léa Roy")
    lesson.saved()
    assert Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil=None).text(ANSWER)


def test_a_known_name_gets_a_question(chrome, pupils_site):
    first = Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil="Léa Dupont")
    write_answer(first, "bouger")
    first.saved()
    page = first.page
    page.reload()
    say_who(page, "lea  dupont")
    page.get_by_role("button", name="Non, nous portons").click()
    expect(page.locator(".cellsim-name-taken")).to_be_visible()
    page.keyboard.type(" B\n")
    expect(page.locator(".cellsim-pupil")).to_have_text("lea dupont B")
    assert Lesson(page, wait=False, pupil=None).text(ANSWER) == ""
    page.reload()
    say_who(page, "LÉA DUPONT")
    page.get_by_role("button", name="Oui, ouvrir").click()
    expect(page.locator(".cellsim-who")).to_be_hidden()
    assert Lesson(page, wait=False, pupil=None).text(ANSWER) == "bouger"


def test_hand_in_changes_pupil_and_a_file_opens_under_its_own_name(chrome, pupils_site, tmp_path):
    zoe = Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil="Zoé")
    page, file = zoe.page, tmp_path / "tom.ipynb"
    write_answer(zoe, "de Tom")  # by mistake, under her name
    page.locator(".cellsim-hand-in").click()
    page.get_by_role("button", name="Je suis quelqu’un d’autre").click()
    say_who(page, "Tom")
    tom = zoe.after_reload(page.get_by_role("button", name="Oui, le copier").click, pupil=None)
    write_answer(tom, ", et la suite")
    tom.hand_in(file)
    page.close()

    page = front_page(chrome, pupils_site)
    say_who(page, "Zoé")
    choose_file(page, file)
    page.get_by_role("button", name="Je suis Tom").click()
    page.wait_for_url("**.ipynb")
    assert Lesson(page, wait=False, pupil=None).text(ANSWER) == "de Tom, et la suite"
    expect(page.locator(".cellsim-pupil")).to_have_text("Tom")
    zoe = Lesson.open(chrome, pupils_site.url, FIRST, wait=False, pupil="Zoé")
    assert zoe.text(ANSWER) == "de Tom"
    expect(page.locator(".cellsim-who")).to_be_visible()  # Tom's tab has seen her come.


def test_a_file_undoes_no_newer_work(chrome, pupils_site, tmp_path):
    school, file = Lesson.open(chrome, pupils_site.url, FIRST, wait=False), tmp_path / "a.ipynb"
    write_answer(school, "bouger")
    school.hand_in(file)
    write_answer(school, ", manger")
    school.saved()
    school.close()
    school = take_back(front_page(chrome, pupils_site), file)
    assert school.text(ANSWER) == "bouger, manger"
    expect(school.page.locator(".cellsim-nothing-new")).to_be_visible()
    school.close()

    file.write_text(file.read_text("utf-8").replace('"bouger"', '"bouger, grandir"'), "utf-8")
    school = take_back(front_page(chrome, pupils_site), file)
    assert school.text(ANSWER) == "bouger, manger"
    school.page.get_by_role("button", name="Voir").click()
    expect(school.page.locator(".cellsim-aside")).to_be_in_viewport()
    expect(school.page.locator(".cellsim-aside")).to_contain_text(
        re.compile("autre texte.*grandir")
    )


def test_school_home_and_school_again_with_one_file(playwright, chrome, pupils_site, tmp_path):
    school, file = Lesson.open(chrome, pupils_site.url, FIRST, wait=False), tmp_path / "in/a.ipynb"
    write_answer(school, "bouger")
    assert ["Compter" in line for line in school.hand_in(file)] == [True]
    school.close()

    with visit(playwright, tmp_path / "home") as browser:
        pupils_site.withheld = ()
        home = Lesson(take_back(front_page(browser, pupils_site), file, "léa roy", True).page)
        write_answer(home, ", manger")
        home.retype(PREDICTION, "reponse =", "reponse = 5")
        expect(home.page.locator(".cellsim-right")).to_be_visible()
        assert home.hand_in(file) == []
        home.retype(PREDICTION, "reponse =", "reponse = 6", run=False)
        assert "non vérifié" in home.hand_in(tmp_path / "in/changed.ipynb")[0]

    pupils_site.withheld = PYTHON
    school = take_back(front_page(chrome, pupils_site), file)
    assert school.text(ANSWER) == "bouger, manger"
    school.page.get_by_role("link", name="Leçons").click()
    expect(school.page.locator(".progress:visible")).to_have_text("✓ 1 / 1")
    school.page.get_by_role("link", name="Pour commencer").click()
    assert "reponse = 5" in Lesson(school.page, wait=False, pupil=None).text(PREDICTION)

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


def test_slips_harm_nothing_and_a_sentence_reaches_its_box(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, FIRST, wait=False)
    page, blank = lesson.page, lesson.sources()
    lesson.cell("c00-05").dblclick()
    page.keyboard.type("add, mixx 1\nmore")
    page.keyboard.press("Control+Backspace")
    lesson.cell("c00-07").locator("summary").dblclick()
    assert lesson.sources() == blank
    expect(page.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(0)

    lesson.cell("c00-60").click()
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("Bouger")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("manger")
    lesson.cell("c00-60").click()
    page.keyboard.type(", grandir")
    assert lesson.text(ANSWER) == "Bouger\nmanger, grandir"
    assert len(set(lesson.sources()) - set(blank)) == 1


def test_nothing_is_lost_by_one_tap(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, FIRST, wait=False)
    page, blank = lesson.page, lesson.sources()
    lesson.cell("c00-06").locator(".cm-content").click()
    page.locator('[data-command="notebook:insert-cell-below"]').first.click()
    page.locator(".jp-Cell.jp-mod-active .cm-content").click()
    page.keyboard.type("mine = 1")
    with_mine = lesson.sources()
    page.locator('[data-command="notebook:delete-cell"]').first.click()
    assert lesson.sources() == blank
    page.get_by_role("button", name="La rétablir").click()
    assert lesson.sources() == with_mine

    write_answer(lesson, "une heure")
    lesson.saved()
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    page.get_by_role("button", name="Versions").click()
    page.locator("summary", has_text="avant une suppression").first.click()
    expect(page.locator(".cellsim-history pre:visible")).to_have_text(["mine = 1", "une heure"])
    lesson = lesson.after_reload(page.locator(".cellsim-afresh").click, pupil=None)
    assert lesson.sources() == blank
    assert restore_the_latest(lesson).sources() == with_mine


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
    assert len(work) == 3 and all(each in "".join(lesson.sources()) for each in work)
    assert any("board_period" in source for source in lesson.sources())
    expect(lesson.page.locator(".cellsim-newer")).to_be_hidden()
    assert restore_the_latest(lesson).sources() == [cell["source"] for cell in stored]


def test_what_release_4_stored_opens_whole(chrome, pupils_site):
    """The file holds all that its site had left in a browser, after two pupils."""
    folder = pupils_site.url.rpartition("/")[2]
    saved = (DATA / "format_4/storage.json").read_text("utf-8").replace("FOLDER", folder)
    databases, local = json.loads(saved)
    page = chrome.new_page()
    page.goto(f"{pupils_site.url}/fr/files/")
    for database in databases:
        page.evaluate(FILL_THE_STORAGE, database)
    page.evaluate("entries => Object.assign(localStorage, entries)", local)

    assert Lesson.open(chrome, pupils_site.url, FIRST, False, "Tom").text(ANSWER) == "grandir"
    lea = Lesson.open(chrome, pupils_site.url, FIRST, wait=False)
    assert lea.text(ANSWER) == "bouger, et ses derniers mots"
    lea = lea.after_reload(lea.page.locator(".cellsim-take").click, pupil=None)
    assert lea.text(ANSWER) == "bouger, et ses derniers mots"
    expect(lea.cell(PREDICTION).locator(".cellsim-right")).to_be_visible()
    lea.page.locator(".cellsim-versions").click()
    expect(lea.page.locator(".cellsim-history pre", has_text="premier jet")).to_have_count(1)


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
