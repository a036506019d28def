"""Driving a real JupyterLab in Chromium, on loopback. The benchmarks use it too."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from uuid import uuid4

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--no-first-run"] + [
    f"--disable-{flag}" for flag in ("background-networking", "component-update", "sync", "quic")
]
TOKEN = uuid4().hex
OFFLINE = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
KERNEL_IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
)
expect.set_options(timeout=30_000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, url, **options):
    """Run a server until the block ends, once it answers at the URL."""
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _attempt in range(300):
            with suppress(OSError):
                direct.open(url, timeout=2).close()
                break
            assert process.poll() is None, f"The server stopped: {command}"
            time.sleep(0.2)
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()


def quiet_settings(folder):
    """User settings under which JupyterLab does not offer to fetch the news."""
    path = Path(folder, "@jupyterlab/apputils-extension/notification.jupyterlab-settings")
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"fetchNews": "false"}))
    return str(folder)


@contextmanager
def jupyterlab(root, command=(sys.executable, "-m", "jupyterlab")):
    """The URL of a JupyterLab that serves this folder, with settings of its own."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root", *OFFLINE]
    with TemporaryDirectory() as home:
        env = os.environ | {
            "JUPYTER_TOKEN": TOKEN,
            "JUPYTERLAB_SETTINGS_DIR": quiet_settings(Path(home, "settings")),
            "JUPYTERLAB_WORKSPACES_DIR": f"{home}/workspaces",
            "JUPYTER_RUNTIME_DIR": f"{home}/runtime",
            "IPYTHONDIR": f"{home}/ipython",
        }
        with serving([*command, *options], f"{url}/api", cwd=root, env=env):
            yield url


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def scratch_notebook(root):
    """The name of a new notebook with two empty cells."""
    name = f"scratch-{uuid4().hex[:8]}.ipynb"
    spec = {"name": "python3", "display_name": "Python 3"}
    cells = [nbformat.v4.new_code_cell() for _cell in range(2)]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": spec}), root / name
    )
    return name


class Notebook:
    """A notebook open in a page of 1366 by 768 pixels. With no path, the server chooses it."""

    def __init__(self, browser, url, path=None, log_in=None):
        self.page = browser.new_page(viewport={"width": 1366, "height": 768})
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        if log_in:
            log_in(self.page)
        place = f"/lab/workspaces/{uuid4().hex[:8]}/tree/{quote(path)}" if path else "/"
        self.page.goto(f"{url}{place}" + ("" if log_in else f"?token={TOKEN}"))
        self.page.wait_for_function(KERNEL_IS_IDLE, timeout=120_000)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, arguments=None, seconds=60):
        """Run one of Jupyter's commands to its end. Playwright would wait for ever."""
        self.page.evaluate(
            """([name, values, ms]) => new Promise((done, failed) => {
                setTimeout(() => failed(new Error(`${name} did not end`)), ms);
                jupyterapp.commands.execute(name, values).then(() => done(), failed);
            })""",
            [name, arguments or {}, 1000 * seconds],
        )

    def run(self, code, cell=0):
        """Put the code in a cell, run it, and wait for the end."""
        self.write(code, cell)
        self.command("notebook:run-cell")

    def write(self, code, cell):
        self.page.evaluate(
            """([code, cell]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.model.cells.get(cell).sharedModel.setSource(code);
                notebook.activeCellIndex = cell;
            }""",
            [code, cell],
        )

    def cells(self):
        """The cells as they would be saved."""
        return self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")

    def index(self, words, first=False):
        """The place of the last code cell that holds these words, or of the first."""
        cells = enumerate(self.cells())
        places = [i for i, cell in cells if cell["cell_type"] == "code" and words in cell["source"]]
        return places[0 if first else -1]

    def scroll_to(self, words, first=False):
        """That cell, brought to the top of the screen."""
        index = self.index(words, first)
        scroll = "i => jupyterapp.shell.currentWidget.content.scrollToItem(i, 'start')"
        self.page.evaluate(scroll, index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def cell(self, cell_id):
        """The cell with this id, brought to the middle of the screen."""
        index = [cell["id"] for cell in self.cells()].index(cell_id)
        scroll = "i => jupyterapp.shell.currentWidget.content.scrollToItem(i, 'center')"
        self.page.evaluate(scroll, index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def text(self, cell_id):
        return next(cell["source"] for cell in self.cells() if cell["id"] == cell_id)

    def retype(self, cell_id, old, new, run=True):
        """With the mouse and the keys, put `new` in the place of the line that holds `old`."""
        self.cell(cell_id).locator(".cm-line", has_text=old).last.click()
        for key in ("End", "Shift+Home"):
            self.page.keyboard.press(key)
        self.page.keyboard.insert_text(new)
        if run:
            self.page.keyboard.press("Shift+Enter")

    def lab(self, code):
        """Run code that ends in a lab, and return the lab once it has painted."""
        self.run(code)
        return Lab(self.page.locator(".cellsim-player").first)

    def value(self, expression):
        """What an expression is worth in the kernel, by way of JSON. No cell is touched."""
        reply = self.page.evaluate(
            """async code => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = {code: "", silent: true, user_expressions: {it: code}};
                return (await kernel.requestExecute(request).done).content.user_expressions.it;
            }""",
            f"__import__('json').dumps({expression})",
        )
        assert reply["status"] == "ok", reply["evalue"]
        return json.loads(reply["data"]["text/plain"][1:-1])

    def close(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()


class Lab:
    """One player on the page."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self.canvas = root.locator("canvas")
        self.status, self.notice, self.error, self.printed = (
            root.locator(f".cellsim-{part}") for part in ("status", "notice", "error", "printed")
        )
        root.evaluate("element => element.scrollIntoView({block: 'start'})")
        expect(self.canvas).to_have_attribute("data-frame", re.compile(r"\d"))

    @property
    def time(self):
        return int(self.canvas.get_attribute("data-time"))

    @property
    def frame(self):
        return int(self.canvas.get_attribute("data-frame"))

    def picture(self):
        return self.canvas.evaluate("canvas => canvas.toDataURL()")

    def until(self, condition):
        """Wait for a JavaScript condition on `time` and `frame`."""
        self.page.wait_for_function(
            f"canvas => {{ const {{time, frame}} = canvas.dataset; return {condition} }}",
            arg=self.canvas.element_handle(),
        )

    def expect_playing(self, playing):
        expect(self.canvas).to_have_attribute("data-playing", str(playing).lower())

    def press(self, label):
        self.root.get_by_role("button", name=re.compile(rf"^\W*{re.escape(label)}$")).click()

    def unfold(self):
        if self.root.get_attribute("data-unfolded") is None:
            self.root.locator(".cellsim-more").click()
        expect(self.root.locator(".cellsim-rare")).to_be_visible()

    def play(self, playing=True):
        self.root.locator(".cellsim-play").click()
        self.expect_playing(playing)

    def choose(self, label, option):
        self.root.get_by_label(label, exact=True).select_option(label=option)

    def slider(self, label):
        return self.root.get_by_role("slider", name=label, exact=True).first

    def box(self, label):
        return self.root.get_by_role("textbox", name=label, exact=True)

    def upload(self, content):
        self.unfold()
        with self.page.expect_file_chooser() as chooser:
            self.root.locator(".cellsim-upload").click()
        chooser.value.set_files({"name": "a.rle", "mimeType": "text/plain", "buffer": content})

    def point(self, x, y):
        """The place on the page of a pixel of the picture, counted from its top left corner."""
        box = self.canvas.bounding_box()
        scale = box["width"] / self.canvas.evaluate("canvas => canvas.width")
        return box["x"] + scale * x, box["y"] + scale * y

    def click(self, x, y):
        self.page.mouse.click(*self.point(x, y))

    def drag(self, start, end):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end), steps=4)
        self.page.mouse.up()

    def swipe(self, start, end):
        """Drag with a finger."""
        touch = self.page.context.new_cdp_session(self.page)
        for kind, places in (("Start", [start]), ("Move", [end]), ("End", [])):
            points = [dict(zip("xy", self.point(*place))) for place in places]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            self.page.wait_for_timeout(200)  # After a flick, Chromium swallows the next tap.


def work_the_whole_program(notebook):
    """Run the program, play the finished one's film, and move its first slider."""
    notebook.command("notebook:run-all-cells", seconds=300)
    cell = notebook.scroll_to("widgets.interact(")
    picture = cell.locator(".animation img")
    expect(picture).to_have_attribute("src", re.compile("^data:image"), timeout=120_000)
    first, film = picture.get_attribute("src"), picture.get_attribute("id")
    cell.get_by_role("button", name="Play", exact=True).click()
    expect(picture).not_to_have_attribute("src", first)
    cell.locator(".noUi-base").first.click(position={"x": 90, "y": 2})
    expect(picture).not_to_have_attribute("id", film, timeout=120_000)
    expect(picture).to_have_attribute("src", re.compile("^data:image"))
    assert picture.get_attribute("src") != first
