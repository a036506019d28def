"""Saying in one line, and in the pupil's language, what went wrong in their code."""

import math
import random
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from types import FrameType

from cellsim.common.arguments import Unusable
from cellsim.language import N_, _, current_language
from cellsim.own.watchdog import Endless, is_theirs

_MOST_CHARACTERS = 300
# Python's own words, as a pattern whose groups fill the {fields} of ours. The first match counts.
_EXPLANATIONS = {
    r"MovieWriter \(\w+\) not available": N_(
        "no video can be made here: write to_jshtml() in place of to_html5_video()"
    ),
    r"^ZeroDivisionError": N_("it divides by zero"),
    r"^UnboundLocalError.*'(?P<name>\w+)'": N_("{name} is used before it has a value here"),
    r"^IndexError.*(out of range|out of bounds)": N_("that list has no item at this index"),
    r"^IndexError: (pop from|[Cc]annot choose from an) empty": N_("that list is empty"),
    r"^KeyError: (?P<name>.*)": N_("that dictionary has no key {name}"),
    r"^RecursionError": N_("the function calls itself without end"),
    r"'NoneType'": N_("a value is None, as comes from a function with no return"),
    r"list indices must be .* not tuple": N_("on lists, write [i][j], and not [i, j]"),
    r"indices must be integers|only integers|as an integer|non-integer": N_(
        "a whole number is needed here"
    ),
    r"is not (subscriptable|iterable)|has no len|non-iterable|invalid index to scalar": N_(
        "a single value is used as if it were a list"
    ),
    r"is not callable": N_("parentheses follow something that is not a function"),
    r"does not support item assignment": N_(
        "this value cannot be changed in place: make a new one, or use a list"
    ),
    r"(?P<name>append|add)\(\) takes exactly one argument \([2-9]": N_(
        "{name} takes a single value: for a pair, write {name}((a, b))"
    ),
    r"(?P<name>\w+)\(\) takes .* but \d+ (was|were) given": N_(
        "{name} is given too many values: "
        "a bracket may be missing, or a decimal written 0,5 for 0.5"
    ),
    r"(?P<name>\w+)\(\) (missing \d+ required|takes .* given)": N_(
        "{name} is not given as many values as it has parameters"
    ),
    r"unsupported operand type.* for \^": N_("a power is written **, and not ^"),
    r"unsupported operand|can only concatenate|not supported between|can't multiply sequence": N_(
        "the operation mixes kinds of value, such as a number and a list or a text"
    ),
    r"values to unpack": N_("the names on the left are not as many as the values"),
    r"truth value of an array": N_(
        "if, and, or, not, min and max cannot judge a whole array: "
        "numpy has & for and, | for or, np.min and np.max"
    ),
    r"could not (be )?broadcast": N_("the arrays are not of the same size"),
    r"number of weights": N_("there must be as many weights as there are choices"),
    r"number of choices must be": N_("give the number of draws by its name, as in k=10"),
    r"Total of weights": N_("some weight must be above zero"),
    r"unhashable type": N_("a key, or a set's item, can be a tuple, but not a list"),
    r"changed size during iteration": N_("the loop changes what it goes through: loop on a copy"),
    r"not in list": N_("that item is not in the list"),
    r"an empty sequence|argument is empty|zero-size array|one data point": "that list is empty",
    r"larger than population": N_("more items are drawn than the list holds"),
    r"empty range": N_("there is no whole number to draw between these bounds"),
    r"math domain error|expected a (nonnegative|positive) input": N_(
        "this function has no value for that number, such as the root of a negative one"
    ),
    r"^OverflowError|^RuntimeWarning: overflow": N_("the number has grown too large"),
    r"invalid literal for int|could not convert string": N_("that text is not a number"),
    r"must be real number|define __round__|bad operand type|argument must be a str": N_(
        "a single number is needed here"
    ),
    r"same (size|first dimension|number of dimensions)": N_("the lists are not of the same length"),
    r"as a data type": N_("give the size as one pair, as in np.zeros((3, 4))"),
    r"unexpected keyword argument '(?P<name>\w+)'": N_("this function has no argument {name}"),
    r"not a valid (value for )?(color|cmap|format string)|'c' argument must be a color": N_(
        "matplotlib knows colours only in English, such as 'red'"
    ),
    r"Image data of dtype|for image data": N_("imshow takes a grid of numbers"),
    r"has no attribute '(?P<name>\w+)'": N_("this value has no .{name}"),
    r"No module named '(?P<name>[\w.]+)'": N_("there is no module called {name}"),
}


def mark_as_theirs(error: BaseException) -> None:
    vars(error)["arose_in_their_code"] = True


def arose_in_their_code(error: BaseException) -> bool:
    return "arose_in_their_code" in vars(error)


def add_circumstances(error: BaseException, values: str) -> None:
    """Have `one_line` say which sliders, or which seed, led to the error."""
    vars(error)["circumstances"] = values


@contextmanager
def refusals_are_theirs() -> Iterator[None]:
    """A refusal within the block is of what a pupil's function returned."""
    try:
        yield
    except ValueError as error:
        raise Unusable(error) from None


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    """A refusal within the block, or an error in a pupil's function, shows as a single line."""
    try:
        yield
    except (Exception, Endless) as error:
        if arose_in_their_code(error):
            raise Unusable(one_line(error)) from error
        if isinstance(error, ValueError):
            raise Unusable(error) from None
        raise


def their_lines(error: BaseException) -> list[tuple[FrameType, int]]:
    """The pupil's lines that the error came through, from the outermost."""
    return [place for place in traceback.walk_tb(error.__traceback__) if is_theirs(place[0])]


def one_line(error: BaseException) -> str:
    """The pupil's line that failed, and why."""
    if isinstance(error, NotImplementedError):
        return _("Part of the code is not written yet.")
    if isinstance(error, Unusable):
        return str(error)
    places = their_lines(error)
    place = error.loop if isinstance(error, Endless) else places[-1] if places else None
    if place is None:
        words = _("The code stopped on an error ({error}).", error=_cause(error))
    elif all(frame.f_code.co_name.startswith("<") for frame, _line in [*places, place]):
        words = _(
            "Line {n} stopped: {code} ({error}).",
            n=place[1],
            code=code_at(place),
            error=_cause(error),
        )
    else:
        # A comprehension or a lambda has no name of its own.
        names = [frame.f_code.co_name for frame, _line in [*places, place]]
        words = _(
            "{name} stopped at line {n}: {code} ({error}).",
            name=next((name for name in reversed(names) if name.isidentifier()), names[-1]),
            n=place[1],
            code=code_at(place),
            error=_cause(error),
        )
    values = vars(error).get("circumstances")
    return f"{words} {_('This was with {values}.', values=values)}" if values else words


def _cause(error: BaseException) -> str:
    if isinstance(error, Endless):
        if error.out_of_memory:
            return _("this keeps filling the memory")
        return _("this is still running after several seconds")
    kind, their_words = type(error).__name__, " ".join(str(error).split())[:_MOST_CHARACTERS]
    if type(error) is NameError and error.name:
        return _("{name}: {n}", name=kind, n=unknown_name(error))
    for pattern, ours in _EXPLANATIONS.items():
        if found := re.search(pattern, f"{kind}: {their_words}"):
            return _("{name}: {n}", name=kind, n=_(ours, **found.groupdict()))
    if current_language() != "en" and _is_pythons_own_refusal(error):
        words = _("Python cannot do this with these values")
        return _("{name}: {n}", name=kind, n=words)
    return f"{kind}: {their_words}" if their_words else kind


def _is_pythons_own_refusal(error: BaseException) -> bool:
    """Whether its words are in English: neither the pupil nor the course wrote them."""
    places = list(traceback.walk_tb(error.__traceback__))
    if not isinstance(error, TypeError | ValueError) or not places:
        return False
    frame = places[-1][0]
    is_ours = str(frame.f_globals.get("__name__")).startswith("cellsim")
    return not (is_ours or (is_theirs(frame) and "raise " in code_at(places[-1])))


def code_at(place: tuple[FrameType, int]) -> str:
    return (traceback.StackSummary.extract(iter([place]))[0].line or "")[:_MOST_CHARACTERS]


def unknown_name(error: NameError) -> str:
    """A name copied from the prose is seldom the code's: offer the nearest, or the parameters."""
    name, places = str(error.name), their_lines(error)
    if places and re.search(rf"[(,] ?(mode|boundary|cmap|colours)={name}\b", code_at(places[-1])):
        return _("nothing is called {name}; if it is a text, put it in quotes", name=name)
    if places and re.search(rf"[{{,] *{name} *:", code_at(places[-1])):
        return _('a name that is a key goes in quotes: "{name}"', name=name)
    if name in ("sign", _("sign")):  # The nearest name would be sin.
        return _("Python has no {name} function: tell its three cases apart with if", name=name)
    for module in (random, math):  # Python's nearest name to randint is print.
        if callable(getattr(module, name, None)):
            return _(
                "write import {module}, then {module}.{name}", module=module.__name__, name=name
            )
    known, parameters = set[str](), ""
    for frame, _line in places:
        code = frame.f_code
        known |= {*frame.f_locals, *frame.f_globals, *frame.f_builtins}
        if code.co_name.isidentifier():
            parameters = ", ".join(code.co_varnames[: code.co_argcount])
    if near := get_close_matches(name, [each for each in known if each[0] != "_"], 1, 0.66):
        return _("nothing is called {name}; the nearest name is {near}", name=name, near=near[0])
    if parameters:
        return _("nothing is called {name}; the parameters are {all}", name=name, all=parameters)
    return _("nothing is called {name}", name=name)
