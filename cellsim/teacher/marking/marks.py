"""Reading a returned notebook: its marks, from the verdicts saved in it, and its answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from html import unescape
from typing import Any

from cellsim.checker.scores import STATUSES, code_lines, core_marks, is_digest_of
from cellsim.teacher import lessons, stamps
from cellsim.teacher.check_calls import checked_in
from cellsim.teacher.marking.shapes import built
from cellsim.teacher.marking.written import answers_in
from cellsim.teacher.stamps import ListedExercise, Stamp

_VERDICT = re.compile(
    r"""class="cellsim-verdict\ cellsim-(?P<status>todo|wrong|right)"
    (?:\ data-exercise="(?P<exercise>[^"]*)")?
    (?:\ data-code="(?P<digest>\w*)")?
    (?:\ data-unknown="(?P<unknown_name>[^"]*)")? [^>]*>
    <b>[^<]*</b>\ (?P<words>[^<]*)
    (?:<pre[^>]*>(?P<case>[^<]*)</pre>)?
    (?:<img[^>]*?src="data:image/png;base64,(?P<picture>[A-Za-z0-9+/=]*)")?""",
    re.VERBOSE,
)
_LEFT_BLANK = re.compile(r"^\s*(raise NotImplementedError|\w+ = \.\.\.)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Mark:
    status: str
    words: str = ""  # the checker's advice
    case: str = ""  # the one that fails
    picture: str = ""  # of that case: a PNG, in base64
    error: str = ""  # the kind of error that stopped the cell before its check
    unknown_name: str = ""  # that of a NameError
    digest: str = ""  # of the cell, when it was checked
    code: str = ""


@dataclass(frozen=True)
class Marked:
    stamp: Stamp
    pupil: str  # the name given on handing in, or ""
    marks: dict[str, Mark]
    answers: dict[str, str]  # by the id of their box; "" where nothing was written
    work: str  # the same for two notebooks whose cells read the same

    @property
    def questions(self) -> dict[str, str]:
        """By the id of their box."""
        return dict(zip(self.answers, (each["question"] for each in self.stamp["questions"])))

    @cached_property
    def statuses(self) -> dict[str, str]:
        return {name: mark.status for name, mark in self.marks.items()}

    @cached_property
    def tasks(self) -> dict[str, ListedExercise]:
        """Those of the stamp, and as optional any that the pupil added."""
        part = "optional" if self.stamp["tasks"] else "core"
        added = {name: stamps.listed(name, part) for name in self.marks}
        return added | {task["name"]: task for task in self.stamp["tasks"]}

    @cached_property
    def core(self) -> dict[str, str]:
        return core_marks(self.statuses, stamps.core(self.tasks.values()))

    @cached_property
    def practice(self) -> dict[str, str]:
        return core_marks(self.statuses, stamps.practice(self.tasks.values()))

    @property
    def answers_given(self) -> int:
        return sum(map(bool, self.answers.values()))

    @property
    def tried(self) -> int:
        return sum(_worth(mark) > _worth(Mark("todo")) for mark in self.marks.values())

    @property
    def own_lines(self) -> int:
        """How many lines of code the pupil has written, in exercises whose first size is known."""
        given = {name: task["lines"] for name, task in self.tasks.items() if task["lines"]}
        sizes = [(len(code_lines(self.marks[name].code)), lines) for name, lines in given.items()]
        return sum(max(now - first, 0) for now, first in sizes)


def marked(notebook: Any) -> Marked:
    """The marks of a notebook that has today's stamp."""
    given, cells = notebook["metadata"]["cellsim"], notebook["cells"]
    stamp = built(Stamp, {"seal": ""} | given)
    work = lessons.digest([words for cell in cells if (words := lessons.text(cell).split())])
    answers = answers_in(cells, stamp["questions"])
    return Marked(stamp, str(given.get("pupil") or ""), _marks(stamp, cells), answers, work)


def _marks(stamp: Stamp, cells: list[Any]) -> dict[str, Mark]:
    """Each exercise's best mark. Those that were handed out and are gone are "missing"."""
    blanks = {task["name"]: task["blank"] for task in stamp["tasks"]}
    marks = dict.fromkeys(blanks, Mark("missing"))
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    sources = list(map(lessons.text, code))
    for place, (cell, checked) in enumerate(zip(code, checked_in(sources))):
        for name, saved in _marks_in(cell, checked):
            status = _status(saved, sources[place], sources[:place], blanks.get(name))
            mark = saved if status in ("wrong", "right") else Mark(status)
            mark = replace(mark, status=status, code=sources[place])
            if name not in marks or _worth(mark) >= _worth(marks[name]):
                marks[name] = mark
    return marks


def _status(saved: Mark, source: str, above: list[str], blank: str | None) -> str:
    """What a saved verdict is worth, given the code that now stands over it."""
    status, name = saved.status, saved.unknown_name
    if saved.digest and not is_digest_of(saved.digest, source):
        status = "never run" if status == "todo" else "changed"
    elif name:
        status = "never run" if any(_defines(each, name) for each in above) else "wrong"
    is_blank = status in ("never run", "changed") and _LEFT_BLANK.search(source)
    is_untouched = status != "right" and stamps.blank(source) == blank
    return "todo" if is_blank or is_untouched else status


def _defines(source: str, name: str) -> bool:
    """Whether running the cell would have given this name a value."""
    word = rf"\b{re.escape(name)}\b"
    ways = rf"^def {word}|^(\w+, )*{word}(, \w+)* =|\bimport (\([^)]*|.*){word}"
    return re.search(ways, source, re.MULTILINE) is not None


def _worth(mark: Mark) -> int:
    return STATUSES.index(mark.status)


def _marks_in(cell: Any, checked: list[str]) -> Iterator[tuple[str, Mark]]:
    outputs = cell.get("outputs", [])
    marks = dict.fromkeys(checked, _without_verdict(outputs))
    last = checked[-1] if checked else ""  # whose a verdict is, if it does not say
    for output in outputs:
        for found in _VERDICT.finditer("".join(output.get("data", {}).get("text/html", ""))):
            parts = {name: unescape(part).strip() for name, part in found.groupdict("").items()}
            name = parts.pop("exercise") or last
            marks[name] = Mark(**parts)
    return ((str(cell.get("counts_as", name)), mark) for name, mark in marks.items() if name)


def _without_verdict(outputs: list[Any]) -> Mark:
    error = next((output for output in outputs if output["output_type"] == "error"), None)
    if error is None:
        return Mark("never run")
    kind = re.findall(r"\w+", str(error.get("ename")))  # The site writes <class 'NameError'>.
    words = str(error.get("evalue", ""))
    unknown = re.search(r"name '(\w+)' is not defined", words)
    if unknown and unknown[1] in ("check", "Exercise"):  # The lesson's first cell was not run.
        return Mark("never run")
    name = unknown[1] if unknown else ""
    return Mark("wrong", error=kind[-1] if kind else "?", case=words, unknown_name=name)
