"""A class as one file of JSON, which the teacher's page and the command both read."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from cellsim.checker.scores import STATUSES
from cellsim.language import _
from cellsim.teacher.marking import class_lists
from cellsim.teacher.marking.pupils import READINGS
from cellsim.teacher.marking.school_class import WEIGHTS, SchoolClass
from cellsim.teacher.marking.shapes import built

FORMAT = 5  # the first that had class files
MAX_BYTES, MAX_WEIGHT = 200_000_000, 100
_KIND = "cellsim class"


def to_bytes(school_class: SchoolClass) -> bytes:
    def as_json(value: Any) -> object:
        return {each.name: getattr(value, each.name) for each in fields(value)}

    whole = {"kind": _KIND, "format": FORMAT, "class": school_class}
    return json.dumps(whole, default=as_json).encode()


def is_one(start: bytes) -> bool:
    """Whether a file that starts so is meant as a class file."""
    return _KIND.encode() in start[:100]


def read(content: bytes) -> SchoolClass:
    if not is_one(content):
        raise ValueError(_("This is not a class file. Choose one that this page has saved."))
    try:
        whole = json.loads(content)
        if whole["format"] <= FORMAT:
            return _checked(built(SchoolClass, whole["class"]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(_("This class file is damaged. Open an earlier copy of it.")) from None
    raise ValueError(_("This class file was saved by a later version of the course."))


def content_of(path: Path) -> bytes:
    """That of a class file or a list, which is refused unread if it is past the limit."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(_("That is too large to open: the limit is {n} MB.", n=MAX_BYTES // 10**6))
    return path.read_bytes()


def class_or_list(content: bytes) -> SchoolClass:
    return read(content) if is_one(content) else SchoolClass(pupils=class_lists.read(content))


def _checked(found: SchoolClass) -> SchoolClass:
    statuses = {status for work in found.works for status in work.marked.statuses.values()}
    points = {each.points for boxes in found.readings.values() for each in boxes.values()}
    are_weights = all(0 <= found.weights[part] <= MAX_WEIGHT for part in WEIGHTS)
    if not (are_weights and statuses <= set(STATUSES) and points <= {None, *READINGS}):
        raise ValueError(found.name)
    return found
