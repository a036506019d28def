"""The executed course as static pages that need no network."""

import re
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell
from pygments.formatters import HtmlFormatter

from cellsim.course import handouts, lessons, running
from cellsim.language import N_, _, progress, translated

_TITLE = N_("Life from simple rules")
_FIGURE = N_("A figure drawn by the code above.")
_STATIC = N_("These pages are static: nothing here can be run or changed. The live course is at")
_STATIC_ALONE = N_(
    "These pages are static: nothing here can be run or changed. For the live course, ask your "
    "teacher for its link, or run cellsim lab."
)
_WIDGET = "application/vnd.jupyter.widget-view+json"
# Run first in each kernel: labs show as films, and figures are described by their own words.
_FILM_THE_LABS = """
from matplotlib.figure import Figure
from cellsim.plots.style import described
from cellsim.widgets import Player
formatters = get_ipython().display_formatter
formatters.ipython_display_formatter.for_type(Player, Player._display_film_)
formatters.mimebundle_formatter.for_type(Figure, lambda it: ({}, {"description": described(it)}))
"""
_STYLE = """
body { max-width: 56em; margin: 2em auto; padding: 0 1em; font: 17px/1.5 system-ui, sans-serif }
img { max-width: 100% } pre { overflow-x: auto; font-size: 14px } .anchor-link { display: none }
.input_area pre { background: #f5f5f5; padding: .7em } summary { cursor: pointer }
table { border-collapse: collapse } td, th { border: 1px solid #ccc; padding: .2em .6em }
blockquote { border-left: 4px solid #ccc; margin-left: 0; padding-left: 1em }
"""


def export(folder: Path, choice: handouts.Choice, live: str | None = None) -> Path:
    """Run every lesson, write its page, and return the path of the index.

    `live` is the address of the site, to which each page then points.
    """
    folder.mkdir(parents=True, exist_ok=True)
    index, languages = [], list(choice.sources())
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        handouts.copy(work, choice)
        for language in languages:
            course = escape(translated(language, _TITLE))
            index.append(f'<section lang="{language}"><h1>{course}</h1>')
            index.append(f"{_static_notice(language, live)}<ul>")
            paths = sorted((work / language).rglob("*.ipynb"))
            for path in progress(paths, language):
                page = path.relative_to(work).with_suffix(".html")
                title, body = _render(path, language)
                title += "" if path.parent.name == language else f" ({path.parent.name})"
                home = f'<a href="{"../" * (len(page.parts) - 1)}index.html">{course}</a>'
                _write(folder / page, language, title, home + _static_notice(language, live) + body)
                index.append(f'<li><a href="{page.as_posix()}">{escape(title)}</a></li>')
            index.append("</ul></section>")
    _write(folder / "index.html", languages[0], "cellsim", "\n".join(index))
    return folder / "index.html"


def _render(path: Path, language: str) -> tuple[str, str]:
    notebook = lessons.load(path)
    notebook.cells.insert(0, new_code_cell(_FILM_THE_LABS))
    try:
        running.execute(notebook, 600)
    except CellExecutionError as error:
        raise ValueError(f"{path.name}: {error.ename}: {error.evalue}") from error
    except (CellTimeoutError, DeadKernelError) as error:
        raise ValueError(f"{path.name}: {_('Python stopped or froze before the end')}") from error
    del notebook.cells[0]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _make_static(output, language)]
        else:
            cell.source = re.sub(r"(\]\([\w./]+)\.ipynb\)", r"\1.html)", cell.source)
    exporter = HTMLExporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    return lessons.title(notebook), exporter.from_notebook_node(notebook)[0]


def _make_static(output: Any, language: str) -> bool:
    """Give a figure its description, and a widget up. Returns whether anything is left to show."""
    data = output.get("data", {})
    if "image/png" in data and "text/html" not in data:
        words = output.metadata.get("description") or translated(language, _FIGURE)
        source = f"data:image/png;base64,{data['image/png']}"
        data["text/html"] = f'<img alt="{escape(words)}" src="{source}">'
    return data.pop(_WIDGET, None) is None or "text/html" in data


def _static_notice(language: str, live: str | None) -> str:
    words = translated(language, _STATIC if live else _STATIC_ALONE)
    link = f' <a href="{escape(live)}#{language}">{escape(live)}</a>' if live else ""
    return f"<blockquote>{escape(words)}{link}</blockquote>"


def _write(path: Path, language: str, title: str, body: str) -> None:
    style = _STYLE + HtmlFormatter().get_style_defs(".highlight")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n<body>{body}</body></html>\n",
        "utf-8",
    )
