"""A notebook's stamp: what it held when it was handed out, for updates and for marking."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypedDict

from cellsim.checker.scores import Core
from cellsim.teacher import lessons
from cellsim.teacher.check_calls import checked_in

FORMAT = 3
SCORE = re.compile(r"^score\((?:\s*core=\[[^()]*\],?\s*)?\)", re.MULTILINE)


class Task(TypedDict):
    name: str
    title: str  # the last heading above it
    part: str  # "core", "optional", or "choice": any one of those counts as one of the core
    blank: str  # the digest of its cell, untouched


class Question(TypedDict):
    cell: str  # the id of the cell for the answer
    question: str  # the last paragraph above that cell
    blank: str


class Stamp(TypedDict):
    format: int
    lesson: str
    language: str
    title: str
    edition: str  # its fingerprint
    exercises: list[str]
    tasks: list[Task]
    questions: list[Question]


def stamped(notebook: Any, name: str, language: str) -> Any:
    """The notebook with a new stamp. `name` is its file's, without the suffix."""
    name_the_core(notebook)
    found = tasks(notebook)
    notebook.metadata["cellsim"] = Stamp(
        format=FORMAT,
        lesson=lessons.number_in(name) or name,
        language=language,
        title=lessons.title(notebook) or name,
        edition=lessons.fingerprint(notebook),
        exercises=[task["name"] for task in found],
        tasks=found,
        questions=list(_questions(notebook)),
    )
    return notebook


def tasks(notebook: Any) -> list[Task]:
    """The exercises. Those after a cell tagged `further`, or tagged `optional`, are optional."""
    cells, found = notebook["cells"], dict[str, Task]()
    code = [lessons.text(cell) if cell["cell_type"] == "code" else "" for cell in cells]
    heading, is_further = "", False
    for cell, source, names in zip(cells, code, checked_in(code)):
        tags = lessons.tags(cell)
        is_further |= "further" in tags
        heading = [heading, *lessons.headings(cell)][-1]
        part = "choice" if "choice" in tags else "core"
        if part == "core" and (is_further or "optional" in tags):
            part = "optional"
        for name in names:
            task = Task(name=name, title=heading or name, part=part, blank=blank(source))
            found.setdefault(name, task)
            heading = ""  # It belongs to this exercise, and not to the next as well.
    return list(found.values())


def blank(text: str) -> str:
    return lessons.digest(text.split())


def _questions(notebook: Any) -> Iterator[Question]:
    paragraph = ""
    for cell in notebook["cells"]:
        if cell["cell_type"] != "markdown":
            continue
        text = lessons.text(cell)
        if "answer" in lessons.tags(cell):
            yield Question(cell=cell.get("id", ""), question=paragraph or text, blank=blank(text))
        paragraph = text.strip().split("\n\n")[-1].strip("*# ")


def core(found: Iterable[Task]) -> Core:
    parts = [(task["part"], task["name"]) for task in found]
    choice = [name for part, name in parts if part == "choice"]
    return [*(name for part, name in parts if part == "core"), *([choice] if choice else [])]


def name_the_core(notebook: Any) -> None:
    """Python cannot see its own notebook's stamp, so the call of `score` is told of the core."""
    names = core(tasks(notebook))
    for cell in notebook.cells:
        if cell.cell_type == "code" and (call := SCORE.search(cell.source)):
            written = re.findall(r'"(.*?)"', call[0])
            wanted = json.dumps(names, ensure_ascii=False)
            if written != re.findall(r'"(.*?)"', wanted):  # Otherwise its layout is left alone.
                cell.source = cell.source.replace(call[0], f"score(core={wanted})", 1)
