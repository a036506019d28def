"""The kernel's memory over 50 runs of a lab's cell and ten minutes of play, and in each lesson."""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from cellsim.teacher.lessons import NOTEBOOKS, lessons, load
from tests.browser.driver import Notebook, chromium, jupyterlab, scratch_notebook

RESIDENT = "round(__import__('psutil').Process().memory_info().rss / 1e6)"
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def in_the_browser():
    with TemporaryDirectory() as root, jupyterlab(root) as url, chromium() as browser:
        notebook = Notebook(browser, url, scratch_notebook(Path(root)))
        notebook.run("from cellsim import labs")
        readings = []
        for _ten in range(5):
            for _run in range(10):
                lab = notebook.lab("labs.life(play=True)")
            readings.append(notebook.value(RESIDENT))
        print("MB after every 10 runs of the cell:", *readings, flush=True)
        readings = []
        for _minute in range(10):
            notebook.page.wait_for_timeout(60_000)
            readings.append(notebook.value(RESIDENT))
        print(f"MB after each minute of play, to generation {lab.time}:", *readings)


def in_the_lessons():
    for path in lessons(NOTEBOOKS / "pt/professor"):
        notebook, start = load(path), time.perf_counter()
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        with TemporaryDirectory() as folder:
            NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        peak = int(notebook.cells[-1].outputs[0].text) / 1000
        print(f"{path.stem}: {time.perf_counter() - start:.0f} s, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("where", choices=["browser", "lessons"])
    in_the_browser() if parser.parse_args().where == "browser" else in_the_lessons()
