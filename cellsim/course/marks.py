"""Reading the marks in a returned notebook, from the verdicts saved in it."""

import ast
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from html import unescape
from pathlib import Path
from typing import Any

from cellsim.course import lessons
from cellsim.language import _

STATUSES = ("missing", "never run", "todo", "wrong", "right")  # the better, the later
_SIGNS = {"✎": "todo", "✗": "wrong", "✓": "right"}
_VERDICT = re.compile(
    r'class="cellsim-verdict cellsim-(?P<status>todo|wrong|right)"'
    r'(?: data-exercise="(?P<exercise>[^"]*)")?'
    r"[^>]*><b>[^<]*</b> (?P<words>[^<]*)"
)
_SIMULATIONS = {"life", "automata", "particles", "exercises"}


@dataclass(frozen=True)
class Mark:
    status: str
    words: str = ""
    borrowed: bool = False  # whether the answer only calls the package's own


@dataclass(frozen=True)
class Sheet:
    lesson: str
    marks: dict[str, Mark]


def read_json(path: Path) -> Any:
    """Much quicker than nbformat, which validates. ValueError if it is no notebook."""
    notebook = json.loads(path.read_bytes())
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise ValueError(path)
    return notebook


def sheet(notebook: Any, name: str) -> Sheet:
    """Each exercise's best mark. Those that were handed out and are gone are "missing"."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    sources = ["".join(cell["source"]) for cell in code]
    stamp = notebook.get("metadata", {}).get("cellsim")
    lesson = str(stamp["lesson"]) if stamp else _lesson_of(notebook, name, sources)
    format_1 = {} if stamp else lessons.unstamped()["lessons"].get(lesson, {})
    found: dict[str, Mark] = {}
    checks = lessons.checks(sources)
    for cell, source, calls in zip(code, sources, checks):
        for exercise, answer, mark in _marks_in(cell, calls):
            hunt = format_1.get("hunt", {})
            if exercise == hunt.get("checked as") and (
                cell.get("id") == hunt["cell"] or "suspe" in answer
            ):
                exercise, untouched = hunt["name"], any(line in source for line in hunt["planted"])
                mark = Mark("todo") if untouched and mark.status == "wrong" else mark
            if mark.status == "right" and _is_borrowed(answer, sources):
                mark = replace(mark, borrowed=True)
            found[exercise] = max(mark, found.get(exercise, mark), key=_worth)
    expected = (stamp or format_1).get("exercises", [])
    if not stamp and any(call.exercise.startswith("hunt_") for calls in checks for call in calls):
        expected = []  # a teacher's copy, taken straight from the repository
    return Sheet(lesson, dict.fromkeys(expected, Mark("missing")) | found)


def _worth(mark: Mark) -> tuple[int, bool]:
    return STATUSES.index(mark.status), not mark.borrowed


def _lesson_of(notebook: Any, name: str, sources: list[str]) -> str:
    """By the cells' ids, or else by the exercises, or else by the file's name."""
    ids = (re.fullmatch(r"c(\d\d)-\d\d", str(cell.get("id"))) for cell in notebook["cells"])
    votes = Counter(found[1] for found in ids if found)
    asked = {call.exercise for calls in lessons.checks(sources) for call in calls}
    for lesson, known in lessons.unstamped()["lessons"].items():
        votes.update([lesson] * len(asked & set(known["exercises"])))
    return votes.most_common(1)[0][0] if votes else lessons.number_in(name)


def _marks_in(cell: Any, calls: list[lessons.Check]) -> list[tuple[str, str, Mark]]:
    """Each exercise of a cell, with the name of its answer, and its mark."""
    outputs, answers = cell.get("outputs", []), {call.exercise: call.answer for call in calls}
    last = calls[-1].exercise if calls else ""
    marks = {}
    for output in outputs:
        for found in _VERDICT.finditer("".join(output.get("data", {}).get("text/html", ""))):
            mark = Mark(found["status"], unescape(found["words"]).strip())
            marks[unescape(found["exercise"] or "") or last] = mark
        for sign, words in re.findall(
            r"^([✎✗✓]) (.*)", "".join(output.get("text", "")), re.MULTILINE
        ):
            marks.setdefault(last, Mark(_SIGNS[sign], words=words))  # from print(check(...))
    errors = [str(output.get("ename")) for output in outputs if output["output_type"] == "error"]
    unchecked = Mark("never run")
    if errors:
        unchecked = Mark("wrong", _("The cell stopped on an error ({error}).", error=errors[0]))
    marks = dict.fromkeys(answers, unchecked) | marks
    return [(name, answers.get(name, ""), mark) for name, mark in marks.items() if name]


def _is_borrowed(answer: str, sources: list[str]) -> bool:
    """Whether the answer leans on one of the package's simulations, and has no loop of its own."""
    theirs, definition = set(_SIMULATIONS), None
    for source in sources:
        if "cellsim" in source or answer in source:
            with suppress(SyntaxError, ValueError, RecursionError):
                for node in ast.parse(source).body:
                    theirs |= _imported(node)
                    definition = node if _defines(node, answer) else definition
    if definition is None:
        return answer.partition(".")[0] in theirs
    parts = list(ast.walk(definition))
    theirs -= {part.arg for part in parts if isinstance(part, ast.arg)}
    theirs |= {name for part in parts for name in _imported(part)}
    has_loop = any(isinstance(part, ast.For | ast.While | ast.comprehension) for part in parts)
    return not has_loop and any(isinstance(part, ast.Name) and part.id in theirs for part in parts)


def _imported(node: ast.AST) -> set[str]:
    """The names under which a statement brings in the package's simulations."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return set()
    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    paths = {
        each.asname or each.name.partition(".")[0]: (prefix + each.name).split(".")
        for each in node.names
    }
    return {
        name
        for name, path in paths.items()
        if path[0] == "cellsim" and set(path[1:2]) <= _SIMULATIONS
    }


def _defines(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.Assign):
        stands_in = ast.unparse(node.value).startswith("working(")
        return ast.unparse(node.targets[0]) == name and not stands_in
    return isinstance(node, ast.FunctionDef) and node.name == name
