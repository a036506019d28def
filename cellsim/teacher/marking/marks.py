"""Reading a returned notebook: its marks, from the verdicts saved in it, and its answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from typing import Any

from cellsim.checker.scores import SIGNS, STATUSES, core_marks
from cellsim.teacher import lessons, older, stamps
from cellsim.teacher.check_calls import checked_in
from cellsim.teacher.stamps import Stamp, Task

_VERDICT = re.compile(
    r"""class="cellsim-verdict\ cellsim-(?P<status>todo|wrong|right)"
    (?:\ data-exercise="(?P<exercise>[^"]*)")? [^>]*>
    <b>[^<]*</b>\ (?P<words>[^<]*)
    (?:<pre[^>]*>(?P<case>[^<]*)</pre>)?
    (?:<img[^>]*?src="data:image/png;base64,(?P<picture>[A-Za-z0-9+/=]*)")?""",
    re.VERBOSE,
)
_PRINTED_VERDICT = re.compile(f"^([{''.join(SIGNS.values())}]) (.*)", re.MULTILINE)
_LEFT_BLANK = re.compile(r"^\s*(raise NotImplementedError|\w+ = \.\.\.)\s*$", re.MULTILINE)
_STATUS_OF_SIGN = {sign: status for status, sign in SIGNS.items()}


@dataclass(frozen=True)
class Mark:
    status: str
    words: str = ""  # the checker's advice
    case: str = ""  # the one that fails
    picture: str = ""  # of that case: a PNG, in base64
    error: str = ""  # the kind of error that stopped the cell before its check
    code: str = ""


@dataclass(frozen=True)
class Sheet:
    stamp: Stamp
    pupil: str  # the name given on handing in, or ""
    marks: dict[str, Mark]
    answers: dict[str, str]  # by question; "" where nothing was written
    work: str  # the same for two notebooks whose cells read the same, and "" if nothing was done

    @property
    def statuses(self) -> dict[str, str]:
        return {name: mark.status for name, mark in self.marks.items()}

    @property
    def tasks(self) -> dict[str, Task]:
        """Those of the stamp, and as optional any that the pupil added."""
        part = "optional" if self.stamp["tasks"] else "core"
        added = {name: Task(name=name, title=name, part=part, blank="") for name in self.marks}
        return added | {task["name"]: task for task in self.stamp["tasks"]}

    @property
    def core(self) -> dict[str, str]:
        return core_marks(self.statuses, stamps.core(self.tasks.values()))


def sheet(notebook: Any, file_name: str) -> Sheet:
    """Each exercise's best mark. Those that were handed out and are gone are "missing"."""
    given = notebook.get("metadata", {}).get("cellsim")
    given = given if isinstance(given, dict) else {}
    is_current = given.keys() >= Stamp.__required_keys__
    stamp: Any = given if is_current else older.guessed_stamp(notebook, file_name)
    blanks = {task["name"]: task["blank"] for task in stamp["tasks"]}
    marks = dict.fromkeys(blanks, Mark("missing"))
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell, checked in zip(code, checked_in(map(lessons.text, code))):
        for name, mark in _marks_in(cell, checked).items():
            name, source = older.bug_hunt(stamp, cell, name), lessons.text(cell)
            is_untouched = stamps.blank(source) == blanks.get(name)
            is_blank = is_untouched or (mark.status == "never run" and _LEFT_BLANK.search(source))
            if is_blank and mark.status != "right":
                mark = Mark("todo")
            if name not in marks or _worth(mark) >= _worth(marks[name]):
                marks[name] = replace(mark, code=source)
    answers = dict(_answers(notebook, stamp))
    has_worked = any(answers.values()) or any(
        _worth(m) > _worth(Mark("todo")) for m in marks.values()
    )
    texts = [words for cell in notebook["cells"] if (words := lessons.text(cell).split())]
    work = lessons.digest(texts) if has_worked else ""
    return Sheet(stamp, str(given.get("pupil", "")).strip(), marks, answers, work)


def _worth(mark: Mark) -> int:
    return STATUSES.index(mark.status)


def _marks_in(cell: Any, checked: list[str]) -> dict[str, Mark]:
    outputs = cell.get("outputs", [])
    marks = dict.fromkeys(checked, _without_verdict(outputs))
    last = checked[-1] if checked else ""  # whose a verdict is, if it does not say
    for output in outputs:
        for sign, words in _PRINTED_VERDICT.findall("".join(output.get("text", ""))):
            marks[last] = Mark(_STATUS_OF_SIGN[sign], words)
        for found in _VERDICT.finditer("".join(output.get("data", {}).get("text/html", ""))):
            parts = {name: unescape(part).strip() for name, part in found.groupdict("").items()}
            name = parts.pop("exercise") or last
            marks[name] = Mark(**parts)
    marks.pop("", None)
    return marks


def _without_verdict(outputs: list[Any]) -> Mark:
    for error in (output for output in outputs if output["output_type"] == "error"):
        if re.search(r"name '(check|Exercise)' is not", str(error.get("evalue"))):
            break  # The lesson's first cell was not run, so the answer was never tried.
        kind = re.findall(r"\w+", str(error.get("ename")))  # The site writes <class 'NameError'>.
        return Mark("wrong", error=kind[-1] if kind else "?", case=str(error.get("evalue", "")))
    return Mark("never run")


def _answers(notebook: Any, stamp: Stamp) -> Iterator[tuple[str, str]]:
    """By its cell's id; or, where an editor has changed the ids, by its place among the tagged."""
    by_id = {cell.get("id"): cell for cell in notebook["cells"]}
    tagged = [cell for cell in notebook["cells"] if "answer" in lessons.tags(cell)]
    for place, question in enumerate(stamp["questions"]):
        cell = by_id.get(question["cell"]) or next(iter(tagged[place:]), None)
        text = lessons.text(cell).strip() if cell else ""
        if stamps.blank(text) == question.get("blank"):
            text = ""
        yield str(question["question"]), text.replace(question.get("prompt", ""), "").strip()
