"""The error that stops a plain cell, in a line of the pupil's language and not as a traceback."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from cellsim.common.arguments import Unusable
from cellsim.language import _, current_language
from cellsim.own.errors import code_at, one_line, their_lines

_A_PREDICTION = re.compile(r"\w+ = [^(]*$")  # a value typed after a name, with no call in it


def explain_errors(shell: Any) -> None:
    """From now on, unless the language is English. Every kernel sends its errors by this method."""
    send = type(shell)._showtraceback

    def send_explained(kind: type, error: BaseException, lines: list[str]) -> None:
        if current_language() != "en" and isinstance(error, BaseException):
            lines = [_explained(error)]
        send(shell, kind, error, lines)

    shell._showtraceback = send_explained
    shell.enable_matplotlib = partial(_enable_matplotlib, shell)


def _enable_matplotlib(shell: Any, gui: str | None = None) -> Any:
    """What %matplotlib calls. Its notebook mode, common on the web, needs the old Notebook."""
    with suppress(ImportError, RuntimeError):
        if gui not in ("notebook", "nbagg"):
            return type(shell).enable_matplotlib(shell, gui)
    words = _("%matplotlib {mode} does not work here: write %matplotlib inline instead.")
    raise Unusable(words.format(mode=gui))


def _explained(error: BaseException) -> str:
    places = their_lines(error)
    if isinstance(error, SyntaxError):
        code = (error.text or "").strip()
        words = _("Python cannot read line {n}: {code}", n=error.lineno, code=code)
        return f"{words}\n{_how_to_write(error, code)}"
    if isinstance(error, KeyboardInterrupt) and places:
        words = _("Interrupted at line {n}: {code}", n=places[-1][1], code=code_at(places[-1]))
        advice = _("Was it an endless loop? Something in a loop must make its condition false.")
        return f"{words}\n{advice}"
    if type(error) is NameError and places:
        advice = _(
            "If a cell above defines {name}, run the code cells from the first.", name=error.name
        )
        if re.fullmatch(rf"\w+ = \[?{error.name}\b[\w ,\]]*", code_at(places[-1])):
            advice = f"{_how_to_answer()}\n{advice}"
        return f"{one_line(error)}\n{advice}"
    return one_line(error)


def _how_to_write(error: SyntaxError, code: str) -> str:
    if isinstance(error, IndentationError):
        return _("Look at the spaces that start it: the lines of a block must all start alike.")
    if re.match(r"(if|elif|while)\b.*[^=!<>:]=[^=]", code):
        return _("To compare two values, write ==. A single = gives a name its value.")
    if re.search(r"\w=-?\d+,\d|\d,0\d", code):
        return _("In code, a decimal takes a point: write 0.5, and not 0,5.")
    if _A_PREDICTION.match(code):
        return _how_to_answer()
    return _("Look for a missing colon, comma, bracket or quote, there or on the line above.")


def _how_to_answer() -> str:
    return _(
        "Put nothing but your answer after the =. A number is in digits, as in 7 or 1.25; a list "
        'has commas, as in [1, 0, 1]; a text is in quotes, as in "A1".'
    )
