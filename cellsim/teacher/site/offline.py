"""What lets a built site work with no network: its service worker, and the list of its files."""

import json
from collections.abc import Sequence
from pathlib import Path

from cellsim.teacher import lessons
from cellsim.teacher.folders import hashed, names_in

_WORKER = "service-worker.js"
_OURS = Path(__file__).parent.parent / "web" / _WORKER


def prepare(site: Path, languages: Sequence[str], pyodide: Sequence[str]) -> None:
    """`pyodide` names the files of that folder which a browser asks for."""
    # A page has one service worker, so ours and JupyterLite's share a file. It stands at the root,
    # for the front page, and in each language's folder, where JupyterLite looks for it.
    worker = _OURS.read_bytes() + (site / languages[0] / _WORKER).read_bytes()
    for folder in (".", *languages):
        (site / folder / _WORKER).write_bytes(worker)
    # The front page takes its scripts and its icon from the first language's folder.
    front = ("index.html", f"{languages[0]}/scripts-", f"{languages[0]}/notebooks/favicon")
    shared = (*front, "python/", *(f"pyodide/{name}" for name in pyodide))
    names = names_in(site)
    for language in languages:
        paths = [name for name in names if name.startswith((f"{language}/", *shared))]
        edition = lessons.digest([hashed(site / path) for path in paths])
        listing = json.dumps({"edition": edition, "paths": paths})
        (site / language / "offline.json").write_text(listing)
