"""Patterns, Hashlife, recognition and parents, against Golly's and the Life Lexicon's figures."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cellsim
from cellsim import life
from cellsim.life.fast import hashlife
from cellsim.life.recognition import identity

KNOWN = json.loads((Path(__file__).parent.parent / "data/life-patterns.json").read_text())[
    "patterns"
]
ORIENTATIONS = [
    np.array(m) * s
    for m in ([[1, 0], [0, 1]], [[0, 1], [1, 0]])
    for s in ([1, 1], [1, -1], [-1, 1], [-1, -1])
]


def beside(*placed):
    return life.Pattern(np.vstack([life.pattern(name).to_array() + at for name, at in placed]))


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["name"])
def test_populations(known):
    start = pattern = life.pattern(known["name"])
    time = 0
    for generation, population in sorted((int(g), p) for g, p in known["populations"].items()):
        pattern, time = pattern.advance(generation - time), generation
        assert pattern.population == population
        if generation <= 300:
            assert life.population(start, generation) == population


@pytest.mark.parametrize(
    "known",
    [k for k in KNOWN if k["kind"] not in ("garden of eden", "replicator")],
    ids=lambda k: k["name"],
)
def test_identified_in_any_orientation(known):
    is_slow = known["name"] in ("acorn", "puffer train")
    for turn in ORIENTATIONS[:: 5 if is_slow else 1]:
        found = life.identify(
            life.Pattern(life.pattern(known["name"]).to_array() @ turn + (7, -90))
        )
        assert (found.kind, found.period) == (known["kind"], known.get("period"))
        assert (found.lifespan, found.population) == (
            known.get("lifespan"),
            known.get("final_population"),
        )
        if "dx" in known:
            assert found.shift == tuple((known["dy"], known["dx"]) @ turn)


@pytest.mark.parametrize(("name", "period"), [("gun", 30), ("puffer 1", 128), ("LWSS", 4)])
@pytest.mark.parametrize("phase", [1, 17, 333])
def test_identified_in_any_phase(name, period, phase):
    assert life.identify(life.pattern(name).advance(phase)).period == period


@pytest.mark.parametrize(
    ("pattern", "kind"),
    [
        (life.Pattern([]), "settles"),
        (life.Pattern([(0, 0)]), "settles"),
        (life.parse("3o$bo!"), "settles"),
        (beside(("glider", (0, 0)), ("block", (9, 9))), "settles"),
        (beside(("glider", (0, 0)), ("block", (-100, -100))), "methuselah"),  # a crash to come
        (beside(("pulsar", (0, 0)), ("figure-8", (0, 30))), "oscillator"),
        (life.parse("bobo$o$bo2bo$3b3o!"), "methuselah"),  # The switch engine dies of its exhaust.
        (life.parse("6bo$4bob2o$4bobo$4bo$2bo$obo!"), "puffer"),
    ],
)
def test_patterns_outside_the_catalogue(pattern, kind):
    assert life.identify(pattern).kind == kind


def test_puffers_that_part_ways_are_not_one_puffer():
    one = life.pattern("puffer 1").to_array()
    ahead = np.sign(life.identify(life.Pattern(one)).shift)
    both = life.Pattern(np.vstack([one + 60 * ahead, -one - 60 * ahead]))
    assert life.identify(both).kind == "unknown"


def test_unknown_when_the_budget_runs_out(monkeypatch):
    monkeypatch.setattr(identity, "MAX_WORK", 500_000)
    assert life.identify(life.pattern("replicator")).kind == "unknown"
    assert life.identify(life.pattern("acorn")).kind == "unknown"


def test_identity_is_shown_in_the_language():
    cellsim.set_language("pt")
    found = life.identify(life.pattern("planador"))
    assert found.kind == "spaceship" and "1 para cima e 1 para a esquerda" in str(found)


def test_a_pattern_is_an_immutable_value():
    glider = life.pattern("glider")
    assert glider == life.Pattern(list(glider.cells) * 2) != life.Pattern(glider.cells, "B36/S23")
    assert len({glider, glider.advance(0)}) == 1
    with pytest.raises(AttributeError):
        glider.rule = "B2/S"
    with pytest.raises(ValueError, match="does not fit"):
        glider.to_board((2, 9))


@given(
    seed=st.integers(0, 999),
    time=st.integers(0, 40),
    rule=st.sampled_from(["B3/S23", "B2/S", "B1/S1"]),
)
def test_plane_board_and_hashlife_agree(seed, time, rule):
    board = np.pad(life.random_board((4, 7), seed=seed), time + 1)
    pattern = life.Pattern.from_board(board, rule)
    later = life.Pattern.from_board(life.run(board, time, rule=rule), rule)
    assert pattern.advance(time) == later
    assert life.population(pattern, time) == later.population


def test_the_gun_after_three_million_million_generations():
    assert life.population(life.pattern("gun"), 3 * 10**12) == 500_000_000_036


def test_hashlife_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(hashlife, "MAX_SQUARES", 20_000)
    with pytest.raises(ValueError, match="memory is full"):
        life.population(life.random_board((60, 60), seed=0), 10**6)


@given(rows=st.integers(1, 6), columns=st.integers(1, 7), seed=st.integers(0, 999))
def test_every_parent_steps_to_its_board(rows, columns, seed):
    board = life.random_board((rows, columns), seed=seed)
    parent = life.find_parent(board)
    assert np.array_equal(life.step(parent, edges="dead")[1:-1, 1:-1], board)


@pytest.mark.parametrize("turn", ORIENTATIONS)
def test_garden_of_eden_has_no_parent(turn):
    assert life.find_parent(life.Pattern(life.pattern("Garden of Eden").to_array() @ turn)) is None


def test_limits_of_the_parent_search():
    with pytest.raises(ValueError, match="at most 2500"):
        life.find_parent(np.zeros((51, 50)))
    with pytest.raises(ValueError, match="B36/S23"):
        life.find_parent(life.pattern("replicator"))


@pytest.mark.parametrize(
    ("text", "lifespan", "population"), [("10o20$3o$bo!", 9, 32), ("10o20$7o!", 13, 44)]
)
def test_lifespans_beside_an_oscillator(text, lifespan, population):
    found = life.identify(life.parse(text))
    assert (found.lifespan, found.population) == (lifespan, population)
