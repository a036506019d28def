"""Deriving a pupil's copy from the teacher's, which is the source."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from cellsim.language import LANGUAGES, N_, _, translated
from cellsim.teacher import lessons
from cellsim.teacher.handout import references
from cellsim.teacher.stamps import stamped

_SOLUTION = re.compile(
    r"^(?P<indent>[ \t]*)### BEGIN SOLUTION[ \t]*\n(?P<body>.*?)^[ \t]*### END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_EDGE = "(begin|end|start|d[ée]but|in[íi]cio|fi[nm])"
_ANSWER = "(solu[tcç]|corrig|corre[cç]|gabarito|r[ée]ponse|resposta|answer|hidden[ ]tests)"
# What a teacher may write who means to hide something, in any of the course's languages.
LOOKS_LIKE_A_MARK = re.compile(
    rf"""
      (?i: \b {_EDGE} [ _-]* (solu[tcç]|hidden[ ]tests) )
    | (?i: \#\s* {_EDGE} [ _-]+ ((d[aeou]|la|of|the)\s+)* {_ANSWER} )
    | \#\s* ({_EDGE.upper()}\b | {_ANSWER.upper()} | PUPIL:)
    """,
    re.VERBOSE,
)
_HIDDEN_HTML = re.compile(r"<\w[^>]*(\shidden\b|display\s*:\s*none)", re.IGNORECASE)
# Markdown's two kinds of comment. Code is matched first, so that it stays as it is.
_COMMENT = re.compile(
    r"(?s:(?P<code>(?P<ticks>`+).*?(?P=ticks))|<!--.*?-->)|^\[.*\]: *(#|<>) .*", re.M
)
_SHOWN_TAGS = {"answer", "practice", "further", "optional", "choice", "side-road", "solutions"}
_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_TEACHER_TAGS = {"teacher", *(language.teacher for language in LANGUAGES.values())}
_TAGS_MEANT_TO_HIDE = _TEACHER_TAGS | {
    *("solution", "solução", "corrigé", "correction", "gabarito", "enseignant", "prof"),
    *("remove-cell", "hidden", "hide", "private", "privado", "privé"),
}
_WRITE_HERE = N_("Replace the next line with your code.")
_ANSWER_HERE = N_("Replace the three dots with your answer.")


def pupil_copy(source: Path, language: str, link_to_solutions: bool = True) -> Any:
    """The notebook without its solutions, its teacher's cells, and all that it does not show."""
    notebook = lessons.load(source)
    notebook.metadata = _METADATA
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
    is_hidden = not is_code and _HIDDEN_HTML.search(cell.source)
    if LOOKS_LIKE_A_MARK.search(cell.source) or is_nested or is_nbgraders or is_hidden:
        raise ValueError(
            _("a solution must stand between the lines ### BEGIN SOLUTION and ### END SOLUTION.")
        )
    cell.metadata = _settings(cell)
    if is_code:
        cell.outputs, cell.execution_count = [], None
        return cell
    cell.source = _COMMENT.sub(r"\g<code>", cell.source)
    pictures, shown = cell.pop("attachments", {}), references.in_cell(cell)
    if used := {name: each for name, each in pictures.items() if f"attachment:{name}" in shown}:
        cell.attachments = used
    return cell


def _settings(cell: Any) -> dict[str, object]:
    """The only metadata that go out."""
    settings: dict[str, object] = {"deletable": False}
    if tags := lessons.tags(cell) & _SHOWN_TAGS:
        settings["tags"] = sorted(tags)
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        settings["jupyter"] = {"source_hidden": True}
    if cell.cell_type == "markdown" and "answer" not in tags:
        settings["editable"] = False  # Or a double click would turn it into raw Markdown.
    return settings


def is_a_teachers(notebook: Any) -> bool:
    """Whether it has anything that is marked as not for pupils."""
    return any(
        lessons.tags(cell) & _TEACHER_TAGS or LOOKS_LIKE_A_MARK.search(cell.source)
        for cell in notebook.cells
    )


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
