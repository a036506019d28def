"""Reading a returned notebook: its marks, from the verdicts saved in it, and its answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from typing import Any

from cellsim.checker.scores import SIGNS, STATUSES, code_digest, core_marks
from cellsim.teacher import lessons, stamps
from cellsim.teacher.check_calls import checked_in
from cellsim.teacher.stamps import ListedExercise, Question, Stamp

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
    unknown_name: str = ""  # that of a NameError
    digest: str = ""  # of the cell, when it was checked
    code: str = ""


@dataclass(frozen=True)
class Marked:
    stamp: Stamp
    pupil: str  # the name given on handing in, or ""
    marks: dict[str, Mark]
    answers: dict[str, str]  # by question; "" where nothing was written
    work: str  # the same for two notebooks whose cells read the same, and "" if nothing was done

    @property
    def statuses(self) -> dict[str, str]:
        return {name: mark.status for name, mark in self.marks.items()}

    @property
    def tasks(self) -> dict[str, ListedExercise]:
        """Those of the stamp, and as optional any that the pupil added."""
        part = "optional" if self.stamp["tasks"] else "core"
        added = {
            name: ListedExercise(name=name, title=name, part=part, blank="") for name in self.marks
        }
        return added | {task["name"]: task for task in self.stamp["tasks"]}

    @property
    def core(self) -> dict[str, str]:
        return core_marks(self.statuses, stamps.core(self.tasks.values()))

    @property
    def practice(self) -> dict[str, str]:
        return core_marks(self.statuses, stamps.practice(self.tasks.values()))

    @property
    def answers_given(self) -> int:
        return sum(map(bool, self.answers.values()))

    @property
    def tried(self) -> int:
        return sum(_worth(mark) > _worth(Mark("todo")) for mark in self.marks.values())


def marked(notebook: Any) -> Marked:
    """The marks of a notebook that has today's stamp."""
    stamp, cells = notebook["metadata"]["cellsim"], notebook["cells"]
    _refuse_if_damaged(stamp)
    tagged = [place for place, cell in enumerate(cells) if "answer" in lessons.tags(cell)]
    answers = {
        str(question["question"]): _answer(cells, question, tagged[number : number + 1])
        for number, question in enumerate(stamp["questions"])
    }
    result = Marked(stamp, str(stamp.get("pupil", "")).strip(), _marks(stamp, cells), answers, "")
    texts = [words for cell in cells if (words := lessons.text(cell).split())]
    has_worked = result.tried or result.answers_given
    return replace(result, work=lessons.digest(texts)) if has_worked else result


def _refuse_if_damaged(stamp: Stamp) -> None:
    fields = [stamp["lesson"], stamp["title"], stamp["language"]]
    fields += [task[key] for task in stamp["tasks"] for key in ("name", "title", "part")]
    if not all(isinstance(each, str) for each in fields):
        raise TypeError(stamp)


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
    if saved.digest and saved.digest != code_digest(source):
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
        for sign, words in _PRINTED_VERDICT.findall("".join(output.get("text", ""))):
            marks[last] = Mark(_STATUS_OF_SIGN[sign], words)
        for found in _VERDICT.finditer("".join(output.get("data", {}).get("text/html", ""))):
            parts = {name: unescape(part).strip() for name, part in found.groupdict("").items()}
            name = parts.pop("exercise") or last
            marks[name] = Mark(**parts)
    return ((name, mark) for name, mark in marks.items() if name)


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


def _answer(cells: list[Any], question: Question, tagged: list[int]) -> str:
    """What is in its cell, and in any that the pupil added just below.

    Editors may strip ids and tags, so the cell is found by its id; or else by the cell above
    it; or else as the one `tagged` in its turn.
    """
    by_id = [place for place, cell in enumerate(cells) if cell.get("id") == question["cell"]]
    texts = list(map(lessons.text, cells))
    digests = [*map(stamps.blank, texts), stamps.END]
    by_above = [place + 1 for place, each in enumerate(digests) if each == question["above"]]
    if not (places := by_id or by_above or tagged):
        return ""
    start = places[0]
    has_end = question["below"] in digests[start:]
    end = digests.index(question["below"], start) if has_end else start + 1
    return "\n".join(texts[start:end]).replace(question["prompt"], "").strip()
