"""Marking a zip of notebooks: by the command, and on the teacher's page of a SITE, or of a new one.

python -m benchmarks.marking [SITE]
"""

import json
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil
from playwright.sync_api import sync_playwright

from cellsim.teacher import lessons, running
from cellsim.teacher.reporting import Targets, report
from tests.browser.site import SCHOOL, build, hosted, visit

IDLE = "main[aria-busy=false]"

ANSWERS = (
    "soma = soma + tabuleiro[i][j]",
    "soma += tabuleiro[i % linhas][j % colunas]",
    "return 1",
)


def worked(answer):
    notebook = lessons.load(lessons.NOTEBOOKS / "pt/03_lacos.ipynb")
    for cell in notebook.cells:
        if "def contar_vizinhas" in cell.source:
            cell.source = cell.source.replace("raise NotImplementedError", answer)
        if "answer" in lessons.tags(cell):
            cell.source = "Porque nascem células de um lado e morrem do outro."
    running.execute(notebook, 60, allow_errors=True)
    return nbformat.writes(notebook)


def returned(path, texts, count):
    """A zip in which each notebook is signed by a pupil of its own."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            notebook = json.loads(texts[number % len(texts)])
            notebook["metadata"]["cellsim"]["pupil"] = f"Estudante {number}"
            archive.writestr(f"{number}/03.ipynb", json.dumps(notebook))
    return path


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def the_command(root, texts, count=300):
    source = returned(root / "a.zip", texts, count)
    ours = seconds(lambda: report(source, Targets(root / "marks.csv", root / "pages")))
    reading = seconds(lambda: [nbformat.reads(texts[n % len(texts)], 4) for n in range(count)])
    print(f"The command, {count} notebooks of {len(texts[0]) / 1e3:.0f} kB: {ours:.1f} s, ", end="")
    print(f"or {ours / reading:.1f} times as long as nbformat takes to read them")


def megabytes():
    """What the browser's pages and workers hold."""
    children = psutil.Process().children(recursive=True)
    pages = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    return sum(each.memory_info().rss for each in pages) / 1e6


def the_page(playwright, url, root, texts, count):
    source = returned(root / f"{count}.zip", texts, count)
    with visit(playwright, root / f"profile {count}") as browser:
        browser.set_default_timeout(600_000)
        page = browser.new_page()

        def done(action, sign):
            return seconds(lambda: (action(), page.wait_for_selector(sign)))

        figures = {"start, s": done(lambda: page.goto(f"{url}/pt/teacher.html"), IDLE)}
        page.fill("#pupils", "\n".join(f"Estudante {number}" for number in range(count)))
        done(lambda: page.click(".cellsim-use-list"), ".cellsim-pupils p")
        before = megabytes()
        figures["first progress, s"] = done(
            lambda: page.set_input_files("[data-files=add]", source), ".cellsim-reading"
        )
        figures["to the grades, s"] = figures["first progress, s"] + done(lambda: None, "tbody")
        assert page.locator("tbody tr").count() == count
        page.locator(".answer").first.focus()
        figures["a mark, to its grade, s"] = done(lambda: page.keyboard.press("2"), IDLE)
        figures["the slips, s"] = done(lambda: page.click(".cellsim-back button"), "dialog[open]")
        figures["more memory, MB"] = megabytes() - before
    return figures


if __name__ == "__main__":
    texts = list(map(worked, ANSWERS))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        the_command(root := Path(folder), texts)
        with hosted(Path(sys.argv[1]) if sys.argv[1:] else build(root / "site")) as server:
            url = server.url.replace("127.0.0.1", SCHOOL)  # where no copy is fetched meanwhile
            few, many = (the_page(playwright, url, root, texts, count) for count in (100, 1000))
    print("The page, on 100 notebooks and on 1,000:")
    for what in few:
        print(f"  {what}: {few[what]:.1f} and {many[what]:.1f}, ratio {many[what] / few[what]:.1f}")
