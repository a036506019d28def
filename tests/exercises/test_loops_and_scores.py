"""Endless loops, bug hunts, stand-ins, scores, and a teacher's own exercises."""

import subprocess
import sys
import time
from textwrap import indent

import pytest

from cellsim import Exercise, check, labs, life, score, working
from cellsim.exercises import answers
from tests.labs.hands import press, shown


def swallowing(levels):
    """Endless loops, one within the other, each round a bare `except`."""
    code = "for k in range(10**12): i += 1"
    for _level in range(levels):
        code = f"while True:\n    try:\n{indent(code, ' ' * 8)}\n    except: pass"
    return indent(code, "    ").lstrip()


ENDLESS = {
    "spins": "while i < len(g): pass",
    "heaps up rows": "while i < len(g): rows.append([0] * len(g[0]))",
    "heaps up long rows": "while True: rows.append([0] * 100_000)",
    "doubles": "rows = [0]\n    while True: rows = rows + rows",
    "grows what it walks": "for row in g: g.append(row)",
    "swallows errors at every level": swallowing(3),
    "swallows errors": "while True:\n        try: i = int(input())\n        except: pass",
}


@pytest.mark.parametrize("loop", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_gets_a_verdict_with_its_input_in_little_memory(loop):
    pytest.importorskip("resource")
    program = (
        "import resource\nfrom cellsim import check\n"
        f"def f(g):\n    i, rows = 0, []\n    {loop}\n"
        "verdict = check('life_step', f)\n"
        "print(verdict.mistake, len(verdict.failure.case[0]))\n"
        "print([s for s in open('/proc/self/status') if 'VmHWM' in s][0].split()[1])"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60
    )
    mistake, rows, kilobytes = done.stdout.split()
    assert (mistake, rows) == ("endless_loop", "4") and int(kilobytes) < 300_000


def test_a_right_answer_that_waits_for_the_processor_passes(short_limits):
    def slow(row):
        for _wait in range(12):  # Together, longer than the work that a loop is allowed.
            time.sleep(0.05)
        return sum(row)

    assert check("count_alive", slow)


def test_input_is_refused_without_a_prompt():
    assert "Do not use input" in repr(check("next_state", lambda alive, n: int(input())))


def test_a_lab_ends_an_endless_loop(short_limits):
    def step(board, least=3):
        while len(board) > least:
            pass
        return board

    lab = labs.life(step=step)
    press(lab, "Step")
    assert "while len(board) > least: (this is still running" in shown(lab)["error"]
    assert "seems never to end" in shown(labs.life(step=lambda b: step(b, 0)))["notice"]


def test_a_hunt_is_not_started_until_its_bug_is_touched():
    hunts = {name: task for name, task in answers.EXERCISES.items() if name.startswith("hunt_")}
    for name, hunt in hunts.items():
        verdict = check(name, hunt.planted)
        assert (verdict.status, verdict.mistake) == ("todo", None) and verdict.failure
    assert len(hunts) == 9
    assert check("hunt_bounce", lambda heading: heading).status == "wrong"


def test_a_typo_in_one_exercise_blocks_no_other(monkeypatch):
    monkeypatch.setattr(answers, "_latest", {})
    assert working("next_state")(0, 3) == 1  # Its cell never ran.
    check("next_state", lambda viva, vizinhas: 0)
    assert working("next_state")(vizinhas=2, viva=1) == 1
    check("count_alive", sum)
    assert working("count_alive") is sum


def test_the_score_holds_each_last_verdict(monkeypatch):
    monkeypatch.setattr(answers, "_latest", {})
    for name, answer in (
        ("glider_cells", 4),
        ("light_speed", ...),
        ("row_of_four", 1),
        ("glider_cells", 5),
    ):
        assert bool(check(name, answer)) == (answer == 5)
    check(Exercise("<b>", [(1, 1)]), abs)
    assert repr(score()) == "✓ ✎ ✗ ✓ Right: 2 of the 4 checked so far."
    assert 'title="&lt;b&gt;"' in score()._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "expected", "right"),
    [
        ((), None, lambda: None),
        ("été", "ÉTÉ", str.upper),
        ([3, 1], [1, 3], lambda items: items.sort() or tuple(items)),
        ((1, "a"), {"a": [0.3]}, lambda n, key: {key: [0.1 * 3 * n]}),
        (([[0, 1, 2]], "x", 0), [[0, 1, 2]], lambda grid, _a, _b: grid),
        (10, 10**20, lambda n: n**20),
        (life.pattern("block"), life.pattern("block"), lambda block: block.advance()),
    ],
)
def test_an_exercise_of_ones_own_takes_any_values(arguments, expected, right):
    exercise = Exercise("own", [(arguments, expected, "<i>Look.")])
    assert check(exercise, right)
    wrong = check(exercise, lambda *_case: 10**20 + 1)
    assert (wrong.status, wrong.words) == ("wrong", "<i>Look.")
    assert "&lt;i&gt;Look." in wrong._repr_html_()
    assert not check(exercise, lambda *_case: 1 / 0).words


@pytest.mark.parametrize("examples", [[], [1, 2], [(1,)], [(1, 2, 3)], 5])
def test_an_exercise_with_bad_examples_is_refused(examples):
    with pytest.raises(ValueError, match=r"An example is \(arguments, expected\)"):
        Exercise("own", examples)


def helper(n):
    for _turn in range(50):
        n += 1
    return n


class Ant:
    def walk(self, board):
        while len(board) > 3:
            helper(0)
        return board


def test_the_loop_that_does_not_end_is_blamed_and_not_its_helper(short_limits):
    words = "walk stopped at line"
    assert "while len(board) > 3:" in repr(check("life_step", Ant().walk)).split(words)[1]
    lab = labs.life(step=lambda board: Ant().walk(board))
    press(lab, "Step")
    assert "while len(board) > 3:" in shown(lab)["error"].split(words)[1]


def test_a_loop_that_sleeps_in_its_helper_is_ended_by_the_clock_and_blamed(short_limits):
    def doze():
        for _nap in range(20):
            time.sleep(0.005)

    def count(row):
        while len(row) >= 0:
            doze()

    assert "while len(row) >= 0" in repr(check("count_alive", count))


planador = [[0, 1, 0, 0, 0, 0]] * 5


def test_the_examples_global_is_named_and_what_was_printed_is_shown():
    def count(board, i, j):
        print("at", i, j)
        around = [(a, b) for a in (i - 1, i, i + 1) for b in (j - 1, j, j + 1)]
        return sum(planador[a % len(board)][b % len(board[0])] for a, b in around) - board[i][j]

    verdict = check("count_neighbours", count)
    assert "planador" in verdict.words and "%" not in verdict.words
    assert "printed:\nat {} {}".format(*verdict.failure.case[1:]) in repr(verdict)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows wakes a sleep only for Ctrl-C")
def test_one_long_sleep_is_ended_by_the_clock(short_limits):
    assert check("count_alive", lambda row: time.sleep(600)).mistake == "endless_loop"


def test_small_numbers_in_an_exercise_of_ones_own_must_be_right():
    tiny = Exercise("tiny", [(1, 1e-6), (3, 0.33333), (0, 0)])
    assert check(tiny, {1: 1e-6, 3: 1 / 3, 0: 1e-16}.get)
    assert "Expected: 1e-06" in repr(check(tiny, {1: 0, 3: 1 / 3, 0: 0}.get))


def test_standing_in_twice_credits_nothing(monkeypatch):
    monkeypatch.setattr(answers, "_latest", {})
    rule = working("fire_rule", lambda state, is_threatened: ...)
    assert not check("fire_rule", working("fire_rule", rule))


def test_right_code_that_lacks_a_cell_above_is_not_wrong():
    verdict = check("life_step", lambda board: count_around(board))  # noqa: F821
    assert (verdict.status, verdict.mistake) == ("todo", "unknown_name")
    assert "run the code cells from the first" in verdict.words
