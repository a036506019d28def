"""A teacher's lesson, whose cells are run one at a time, in this process, as a pupil would."""

import ast
from contextlib import redirect_stdout
from io import StringIO
from unittest.mock import patch

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from cellsim import life, particles, plots
from cellsim.common.arguments import seed_everything
from cellsim.teacher.lessons import NOTEBOOKS, load

_PLOTS = ("bars", "board", "boards", "counters", "curves", "law_map", "paths", "world", "worlds")


class Lesson:
    def __init__(self, stem):
        cells = load(NOTEBOOKS / f"pt/professor/{stem}.ipynb").cells
        self.sources = {cell.id: cell.source for cell in cells if cell.cell_type == "code"}
        self.names = {"__name__": "lesson"}

    def run(self, cell, *changes):
        """The value of the cell's last line, after each (old, new) change to its text."""
        source = self.sources[cell]
        for old, new in changes:
            assert old in source, f"{cell} has no {old!r}"
            source = source.replace(old, new)
        *lines, last = ast.parse(source).body
        if not isinstance(last, ast.Expr):
            return exec(source, self.names)
        exec(ast.unparse(lines), self.names)
        return eval(ast.unparse(last), self.names)

    def run_all(self, *cells):
        for cell in cells:
            self.run(cell)
        return self

    def printed(self, cell, *changes):
        """The lines that the cell prints."""
        with redirect_stdout(StringIO()) as output:
            self.run(cell, *changes)
        return output.getvalue().splitlines()

    def plotted(self, cell, *changes):
        """The arguments of each call that the cell makes to `plots`. Nothing is drawn."""
        calls = []
        recorders = dict.fromkeys(_PLOTS, lambda *given, **_options: calls.append(given))
        with patch.multiple(plots, **recorders):
            self.run(cell, *changes)
        return calls

    def __getitem__(self, name):
        return self.names[name]


def opened(stem, *cells, seed=0):
    """The lesson once these cells have run, with random and numpy.random seeded first."""
    seed_everything(seed)
    lesson = Lesson(stem)
    for cell in cells:
        lesson.plotted(cell)
    return lesson


def after(lab, steps):
    """What the lab shows so many steps later. A step of the particle lab is four of the law."""
    for _step in range(steps):
        lab._advance()
    return lab.state


def by_value(results, measure):
    """An experiment's measures, as an array for each value of its parameter."""
    groups = {}
    for row in results.rows:
        groups.setdefault(row[results.parameter], []).append(row[measure])
    return {value: np.array(numbers) for value, numbers in groups.items()}


def neighbours(world):
    return sum(particles.count_sides(world))


def clumps(world):
    """The sizes of the groups of over 15 crowded particles, linked where they see each other."""
    tree = KDTree(world.positions[neighbours(world) > 12] % world.size, boxsize=world.size)
    sizes = np.bincount(connected_components(tree.sparse_distance_matrix(tree, 5))[1])
    return sorted(sizes[sizes > 15].tolist())


def squares(board):
    return life.Pattern.from_board(board).cells


def shifted(cells, rows, columns):
    return {(i + rows, j + columns) for i, j in cells}
