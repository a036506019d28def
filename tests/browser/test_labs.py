"""What is particular to each lab. Places are pixels of its picture."""

import re

import pytest
from playwright.sync_api import expect

from tests.labs.hands import OURS


@pytest.mark.parametrize("name", OURS)
def test_it_plays_and_every_control_has_a_name_and_takes_the_focus(notebook, name):
    lab = notebook.lab(f"labs.{name}()")
    first = lab.picture()
    lab.canvas.press("Space")
    lab.until("time > 0")
    lab.canvas.press("Space")
    lab.expect_playing(False)
    assert lab.picture() != first
    expect(lab.error).to_be_empty()
    roles = re.findall(
        r"- '?(?:button|slider|combobox|textbox|img)\b(.*)", lab.root.aria_snapshot()
    )
    assert len(roles) >= 6 and all(re.match(r' ".*\w.*"', rest) for rest in roles), roles
    controls = lab.root.locator("button, select, textarea, canvas, [role=slider]")
    assert controls.evaluate_all("all => all.every(each => each.tabIndex >= 0)")


@pytest.mark.parametrize("language", ["pt", "fr"])
def test_every_translated_label_fits_its_place(notebook, language):
    notebook.run(f"import cellsim\ncellsim.set_language('{language}')")
    try:
        for name in OURS:
            labels = notebook.lab(f"labs.{name}()").root.locator(".widget-label, button")
            spills = "e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1"
            assert labels.count() > 4
            assert not labels.evaluate_all(f"all => all.filter({spills}).map(e => e.textContent)")
    finally:
        notebook.run("cellsim.set_language('en')")


def test_a_full_generation_with_the_counters(notebook):
    lab = notebook.lab("lab = labs.counters(); lab")

    def click(square):
        lab.click(285 + 52.6 * (ord(square[0]) - ord("E")), 212 + 52.6 * (int(square[1]) - 4))

    for square in ("D4", "F4", "E3", "E4"):
        click(square)
    lab.press("Resolve the generation")
    expect(lab.notice).to_contain_text("Squares to correct: 2. Live neighbours of E4: 2. Survival")
    click("E4")
    lab.press("Check")
    expect(lab.notice).to_contain_text("E5: 3. Birth")
    click("E5")
    lab.press("Check")
    expect(lab.notice).to_contain_text("Every square is right")
    lab.press("Resolve the generation")
    expect(lab.status).to_contain_text("Generation 1")
    assert notebook.value("np.argwhere(lab.state).tolist()") == [[2, 4], [3, 4], [4, 4]]


def test_space_on_a_button_presses_it(notebook):
    lab = notebook.lab("labs.counters()")
    lab.root.get_by_role("button", name="Check").press("Space")
    expect(lab.notice).to_contain_text("Squares to correct: 4")
    assert lab.time == 0


def test_the_filter_sums_what_it_covers(notebook):
    lab = notebook.lab("labs.sliding_filter(np.zeros((5, 6)))")
    lab.click(77, 70)
    expect(lab.status).to_contain_text("0 + 0 + 0 + 0 + 0 + 1 + 0 + 0 + 0 = 1")


def test_the_crystal_and_its_slider_stay_in_step(notebook):
    lab = notebook.lab("labs.crystal(6)")
    lab.slider("Generation").press("ArrowRight")
    expect(lab.status).to_have_text("Generation 7 · population 85")
    lab.press("Step")
    expect(lab.slider("Generation")).to_have_attribute("aria-valuenow", "8.0")


def test_langtons_loop_copies_itself(notebook):
    lab = notebook.lab("labs.langton_loop()")
    lab.press("Go to generation 151")
    expect(lab.status).to_have_text("Generation 151 · population 171")


def test_neighbourhoods(notebook):
    lab = notebook.lab("labs.neighbourhood(seed=0)")
    first = lab.picture()
    lab.click(15, 15)
    lab.until("frame > 1")
    assert lab.picture() != first
    lab.slider("Radius").press("ArrowRight")
    expect(lab.status).to_contain_text("neighbours: 24")
    lab.choose("Neighbourhood", "von Neumann")
    expect(lab.status).to_contain_text("neighbours: 12")


def test_a_flip_spreads(notebook):
    lab = notebook.lab("labs.butterfly(seed=1)")
    lab.click(20, 20)
    expect(lab.status).to_contain_text("differ: 2")
    lab.play()
    expect(lab.status).to_contain_text(re.compile(r"differ: \d\d"))


def test_the_rule_number_and_its_cases_stay_in_step(notebook):
    lab = notebook.lab("labs.elementary(30)")
    lab.click(40, 35)
    expect(lab.status).to_contain_text("rule 158 = 10011110")
    expect(lab.slider("Rule")).to_have_attribute("aria-valuenow", "158.0")
    lab.slider("Rule").press("ArrowRight")
    expect(lab.status).to_contain_text("rule 159")


def test_birth_and_survival_switches(notebook):
    lab = notebook.lab("labs.life_like()")
    lab.root.get_by_title("Birth with this many neighbours: 6").press("Enter")
    expect(lab.status).to_contain_text("B36/S23")
    expect(lab.root.get_by_label("Rule", exact=True)).to_have_value("HighLife")
    lab.choose("Rule", "Seeds")
    expect(lab.root.locator(".cellsim-switch.mod-active")).to_have_text(["2"])
    lab.press("Example")
    expect(lab.root.get_by_label("Pattern", exact=True)).to_have_value("random patch")


def test_brain_cells_fire_then_rest(notebook):
    lab = notebook.lab("lab = labs.brain(); lab")
    lab.slider("Density").press("Home")
    expect(lab.box("Density")).to_have_value("0")
    lab.click(100, 100)
    lab.press("Step")
    lab.until("time == 1")
    assert notebook.value("np.bincount(lab.state.ravel()).tolist()[1:]") == [0, 1]


def test_each_ring_has_its_own_thresholds(notebook):
    lab = notebook.lab("labs.rings()")
    sliders = lab.root.get_by_role("slider", name="Survival (S)")
    lab.choose("Rule", "leopard")
    expect(sliders).to_have_count(4)
    sliders.nth(3).press("Home")
    lab.root.get_by_role("slider", name="Birth (B)").nth(3).press("Home")
    lab.press("Step")
    expect(lab.status).to_have_text("Generation 1 · population 0")


def test_particles_form_cells_and_follow_their_sliders(notebook):
    lab = notebook.lab("lab = labs.particles(seed=0, play=True); lab")
    lab.until("time > 200")
    assert notebook.value("particles.census(lab.state).cells") > 2
    lab.slider("Stride v").press("Home")
    expect(lab.box("Stride v")).to_have_value("0")
    lab.play(False)
    before = notebook.value("lab.state.positions.tolist()")
    lab.press("Step")
    lab.until(f"time == {notebook.value('lab.time')}")
    assert notebook.value("lab.state.positions.tolist()") == before
    lab.choose("Preset", "rings")
    expect(lab.box("α")).to_have_value("45°")


def test_a_click_plants_a_clump(notebook):
    lab = notebook.lab("lab = labs.particles(world=particles.random_world(100, 0.01, 0)); lab")
    lab.click(107, 107)
    expect(lab.status).to_contain_text("cells ≈ 0.")
    assert notebook.value("int((np.hypot(*(lab.state.positions - (25, 75)).T) < 2.5).sum())") >= 24


def test_dragging_a_neighbour_and_the_heading(notebook):
    lab = notebook.lab("labs.one_particle()")

    def at(x, y):
        return 260 + 22.8 * x, 198 - 22.8 * y

    expect(lab.status).to_contain_text("L = 1 · R = 2 · turn to the right: 231°")
    lab.drag(at(2, -3.4), at(2, 3))
    expect(lab.status).to_contain_text("L = 2 · R = 1 · turn to the right: 129°")
    lab.drag(at(3.3, 1.9), at(0, -4))
    expect(lab.status).to_contain_text(re.compile("heading (269|270|271)°"))
