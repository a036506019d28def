"""The player, by way of the Life lab."""

import re

from PIL import Image
from playwright.sync_api import expect

from cellsim import life
from tests.browser.driver import Lab, Notebook, scratch_notebook

EMPTY = "lab = labs.life(np.zeros((8, 12))); lab"  # squares of 50 pixels


def comes_to_rest(notebook, expression):
    """Whether the kernel's value stops changing. A few frames may still be on credit at first."""
    for _attempt in range(10):
        before = notebook.value(expression)
        notebook.page.wait_for_timeout(600)
        if notebook.value(expression) == before:
            return True
    return False


def test_play_pause_step_and_back(notebook):
    lab = notebook.lab("lab = labs.life(seed=0); lab")
    first = lab.picture()
    lab.play()
    lab.until("time > 10")
    lab.play(False)
    time = lab.time
    assert lab.picture() != first and comes_to_rest(notebook, "lab.time") and lab.time == time
    lab.press("Step")
    lab.until(f"time == {time + 1}")
    lab.press("Back")
    lab.until(f"time == {time}")
    expected = life.run(life.random_board((80, 120), seed=0), time)
    assert notebook.value("lab.state.tolist()") == expected.tolist()
    expect(lab.status).to_have_text(f"Generation {time} · population {expected.sum()}")


def test_a_slider_acts_while_running_and_redraws_when_paused(notebook):
    lab = notebook.lab("lab = labs.life(play=True); lab")
    lab.until("time > 3")
    lab.slider("Density").press("Home")
    expect(lab.status).to_contain_text("population 0")
    lab.expect_playing(True)
    lab.play(False)
    lab.slider("Density").press("End")
    expect(lab.status).to_have_text("Generation 0 · population 9600")


def test_drawing_and_erasing(notebook):
    lab = notebook.lab(EMPTY)
    lab.drag((75, 125), (325, 125))
    expect(lab.status).to_contain_text("population 6")
    lab.click(175, 125)
    expect(lab.status).to_contain_text("population 5")
    assert notebook.value("np.argwhere(lab.state).tolist()") == [[2, c] for c in (1, 2, 4, 5, 6)]


def test_drawing_from_the_keyboard(notebook):
    lab = notebook.lab(EMPTY)
    for key in ("Enter", "ArrowUp", "ArrowLeft", "Enter"):
        lab.canvas.press(key)
    expect(lab.status).to_contain_text("population 2")
    assert notebook.value("np.argwhere(lab.state).tolist()") == [[3, 5], [4, 6]]


def test_space_and_r_after_a_click_on_a_slider(notebook):
    lab = notebook.lab("labs.life()")
    lab.root.locator(".noUi-base").first.click()
    notebook.page.keyboard.press("Space")
    lab.until("time > 1")
    notebook.page.keyboard.press("Space")
    lab.expect_playing(False)
    notebook.page.keyboard.press("r")
    lab.until("time == 0")
    expect(notebook.page.locator(".jp-RawCell")).to_have_count(0)


def test_a_pupils_exception_and_prints(notebook):
    lab = notebook.lab(
        "def step(board):\n    print('<b>hi</b>')\n    return board[999]\nlabs.life(step=step)"
    )
    lab.press("Play")
    expect(lab.error).to_contain_text("step stopped at line 3: return board[999] (IndexError")
    expect(lab.printed).to_have_text("<b>hi</b>")
    lab.expect_playing(False)


def test_pause_then_interrupt_ends_a_pupils_endless_loop(notebook):
    lab = notebook.lab(
        "stuck = False\ndef step(b):\n    while stuck or (stuck is None and lab.time > 2): pass\n"
        "    return b\nlab = labs.life(step=step); stuck = None; lab"
    )
    lab.play()
    lab.until("time > 1")
    for _impatient in range(2):
        lab.press("Pause")
    expect(lab.notice).to_contain_text("Python is busy")
    notebook.command("notebook:interrupt-kernel")
    expect(lab.error).to_have_text("Interrupted.")
    assert comes_to_rest(notebook, "lab.time")
    lab.expect_playing(False)
    notebook.run("stuck = False", cell=1)
    lab.press("Step")
    lab.until("time == 4")


def test_a_player_survives_interrupt(notebook):
    lab = notebook.lab("labs.life(play=True)")
    notebook.command("notebook:interrupt-kernel")
    notebook.value("time.sleep(0.5)")
    lab.press("Step")
    lab.expect_playing(False)
    time = lab.time
    lab.play()
    lab.until(f"time > {time + 5}")


def test_a_cell_run_again_leaves_nothing_running(notebook):
    notebook.lab("old = labs.life(play=True); old").until("time > 3")
    notebook.lab("labs.life(play=True)").until("time > 3")
    assert comes_to_rest(notebook, "old.time")
    for _run in range(4):
        notebook.lab("labs.life()")
    assert notebook.value("old._root.comm is None")
    notebook.lab("old").until(f"time > {notebook.value('old.time') + 3}")


def test_a_player_scrolled_away_rests_and_comes_back(notebook):
    lab = notebook.lab("lab = labs.life(play=True); lab")
    notebook.run("print('\\n' * 90)", cell=1)
    notebook.page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTop = 1500")
    assert comes_to_rest(notebook, "lab.time")
    time = lab.time
    Lab(lab.root).until(f"time > {time + 5}")


def test_a_player_of_which_only_the_top_shows_has_its_picture(notebook):
    notebook.write("print('\\n' * 90); labs.life()", 0)
    notebook.command("notebook:run-cell")
    view = notebook.page.locator(".cellsim-view")
    panel = notebook.page.locator(".jp-WindowedPanel-outer")
    box = panel.bounding_box()
    below = view.bounding_box()["y"] - box["y"] - box["height"]
    assert below > 0
    panel.evaluate("(panel, by) => panel.scrollTop += by", below + 10)
    expect(notebook.page.locator(".cellsim-waiting")).to_be_hidden()


def test_paste_run_ask_and_save(notebook):
    lab = notebook.lab("labs.life()")
    box = lab.root.get_by_label("Paste a pattern")
    expect(box).to_be_hidden()
    lab.unfold()
    box.fill("#N <img src=x> $a$\r\nx = 3, y = 3\r\nbo$2bo$3o! ")
    box.press("r")  # typed, and not taken for Reset
    expect(box).to_have_value(re.compile("! r$"))
    lab.press("Load the text")
    expect(lab.notice).to_contain_text("Loaded: <img src=x> $a$ (population 5")
    lab.play()
    lab.until("time > 8")
    lab.press("What is this?")
    expect(lab.notice).to_contain_text(
        "Spaceship of period 4. Each period, it moves 1 down and 1 right."
    )
    with notebook.page.expect_download() as download:
        lab.press("Save as RLE")
    assert life.read(download.value.path()) == life.parse("bo$2bo$3o!").advance(lab.time)


def test_upload(notebook):
    lab = notebook.lab("labs.life()")
    for _twice in range(2):
        lab.upload("!Name: Été\r\nOOO\r\n".encode("cp1252"))
        expect(lab.notice).to_contain_text("Loaded: Été (population 3")
        lab.until("time == 0")
        lab.press("Step")
        lab.until("time == 1")


def test_a_file_past_the_limit_is_refused_and_the_next_one_opens(notebook):
    lab = notebook.lab("labs.life()")
    lab.upload(b"." * 11_000_000)
    expect(lab.error).to_have_text("That is too large to open: the limit is 10 MB.")
    lab.upload(b"3o!" + b" " * 9_999_000)
    expect(lab.status).to_have_text("Generation 0 · population 3")
    expect(lab.error).to_be_empty()


def test_a_typed_value_is_what_runs(notebook):
    lab = notebook.lab("lab = labs.particles(200); first = lab.state; lab")
    lab.box("β").click()
    notebook.page.keyboard.type("-17,5\n")
    expect(lab.box("β")).to_have_value("-17.5°")
    lab.press("Step")
    lab.until("time == 4")
    assert notebook.value("lab.state == particles.run(first, 4, particles.Law(beta=-17.5))")
    lab.box("β").fill("abc")
    lab.box("β").press("Enter")
    expect(lab.error).to_have_text("'abc' is not a number.")
    expect(lab.box("β")).to_have_value("-17.5°")


def test_one_message_is_in_view_wherever_its_button_was(notebook):
    notebook.run("print('\\n' * 90)", cell=1)
    lab = notebook.lab(EMPTY)
    lab.press("What is this?")
    expect(lab.notice).to_contain_text("no live cell")
    lab.unfold()
    lab.box("Paste a pattern").fill("OO\nhello")
    lab.box("Paste a pattern").evaluate("box => box.scrollIntoView({block: 'start'})")
    expect(lab.notice).not_to_be_in_viewport()
    lab.press("Load the text")
    expect(lab.error).to_contain_text(re.compile("^Line 2"))
    expect(lab.error).to_be_in_viewport(ratio=0.95)
    expect(lab.notice).to_be_empty()


def test_saved_means_saved_though_the_kernel_was_busy_and_the_pointer_left(notebook):
    lab = notebook.lab(EMPTY)
    lab.unfold()
    notebook.write("time.sleep(3)", 1)
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
    with notebook.page.expect_download() as download:
        lab.press("Save as RLE")
        notebook.page.mouse.click(700, 10)
    assert life.read(download.value.path()).population == 0
    expect(lab.notice).to_have_text("pattern.rle is among your browser's downloads.")


def test_the_gif_button(notebook):
    lab = notebook.lab("labs.life(seed=0, speed=4)")
    lab.unfold()
    with notebook.page.expect_download() as download:
        lab.press("Save a GIF")
    with Image.open(download.value.path()) as gif:
        assert (gif.n_frames, gif.info["duration"]) == (100, 250)


def test_full_screen_has_a_pixel_to_each_of_the_screens(notebook):
    lab = notebook.lab("labs.life(np.zeros((8, 12)), play=True)")
    lab.press("Full screen")
    lab.until("canvas.width > 700 && Math.abs(canvas.width - canvas.clientWidth) <= 1")
    expect(lab.canvas).to_be_in_viewport(ratio=1)
    lab.press("Full screen")
    lab.until("canvas.width == 604")


STALL = """{
    const create = URL.createObjectURL;
    URL.createObjectURL = blob => {
        for (const end = performance.now() + 2200; performance.now() < end; );
        return create(blob);
    };
}"""


def test_a_stalled_page_paints_and_a_reopened_one_says_what_to_do(browser, served):
    root, url = served
    notebook = Notebook(browser, url, name := scratch_notebook(root))
    notebook.page.evaluate(f"() => {STALL}")
    code = "from cellsim import labs, set_language\nset_language('fr')\nlabs.life(play=True)"
    lab = notebook.lab(code)
    lab.until("time > 5")
    asleep = "Pour mettre ce labo en marche"
    expect(notebook.page.get_by_text(asleep)).to_be_hidden()
    notebook.command("docmanager:save")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(lab.error).to_contain_text("Python s’est arrêté")
    notebook.close()

    notebook = Notebook(browser, url, name)
    expect(notebook.page.get_by_text(asleep)).to_be_visible()
    expect(notebook.page.get_by_text("model not found")).to_be_hidden()
    notebook.close()
