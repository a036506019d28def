"""Deriving a pupil's copy from the teacher's, which is the source."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from cellsim.language import LANGUAGES, N_, _, translated
from cellsim.teacher import lessons
from cellsim.teacher.stamps import stamped

_SOLUTION = re.compile(
    r"^(?P<indent>[ \t]*)### BEGIN SOLUTION[ \t]*\n(?P<body>.*?)^[ \t]*### END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
# What a teacher may write who means to hide something, in any of the course's languages.
LOOKS_LIKE_A_MARK = re.compile(
    r"""
      (?i: \b(begin|end|start|d[ée]but|in[íi]cio|fi[nm]) [ _-]* (solu[tcç]\w*|hidden[ ]tests)\b )
    | (?i: \#\s* (d[ée]but|in[íi]cio|fi[nm]) \s+ d[ae] \s+ (la\s+)? solu[tcç] )
    | \#\s* (SOLUTION|SOLUÇÃO|PUPIL:)
    """,
    re.VERBOSE,
)
_TEACHER_TAGS = {"teacher", *(language.teacher for language in LANGUAGES.values())}
_TAGS_MEANT_TO_HIDE = _TEACHER_TAGS | {
    *("solution", "solução", "corrigé", "correction", "gabarito", "enseignant", "prof"),
    *("remove-cell", "hidden", "hide", "private", "privado", "privé"),
}
_WRITE_HERE = N_("Replace the next line with your code.")
_ANSWER_HERE = N_("Replace the three dots with your answer.")


def pupil_copy(source: Path, language: str, link_to_solutions: bool = True) -> Any:
    """The notebook without its solutions, its teacher's cells and its outputs."""
    notebook = lessons.load(source)
    notebook.metadata.pop("widgets", None)
    dropped = _TEACHER_TAGS if link_to_solutions else {*_TEACHER_TAGS, "solutions"}
    kept = []
    for place, cell in enumerate(notebook.cells, 1):
        if not lessons.tags(cell) & dropped:
            try:
                kept.append(_for_pupils(cell, language))
            except ValueError as error:
                where = {
                    "path": source,
                    "n": place,
                    "start": cell.source.strip().split("\n")[0][:50],
                }
                raise ValueError(f"{_('{path}, cell {n} ({start})', **where)}: {error}") from None
            if source.parent.name == LANGUAGES[language].teacher:
                cell.source = _one_folder_up(cell.source, source.parent)
    notebook.cells = kept
    return stamped(notebook, source.stem, language)


def _for_pupils(cell: Any, language: str) -> Any:
    for tag in lessons.tags(cell) - {"solutions"}:
        if get_close_matches(tag, _TAGS_MEANT_TO_HIDE, cutoff=0.8) or tag.startswith("teacher"):
            raise ValueError(
                _("is the tag {tag} meant to hide it? Write teacher, or remove it.", tag=tag)
            )
    text, is_code = lessons.text(cell), cell.cell_type == "code"
    cell.source = _SOLUTION.sub(lambda block: _blank(block, language) if is_code else "", text)
    is_nested = any("BEGIN SOLUTION" in block["body"] for block in _SOLUTION.finditer(text))
    is_nbgraders = cell.metadata.get("nbgrader", {}).get("solution") and cell.source == text
    if LOOKS_LIKE_A_MARK.search(cell.source) or is_nested or is_nbgraders:
        raise ValueError(
            _("a solution must stand between the lines ### BEGIN SOLUTION and ### END SOLUTION.")
        )
    cell.metadata["deletable"] = False
    if cell.cell_type == "markdown" and "answer" not in lessons.tags(cell):
        cell.metadata["editable"] = False  # Or a double click would turn it into raw Markdown.
    if is_code:
        cell.outputs, cell.execution_count = [], None
    elif cell.source != text and "attachments" in cell:  # The solution's pictures go with it.
        cell.attachments = {n: a for n, a in cell.attachments.items() if n in cell.source}
    return cell


def _blank(block: re.Match[str], language: str) -> str:
    indent, body = block["indent"], block["body"]
    if planted := re.findall(r"^([ \t]*)### PUPIL: (.*)$", body, re.MULTILINE):  # a bug to hunt
        return "\n".join(space + line for space, line in planted)
    if not indent and (prediction := re.match(r"(\w+) = ", body)):
        return f"# {translated(language, _ANSWER_HERE)}\n{prediction[1]} = ..."
    return f"{indent}# {translated(language, _WRITE_HERE)}\n{indent}raise NotImplementedError"


def _one_folder_up(text: str, folder: Path) -> str:
    """A path such as ../data.csv, in a link or in quotes, as seen from the pupils' folder."""
    # The first letters are enough, and are the same where a link spells a space as %20.
    names = "|".join(re.escape(path.name[:3]) for path in folder.parent.iterdir())
    return re.sub(rf"""(?<=[("'<])\.\./(?={names})""", "", text)
