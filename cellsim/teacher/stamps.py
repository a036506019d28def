"""A notebook's stamp: what it held when it was handed out, for updates and for marking."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypedDict

from cellsim.checker.scores import Core, code_lines
from cellsim.teacher import lessons
from cellsim.teacher.check_calls import checked_in

FORMAT = 5
END = "end"
SCORE = re.compile(r"^score\((?:\s*(?:core|practice)=\[[^()]*\],?\s*)?\)", re.MULTILINE)


class ListedExercise(TypedDict):
    name: str
    title: str  # the last heading above it
    part: str  # "core", "practice", "optional", or "choice": any one of those is one of the core
    blank: str  # the digest of its cell, untouched
    lines: int  # of code in that cell, by which the pupil's own are counted


class Question(TypedDict):
    cell: str  # the id of the cell for the answer
    question: str  # the last paragraph above that cell
    prompt: str  # what the cell held when it was handed out, which is no part of an answer
    above: str  # the digest of the cell above it, by which it is found if its id is gone
    below: str  # that of the cell below, or END: cells put in between are part of the answer


class Stamp(TypedDict):
    format: int
    lesson: str
    language: str
    title: str
    edition: str  # its fingerprint
    exercises: list[str]
    tasks: list[ListedExercise]
    questions: list[Question]
    seal: str  # the digest of all else in the notebook


def stamped(notebook: Any, name: str, language: str) -> Any:
    """The notebook with a new stamp. `name` is its file's, without the suffix."""
    name_the_parts(notebook)
    found = tasks(notebook)
    notebook.metadata["cellsim"] = Stamp(
        format=FORMAT,
        lesson=lessons.number_in(name) or name,
        language=language,
        title=lessons.title(notebook) or name,
        edition=lessons.fingerprint(notebook),
        exercises=[task["name"] for task in found],
        tasks=found,
        questions=list(questions(notebook)),
        seal="",
    )
    notebook.metadata["cellsim"]["seal"] = seal(notebook)
    return notebook


def seal(notebook: Any) -> str:
    metadata = {**notebook["metadata"], "cellsim": {**notebook["metadata"]["cellsim"], "seal": ""}}
    return lessons.digest(json.dumps([notebook["cells"], metadata], sort_keys=True))


def tasks(notebook: Any) -> list[ListedExercise]:
    """The exercises. Each is of the part that the last `practice` or `further` tag has opened."""
    cells, found = notebook["cells"], dict[str, ListedExercise]()
    code = [lessons.text(cell) if cell["cell_type"] == "code" else "" for cell in cells]
    heading, opened = "", "core"
    for cell, source, names in zip(cells, code, checked_in(code)):
        tags = lessons.tags(cell)
        opened = "optional" if "further" in tags else "practice" if "practice" in tags else opened
        heading = [heading, *lessons.headings(cell)][-1]
        part = "choice" if "choice" in tags else "optional" if "optional" in tags else opened
        for name in names:
            found.setdefault(name, listed(name, part, heading, source))
            heading = ""  # It belongs to this exercise, and not to the next as well.
    return list(found.values())


def listed(name: str, part: str, title: str = "", source: str = "") -> ListedExercise:
    """With no `source`, what its cell was handed out with is not known."""
    given, lines = source and blank(source), len(code_lines(source))
    return ListedExercise(name=name, title=title or name, part=part, blank=given, lines=lines)


def blank(text: str) -> str:
    return lessons.digest(text.split())


def questions(notebook: Any) -> Iterator[Question]:
    paragraph = ""
    digests = ["", *(blank(lessons.text(cell)) for cell in notebook["cells"]), END]
    for above, cell, below in zip(digests, notebook["cells"], digests[2:]):
        if cell["cell_type"] == "code":
            continue
        text = lessons.text(cell)
        if "answer" in lessons.tags(cell):
            yield Question(
                cell=cell.get("id", ""),
                question=paragraph or text,
                prompt=text,
                above=above,
                below=below,
            )
        prose = re.sub(r"<details>.*?</details>", "", text, flags=re.DOTALL)
        paragraph = prose.strip().split("\n\n")[-1].strip("*# ")


def core(found: Iterable[ListedExercise]) -> Core:
    parts = [(task["part"], task["name"]) for task in found]
    choice = [name for part, name in parts if part == "choice"]
    return [*(name for part, name in parts if part == "core"), *([choice] if choice else [])]


def practice(found: Iterable[ListedExercise]) -> list[str]:
    return [task["name"] for task in found if task["part"] == "practice"]


def name_the_parts(notebook: Any) -> None:
    """Python cannot see its own notebook's stamp, so each call of `score` is told of the parts."""
    found = tasks(notebook)
    parts = {"core": core(found)} | ({"practice": practice(found)} if practice(found) else {})
    arguments = [f"{part}={json.dumps(names, ensure_ascii=False)}" for part, names in parts.items()]
    wanted = f"score({', '.join(arguments)})"
    for cell in notebook.cells:
        call = SCORE.search(cell.source) if cell.cell_type == "code" else None
        # A call that has the right names keeps its layout.
        if call and re.findall(r"\w+", call[0]) != re.findall(r"\w+", wanted):
            cell.source = cell.source.replace(call[0], wanted, 1)
