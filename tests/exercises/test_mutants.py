"""Small changes to each lesson's solutions are rejected, unless they change nothing."""

import ast
import copy
import random

import numpy as np
import pytest

import cellsim
from cellsim import life
from cellsim.checker.tasks import Task
from cellsim.checker.trials import same, trial
from cellsim.exercises import EXERCISES
from cellsim.own.watchdog import Endless
from cellsim.teacher import lessons
from cellsim.teacher.check_calls import checked_in
from tests.lessons.by_hand import Lesson

SWAPS = {
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.Mult},
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.GtE},
    **{ast.And: ast.Or, ast.Or: ast.And, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd},
    **{ast.BitXor: ast.BitOr, ast.FloorDiv: ast.Div, ast.USub: ast.UAdd},
}


def solutions():
    """Each checked function of the teacher's lessons, with all that is defined above it."""
    for path in lessons.lessons(lessons.NOTEBOOKS / "pt/professor"):
        sources = [cell.source for cell in lessons.load(path).cells if cell.cell_type == "code"]
        above = []
        for source, names in zip(sources, checked_in(sources)):
            for node in ast.parse(source).body:
                is_constant = isinstance(node, ast.Assign) and ast.unparse(node).startswith(
                    (
                        "FILTRO",
                        "RAIO",
                        "PASSO",
                        "VAZIO",
                        "bloco",
                        "pisca",
                        "pulsar",
                        "planador",
                        "VAZIA",
                        "ARVORE",
                    )
                )
                if is_constant or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
                    above.append(node)
            for name in names:
                if isinstance(EXERCISES.get(name), Task):
                    yield pytest.param(name, list(above), id=name)


def mutants(function):
    for place, node in enumerate(ast.walk(function)):
        changes = []
        if isinstance(node, ast.Constant) and type(node.value) is int:
            changes = [("value", node.value + by) for by in (-1, 1)]
        elif type(getattr(node, "op", None)) in SWAPS:
            changes = [("op", SWAPS[type(node.op)]())]
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
            changes = [("ops", [SWAPS[type(node.ops[0])](), *node.ops[1:]])]
        for field, value in changes:
            mutant = copy.deepcopy(function)
            setattr(list(ast.walk(mutant))[place], field, value)
            yield mutant


def other_cases(name):
    """Inputs that the checker does not try: other boards, and its own cases' values, reshuffled."""
    cases, chance = list(EXERCISES[name].cases()), random.Random(0)
    for seed in range(150):
        case = [chance.choice(cases)[place] for place in range(len(cases[0]))]
        if name in ("count_sides", "bin_candidates", "particle_step", "gate_of_gates"):
            case = list(chance.choice(cases))  # Its parts belong together.
        elif name.startswith("lenia"):
            case[0] = np.random.default_rng(seed).random((5, 6)) ** 3
        elif isinstance(case[0], list | np.ndarray) and np.isin(case[0], (0, 1)).all():
            shape = (chance.randint(3, 9), chance.randint(3, 9))
            board = life.random_board(shape, chance.random(), seed)
            board = board if np.ndim(case[0]) == 2 else board[0]
            case[0] = board.tolist() if isinstance(case[0], list) else board
            if name == "array_rule":
                case[1] = EXERCISES["neighbour_counts"].right(board)
            elif len(case) == 3:
                case[1:] = map(chance.randrange, shape)
        is_dead_ahead = name == "side" and case[0] % 45 == 0 and abs(case[1]) in (0, abs(case[2]))
        is_half_way = name == "nearest_offset" and (case[1] - case[0]) % (case[2] / 2) == 0
        if not (is_dead_ahead or is_half_way or (name == "side" and not case[2])):
            yield tuple(case)


def advice_is_true(verdict):
    """Whether the case shown does fail, and has in it what the advice speaks of."""
    if verdict:
        return True
    shown = verdict.failure
    again = trial(shown.function, shown.case, shown.expected)
    if verdict.mistake == "endless_loop":
        return isinstance(again.error, Endless)
    if "index" in verdict.words.lower().split()[:2]:
        return isinstance(again.error, IndexError)
    if verdict.mistake in ("no_return", "missing_return"):
        return again.got is None
    return not again.passed


@pytest.mark.parametrize(("name", "nodes"), list(solutions()))
def test_a_mutant_is_rejected_or_is_the_same_function(name, nodes):
    def compiled(function):
        exec(ast.unparse([*nodes[:-1], function]), names := {"__name__": "lesson"})
        return names[function.name]

    right = compiled(nodes[-1])
    assert cellsim.check(name, right)
    period = EXERCISES[name].period or np.inf
    for mutant in mutants(nodes[-1]):
        verdict = cellsim.check(name, function := compiled(mutant))
        assert advice_is_true(verdict), (ast.unparse(mutant), verdict)
        if verdict:
            for case in other_cases(name):
                theirs = trial(function, case, right(*copy.deepcopy(case)))
                agree = theirs.passed or (
                    period < np.inf and same(theirs.got % period, theirs.expected % period)
                )
                assert agree, (ast.unparse(mutant), case)


def topples(chance):
    grid = [[chance.randrange(4, 9) for _column in range(4)] for _row in range(3)]
    return grid, chance.randrange(3), chance.randrange(4)


PROJECTS = {
    "c11-20": lambda chance: (chance.randrange(4), chance.randrange(2)),
    "c11-24": topples,
    "c11-28": lambda chance: (chance.randrange(6), chance.randrange(9), chance.random() < 0.5),
    "c11-32": lambda chance: ([chance.uniform(0, 360) for _bird in range(3)],),
    "c11-36": lambda chance: (chance.random(), chance.random(), chance.uniform(0.1, 1)),
}


@pytest.mark.parametrize("cell", PROJECTS)
def test_a_projects_examples_reject_every_mutant_that_differs(cell):
    lesson, chance = Lesson("11_projeto").run_all("c11-03"), random.Random(0)
    function, *rest = ast.parse(lesson.sources[cell]).body
    assert lesson.run(cell)
    right = lesson.names[function.name]
    for mutant in mutants(function):
        lesson.sources[cell] = ast.unparse([mutant, *rest])
        for case in [PROJECTS[cell](chance) for _case in range(100)] * bool(lesson.run(cell)):
            got = lesson.names[function.name](*copy.deepcopy(case))
            assert same(got, right(*case)), ast.unparse(mutant)
