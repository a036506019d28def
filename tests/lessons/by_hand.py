"""A teacher's lesson, whose cells are run one at a time, in this process, as a pupil would."""

import ast

from cellsim.teacher.lessons import NOTEBOOKS, load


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
