"""Where the lessons are, and copying them to a folder of one's own."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat

from cellsim.language import _

TEACHER_FOLDERS = {"pt": "professor", "fr": "professeur"}
_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package; a checkout has them beside it.
NOTEBOOKS = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)


def lessons(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def load(path: Path) -> Any:
    try:
        return nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(_("{path} is not a readable notebook.", path=path)) from error


def title(notebook: Any) -> str:
    return str(notebook.cells[0].source.partition("\n")[0].lstrip("# "))


def to_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def without(notebook: Any, tag: str) -> Any:
    notebook.cells = [cell for cell in notebook.cells if tag not in cell.metadata.get("tags", ())]
    return notebook


def copy(folder: Path, languages: Iterable[str], teacher: bool = False) -> tuple[int, int]:
    """Copy each language into its own subfolder. Returns how many files were written, and kept.

    A file that is already there is never touched.
    """
    written = kept = 0
    for language in languages:
        source = NOTEBOOKS / language
        answers = source / TEACHER_FOLDERS[language]
        extras = [source / "README.md", *lessons(answers), *answers.glob("img/*.png")]
        for path in lessons(source) + (extras if teacher else []):
            # Without the teacher's copies, the link to the solutions would lead nowhere.
            content = path.read_bytes() if teacher else to_bytes(without(load(path), "solutions"))
            target = folder / path.relative_to(NOTEBOOKS)
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with target.open("xb") as file:
                    file.write(content)
                written += 1
            except FileExistsError:
                kept += 1
    return written, kept
