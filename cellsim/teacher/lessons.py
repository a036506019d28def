"""A lesson as a file: reading it, and telling whether it has been edited."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from cellsim.language import LANGUAGES, _

TEACHER_FOLDERS = {code: language.teacher for code, language in LANGUAGES.items()}
_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package; a checkout has them beside it.
NOTEBOOKS = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)


def lessons(folder: Path) -> list[Path]:
    paths = (path for path in folder.glob("*.ipynb") if not path.name.startswith("."))
    return sorted(paths, key=lambda path: in_order(path.name))


def in_order(path: str) -> str:
    """What lessons are sorted by: their names, but that a warm-up precedes its lesson."""
    for language in LANGUAGES.values():
        path = path.replace(f"_{language.warm_up}", "_")
    return path


def load(path: Path) -> Any:
    import nbformat  # The marking does without it, since it must run in a browser too.

    try:
        return nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(_("{path} is not a readable notebook.", path=path)) from error


def load_if_readable(path: Path) -> Any:
    try:
        return load(path)
    except ValueError:
        return None


def to_bytes(notebook: Any) -> bytes:
    import nbformat

    return f"{nbformat.writes(notebook)}\n".encode()


def text(cell: Any) -> str:
    """A cell's source, which plain JSON holds as a list of lines."""
    return "".join(cell["source"]).replace("\r\n", "\n")


def tags(cell: Any) -> set[str]:
    return {str(tag).strip().casefold() for tag in cell.get("metadata", {}).get("tags", ())}


def headings(cell: Any) -> list[str]:
    is_prose = cell["cell_type"] == "markdown"
    return re.findall(r"^#+ +(.+?)\s*$", text(cell), re.MULTILINE) if is_prose else []


def title(notebook: Any) -> str:
    return next((heading for cell in notebook["cells"] for heading in headings(cell)), "")


def number_in(name: str) -> str:
    """The lesson's number with which a file's name or a title starts, or ""."""
    found = re.match(r"\d{1,2}(?!\d)", name)
    return found[0].zfill(2) if found else ""


def key(file_name: str) -> str:
    """What a lesson is known by: its number, or else its name."""
    return number_in(file_name) or file_name.partition(".")[0]


def digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]


def fingerprint(notebook: Any) -> str:
    """The same for two notebooks with the same text, tags and pictures, whatever their outputs."""
    cells = [cell for cell in notebook["cells"] if text(cell).strip()]
    return digest([(text(c), sorted(tags(c)), c.get("attachments") or {}) for c in cells])
