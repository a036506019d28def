import inspect
import re
from pathlib import Path

import pytest

from cellsim import automata, labs, life, particles, plots

FUNCTIONS = [
    getattr(module, name)
    for module in (automata, labs, life, particles, plots)
    for name in module.__all__
    if inspect.isfunction(getattr(module, name))
]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda f: f"{f.__module__}.{f.__name__}")
def test_help_has_a_short_signature_every_argument_and_an_example(function):
    text, signature = inspect.getdoc(function), inspect.signature(function)
    assert "numpy._typing" not in str(signature)
    assert ">>>" in text
    assert [
        name for name in signature.parameters if not re.search(rf"(?m)(`|^){name}\b", text)
    ] == []


def test_the_manuals_opening_example_runs():
    text = (Path(__file__).parent.parent / "docs/package.md").read_text("utf-8")
    exec(text.split("```python")[1].split("```")[0], names := {"__name__": "manual"})
    assert names["score"]().marks["glider_cells"] == "right"
