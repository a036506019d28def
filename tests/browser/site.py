"""Driving the built site in Chromium, from a plain file server. The benchmarks use it too."""

import os
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote

from playwright.sync_api import expect

from cellsim.cli import main
from tests.browser.driver import CHROMIUM, FLAGS, Notebook

PYODIDE = os.environ.get("CELLSIM_PYODIDE")  # a copy of Pyodide's release, or "download"
SCHOOL = "school.test"  # a name for loopback that the browser does not know for one


def build(folder, *options):
    source = [] if PYODIDE == "download" else [f"--pyodide={PYODIDE}"]
    main(["site", str(folder), *source, *options])
    return folder


class _Files(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        self.server.sent.append(output.write(source.read()))

    def log_message(self, *_message):
        pass


@contextmanager
def hosted(folder):
    """A server whose `url` is the folder, under a sub-path, and whose `sent` lists sizes."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder.parent)) as server:
        server.url, server.sent = f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}", []
        server.file_url = (folder / "index.html").as_uri()
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def visit(playwright, profile, width=1366, height=768, **options):
    """A browser that keeps its storage and cache in a folder. It must call on no other host."""
    rules = f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    browser = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=CHROMIUM,
        args=[*FLAGS, rules, "--no-proxy-server"],
        viewport={"width": width, "height": height},
        **options,
    )
    asked = []
    browser.on("request", lambda request: asked.append(request.url))
    try:
        yield browser
    finally:
        browser.close()
    own = ("http://127.0.0.1:", f"http://{SCHOOL}:", "blob:", "data:", "file:", "attachment:")
    assert asked and not [url for url in asked if not url.startswith(own)]


class Lesson(Notebook):
    """A lesson that a page of the site has opened, once Python is ready."""

    def __init__(self, page, wait=True):
        self.page = page
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        if wait:
            expect(page.locator(".cellsim-loading")).to_be_hidden(timeout=120_000)

    @classmethod
    def open(cls, browser, url, path, wait=True):
        language, _slash, name = path.partition("/")
        page = browser.new_page()
        page.goto(f"{url}/{language}/notebooks/index.html?path={quote(name)}")
        return cls(page, wait)

    def download(self, *menu):
        """The bytes that the browser gets after a click on each of these menu items."""
        with self.page.expect_download() as download:
            for label in menu:
                self.page.get_by_role("menuitem", name=label, exact=True).click()
        return download.value.path().read_bytes()

    def saved(self):
        """Wait until the notebook has saved itself."""
        self.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")

    def hand_in(self, button, name):
        self.page.get_by_role("button", name=button, exact=True).click()
        self.page.locator(".cellsim-name input").fill(name)
        with self.page.expect_download() as download:
            self.page.keyboard.press("Enter")
        return download.value

    def sources(self):
        return [cell["source"] for cell in self.cells()]

    def start(self, code, cell):
        """Run code without waiting for its end."""
        self.write(code, cell)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def close(self):
        self.page.close()
