"""A verdict is about the exercise's own lines, whatever was run before, and in whatever order."""

import random

import pytest

from cellsim import check, life, working
from cellsim.checker.tasks import Task
from cellsim.exercises import EXERCISES, answers
from tests.lessons.by_hand import Lesson

# For each lesson: the cells that only define things, and for each exercise's cell, a slip.
LESSONS = {
    "03_lacos": (
        ("c03-03", "c03-68"),
        {
            "c03-13": ("soma - tabuleiro[linha][coluna]", "soma"),
            "c03-30": ("0 <= i", "0 < i"),
            "c03-21": (
                "tabuleiro, i, j)",
                "tabuleiro, i, j) - tabuleiro[i][j]",
            ),  # undoes the first
            "c03-78": ("limite + 1", "limite"),
        },
    ),
    "07_particulas": (
        ("c07-03",),
        {
            "c07-10": ("radians(direcao)", "direcao"),
            "c07-18": ("return alfa - beta", "return alfa + beta"),
            "c07-81": ("> 0:", "< 0:"),
            "c07-83": ("d = d + caixa", "d = d - caixa"),
            "c07-85": ("== -1", "== 1"),  # These two undo the slip in c07-81.
            "c07-87": ("meu_giro(esquerda, direita", "meu_giro(direita, esquerda"),
        },
    ),
}


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch):
    monkeypatch.setattr(answers, "_latest", {})


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("stem", LESSONS)
def test_right_code_is_never_blamed_and_wrong_code_never_passes(stem, seed):
    (first, slips), chance, done = LESSONS[stem], random.Random(seed), []
    lesson = Lesson(stem).run_all(*first)
    checks = {}
    for _turn in range(25):
        cell, is_right = chance.choice(list(slips)), chance.random() < 0.6
        done.append((cell, is_right))
        verdict = lesson.run(cell) if is_right else lesson.run(cell, slips[cell])
        assert verdict.status == ("right" if is_right else "wrong"), done
        checks[cell] = lesson.sources[cell][lesson.sources[cell].rindex("check(") :], verdict.status
        line, status = checks[chance.choice(list(checks))]  # with a function that is not run again
        assert eval(line, lesson.names).status == status, (done, line)


def test_an_earlier_function_that_has_gone_wrong_is_named_and_not_lent(capsys):
    first, slips = LESSONS["07_particulas"]
    lesson = Lesson("07_particulas").run_all(*first, *slips)
    count, step = lesson.names["contar_lados"], lesson.names["passo"]
    assert working("count_sides") is count
    lesson.run("c07-81", slips["c07-81"])
    wrong_side = lesson.names["lado"]

    verdict = check("particle_step", step)
    assert (
        verdict
        and verdict.stood_in == ("lado",)
        and "lado, de um exercício anterior" in repr(verdict)
    )
    assert lesson.names["lado"] is wrong_side
    pair = [(10, 10, 90), (12, 11, 0)], 0, 20
    assert count(*pair) == (1, 0) and working("count_sides")(*pair) == (0, 1)
    assert "contar_lados chama lado" in capsys.readouterr().out


@pytest.mark.parametrize("name", [n for n, each in EXERCISES.items() if isinstance(each, Task)])
def test_no_exercise_is_passed_by_its_own_stand_in(name):
    if name != "gate_of_gates":  # Its solution reads the streams, so it is refused as it is.
        assert check(name, lambda *case: working(name)(*case)).mistake == "handed_over"
    assert not check(name, lambda *case: working(name)(*case))


@pytest.mark.parametrize(
    ("name", "answer", "borrowed"),
    [
        ("life_step", lambda board: life.step(board).tolist(), "step"),
        ("convolution_step", life.step, "step"),
        ("slices_step", lambda board: life.run(board, 1), "run"),
        ("convolution_step", lambda board: working("life_step")(board), "working"),
        ("set_step", lambda cells: life.Pattern(cells).advance(1).cells, "advance"),
        ("decode_rle", lambda text: life.parse(f"x = 0, y = 0\n{text}").cells, "parse"),
    ],
)
def test_the_courses_own_function_is_no_answer(name, answer, borrowed):
    assert f"the course's {borrowed}." in check(name, answer).words


def test_an_earlier_exercises_stand_in_may_be_called_in_a_loop():
    def step(board):
        count, fate = working("count_neighbours"), working("next_state")
        places = [[(r, c) for c in range(len(board[0]))] for r in range(len(board))]
        return [[fate(board[r][c], count(board, r, c)) for r, c in row] for row in places]

    assert check("life_step", step)
