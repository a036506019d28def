"""The built site, as a pupil uses it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from cellsim.cli import main
from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load
from tests.browser import site
from tests.browser.driver import CHROMIUM, Lab
from tests.browser.site import Lesson, hosted, visit

FORMAT_2 = Path(__file__).parent.parent / "data/format_2"
LESSON = "fr/03_boucles.ipynb"
HOLD_THE_STORAGE = """async () => {
    const {name} = (await indexedDB.databases()).find(({name}) => name.includes("Storage"));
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


@pytest.fixture(scope="module")
def playwright(require):
    require(CHROMIUM, "Chromium")
    require(site.PYODIDE, "Pyodide (CELLSIM_PYODIDE)")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def pupils_site(playwright, built_site):
    with hosted(built_site) as server:
        yield server


@pytest.fixture
def browser(playwright, tmp_path):
    with visit(playwright, tmp_path / "profile") as browser:
        yield browser
    shutil.rmtree(tmp_path / "profile")  # Its cache holds the whole site.


def test_a_pupil_works_comes_back_and_hands_in(playwright, pupils_site, tmp_path):
    solved, server = load(NOTEBOOKS / "pt/professor/03_lacos.ipynb"), pupils_site
    answer = next(cell.source for cell in solved.cells if "def contar_vizinhas" in cell.source)
    server.sent.clear()
    with visit(playwright, tmp_path / "profile", locale="pt-BR") as browser:
        page = browser.new_page()
        page.goto(server.url)
        page.get_by_role("link", name="laços").click()
        expect(page.get_by_text("O Python está carregando")).to_be_visible()
        lesson = Lesson(page)
        expect(page.get_by_role("menuitem").first).to_have_text("Arquivo")
        lesson.run(
            answer, lesson.index("def contar_vizinhas", first=True)
        )  # The first cell has run by itself.
        expect(page.locator(".cellsim-right")).to_have_count(1)
        assert sum(server.sent) < 42e6
        lesson.command("notebook:run-all-cells")
        Lab(lesson.scroll_to(", step=").locator(".cellsim-player")).until("time > 5")
        page.get_by_role("link", name="← Aulas").click()
        expect(page.locator(".progress:visible")).to_have_text("1 / 2")

    with visit(playwright, tmp_path / "profile") as browser:
        lesson = Lesson.open(browser, server.url, "pt/03_lacos.ipynb", wait=False)
        assert answer in lesson.sources()
        lesson.hand_in("Entregar", "Ana <b>Sá").save_as(handed := tmp_path / "in/download")
    main(["report", str(handed.parent), f"--output={tmp_path / 'marks.csv'}"])
    row = (tmp_path / "marks.csv").read_text("utf-8").splitlines()[1]
    assert row.startswith("Ana <b>Sá (download);03;1;5;") and row.endswith(";1;2")

    with visit(playwright, tmp_path / "another computer", locale="pt-BR") as browser:
        page = browser.new_page()
        page.goto(server.url)
        page.locator("section:visible input[type=file]").set_input_files(handed)
        page.wait_for_url("**03_lacos.ipynb")
        assert answer in Lesson(page, wait=False).sources()


def test_endless_code_leaves_the_page_usable(browser, pupils_site):
    lesson = Lesson.open(browser, pupils_site.url, "fr/00_pour_commencer.ipynb")
    page, cell = lesson.page, lesson.index("labs.")
    lesson.run("kept = 7\nn = 0\nwhile n < 10:\n    print(n)", cell)
    shown = json.dumps(lesson.cells()[cell]["outputs"])
    assert "KeyboardInterrupt" in shown and len(shown) < 50_000

    stop = page.locator('[data-command="notebook:interrupt-kernel"]').first
    lesson.start("print('go')\nwhile True: pass", cell)
    expect(page.locator(".jp-OutputArea-output", has_text="go")).to_be_visible()
    stop.click()
    expect(page.get_by_text("KeyboardInterrupt").first).to_be_visible()
    lesson.run("print(6 * kept)", cell)
    assert lesson.cells()[cell]["outputs"][0]["text"] == "42\n"

    deaf = "print('deaf')\nwhile True:\n    try:\n        while True: pass\n    except: pass"
    lesson.start(deaf, cell)
    expect(page.locator(".jp-OutputArea-output", has_text="deaf")).to_be_visible()
    stop.click()
    expect(page.locator(".cellsim-restarted")).to_be_visible()
    expect(page.locator(".cellsim-loading")).to_be_visible()
    Lesson(page).run("import scipy.signal\ncheck('glider_cells', 5)", cell)
    expect(page.locator(".cellsim-right")).to_be_visible()


def reopened(browser, server, path):
    lesson = Lesson.open(browser, server.url, path, wait=False)
    sources = lesson.sources()
    lesson.close()
    return sources


def test_two_tabs_lose_nothing_and_a_rename_survives_a_reload(browser, pupils_site):
    one, two = (Lesson.open(browser, pupils_site.url, LESSON, wait=False) for _tab in range(2))
    for lesson in (one, two):
        expect(lesson.page.locator(".cellsim-bar")).to_be_visible()
    two.write("second tab", 0)
    two.write("# one cell, from the second", 2)
    one.write("# one cell, from the first", 2)
    one.write("first tab", 5)
    typed = {"second tab", "first tab", "# one cell, from the first", "# one cell, from the second"}
    one.page.wait_for_timeout(3000)
    assert not one.page.locator(".jp-Dialog").count() + two.page.locator(".jp-Dialog").count()
    two.close()
    assert typed <= set(reopened(browser, pupils_site, LESSON))

    said, names = [], ["04_convolution.ipynb", "", "03 Zoé #1"]
    one.page.on("dialog", lambda box: (said.append(box.message), box.accept(names.pop(0))))
    with one.page.expect_event("dialog", lambda box: box.type == "alert"):
        one.page.locator("#jp-title").click()
    one.page.locator("#jp-title").click()
    one.page.wait_for_url("**Zo*.ipynb")
    assert said[0] == "Nouveau nom" and "porte déjà ce nom" in said[1]
    expect(one.page.locator("#jp-title")).to_have_text("03 Zoé #1")
    one.page.reload()
    assert typed <= set(Lesson(one.page, wait=False).sources())
    assert not typed & set(reopened(browser, pupils_site, LESSON))


def test_the_list_of_files_renames_nothing_over_another(browser, pupils_site):
    page = browser.new_page()
    page.goto(f"{pupils_site.url}/fr/tree/index.html")
    page.get_by_text("03_boucles.ipynb").click(button="right")
    page.get_by_role("menuitem", name="Renommer").click()
    page.locator(".jp-DirListing-editor").fill("04_convolution.ipynb")
    page.keyboard.press("Enter")
    expect(page.locator(".jp-Dialog")).to_contain_text("porte déjà ce nom")


def test_a_slow_or_failed_save_is_told_and_delays_no_other(browser, pupils_site):
    lesson = Lesson.open(browser, pupils_site.url, LESSON)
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
    page.wait_for_timeout(3000)
    lesson.close()
    assert reopened(browser, pupils_site, LESSON)[0] == "after"


def test_work_stored_in_format_2_opens_whole_beside_the_newer_lesson(browser, pupils_site):
    database = json.loads((FORMAT_2 / "storage.json").read_bytes())
    page = browser.new_page()
    page.goto(f"{pupils_site.url}/pt/files/")
    database["name"] = database["name"].replace("FOLDER", pupils_site.url.rpartition("/")[2])
    page.evaluate(FILL_THE_STORAGE, database)
    stored = database["stores"]["files"]["03_lacos.ipynb"]["content"]["cells"]
    lesson = Lesson.open(browser, pupils_site.url, "pt/03_lacos.ipynb", wait=False)
    assert lesson.cells() == stored
    with browser.expect_page() as opened:
        lesson.page.locator(".cellsim-open").click()
    opened.value.wait_for_url("**03_lacos.nova.ipynb")
    todays = [cell.source for cell in load(NOTEBOOKS / "pt/03_lacos.ipynb").cells]
    assert Lesson(opened.value, wait=False).sources()[:20] == todays[:20]
    assert lesson.cells() == stored


def test_a_missing_lesson_leads_to_the_front_page(browser, pupils_site):
    page = browser.new_page()
    page.goto(f"{pupils_site.url}/fr/notebooks/index.html?path=nulle-part.ipynb")
    expect(page.locator(".missing:visible")).to_contain_text("leçon")


def test_on_a_phone_over_plain_http(playwright, pupils_site, tmp_path):
    url = pupils_site.url.replace("127.0.0.1", site.SCHOOL)
    with visit(playwright, tmp_path, 390, 844, has_touch=True, locale="fr-FR") as browser:
        page = browser.new_page()
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("link", name="Commencer", exact=True).tap()
        lesson = Lesson(page)
        expect(page.get_by_text("ne commence pas par https")).to_be_visible()
        page.get_by_role("button", name="OK").tap()

        lesson.run("from cellsim import labs, plots\nplots.counters_pdf('a.pdf')", 1)
        with page.expect_download() as download:
            page.get_by_role("link", name="Télécharger").tap()
        assert Path(download.value.path()).read_bytes().startswith(b"%PDF")

        lesson.run("lab = labs.life([[0] * 12] * 8); lab", 2)
        lab = Lab(page.locator(".cellsim-player"))
        box = lab.canvas.bounding_box()
        assert box["x"] >= 0 and box["width"] > 300 and box["x"] + box["width"] <= 390
        lab.until("canvas.width < 400")  # It is drawn again, at the phone's own size.
        square = lab.canvas.evaluate("canvas => canvas.width") / 12
        lab.swipe((1.5 * square, 2.5 * square), (3.5 * square, 2.5 * square))
        expect(lab.status).to_contain_text("population\xa0: 3")
        lab.root.locator(".cellsim-play").tap()
        lab.until("time > 5")
        lesson.saved()
        page.reload()
        assert "lab = labs.life" in Lesson(page, wait=False).cells()[2]["source"]


def test_a_file_that_a_cell_writes_joins_the_pupils_files(browser, pupils_site):
    lesson = Lesson.open(browser, pupils_site.url, "fr/00_pour_commencer.ipynb")
    lesson.run("labs.life().save_gif('vie.gif', 3);", 2)
    page = browser.new_page()
    page.goto(pupils_site.url + "/#fr")
    page.get_by_role("link", name="Mes fichiers").click()
    page.get_by_text("vie.gif").click(button="right")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Télécharger").click()
    assert Path(download.value.path()).read_bytes().startswith(b"GIF89a")


def test_an_endless_loop_ends_in_the_checker_and_in_a_lab(browser, pupils_site):
    lesson = Lesson.open(browser, pupils_site.url, "pt/00_comece_aqui.ipynb")
    lesson.run(
        "set_language('en')\n"
        "def step(board):\n    while len(board) > 3: pass\n    return board\n"
        "check('life_step', step)",
        1,
    )
    expect(lesson.page.locator(".cellsim-wrong")).to_contain_text("while len(board) > 3")
    lesson.run("labs.life(step=step)", 2)
    lab = Lab(lesson.page.locator(".cellsim-player"))
    lab.press("Step")
    expect(lab.error).to_contain_text("while len(board) > 3: pass (this is still running")
    lab.upload(b"3o!")
    expect(lab.status).to_have_text("Generation 0 · population 3")


def test_opened_as_a_file_the_front_page_says_what_to_do(browser, pupils_site):
    page = browser.new_page()
    for url, count in ((pupils_site.url, 0), (pupils_site.file_url, 1)):
        page.goto(url)
        expect(page.get_by_text("cellsim serve").filter(visible=True)).to_have_count(count)
    first = page.locator("canvas").screenshot()
    page.wait_for_timeout(500)
    assert page.locator("canvas").screenshot() != first


@pytest.fixture(scope="module")
def teachers_site(playwright, tmp_path_factory):
    with hosted(site.build(tmp_path_factory.mktemp("www") / "cours", "--teacher")) as server:
        yield server


SOURCES = [
    path for each, own in TEACHER_FOLDERS.items() for path in lessons(NOTEBOOKS / each / own)
]


@pytest.mark.whole_site
@pytest.mark.parametrize("path", SOURCES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_teachers_lesson_runs(path, playwright, teachers_site, tmp_path):
    with visit(playwright, tmp_path) as browser:
        lesson = Lesson.open(browser, teachers_site.url, path.relative_to(NOTEBOOKS).as_posix())
        lesson.command("notebook:run-all-cells")
        code = [cell for cell in lesson.cells() if cell["cell_type"] == "code"]
        outputs = [output for cell in code for output in cell["outputs"]]
        assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        verdicts = re.findall(r"cellsim-verdict cellsim-(\w+)", json.dumps(outputs))
        assert verdicts == ["right"] * sum("\ncheck(" in cell["source"] for cell in code)
        Lab(lesson.scroll_to("play=True", first=True).locator(".cellsim-player")).until("time > 1")
    shutil.rmtree(tmp_path)  # Each browser's cache holds the whole site.
