"""The paths that a notebook gives: as a link, an image, an import, or a whole string in code."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import mistune
from bs4 import BeautifulSoup
from IPython.core.inputtransformer2 import TransformerManager

# The page is only read, never shown. An attachment's address counts as harmful otherwise.
_as_html = mistune.create_markdown(
    renderer=mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True), plugins=["table"]
)


def in_prose(markdown: str) -> set[str]:
    page = BeautifulSoup(str(_as_html(markdown)), "html.parser")
    addresses = [tag.get(name) for tag in page.find_all() for name in ("href", "src")]
    return {unquote(str(address).partition("#")[0]) for address in addresses if address}


def in_cell(cell: Any) -> set[str]:
    if cell.cell_type == "markdown":
        return in_prose(cell.source)
    with suppress(SyntaxError):  # Code that Python cannot read opens no file.
        if cell.cell_type == "code":
            return set(_in_code(ast.parse(TransformerManager().transform_cell(cell.source))))
    return set()


def _in_code(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Constant(value=str(text)):
            yield text.replace("\\", "/")
        case ast.Import(names=names):
            yield from (path for each in names for path in _of_module(each.name))
        case ast.ImportFrom(module=str(module), names=names):
            yield from (path for each in names for path in _of_module(f"{module}.{each.name}"))
    for inner in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.JoinedStr) and isinstance(inner, ast.Constant)):
            yield from _in_code(inner)


def _of_module(name: str) -> Iterator[str]:
    parts = name.split(".")
    for depth in range(1, len(parts) + 1):
        yield from ("/".join(parts[:depth]) + end for end in (".py", "/__init__.py"))
