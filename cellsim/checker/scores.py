"""Adding marks up, with a lesson's core, its programming half and what is optional kept apart."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from zlib import crc32

from cellsim.language import _

STATUSES = ("missing", "todo", "never run", "changed", "wrong", "right")  # the better, the later
SIGNS = {"todo": "✎", "wrong": "✗", "right": "✓"}
COLOURS = {"todo": "#0072b2", "wrong": "#d55e00", "right": "#009e73"}
Core = Sequence[str | Sequence[str]]  # exercises; a list among them stands for any one of its own
# A text in quotes is matched first, so that a # within it starts no comment.
_COMMENT = re.compile(
    r"""(?P<text> (?P<triple>"{3}|'{3}) [\s\S]*? (?P=triple)
                | (?P<quote>["']) (?:\\.|[^\\\n])*? (?P=quote) ) | \#.*""",
    re.VERBOSE,
)
_COMMENT_IN_FORMAT_4 = re.compile("(?P<text>)#.*")


def code_lines(code: str, comment: re.Pattern[str] = _COMMENT) -> list[str]:
    """The code without its comments, blank lines and trailing spaces."""
    lines = comment.sub(lambda found: found["text"] or "", code).split("\n")
    return [line.rstrip() for line in lines if line.strip()]


def code_digest(code: str, comment: re.Pattern[str] = _COMMENT) -> str:
    """The same for two cells of the same `code_lines`. The site's verdicts.mjs agrees with it."""
    return format(crc32("\n".join(code_lines(code, comment)).encode(errors="replace")), "x")


def is_digest_of(digest: str, code: str) -> bool:
    return digest in (code_digest(code), code_digest(code, _COMMENT_IN_FORMAT_4))


def core_marks(marks: Mapping[str, str], core: Core) -> dict[str, str]:
    """The status of each exercise of the core. Of a choice, the best one counts."""
    choices = [[each] if isinstance(each, str) else each for each in core]
    best = [max(names, key=lambda n: STATUSES.index(marks.get(n, "todo"))) for names in choices]
    return {name: marks.get(name, "todo") for name in best}


@dataclass(frozen=True, repr=False)
class Score:
    """`marks` holds the status of each exercise, by name, in the order first checked."""

    marks: dict[str, str]
    core: Core | None = None
    practice: Sequence[str] = ()

    def __repr__(self) -> str:
        return "\n".join(
            " ".join([*(SIGNS[status] for status in marks.values()), words])
            for words, marks in self._lines()
        )

    def _repr_html_(self) -> str:
        return "".join(
            f'<p class="cellsim-score">{"".join(map(_badge, marks.items()))}'
            f"<b>{escape(words)}</b></p>"
            for words, marks in self._lines()
        )

    def _lines(self) -> list[tuple[str, dict[str, str]]]:
        if self.core is None:
            words = _("Right: {n} of the {total} checked so far.", **_tally(self.marks))
            return [(words, self.marks)]
        core = core_marks(self.marks, self.core)
        lines = [(self._core_words(core), core)] if core else []
        if practice := core_marks(self.marks, self.practice):
            lines.append((_("Programming: {n} of {total} right.", **_tally(practice)), practice))
        others = {n: s for n, s in self.marks.items() if n not in core | practice}
        if tried := {n: s for n, s in others.items() if s != "todo"}:
            lines.append((_("Optional: {n} right, of {total} tried.", **_tally(tried)), tried))
        return lines

    def _core_words(self, core: Mapping[str, str]) -> str:
        """A reopened notebook may show verdicts of which this kernel has not heard."""
        words = _("Core: {n} of {total} right.", **_tally(core))
        if core.keys() <= self.marks.keys():
            return words
        return f"{words} {_('An exercise that is done counts once its cell has been run again.')}"


def _tally(marks: Mapping[str, str]) -> dict[str, int]:
    return {"n": list(marks.values()).count("right"), "total": len(marks)}


def _badge(mark: tuple[str, str]) -> str:
    name, status = mark
    return (
        f'<span title="{escape(name)}" style="color: white; background: {COLOURS[status]}; '
        "display: inline-block; width: 2em; line-height: 2em; text-align: center; "
        f'border-radius: 50%">{SIGNS[status]}</span> '
    )
