"""A first visit to the site, beside one to the site of version 3. It needs CELLSIM_PYODIDE.

It builds both, unless it is given the two folders: python -m benchmarks.site [OLDER NEWER]
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.driver import Lab, free_port, serving
from tests.browser.site import PYODIDE, Lesson, build, hosted, visit

OLDER = "54428fd"
MAIN = [sys.executable, "-c", "from cellsim.cli import main; main()"]
# The first lesson, and the one that fetches most when it starts.
ROUNDS = {"pt/00_comece_aqui.ipynb": 3, "pt/04_convolucao.ipynb": 2}


def build_older(root):
    (source := root / "source").mkdir()
    archive = subprocess.check_output(["git", "archive", OLDER])
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    release = [] if PYODIDE == "download" else [f"--pyodide={PYODIDE}"]
    subprocess.run([*MAIN, "site", root / "older", *release], cwd=source, check=True)
    return root / "older"


def first_visit(playwright, url, path):
    """Seconds from opening the lesson to a moving lab, with its cells run as soon as can be."""
    with TemporaryDirectory() as profile, visit(playwright, profile) as browser:
        start = time.monotonic()
        lesson = Lesson.open(browser, url, path)
        cells = lesson.cells()
        for place in range(lesson.index("play=True", first=True) + 1):
            if cells[place]["cell_type"] == "code":
                lesson.run(cells[place]["source"], place)
        Lab(lesson.page.locator(".cellsim-player").first).until("time > 1")
        return time.monotonic() - start


def side_by_side(playwright, folders, path, rounds):
    seconds, weights = ([], []), [0, 0]
    for _round in range(rounds):
        for place, folder in enumerate(folders):
            with hosted(folder) as server:
                seconds[place].append(first_visit(playwright, server.url, path))
                weights[place] = sum(server.sent) / 1e6
    older, newer = map(median, seconds)
    print(f"{path}: {newer:.1f} s against {older:.1f} s, a ratio of {newer / older:.2f}; ", end="")
    print(f"{weights[1]:.1f} MB against {weights[0]:.1f} MB", flush=True)
    return newer


def compressed(playwright, folder):
    """All that crosses loopback is counted, headers included, so nothing else may be using it."""
    url = f"http://127.0.0.1:{(port := free_port())}"
    with serving([*MAIN, "serve", folder, f"--port={port}", "--host=127.0.0.1"], url):
        before = psutil.net_io_counters(pernic=True)["lo"].bytes_sent
        first_visit(playwright, url, next(iter(ROUNDS)))
        sent = psutil.net_io_counters(pernic=True)["lo"].bytes_sent - before
    print(f"Through cellsim serve: {sent / 1e6:.1f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as root, sync_playwright() as playwright:
        folders = list(map(Path, sys.argv[1:])) or [
            build_older(Path(root)),
            build(Path(root, "new")),
        ]
        first, heaviest = (side_by_side(playwright, folders, *each) for each in ROUNDS.items())
        print(f"Lesson 04 waits {heaviest / first:.2f} times as long as lesson 00")
        compressed(playwright, folders[1])
