"""The executed course as static pages that need no network."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbconvert import HTMLExporter
from nbconvert.preprocessors import CellExecutionError, ExecutePreprocessor
from nbformat.v4 import new_code_cell
from pygments.formatters import HtmlFormatter

from cellsim.course import lessons
from cellsim.language import N_, catalogue, progress

_TITLE = N_("Life from simple rules")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_FILM_THE_LABS = """
from cellsim.widgets import Player
get_ipython().display_formatter.ipython_display_formatter.for_type(Player, Player._display_film_)
"""
_STYLE = """
body { max-width: 56em; margin: 2em auto; padding: 0 1em; font: 17px/1.5 system-ui, sans-serif }
img { max-width: 100% } pre { overflow-x: auto; font-size: 14px } .anchor-link { display: none }
.input_area pre { background: #f5f5f5; padding: .7em } summary { cursor: pointer }
table { border-collapse: collapse } td, th { border: 1px solid #ccc; padding: .2em .6em }
blockquote { border-left: 4px solid #ccc; margin-left: 0; padding-left: 1em }
"""


def export(folder: Path, languages: Sequence[str], teacher: bool = False) -> Path:
    """Run every lesson, write its page, and return the path of the index."""
    folder.mkdir(parents=True, exist_ok=True)
    index = []
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        lessons.copy(work, languages, teacher)
        for language in languages:
            course = escape(catalogue(language)[_TITLE])
            index.append(f'<section lang="{language}"><h1>{course}</h1><ul>')
            paths = sorted((work / language).rglob("*.ipynb"))
            for path in progress(paths, language):
                page = path.relative_to(work).with_suffix(".html")
                title, body = _render(path)
                title += "" if path.parent.name == language else f" ({path.parent.name})"
                home = f'<a href="{"../" * (len(page.parts) - 1)}index.html">{course}</a>'
                _write(folder / page, language, title, home + body)
                index.append(f'<li><a href="{page.as_posix()}">{escape(title)}</a></li>')
            index.append("</ul></section>")
    _write(folder / "index.html", languages[0], "cellsim", "\n".join(index))
    return folder / "index.html"


def _render(path: Path) -> tuple[str, str]:
    notebook = lessons.load(path)
    notebook.cells.insert(0, new_code_cell(_FILM_THE_LABS))
    try:
        quiet = ["--IPKernelApp.log_level=ERROR"]  # Its start-up warnings break the progress bar.
        runner = ExecutePreprocessor(timeout=600, store_widget_state=False, extra_arguments=quiet)
        runner.preprocess(notebook, {"metadata": {"path": path.parent}})
    except CellExecutionError as error:
        raise ValueError(f"{path.name}: {error.ename}: {error.evalue}") from error
    del notebook.cells[0]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _make_static(output)]
        else:
            cell.source = re.sub(r"(\]\([\w./]+)\.ipynb\)", r"\1.html)", cell.source)
    exporter = HTMLExporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    exporter.log = runner.log.getChild("pages")
    exporter.log.setLevel("ERROR")  # It warns of every figure that has no alternative text.
    return lessons.title(notebook), exporter.from_notebook_node(notebook)[0]


def _make_static(output: Any) -> bool:
    """Leave a lab its film. Returns whether anything is left to show."""
    data = output.get("data", {})
    return data.pop(_WIDGET, None) is None or "text/html" in data


def _write(path: Path, language: str, title: str, body: str) -> None:
    style = _STYLE + HtmlFormatter().get_style_defs(".highlight")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n<body>{body}</body></html>\n",
        "utf-8",
    )
