"""Imports run one way, down the list in docs/architecture.md."""

import re
from pathlib import Path

import cellsim

LAYERS = (
    "cli teacher exercises checker labs widgets own plots automata particles life common language"
)


def test_no_import_points_back_up():
    root, order = Path(cellsim.__file__).parent, LAYERS.split()
    for path in set(root.rglob("*.py")) - {root / "__init__.py"}:
        own = order.index(path.relative_to(root).parts[0].removesuffix(".py"))
        text = path.read_text("utf-8")
        lines = re.findall(r"^ *from cellsim(?:\.(\w+).*| import (.*))", text, re.MULTILINE)
        names = {name for line in lines for name in re.findall(r"\w+", " ".join(line))}
        assert not names & set(order[:own]), path
