"""The executed course as static pages that need no network."""

import re
from collections.abc import Mapping
from functools import partial
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from cellsim.language import N_, _, progress, translated
from cellsim.teacher import folders, lessons, running, templates
from cellsim.teacher.handout.sources import Handout

_TITLE = N_("Life from simple rules")
_FIGURE = N_("A figure drawn by the code above.")
_STATIC = N_("These pages are static: nothing here can be run or changed. The live course is at")
_STATIC_ALONE = N_(
    "These pages are static: nothing here can be run or changed. For the live course, ask your "
    "teacher for its link, or run cellsim lab."
)
_UNSOLVED = N_("This cell needs the answer to an exercise above.")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_PROGRESS_BAR = re.compile(r"\r[^\r\n]*\n?")
# Run first in each kernel: labs show as films, and figures are described by their own words.
_FILM_THE_LABS = """
from matplotlib.figure import Figure
from cellsim.plots.style import described
from cellsim.widgets import Player
formatters = get_ipython().display_formatter
formatters.ipython_display_formatter.for_type(Player, Player._display_film_)
formatters.mimebundle_formatter.for_type(Figure, lambda it: ({}, {"description": described(it)}))
"""


def export(path: Path, handout: Handout, live: str | None = None) -> Path:
    """Run every lesson, write its page, and return the path of the index.

    `live` is the address of the site, to which each page then points.
    """
    data = {name: content for name, content in handout.files.items() if not name.endswith(".ipynb")}
    notebooks = sorted(handout.files.keys() - data.keys(), key=lessons.in_order)
    pages = {name: name.removesuffix(".ipynb") + ".html" for name in notebooks}
    with folders.opened(path) as folder:
        folder.refuse_to_lose(["index.html", *data, *pages.values()])
        folder.replace(data | _pages(handout, pages, data, live))
    return path / "index.html"


def _pages(
    handout: Handout, pages: Mapping[str, str], data: Mapping[str, bytes], live: str | None
) -> dict[str, bytes]:
    render = partial(
        templates.render,
        "page.html",
        live=live,
        course=_TITLE,
        static=_STATIC,
        static_alone=_STATIC_ALONE,
        highlighting=HtmlFormatter().get_style_defs(".highlight"),
    )
    written, courses = dict[str, bytes](), dict[str, dict[str, str]]()
    for name, page in progress(pages.items()):
        language, *inner, _file = PurePosixPath(name).parts
        notebook = _executed(nbformat.reads(handout.files[name], 4), name, data)
        title = notebook.metadata.cellsim.title + "".join(f" ({each})" for each in inner)
        body, home = _body(notebook, language), "../" * (1 + len(inner))
        written[page] = render(language, title=title, home=home, body=body)
        courses.setdefault(language, {})[page] = title
    written["index.html"] = render(next(iter(courses)), title="cellsim", courses=courses)
    return written


def _executed(notebook: Any, name: str, data: Mapping[str, bytes]) -> Any:
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_FILM_THE_LABS))
    try:
        running.execute(notebook, 600, True, data, within=str(PurePosixPath(name).parent))
    except (CellTimeoutError, DeadKernelError) as error:
        raise ValueError(f"{name}: {_('Python stopped or froze before the end')}") from error
    del notebook.cells[0]
    _excuse_the_unsolved(notebook, name)
    return notebook


def _excuse_the_unsolved(notebook: Any, name: str) -> None:
    """An error stops the export, unless a cell has already called on an exercise left blank."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    errors = [output for output in outputs if output.output_type == "error"]
    if errors and errors[0].ename != "NotImplementedError" and "ellipsis" not in errors[0].evalue:
        raise ValueError(f"{name}: {errors[0].ename}: {errors[0].evalue[:500]}")
    words = translated(notebook.metadata.cellsim.language, _UNSOLVED)
    for error in errors:
        error.clear()
        error.update(output_type="stream", name="stdout", text=words)


def _body(notebook: Any, language: str) -> str:
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _make_static(output, language)]
            is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
            if is_folded and cell.outputs:  # It only draws.
                cell.metadata["transient"] = {"remove_source": True}
            elif is_folded:
                notebook.cells[place] = _folded(cell.source)
        else:
            cell.source = re.sub(r"(\]\((?!\w+:)[^)]+)\.ipynb\b", r"\1.html", cell.source)
    exporter = HTMLExporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    return str(exporter.from_notebook_node(notebook)[0])


def _folded(code: str) -> Any:
    """A cell that shows the code's first line, and the rest on a click."""
    summary = escape(code.partition("\n")[0].lstrip("# "))
    listing = f"~~~~~~python\n{code}\n~~~~~~"
    return nbformat.v4.new_markdown_cell(
        f"<details><summary>{summary}</summary>\n\n{listing}\n\n</details>"
    )


def _make_static(output: Any, language: str) -> bool:
    """Give a figure its description, and a widget up. Returns whether anything is left to show."""
    if output.output_type == "stream":
        output.text = _PROGRESS_BAR.sub("", output.text.replace("\r\n", "\n"))
        return bool(output.text.strip())
    data = output.get("data", {})
    if "text/html" in data:  # A film of matplotlib's would fetch its icons: page.html has others.
        data["text/html"] = re.sub(r"<link[^>]*font-awesome[^>]*>", "", data["text/html"])
    if "image/png" in data and "text/html" not in data:
        words = output.metadata.get("description") or translated(language, _FIGURE)
        source = f"data:image/png;base64,{data['image/png']}"
        data["text/html"] = f'<img alt="{escape(words)}" src="{source}">'
    return data.pop(_WIDGET, None) is None or "text/html" in data
