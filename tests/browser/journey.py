"""A pupil's way through lesson 00, in any engine: python -m tests.browser.journey ENGINE SITE"""

import json
import sys
from pathlib import Path

from selenium.webdriver import Keys

from tests.browser.engines import PANEL, opened
from tests.browser.site import hosted


def journey(pupil, url):
    pupil.open(url, "fr/00_pour_commencer.ipynb")
    pupil.say_who("Ana Roy")
    pupil.wait_for_python()
    pupil.click_in("c00-04")
    pupil.run()
    pupil.see_a_lab_move()
    assert not pupil.value("document.querySelector('.cellsim-asleep').getClientRects().length")
    pupil.click(".cellsim-play")

    pupil.click_in("c00-08", "reponse =")
    pupil.type(Keys.BACKSPACE * 3, "5")
    pupil.run()
    pupil.see(".cellsim-right")
    pupil.click_in("c00-61")
    pupil.type("bouger, manger")
    pupil.until(f"!{PANEL}.context.model.dirty")

    pupil.browser.refresh()
    pupil.say_who("Ana Roy")
    pupil.wait_for_python()
    pupil.cell(2)
    pupil.see(".cellsim-asleep")
    assert "model not found" not in pupil.value("document.body.innerText")

    pupil.click_in("c00-06")
    pupil.type(Keys.ENTER, "import scipy.signal; print", "(6 * 7)", Keys.END)
    pupil.type(Keys.ENTER, "while True: pass")
    pupil.run()
    pupil.see(".jp-OutputArea-output", "42")
    pupil.click('[data-command="notebook:interrupt-kernel"]')
    pupil.see(".jp-OutputArea-output", "Interrompu")

    pupil.click(".cellsim-hand-in")
    pupil.see(".cellsim-complete")
    name, kind, file = pupil.download(".cellsim-download")
    pupil.see(".cellsim-who-handed-in")
    content = file.decode()
    assert (name, kind) == ("Ana Roy - 00_pour_commencer.ipynb", "application/octet-stream")
    assert json.loads(content)["metadata"]["cellsim"]["pupil"] == "Ana Roy"
    assert "bouger, manger" in content and "cellsim-right" in content


if __name__ == "__main__":
    with hosted(Path(sys.argv[2])) as server, opened(sys.argv[1]) as pupil:
        journey(pupil, server.url)
        print(pupil.browser.capabilities["browserVersion"])
