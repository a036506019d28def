"""Finding the calls of `check` in a notebook. It reads the text, since a cell may not compile."""

import re
from collections.abc import Iterable

_QUOTED_NAME = r"""(?:name\s*=\s*)? (?P<quote>["']) (?P<name>.+?) (?P=quote)"""
_OWN_EXERCISE = re.compile(
    rf"^(?P<variable>\w+) \s*=\s* [\w.]*Exercise\(\s* {_QUOTED_NAME}", re.MULTILINE | re.VERBOSE
)
_CHECK = re.compile(
    rf"""
    ^(?: \w+\s*=\s* | [\w.]+\(\s* | assert\s+ )?   # at a line's start, or nearly
    (?:cellsim\.)? check\(\s*
    (?: (?:[\w.]*Exercise\(\s*)? {_QUOTED_NAME}    # "name", or Exercise("name"
      | (?P<variable>\w+) )                        # or a variable that holds an Exercise
    """,
    re.MULTILINE | re.VERBOSE,
)


def checked_in(sources: Iterable[str]) -> list[list[str]]:
    """The names of the exercises that each code cell checks."""
    own: dict[str, str] = {}
    found = []
    for source in sources:
        own |= {each["variable"]: each["name"] for each in _OWN_EXERCISE.finditer(source)}
        names = [call["name"] or own.get(call["variable"], "") for call in _CHECK.finditer(source)]
        found.append([name.strip() for name in names if name])
    return found
