"""Deriving a pupil's copy from the teacher's, which is the source."""

import re
from pathlib import Path
from typing import Any

from cellsim.course.lessons import load, stamped, without
from cellsim.language import N_, _, catalogue

_SOLUTION = re.compile(
    r"^(?P<indent>[ \t]*)### BEGIN SOLUTION[ \t]*\n(?P<body>.*?)^[ \t]*### END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_WRITE_HERE = N_("Replace the next line with your code.")
_ANSWER_HERE = N_("Replace the three dots with your answer.")


def pupil_copy(source: Path, language: str) -> Any:
    """The notebook without its solutions, its teacher's cells and its outputs."""
    notebook = without(load(source), "teacher")
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            if source.parent.name != language:  # The copy is one folder up.
                cell.source = cell.source.replace("](../", "](")
            continue
        cell.source = _SOLUTION.sub(lambda block: _blank(block, language), cell.source)
        cell.outputs, cell.execution_count = [], None
        if re.search(r"#\s*(BEGIN|END)\s+SOLUTION", cell.source, re.IGNORECASE):
            raise ValueError(
                _(
                    "{path}, cell {id}: a solution must stand between the lines "
                    "### BEGIN SOLUTION and ### END SOLUTION.",
                    path=source,
                    id=cell.get("id", "?"),
                )
            )
    return stamped(notebook, source)


def _blank(block: re.Match[str], language: str) -> str:
    indent, body = block["indent"], block["body"]
    if planted := re.findall(r"^([ \t]*)### PUPIL: (.*)$", body, re.MULTILINE):  # a bug to hunt
        return "\n".join(space + line for space, line in planted)
    if not indent and (prediction := re.match(r"(\w+) = ", body)):
        return f"# {catalogue(language)[_ANSWER_HERE]}\n{prediction[1]} = ..."
    return f"{indent}# {catalogue(language)[_WRITE_HERE]}\n{indent}raise NotImplementedError"
