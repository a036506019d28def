import os
import sys

import pytest
from playwright.sync_api import expect

from cellsim.cli import main
from tests.browser.driver import Lab, Notebook, jupyterlab, work_the_whole_program


@pytest.mark.parametrize(
    ("path", "verdict", "notice"),
    [
        ("pt/03_lacos.ipynb", "todo", "no lugar de: proxima_geracao"),
        ("fr/professeur/03_boucles.ipynb", "right", "generation_suivante pilote"),
    ],
)
def test_run_all_on_lesson_03(browser, served, path, verdict, notice):
    notebook = Notebook(browser, served[1], path)
    notebook.command("notebook:run-all-cells")
    page = notebook.page
    page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTop = 0")
    opening = Lab(page.locator(".cellsim-player").first)
    opening.until("time > 5")
    stage, side = (
        opening.root.locator(f".cellsim-{p}").bounding_box() for p in ("stage", "controls")
    )
    assert side["x"] >= stage["x"] + stage["width"]  # side by side, at 1366 pixels
    page.evaluate(
        """async () => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const isLab = cell => cell.model.sharedModel.source.includes(", step=");
            await notebook.scrollToCell(notebook.widgets.findLast(isLab), "start");
        }"""
    )
    lab = Lab(page.locator(".jp-CodeCell", has_text=", step=").locator(".cellsim-player"))
    expect(lab.notice).to_contain_text(notice)
    lab.until("time > 5")
    expect(page.locator(f".cellsim-{verdict}").first).to_be_attached()
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    notebook.close()


@pytest.mark.parametrize(
    ("language", "first", "menu"),
    [("pt", "00_comece_aqui", "Arquivo"), ("fr", "00_pour_commencer", "Fichier")],
)
def test_the_lab_command(browser, tmp_path, language, first, menu):
    command = [
        sys.executable,
        "-c",
        "from cellsim.cli import main; main()",
        "lab",
        "Aulas do 2º ano",
    ]
    with jupyterlab(tmp_path, [*command, "--language", language]) as url:
        notebook = Notebook(browser, url)
        expect(notebook.page.get_by_role("menuitem").first).to_have_text(menu)
        assert notebook.page.url.endswith(f"/{language}/{first}.ipynb")

        keys, blank = notebook.page.keyboard, [cell["source"] for cell in notebook.cells()]
        notebook.cell("c00-05").dblclick()
        keys.type("add, mixx 1\nmore")
        expect(notebook.page.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(0)
        assert [cell["source"] for cell in notebook.cells()] == blank
        notebook.cell("c00-60").click()
        for words in ("mexer", "comer"):
            keys.press("Shift+Enter")
            keys.type(words, delay=50)
        assert notebook.text("c00-61") == "mexer\ncomer"
        notebook.close()


def test_a_double_click_and_a_sentence_reach_the_teachers_page(browser, served, tmp_path):
    notebook = Notebook(browser, served[1], "pt/00_comece_aqui.ipynb")
    before, sentence = len(notebook.cells()), "1. se mexer, comer e se reproduzir"
    notebook.cell("c00-61").dblclick()
    notebook.page.keyboard.type(sentence)
    notebook.page.keyboard.press("Control+s")
    notebook.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert len(notebook.cells()) == before
    notebook.close()
    options = f"--output={tmp_path / 'a.csv'}", f"--feedback={tmp_path / 'pages'}"
    main(["report", str(served[0] / "pt/00_comece_aqui.ipynb"), *options])
    assert f"</b> · {sentence}</p>" in (tmp_path / "pages/index.html").read_text("utf-8")


def test_slips_are_explained_in_french_and_shift_enter_spares_a_lab(browser, served):
    notebook = Notebook(browser, served[1], "fr/00_pour_commencer.ipynb")
    page = notebook.page
    for words in ("set_language", "labs.life"):
        notebook.scroll_to(words, first=True).locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
    lab = Lab(page.locator(".cellsim-player").first)
    lab.until("time > 30")
    lab.play(False)
    lab.click(300, 200)
    time = lab.time
    page.keyboard.press("Shift+Enter")
    for typed in ("cinq", "0110010", "5 cellules", "[0 1 1 0]", "...5"):
        notebook.retype("c00-08", "reponse =", f"reponse = {typed}")
        expect(notebook.cell("c00-08").locator(".jp-OutputArea")).to_contain_text(typed)
        expect(notebook.cell("c00-08")).to_contain_text("ne mettez que la réponse")
    assert lab.time == time > 30
    notebook.close()


@pytest.fixture(scope="module")
def without_cellsim(browser, served, tmp_path_factory):
    """A JupyterLab in whose kernels `import cellsim` fails."""
    (blocker := tmp_path_factory.mktemp("blocker") / "cellsim.py").write_text("raise ImportError")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(blocker.parent), prepend=os.pathsep)
        with jupyterlab(served[0]) as url:
            yield url


@pytest.mark.parametrize("path", ["fr/04_tout_le_programme.ipynb", "pt/07_todo_o_programa.ipynb"])
def test_a_whole_programs_slider_moves_its_picture(browser, without_cellsim, path):
    notebook = Notebook(browser, without_cellsim, path)
    assert not notebook.value("hasattr(__import__('sys').modules.get('cellsim'), 'life')")
    work_the_whole_program(notebook)
    notebook.close()
