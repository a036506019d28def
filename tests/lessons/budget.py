"""How much a lesson's core gives a pupil to read. `python -m tests.lessons.budget` prints it."""

import re
from itertools import takewhile

from cellsim.teacher.handout.pupil_copies import pupil_copy
from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, tags

MOST_WORDS = 1300  # a warning sign. Past it, split the lesson: never hide or squeeze.


def core(notebook):
    return list(takewhile(lambda cell: not tags(cell) & {"practice", "further"}, notebook.cells))


def words(notebook):
    """Hints and folded explanations count too."""
    prose = "\n".join(cell.source for cell in core(notebook) if cell.cell_type == "markdown")
    prose = re.sub(r"</?\w+>|\]\(.*?\)", " ", prose)
    return sum(any(map(str.isalnum, word)) for word in prose.split())


if __name__ == "__main__":
    for language, teacher in TEACHER_FOLDERS.items():
        for path in lessons(NOTEBOOKS / language / teacher):
            print(f"{path.stem:26}", words(pupil_copy(path, language)))
