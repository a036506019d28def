"""A lesson as a file: reading it, finding its exercises, and telling whether it has been edited."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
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
LINK = re.compile(r"!?\[(?P<text>[^\]]*)\]\((?![a-z]+:|#)(?P<path>[^)#]+)[^)]*\)")  # to a file
_NAME = r"""(?:name\s*=\s*)?(?P<quote>["'])(?P<name>.+?)(?P=quote)"""
_CHECK = re.compile(
    rf"^(?:\w+\s*=\s*|print\(|assert\s+)?(?:cellsim\.)?check\(\s*"
    rf"(?:(?:[\w.]*Exercise\(\s*)?{_NAME}|(?P<variable>\w+))"
    r"(?:.*?,\s*(?P<answer>[\w.]+)\s*,?\s*\)+\s*(?:#.*?)?$)?",
    re.MULTILINE | re.DOTALL,
)
_OWN_EXERCISE = re.compile(rf"^(?P<variable>\w+)\s*=\s*[\w.]*Exercise\(\s*{_NAME}", re.MULTILINE)


def lessons(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def load(path: Path) -> Any:
    try:
        return nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(_("{path} is not a readable notebook.", path=path)) from error


def title(notebook: Any) -> str:
    return next((cell.source.partition("\n")[0].lstrip("# ") for cell in notebook.cells), "")


def number_in(name: str) -> str:
    """The lesson's number with which a file's name or a title starts, or ""."""
    found = re.match(r"\d{1,2}(?!\d)", name)
    return found[0].zfill(2) if found else ""


def to_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def without(notebook: Any, tag: str) -> Any:
    notebook.cells = [cell for cell in notebook.cells if tag not in cell.metadata.get("tags", ())]
    return notebook


@dataclass(frozen=True)
class Check:
    exercise: str
    answer: str  # the name given as the answer, if it is one


def checks(sources: Iterable[str]) -> list[list[Check]]:
    """The calls of `check` in each code cell. It reads the text, since a cell may not compile."""
    own: dict[str, str] = {}
    found = []
    for source in sources:
        own |= {each["variable"]: each["name"].strip() for each in _OWN_EXERCISE.finditer(source)}
        calls = [
            (c["name"] or own.get(c["variable"]), c["answer"]) for c in _CHECK.finditer(source)
        ]
        found.append([Check(name.strip(), answer or "") for name, answer in calls if name])
    return found


def fingerprint(notebook: Any) -> str:
    """The same for two notebooks with the same text, whatever their outputs and links."""
    texts = [
        LINK.sub(r"\g<text>", cell.source) if cell.cell_type == "markdown" else cell.source
        for cell in notebook.cells
        if cell.source.strip() and "solutions" not in cell.metadata.get("tags", ())
    ]
    return sha256(json.dumps(texts).encode()).hexdigest()[:12]


def stamped(notebook: Any, path: Path) -> Any:
    """The notebook, recording what it was when handed out, for `--update` and for reports."""
    calls = checks(cell.source for cell in notebook.cells if cell.cell_type == "code")
    notebook.metadata["cellsim"] = {
        "lesson": number_in(path.name) or path.stem,
        "edition": fingerprint(notebook),
        "exercises": list(dict.fromkeys(call.exercise for cell in calls for call in cell)),
    }
    return notebook


def edition(notebook: Any) -> str | None:
    """The notebook's fingerprint when it was handed out, if that is known."""
    now = fingerprint(notebook)
    known = now if now in unstamped()["editions"] else None
    return notebook.metadata.get("cellsim", {}).get("edition", known)  # type: ignore[no-any-return]


@cache
def unstamped() -> dict[str, Any]:
    """What the notebooks of format 1, which carry no stamp, would have recorded."""
    return dict(json.loads(Path(__file__).with_name("format_1.json").read_bytes()))
