"""Driving the built site in Chromium, from a plain file server. The benchmarks use it too."""

import os
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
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
    def end_headers(self):
        for name, value in self.server.extra_headers.items():
            self.send_header(name, value)
        super().end_headers()

    def do_GET(self):
        if any(part in self.path for part in self.server.withheld):
            return self.send_error(404)
        if self.server.fault == "filter":
            self.path = f"/{quote(self.server.name)}/fr/files/noms.md.html"  # Any page will do.
        return super().do_GET()

    def copyfile(self, source, output):
        content = source.read()
        if self.server.fault in ("stall", "cut"):
            output.write(content[: len(content) // 2])
            self.server.is_closing.wait(120 if self.server.fault == "stall" else 0)
        else:
            self.server.sent.append(output.write(content))

    def log_message(self, *_message):
        pass


@contextmanager
def hosted(folder, port=0, headers=None):
    """A server whose `url` is the folder, under a sub-path, and whose `sent` lists sizes.

    It refuses an address that holds any of its `withheld`. Its `fault` may be "stall" or "cut",
    in the middle of each file, or "filter", which answers all with one page.
    """
    handler = partial(_Files, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        server.extra_headers, server.name = headers or {}, folder.name
        server.withheld, server.fault, server.is_closing = (), None, Event()
        server.url, server.sent = f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}", []
        server.file_url = (folder / "index.html").as_uri()
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.is_closing.set()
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


def say_who(page, name):
    """Answer the dialog that asks who is working: by a tap on a known name, or by typing."""
    dialog = page.locator(".cellsim-who:visible")
    dialog.wait_for()
    if (known := dialog.get_by_role("button", name=name, exact=True)).count():
        return known.click()
    dialog.locator("[name=pupil]").click()
    page.keyboard.type(name)
    page.keyboard.press("Enter")


class Lesson(Notebook):
    """A lesson that a page of the site has opened, once Python is ready.

    If the site asks who is working, the answer is `pupil`. If that is None, it must not ask.
    """

    def __init__(self, page, wait=True, pupil="Léa Roy"):
        self.page = page
        is_open = "window.jupyterapp?.shell.currentWidget?.context?.isReady"
        page.wait_for_function(f"{is_open} || document.querySelector('.cellsim-who[open]')")
        if page.locator(".cellsim-who[open]").count():
            assert pupil, "The site asks who is working."
            say_who(page, pupil)
        page.wait_for_function(is_open)
        expect(page.locator(".cellsim-hand-in")).to_be_enabled()
        if wait:
            expect(page.locator(".cellsim-loading")).to_be_hidden(timeout=120_000)

    @classmethod
    def open(cls, browser, url, path, wait=True, pupil="Léa Roy"):
        language, _slash, name = path.partition("/")
        page = browser.new_page()
        page.goto(f"{url}/{language}/notebooks/index.html?path={quote(name)}")
        return cls(page, wait, pupil)

    def after_reload(self, action, **options):
        """Do something that reloads the page, and return the lesson that then opens."""
        with self.page.expect_event("load"):
            action()
        return Lesson(self.page, wait=False, **options)

    def saved(self):
        """Wait until the notebook has saved itself."""
        self.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")

    def hand_in(self, path, goes_on=True):
        """Save the file that Hand in gives. Returns what the dialog said was missing."""
        name = self.page.locator(".cellsim-pupil").inner_text()
        self.page.locator(".cellsim-hand-in").click()
        missing = self.page.locator(".cellsim-missing li").all_inner_texts()
        with self.page.expect_download() as download:
            self.page.locator(".cellsim-download").click()
        download.value.save_as(path)
        if goes_on:
            say_who(self.page, name)
        return missing

    def sources(self):
        return [cell["source"] for cell in self.cells()]

    def start(self, code, cell):
        """Run code without waiting for its end."""
        self.write(code, cell)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def close(self):
        self.page.close()
