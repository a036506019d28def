"""The built site, as a pupil uses it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from cellsim.cli import main
from cellsim.course.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load
from tests.browser import site
from tests.browser.driver import CHROMIUM, Lab
from tests.browser.site import Lesson, hosted, visit


@pytest.fixture(scope="module")
def playwright(require):
    require(CHROMIUM, "Chromium")
    require(site.PYODIDE, "Pyodide (CELLSIM_PYODIDE)")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def teachers_site(playwright, tmp_path_factory):
    with hosted(site.build(tmp_path_factory.mktemp("www") / "cours", "--teacher")) as server:
        yield server


def test_a_pupil_writes_the_step_and_finds_it_the_next_day(playwright, tmp_path):
    folder = site.build(tmp_path / "www" / "2º ano", "--language=pt")
    solved = load(NOTEBOOKS / "pt/professor/03_lacos.ipynb")
    answer = next(cell.source for cell in solved.cells if "def proxima_geracao" in cell.source)
    with hosted(folder) as server:
        with visit(playwright, tmp_path / "profile") as browser:
            page = browser.new_page()
            page.goto(server.url)
            page.get_by_role("link", name="laços").click()
            expect(page.get_by_text("O Python está carregando")).to_be_visible()
            lesson = Lesson(page)
            expect(page.get_by_role("menuitem").first).to_have_text("Arquivo")
            lesson.write(answer, lesson.index("def proxima_geracao"))
            lesson.command("notebook:run-all-cells")
            lab = Lab(lesson.scroll_to(", step=").locator(".cellsim-player"))
            expect(lab.root).to_contain_text("proxima_geracao comanda")
            lab.play()
            lab.until("time > 5")
            lesson.saved()
        assert sum(server.sent) < 55e6

        server.sent.clear()
        with visit(playwright, tmp_path / "profile") as browser:
            lesson = Lesson.open(browser, server.url, "pt/03_lacos.ipynb")
            assert answer in [cell["source"] for cell in lesson.cells()]
        assert sum(server.sent) < 1e6

        site.build(folder, "--teacher")
        with visit(playwright, tmp_path / "profile") as browser:
            lesson = Lesson.open(browser, server.url, "pt/03_lacos.ipynb")
            (tmp_path / "in").mkdir()
            (tmp_path / "in/ana.ipynb").write_bytes(lesson.download("Arquivo", "Fazer download"))
            main(["report", str(tmp_path / "in"), f"--output={tmp_path / 'marks.csv'}"])
            row = (tmp_path / "marks.csv").read_text().splitlines()[1]
            assert row == "ana.ipynb,03,1,5,not started,not started,correct,not started,not started"

            lesson.scroll_to("count_with_dead_edges")
            with browser.expect_page() as opened:
                lesson.page.get_by_role("link", name="04 ·").click()
            opened.value.wait_for_url("**/pt/notebooks/*04_convolucao.ipynb")
            opened.value.close()

            # Lesson 00's way to a fresh copy.
            lesson.page.locator("#jp-title").click()
            lesson.page.locator(".jp-Dialog input").fill("03_ana.ipynb")
            lesson.page.keyboard.press("Enter")
            lesson.page.wait_for_url("**03_ana.ipynb")
            for name, is_mine in (("03_lacos", False), ("03_ana", True)):
                again = Lesson.open(browser, server.url, f"pt/{name}.ipynb", wait=False)
                assert (answer in [cell["source"] for cell in again.cells()]) == is_mine
                again.close()


def test_on_a_phone_over_plain_http(playwright, teachers_site, tmp_path):
    url = teachers_site.url.replace("127.0.0.1", site.SCHOOL)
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
            page.get_by_role("link", name="Download").tap()
        assert Path(download.value.path()).read_bytes().startswith(b"%PDF")

        lesson.run("lab = labs.life([[0] * 12] * 8); lab", 2)
        lab = Lab(page.locator(".cellsim-player"))
        box = lab.canvas.bounding_box()
        assert box["x"] >= 0 and box["width"] > 300 and box["x"] + box["width"] <= 390
        lab.swipe((75, 125), (175, 125))
        expect(lab.status).to_contain_text("population 3")
        lab.root.locator(".cellsim-play").tap()
        lab.until("time > 5")
        lesson.saved()
        page.reload()
        assert "lab = labs.life" in Lesson(page, wait=False).cells()[2]["source"]


def test_a_file_that_a_cell_writes_joins_the_pupils_files(playwright, teachers_site, tmp_path):
    with visit(playwright, tmp_path) as browser:
        lesson = Lesson.open(browser, teachers_site.url, "fr/00_pour_commencer.ipynb")
        lesson.run("from cellsim import labs\nlabs.life().save_gif('vie.gif', 3);", 2)
        page = browser.new_page()
        page.goto(teachers_site.url + "/#fr")
        page.get_by_role("link", name="Mes fichiers").click()
        page.get_by_text("vie.gif").click(button="right")
        with page.expect_download() as download:
            page.get_by_role("menuitem", name="Télécharger").click()
        assert Path(download.value.path()).read_bytes().startswith(b"GIF89a")


def test_an_endless_loop_ends_in_the_checker_and_in_a_lab(playwright, teachers_site, tmp_path):
    with visit(playwright, tmp_path) as browser:
        lesson = Lesson.open(browser, teachers_site.url, "pt/00_comece_aqui.ipynb")
        lesson.run(
            "from cellsim import check, labs\n"
            "def step(board):\n    while len(board) > 3: pass\n    return board\n"
            "check('life_step', step)",
            1,
        )
        expect(lesson.page.locator(".cellsim-wrong")).to_contain_text("seems never to end")
        lesson.run("labs.life(step=step)", 2)
        lab = Lab(lesson.page.locator(".cellsim-player"))
        lab.press("Step")
        expect(lab.error).to_contain_text("still running after 10 seconds")
        lab.upload(b"3o!")
        expect(lab.status).to_have_text("Generation 0 · population 3")


def test_opened_as_a_file_the_front_page_says_what_to_do(playwright, teachers_site, tmp_path):
    with visit(playwright, tmp_path, locale="pt-BR") as browser:
        page = browser.new_page()
        for url, count in ((teachers_site.url, 0), (teachers_site.file_url, 1)):
            page.goto(url)
            expect(page.get_by_text("http.server").filter(visible=True)).to_have_count(count)
        first = page.locator("canvas").screenshot()
        page.wait_for_timeout(500)
        assert page.locator("canvas").screenshot() != first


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
