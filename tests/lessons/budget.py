"""What a lesson's core asks of a pupil. `python -m tests.lessons.budget` prints the table."""

import re
from itertools import takewhile

from cellsim.teacher.handout.pupil_copies import pupil_copy
from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons

LIMITS = {"words": 650, "open lines": 46, "exercises": 3, "labs": 4}


def core(notebook):
    return list(takewhile(lambda c: "further" not in c.metadata.get("tags", ()), notebook.cells))


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def spent(notebook):
    """Words are counted outside the hints, and lines where they are neither blank nor comments."""
    prose = "\n".join(cell.source for cell in core(notebook) if cell.cell_type == "markdown")
    prose = re.sub(r"<details>.*?</details>|\]\(.*?\)", "", prose, flags=re.DOTALL)
    code = [cell for cell in core(notebook) if cell.cell_type == "code"]
    open_code = "\n".join(cell.source for cell in code[1:] if not is_folded(cell))
    return {
        "words": sum(any(map(str.isalnum, word)) for word in prose.split()),
        "open lines": len(re.findall(r"^ *[^\s#]", open_code, re.MULTILINE)),
        "exercises": sum("\ncheck(" in cell.source for cell in code),
        "labs": sum(len(re.findall(r"\blabs\.\w+\(", cell.source)) for cell in code),
    }


if __name__ == "__main__":
    for language, teacher in TEACHER_FOLDERS.items():
        for path in lessons(NOTEBOOKS / language / teacher):
            print(f"{path.stem:26}", spent(pupil_copy(path, language)))
