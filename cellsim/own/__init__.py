"""Running a pupil's code, for the checker, the labs and experiments alike."""

from cellsim.common.arguments import Unusable
from cellsim.own.calls import (
    Function,
    Printed,
    as_function,
    call,
    call_for_result,
    name_of,
    require_result,
    stand_in_notice,
    stood_in,
    usable_or_none,
)
from cellsim.own.errors import errors_in_one_line, one_line, refusals_are_theirs
from cellsim.own.numpy_warnings import warnings_in_one_line

__all__ = [
    "Function",
    "Printed",
    "Unusable",
    "as_function",
    "call",
    "call_for_result",
    "errors_in_one_line",
    "name_of",
    "one_line",
    "refusals_are_theirs",
    "require_result",
    "stand_in_notice",
    "stood_in",
    "usable_or_none",
    "warnings_in_one_line",
]
