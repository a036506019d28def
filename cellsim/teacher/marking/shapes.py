"""JSON from outside, held to the types that the marking declares."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

_hints = cache(get_type_hints)


def built(kind: Any, value: Any) -> Any:
    """The JSON as a value of this type, without any field that the type lacks.

    What does not fit raises TypeError, LookupError or AttributeError.
    """
    origin, inner = get_origin(kind), get_args(kind)
    if is_dataclass(kind) or is_typeddict(kind):
        return kind(**{name: built(each, value[name]) for name, each in _hints(kind).items()})
    if origin is dict:
        return {key: built(inner[1], each) for key, each in value.items()}
    if origin is list and isinstance(value, list):
        return [built(inner[0], each) for each in value]
    if type(value) in (inner if origin is UnionType else (kind,)):
        return value
    if kind is float and type(value) is int:
        return float(value)
    raise TypeError(kind)
