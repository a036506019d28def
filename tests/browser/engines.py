"""Driving the site in WebKit and in Firefox, through Selenium.

Firefox calls on its makers by itself. So a script that uses `opened` is started by `isolated`, in
a network namespace that has only loopback, and serves the site from within it.
"""

import os
import shutil
import subprocess
import sys
import time
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import CHROMIUM, FLAGS

# Folders in which conda-forge's firefox and geckodriver are installed.
FIREFOXES = {
    "firefox": os.environ.get("CELLSIM_FIREFOX"),
    "firefox-115": os.environ.get("CELLSIM_FIREFOX_115"),
}
WEBKIT = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
PROGRAMS = {"webkit": WEBKIT, "chromium": shutil.which("chromedriver"), **FIREFOXES}
PANEL = "window.jupyterapp?.shell.currentWidget"
# WebKit's driver saves no download, so the file is read as the page gives it to the browser.
NOTE_DOWNLOAD = """addEventListener("click", async function note({target}) {
    if (!target.download) return;
    removeEventListener("click", note);
    const [reader, file] = [new FileReader(), await (await fetch(target.href)).blob()];
    reader.onload = () => window.downloaded = [target.download, file.type, reader.result];
    reader.readAsDataURL(file);
})"""


def isolated(module, engine, *arguments, seconds=600):
    """Run a module with no network but loopback, and with a screen if its browser needs one."""
    namespace = ["unshare", "--net"] + ["--map-root-user"] * (os.geteuid() != 0)
    loopback = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", "dbus-run-session"]
    command = [*namespace, *loopback, *(screen if engine == "webkit" else ()), sys.executable]
    direct = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    return subprocess.run(
        [*command, "-m", module, engine, *map(str, arguments)],
        cwd=Path(__file__).parents[2],
        env=direct | {"SE_OFFLINE": "true"},
        capture_output=True,
        text=True,
        timeout=seconds,
    )


def _started(engine, downloads):
    if engine == "webkit":
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(WEBKIT)
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        return webdriver.WebKitGTK(options=options, service=service)
    if engine == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in ["--headless", *FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)]:
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": downloads})
        return webdriver.Chrome(options, webdriver.ChromeService(PROGRAMS[engine]))
    options, programs = webdriver.FirefoxOptions(), Path(FIREFOXES[engine], "bin")
    options.binary_location = str(programs / "FirefoxApp/firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", downloads)
    return webdriver.Firefox(options, webdriver.FirefoxService(str(programs / "geckodriver")))


@contextmanager
def opened(engine):
    with TemporaryDirectory() as downloads:
        browser = _started(engine, downloads)
        try:
            browser.set_window_size(1366, 900)
            yield Pupil(browser)
        except BaseException:
            browser.save_screenshot(picture := f"{downloads}-{engine}.png")
            print(f"The screen was saved as {picture}", file=sys.stderr)
            raise
        finally:
            browser.quit()


class Pupil:
    """Someone at the mouse and the keys of a browser."""

    def __init__(self, browser):
        self.browser = browser

    def value(self, expression, *arguments):
        return self.browser.execute_script(f"return {expression}", *arguments)

    def until(self, expression, *arguments, seconds=120):
        wait = WebDriverWait(self.browser, seconds, poll_frequency=0.2)
        return wait.until(lambda _browser: self.value(expression, *arguments), expression)

    def see(self, selector, words=""):
        """The first element that is shown and holds these words, once there is one."""
        is_it = "each => each.getClientRects().length && each.textContent.includes(arguments[1])"
        return self.until(
            f"[...document.querySelectorAll(arguments[0])].find({is_it})", selector, words
        )

    def click(self, selector, words=""):
        self.press_on(self.see(selector, words))

    def download(self, selector, words=""):
        """Click, and return the name, the type and the bytes of the file that this gives."""
        self.value(f"window.downloaded = null, {NOTE_DOWNLOAD}")
        self.click(selector, words)
        name, kind, address = self.until("window.downloaded")
        return name, kind, b64decode(address.partition(",")[2])

    def press_on(self, element):
        self.value("arguments[0].scrollIntoView({block: 'center'})", element)
        time.sleep(0.4)  # for Jupyter to lay out what has come into view
        ActionChains(self.browser).click(element).perform()

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def hold(self, modifier, key):
        ActionChains(self.browser).key_down(modifier).send_keys(key).key_up(modifier).perform()

    def open(self, url, path):
        language, _slash, name = path.partition("/")
        self.browser.get(f"{url}/{language}/notebooks/index.html?path={quote(name)}")

    def say_who(self, name):
        self.see(".cellsim-who")
        known = self.browser.find_elements(By.CSS_SELECTOR, ".cellsim-names button")
        if known:
            return self.click(".cellsim-names button", name)
        self.click("[name=pupil]")
        self.type(name, Keys.ENTER)

    def wait_for_python(self):
        self.until(f"{PANEL}?.sessionContext?.kernelDisplayStatus == 'idle'")
        self.until("document.querySelector('.cellsim-loading').hidden")

    def cells(self):
        return self.value(f"JSON.parse({PANEL}.model.toString()).cells")

    def cell(self, index):
        """The cell at this place, brought on screen."""
        self.value(f"void {PANEL}.content.scrollToItem(arguments[0], 'center')", index)
        return self.see(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def click_in(self, cell_id, words=""):
        """Put the caret at the end of the line that holds these words."""
        self.cell(index := [cell["id"] for cell in self.cells()].index(cell_id))
        self.click(f'.jp-Cell[data-windowed-list-index="{index}"] .cm-line', words)
        self.type(Keys.END)

    def run(self):
        self.hold(Keys.SHIFT, Keys.ENTER)

    def see_a_lab_move(self, cell=".jp-Cell"):
        self.press_on(self.see(f"{cell} .cellsim-status"))
        canvas = f"{cell} canvas[data-time]"
        self.until("document.querySelector(arguments[0])?.dataset.time > 3", canvas)
