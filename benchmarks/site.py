"""Starting a lesson on the site, beside the site of release 4. It needs CELLSIM_PYODIDE.

It builds both, unless it is given the two folders: python -m benchmarks.site [OLDER NEWER]
"""

import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.link import Link
from tests.browser.driver import Lab, free_port, serving
from tests.browser.site import PYODIDE, Lesson, build, visit

OLDER = "dbea469"
MAIN = [sys.executable, "-c", "from cellsim.cli import main; main()"]
FIRST, NEXT = "pt/00_comece_aqui.ipynb", "pt/01_historia.ipynb"
SLOWER, PHONES_LINK = 4, 5e6  # times, and bits a second
SLICE = 0.02  # seconds


def build_older(root):
    (source := root / "source").mkdir()
    archive = subprocess.check_output(["git", "archive", OLDER])
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    release = [] if PYODIDE == "download" else [f"--pyodide={PYODIDE}"]
    subprocess.run([*MAIN, "site", root / "older", *release], cwd=source, check=True)
    return root / "older"


@contextmanager
def slowed():
    """Chromium's own throttle spares workers, where Python runs. So its pages are paused."""
    has_ended = Event()

    def pages():
        for each in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if "--type=renderer" in " ".join(each.cmdline()):
                    yield each

    def signal(processes, action):
        for each in processes:
            with suppress(psutil.Error):
                action(each)

    def pause_by_turns():
        while not has_ended.is_set():
            processes = list(pages())
            for _turn in range(10):
                signal(processes, psutil.Process.suspend)
                time.sleep((SLOWER - 1) * SLICE)
                signal(processes, psutil.Process.resume)
                time.sleep(SLICE)

    (thread := Thread(target=pause_by_turns)).start()
    try:
        yield
    finally:
        has_ended.set()
        thread.join()


def until_a_lab_moves(browser, url, path):
    """Seconds from opening the lesson, with its cells run as soon as can be."""
    start = time.monotonic()
    lesson = Lesson.open(browser, url, path)
    cells = lesson.cells()
    for place in range(lesson.index("play=True", first=True) + 1):
        if cells[place]["cell_type"] == "code":
            lesson.run(cells[place]["source"], place)
    Lab(lesson.page.locator(".cellsim-player").first).until("time > 1")
    seconds = time.monotonic() - start
    lesson.close()
    return seconds


def two_lessons(playwright, folder, is_phone):
    """The first lesson's seconds and megabytes, through cellsim serve, and the next's seconds."""
    link = Link(port := free_port())
    link.bits_a_second = PHONES_LINK if is_phone else float("inf")
    server = [*MAIN, "serve", folder, f"--port={port}", "--host=127.0.0.1"]
    url = f"http://127.0.0.1:{link.port}"
    with (
        serving(server, f"http://127.0.0.1:{port}"),
        TemporaryDirectory() as profile,
        visit(playwright, profile) as browser,
        slowed() if is_phone else nullcontext(),
    ):
        browser.set_default_timeout(300_000)
        first, sent = until_a_lab_moves(browser, url, FIRST), link.bytes_down / 1e6
        return first, sent, until_a_lab_moves(browser, url, NEXT)


def side_by_side(playwright, folders, is_phone, rounds):
    runs = [[two_lessons(playwright, each, is_phone) for each in folders] for _ in range(rounds)]
    older, newer = ([median(values) for values in zip(*site)] for site in zip(*runs))
    print("A cheap phone:" if is_phone else "This computer:")
    for what, old, new in zip(("first visit, s", "sent, MB", "next lesson, s"), older, newer):
        print(f"  {what}: {new:.1f} against {old:.1f}, a ratio of {new / old:.2f}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as root, sync_playwright() as playwright:
        folders = list(map(Path, sys.argv[1:])) or [
            build_older(Path(root)),
            build(Path(root, "new")),
        ]
        side_by_side(playwright, folders, is_phone=False, rounds=3)
        side_by_side(playwright, folders, is_phone=True, rounds=1)
