"""Two visits to lesson 00 on the site: bytes, seconds, and frames. It needs CELLSIM_PYODIDE."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.frames import OWN_DRAW, OWN_GRID, frames_a_second
from tests.browser.driver import Lab
from tests.browser.site import Lesson, build, hosted, visit


def measure(name, server, browser):
    server.sent.clear()
    page, start = browser.new_page(), time.monotonic()
    page.goto(f"{server.url}/#pt")
    front = sum(server.sent)
    page.get_by_role("link", name="Começar").click()
    page.locator(".jp-Notebook").wait_for()
    readable = time.monotonic() - start
    lesson = Lesson(page)
    for cell in (1, 2):
        lesson.run(lesson.cells()[cell]["source"], cell)
    Lab(page.locator(".cellsim-player")).until("time > 1")
    moving = time.monotonic() - start
    lesson.command("notebook:run-all-cells")
    print(
        f"{name}: front page {front / 1e3:.0f} kB, {sum(server.sent) / 1e6:.2f} MB in all; "
        f"text after {readable:.0f} s, first moving lab after {moving:.0f} s"
    )
    return lesson


if __name__ == "__main__":
    with (
        TemporaryDirectory() as root,
        hosted(build(Path(root, "site"))) as server,
        sync_playwright() as playwright,
    ):
        with visit(playwright, Path(root, "profile")) as browser:
            measure("First visit", server, browser)
        with visit(playwright, Path(root, "profile")) as browser:
            lesson = measure("Second visit", server, browser)
            labs = {
                "Life": "labs.life(play=True)",
                "5,000 particles": "labs.particles(5000, play=True)",
                "animate, a grid": OWN_GRID,
                "animate, a draw": OWN_DRAW,
            }
            for name, code in labs.items():
                lesson.run(code, 2)
                Lab(lesson.page.locator(".cellsim-player")).until("time > 30")
                print(f"{name}: {frames_a_second(lesson.page):.1f} frames a second")
