import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Lab, Notebook, jupyterlab


@pytest.mark.parametrize(
    ("path", "verdict", "notice"),
    [
        ("pt/03_lacos.ipynb", "todo", "proxima_geracao ainda não foi escrita"),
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
        notebook.close()
