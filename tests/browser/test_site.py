"""The built site: its Python, its links, and the hosts and devices that it must work on."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cellsim.teacher.folders import hashed
from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons
from tests.browser import site
from tests.browser.driver import Lab, free_port, serving, work_the_whole_program
from tests.browser.site import Lesson, hosted, say_who, visit

FIRST = "fr/00_pour_commencer.ipynb"
NOTE_ANY_WARNING = """() => {
    const note = document.querySelector(".cellsim-not-stored");
    new MutationObserver(() => window.wasWarned ||= !note.hidden).observe(note, {attributes: true});
}"""
LEFT_EDGES = """line => {
    const all = document.createRange();
    all.selectNodeContents(line);
    const rows = Map.groupBy(all.getClientRects(), box => Math.round(box.bottom / 8));
    return [...rows.values()].map(boxes => Math.min(...boxes.map(box => box.left)));
}"""


def run_the_first_lab(lesson):
    lesson.scroll_to("play=True", first=True).locator(".cm-content").click()
    lesson.page.keyboard.press("Shift+Enter")
    Lab(lesson.page.locator(".cellsim-player").first).until("time > 5")


def test_links_lead_to_their_lesson_under_serve(chrome, built_site):
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = [sys.executable, "-c", "from cellsim.cli import main; main()", "serve", built_site]
    with serving([*command, f"--port={port}", "--host=127.0.0.1"], url):
        lesson = Lesson.open(chrome, url, FIRST, wait=False)
        page = lesson.page
        with chrome.expect_page() as opened:
            lesson.cell("c00-11")
            page.get_by_role("link", name="liste des noms").click()
        expect(opened.value.get_by_role("heading")).to_contain_text("Les noms du cours")
        lesson.cell("c00-63").get_by_role("link").click()
        page.wait_for_url("**01_histoire.ipynb")
        assert Lesson(page, wait=False).sources()[0].startswith("# 01")


def test_after_one_visit_the_course_works_whatever_the_network(playwright, built_site, tmp_path):
    copy = shutil.copytree(built_site, tmp_path / "www/cours")
    headers = {"Cache-Control": "no-store"}  # Or the browser's own cache would hide a gap in ours.
    with visit(playwright, tmp_path / "profile") as browser, hosted(copy, 0, headers) as server:
        lesson = Lesson.open(browser, server.url, FIRST)
        assert sum(server.sent) < 38e6
        run_the_first_lab(lesson)
        expect(lesson.page.locator(".cellsim-fetching")).to_contain_text("%")
        lesson.page.get_by_role("link", name="Leçons").click()
        expect(lesson.page.locator(".cellsim-kept:visible")).to_be_visible(timeout=120_000)

    with visit(playwright, tmp_path / "profile") as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/pt/notebooks/index.html?path=00_comece_aqui.ipynb")
        expect(page.locator(".cellsim-not-kept:visible")).to_contain_text("não está guardada")
        say_who(page, "Léa Roy")
        page.get_by_role("link", name="français").click()
        page.get_by_role("link", name="Tout compter").click()
        lesson = Lesson(page, pupil=None)
        lesson.run("from scipy.signal import convolve2d\nprint(convolve2d([[6]], [[7]]))", 1)
        assert lesson.cells()[1]["outputs"][0]["text"] == "[[42]]\n"

        with hosted(copy, server.server_port, headers) as server:
            for server.fault in ("filter", "cut", "stall"):
                page.get_by_role("link", name="Leçons").click()
                expect(page.locator(".cellsim-kept:visible")).to_be_visible()
                page.get_by_role("link", name="Commencer", exact=True).click()
                run_the_first_lab(Lesson(page, pupil=None))

        front, listing = copy / "index.html", copy / "offline.json"
        old = hashed(front)[:16]
        front.write_bytes(front.read_bytes().replace(b"Tout compter", b"Nouveau titre"))
        listing.write_text(listing.read_text().replace(old, hashed(front)[:16]))
        with hosted(copy, server.server_port) as server:
            page.get_by_role("link", name="Leçons").click()
            expect(page.get_by_role("link", name="Nouveau titre")).to_be_visible()
            assert sum(server.sent) < 1e6  # Only what has changed is fetched.
            page.evaluate("caches.keys().then(names => names.map(name => caches.delete(name)))")
            server.withheld = ("scipy",)
            page.reload()
            expect(page.locator(".cellsim-unfinished:visible")).to_be_attached(timeout=120_000)
            expect(page.locator(".cellsim-kept:visible")).to_have_count(0)
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize(
    ("part", "message", "words"),
    [("comlink.worker", "failed", "Python"), ("extensions/anywidget", "no-labs", "labos")],
)
def test_a_part_that_fails_to_start_says_so(part, message, words, chrome, built_site):
    with hosted(built_site) as server:
        server.withheld = (part,)
        page = Lesson.open(chrome, server.url, FIRST, wait=False).page
        expect(page.locator(f".cellsim-{message}")).to_be_visible(timeout=90_000)
        expect(page.locator(f".cellsim-{message}")).to_contain_text(words)


def test_a_lab_that_does_not_show_says_so(chrome, pupils_site):
    chrome.add_init_script("AbortSignal.any = () => { throw new Error('as in an old browser') }")
    lesson = Lesson.open(chrome, pupils_site.url, FIRST)
    lesson.run("labs.life()", 2)
    expect(lesson.page.locator(".cellsim-no-labs")).to_be_visible()


def test_there_is_no_false_alarm(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, FIRST)
    page = lesson.page

    def shown(code):
        lesson.run(code, 4)
        return "".join(str(o.get("text", o.get("traceback"))) for o in lesson.cells()[4]["outputs"])

    page.evaluate(NOTE_ANY_WARNING)
    board = "for i in range(40):\n    for j in range(60): print('.', end='')\n    print()"
    assert shown(board) == ("." * 60 + "\n") * 40
    assert shown("for i in range(1900): print(i, flush=True)").split()[-1] == "1899"
    assert not page.evaluate("window.wasWarned")
    for code in ("%matplotlib notebook", "%matplotlib widget"):
        assert "%matplotlib inline" in shown(code)
    film = "FuncAnimation(plt.figure(), print, 2).to_html5_video()"
    imports = "import matplotlib.pyplot as plt\nfrom matplotlib.animation import FuncAnimation"
    assert "écrivez to_jshtml()" in shown(f"{imports}\n{film}")

    lesson.start("import time\nprint('go')\nwhile True: time.sleep(0.01)", 4)
    expect(page.locator(".jp-OutputArea-output", has_text="go")).to_be_visible()
    page.locator('[data-command="notebook:interrupt-kernel"]').first.click()
    expect(page.locator(".jp-OutputArea-output", has_text="ligne 3")).to_be_visible()

    lesson.retype("c00-08", "reponse =", "reponse = 5")
    expect(page.locator(".cellsim-right")).to_be_visible()
    lesson.saved()
    page.reload()
    Lesson(page).cell("c00-50").locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".cellsim-score")).to_contain_text("1 sur 1")


def test_it_starts_on_a_host_that_isolates_it_and_in_an_older_browser(chrome, built_site):
    headers = {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
    }
    chrome.add_init_script("delete Promise.withResolvers")
    with hosted(built_site, headers=headers) as server:
        run_the_first_lab(Lesson.open(chrome, server.url, FIRST))
        chrome.add_init_script("delete Array.prototype.toSorted")
        for place in ("#fr", "fr/notebooks/index.html?path=01_histoire.ipynb"):
            page = chrome.new_page()
            page.goto(f"{server.url}/{place}")
            expect(page.locator(".cellsim-too-old:visible")).to_contain_text("Chrome 112")


def test_a_whole_programs_slider_moves_its_picture(chrome, pupils_site):
    work_the_whole_program(Lesson.open(chrome, pupils_site.url, "pt/04_todo_o_programa.ipynb"))


def test_endless_code_leaves_the_page_usable(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, "fr/00_pour_commencer.ipynb")
    page, cell = lesson.page, lesson.index("labs.")
    lesson.run("kept = 7\nn = 0\nwhile n < 10:\n    print(n)", cell)
    shown = json.dumps(lesson.cells()[cell]["outputs"])
    assert "KeyboardInterrupt" in shown and len(shown) < 50_000

    expect(page.locator(".cellsim-flooded")).to_contain_text("boucle")
    page.locator(".cellsim-flooded button").click()

    redraw = "while True:\n    clear_output(wait=True)\n    print(1)"
    lesson.run(f"from IPython.display import clear_output\n{redraw}", cell)
    page.locator(".cellsim-flooded button").click()

    stop = page.locator('[data-command="notebook:interrupt-kernel"]').first
    lesson.start("print('go')\nwhile True: pass", cell)
    expect(page.locator(".jp-OutputArea-output", has_text="go")).to_be_visible()
    page.locator(".cellsim-long .cellsim-stop").click()  # It shows after ten seconds.
    expect(
        page.locator(".jp-OutputArea-output", has_text="2\xa0: while True: pass")
    ).to_be_visible()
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


def test_a_missing_lesson_leads_to_the_front_page(chrome, pupils_site):
    page = chrome.new_page()
    page.goto(f"{pupils_site.url}/fr/notebooks/index.html?path=nulle-part.ipynb")
    say_who(page, "Léa")
    expect(page.locator(".cellsim-missing:visible")).to_contain_text("leçon")


def test_a_whole_lesson_by_touch_on_a_phone_over_plain_http(playwright, pupils_site, tmp_path):
    url = pupils_site.url.replace("127.0.0.1", site.SCHOOL)
    phone = {"has_touch": True, "is_mobile": True, "locale": "fr-FR"}
    with visit(playwright, tmp_path / "profile", 390, 844, **phone) as browser:
        page = browser.new_page()
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("link", name="Commencer", exact=True).tap()
        lesson = Lesson(page)
        page.locator(".cellsim-no-files").get_by_role("button").tap()
        run = page.locator('[data-command="notebook:run-cell-and-select-next"]').first
        assert run.bounding_box()["height"] >= 40

        lesson.scroll_to("play=True").locator(".cm-content").tap()
        run.tap()
        lab = Lab(page.locator(".cellsim-player"))
        box = lab.canvas.bounding_box()
        assert box["x"] >= 0 and box["width"] > 300 and box["x"] + box["width"] <= 390
        lab.until("time > 5")
        lab.root.locator(".cellsim-play").tap()
        lab.expect_playing(False)
        before = lab.status.inner_text()
        lab.swipe((30, 200), (30, 100))  # It scrolls, and draws nothing.
        assert lab.canvas.bounding_box()["y"] < box["y"] and lab.status.inner_text() == before
        run.tap()  # It goes on, and leaves the lab as it is.
        expect(lesson.cell("c00-05")).to_have_class(re.compile("jp-mod-active"))
        assert lab.status.inner_text() == before

        lesson.cell("c00-04")
        lab.root.get_by_role("button", name="Qu’est-ce que c’est").tap()
        expect(lab.notice).to_contain_text("Canon")
        expect(lab.notice).to_be_in_viewport()
        page.keyboard.press("Shift+Enter")
        expect(lesson.cell("c00-05")).to_have_class(re.compile("jp-mod-active"))

        long_line = "if 1:\n        words = [" + "'word', " * 12 + "]"
        lesson.run(f"{long_line}\nplots.boards([[[0, 1]]] * 5)", 4)
        cell = lesson.cell("c00-06")
        first, *others = cell.locator(".cm-line", has_text="words").evaluate(LEFT_EDGES)
        assert others and all(left > first + 60 for left in others)  # past its eight spaces
        expect(cell.locator(".cellsim-wide img")).to_be_visible()
        assert cell.locator("img").evaluate("img => img.width / img.naturalWidth") > 0.69

        lesson.cell("c00-08").locator(".cm-line", has_text="reponse =").tap()
        for key in ("End", "Backspace", "Backspace", "Backspace", "5"):
            page.keyboard.press(key)
        run.tap()
        expect(page.locator(".cellsim-right")).to_be_attached()
        lesson.cell("c00-61").tap()
        page.keyboard.type("se nourrir")
        page.get_by_role("button", name="Rendre").tap()
        expect(page.locator(".cellsim-complete")).to_be_visible()
        with page.expect_download() as download:
            page.locator(".cellsim-download").tap()
        assert b"se nourrir" in Path(download.value.path()).read_bytes()
        page.locator(".cellsim-who").get_by_role("button", name="Léa Roy").tap()
        lesson.cell("c00-63").get_by_role("link").tap()
        page.wait_for_url("**01_histoire.ipynb")


def test_a_file_that_a_cell_writes_joins_the_pupils_files(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, FIRST)
    lesson.run("labs.life().save_gif('vie.gif', 3);", 2)
    page = lesson.page
    page.get_by_role("link", name="Leçons").click()
    with page.expect_download() as download:
        page.locator("li", has_text="vie.gif").get_by_role("button", name="Télécharger").click()
    assert Path(download.value.path()).read_bytes().startswith(b"GIF89a")


def test_an_endless_loop_ends_in_the_checker_and_in_a_lab(chrome, pupils_site):
    lesson = Lesson.open(chrome, pupils_site.url, "pt/00_comece_aqui.ipynb")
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


def test_opened_as_a_file_the_front_page_says_what_to_do(chrome, pupils_site):
    page = chrome.new_page()
    for url, count in ((pupils_site.url, 0), (pupils_site.file_url, 1)):
        page.goto(url)
        expect(page.get_by_text("cellsim serve").filter(visible=True)).to_have_count(count)
    first = page.locator("canvas").screenshot()
    page.wait_for_timeout(500)
    assert page.locator("canvas").screenshot() != first


SOURCES = [
    path for each, own in TEACHER_FOLDERS.items() for path in lessons(NOTEBOOKS / each / own)
]


@pytest.mark.whole_site
@pytest.mark.parametrize("path", SOURCES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_teachers_lesson_runs(path, playwright, teachers_site, tmp_path):
    with visit(playwright, tmp_path) as browser, hosted(teachers_site) as server:
        lesson = Lesson.open(browser, server.url, path.relative_to(NOTEBOOKS).as_posix())
        lesson.command("notebook:run-all-cells", seconds=900)
        code = [cell for cell in lesson.cells() if cell["cell_type"] == "code"]
        outputs = [output for cell in code for output in cell["outputs"]]
        assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        verdicts = re.findall(r"cellsim-verdict cellsim-(\w+)", json.dumps(outputs))
        assert verdicts == ["right"] * sum("\ncheck(" in cell["source"] for cell in code)
        if "_program" in path.stem:
            work_the_whole_program(lesson)
        else:
            first = lesson.scroll_to("play=True", first=True)
            Lab(first.locator(".cellsim-player")).until("time > 1")
    shutil.rmtree(tmp_path)  # Each browser's cache holds the whole site.
