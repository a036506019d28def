"""The teacher's page, used carelessly. marking_journey.py uses it as the guide says."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser import site
from tests.teacher.a_class import handed_in
from tests.teacher.test_round_trip import zipped

HOSTILE = '<img src=x onerror="top.struck=1">\'"'


def opened(browser, url, language="fr"):
    page = browser.new_page()
    page.goto(f"{url}/{language}/teacher.html")
    return settled(page)


def settled(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=120_000)
    return page


def choose(page, action, files):
    chosen = [{"name": n, "mimeType": "text/plain", "buffer": each} for n, each in files.items()]
    page.locator(f"[data-files={action}]").first.set_input_files(chosen)
    settled(page)


def grades(page):
    return settled(page).locator("tbody td:nth-of-type(1)")


@pytest.fixture
def plain_http(pupils_site):
    """As in a school's room, where there is no service worker to fetch the whole course."""
    return pupils_site.url.replace("127.0.0.1", site.SCHOOL)


def test_the_qr_code_leads_to_the_chosen_lessons_and_a_lesson_leads_back(chrome, plain_http):
    page = chrome.new_page()
    page.goto(f"{plain_http}/#pt")
    page.get_by_role("link", name="Página do professor").click()
    for number in ("03", "02", "07"):  # before Python has started
        page.locator(f".lessons input[value='{number}']").check()
    settled(page).locator("#board").click()
    picture = Image.open(BytesIO(page.screenshot()))
    (code,) = zxingcpp.read_barcodes(picture)
    assert code.text == f"{plain_http}/#pt&lessons=2-3,7"

    page.goto(code.text)
    numbers = page.locator("article:visible h2 span")
    expect(numbers).to_have_text(["02", "03", "03", "07", "07"])
    page.locator(".begin:visible").click()
    site.Lesson(page, wait=False)
    assert "path=02_" in page.url
    page.locator(".cellsim-home").click()
    expect(numbers).to_have_count(5)
    page.get_by_role("link", name="français").click()
    expect(page.locator("h1:visible")).to_contain_text("La vie")
    expect(numbers).to_have_count(5)
    page.locator(".some a:visible").click()
    expect(numbers).to_have_count(18)


def test_a_dropped_folder_with_bad_files_and_hostile_words(chrome, plain_http, tmp_path):
    page = opened(chrome, plain_http)
    bomb = bytearray(zipped({f"{n}.ipynb": b"{}" for n in range(3)}))
    for start in (n for n in range(len(bomb)) if bomb[n : n + 4] == b"PK\1\2"):
        bomb[start + 24 : start + 28] = (2 * 10**9).to_bytes(4, "little")  # its size, unpacked
    unstamped = json.loads(handed_in("00", right=1))
    del unstamped["metadata"]["cellsim"]
    files = {f"{n}.ipynb": handed_in("00", f"Élève {n}", 1) for n in range(101)}
    files |= {"a.ipynb": handed_in("00", HOSTILE, 1, HOSTILE), "énorme.zip": bomb, "b.jpg": b".."}
    files |= {"c.ipynb": json.dumps(unstamped).encode(), "d.ipynb": handed_in("00", "=A1", 1)}
    (folder := tmp_path / "2B" / "rendus").mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    mouse, data = chrome.new_cdp_session(page), {"items": [], "files": [str(folder.parent)]}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": 300, "y": 300, "data": data | {"dragOperationsMask": 1}}
        mouse.send("Input.dispatchDragEvent", event)
    expect(page.locator(".cellsim-returns [role=status]")).to_contain_text("104")
    expect(page.locator(".refused li")).to_contain_text(["2B/rendus/b.jpg", "4 Go"])
    assert {text.strip("*") for text in grades(page).all_inner_texts()} == {"20"}

    page.locator(".answer:not(.blank) input").fill(HOSTILE)
    with page.expect_download() as download:
        page.get_by_role("button", name="Télécharger les notes").click()
    assert "\n'=A1;" in download.value.path().read_text("utf-8")
    page.get_by_role("button", name="imprimer les fiches").click()
    expect(page.frame_locator("iframe").get_by_text(HOSTILE)).to_have_count(3)
    page.locator(".cellsim-to-class-page").click()
    page.frame_locator("iframe").get_by_role("link", name="Élève 100").last.click()
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Élève 100")
    page.keyboard.press("Escape")
    page.locator("#pupils").fill(HOSTILE.replace("<", "A <") + "\n</textarea><b>")
    page.locator(".cellsim-use-list").click()
    expect(page.locator("tbody th").last).to_have_text("</textarea><b>")
    assert page.locator("main img").count() == 1 and not page.evaluate("window.struck")


def test_nothing_is_lost_to_a_second_tab_a_wrong_file_or_a_wrong_click(chrome, plain_http):
    page, other = opened(chrome, plain_http), opened(chrome, plain_http)
    choose(page, "add", {n: handed_in("00", n, 1, "oui") for n in ("Ana", "Bia", "Cia")})
    other.locator("#pupils").fill("Ana\nBia\nCaio")  # This tab has not seen the notebooks.
    other.locator(".cellsim-use-list").click()
    other.locator(".whose").get_by_role("button", name="Ana").dblclick()
    other.locator("#notebooks summary").click()
    other.locator("#notebooks li", has_text="· Cia").get_by_role("button").click()
    other.locator(".whose").get_by_role("button", name="Caio").click()
    expect(grades(other)).to_have_text(["20*"] * 3)

    page.locator(".answer .written").first.click()
    keys = chrome.new_cdp_session(page)  # A French keyboard's 1, without Shift.
    keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "&", "code": "Digit1"})
    page.keyboard.type("\n20 fois\n0", delay=30)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("2")
    expect(grades(page)).to_have_text(["15", "20", "20*"])
    page.get_by_role("spinbutton").first.fill("-1")
    page.get_by_role("spinbutton").last.fill("6")
    expect(grades(page)).to_have_text(["12,5", "20", "20*"])

    page.once("dialog", lambda question: question.dismiss())
    page.locator(".cellsim-begin-anew").click()
    page.once("dialog", lambda question: question.accept())
    choose(page, "open", {"a.ipynb": handed_in("00")})
    expect(page.locator(".cellsim-refusal")).to_contain_text("pas un fichier de classe")
    choose(page, "open_list", {"liste.xlsx": zipped({"a": b"b"})})
    expect(page.locator(".cellsim-refusal")).to_contain_text("CSV")
    page.reload()
    expect(grades(page)).to_have_text(["12,5", "20", "20*"])
    expect(page.locator(".answer input").nth(1)).to_have_value("20 fois")
    expect(page.locator(".cellsim-unsaved")).to_be_visible()


def test_a_page_that_cannot_start_says_so(chrome, pupils_site, plain_http, monkeypatch):
    monkeypatch.setattr(pupils_site, "withheld", ["marker.zip"])
    page = chrome.new_page()
    page.goto(f"{plain_http}/pt/teacher.html")
    expect(page.locator(".cellsim-failed")).to_be_visible(timeout=120_000)


def test_the_pages_python_holds_no_lesson_and_no_exercise(built_site):
    names = ZipFile(next(built_site.glob("python/*marker.zip"))).namelist()
    assert "cellsim/teacher/marking/desk.py" in names
    assert not [name for name in names if name.endswith(".ipynb") or "exercises" in name]
