"""What lets a built site work with no network: its service worker, and the list of its files."""

import json
from collections.abc import Sequence
from pathlib import Path

from cellsim.teacher.folders import hashed, names_in

_WORKER = "service-worker.js"
_OURS = Path(__file__).parent.parent / "web" / _WORKER
_HASH_LETTERS = 16


def prepare(site: Path, languages: Sequence[str], pyodide: Sequence[str]) -> None:
    """`pyodide` names the files of that folder which a browser asks for."""
    # A page has one service worker, so ours and JupyterLite's share a file. It stands at the root,
    # for the front page, and in each language's folder, where JupyterLite looks for it.
    worker = _OURS.read_bytes() + (site / languages[0] / _WORKER).read_bytes()
    for folder, to_the_root in {".": b"./", **dict.fromkeys(languages, b"../")}.items():
        (site / folder / _WORKER).write_bytes(worker.replace(b"TO_THE_ROOT", to_the_root))
    # Some hosts serve no hidden file.
    names = [name for name in names_in(site) if "/." not in f"/{name}"]
    about = {n: (hashed(site / n)[:_HASH_LETTERS], (site / n).stat().st_size) for n in names}
    # The front page takes its scripts and its icon from the first language's folder.
    front = ["index.html", f"{languages[0]}/scripts-", f"{languages[0]}/notebooks/favicon"]
    front += [name for name in names if name.endswith(".png") and name.count("/") == 1]
    shared = (*front, "python/", *(f"pyodide/{name}" for name in pyodide))
    listings = {
        language: {n: about[n] for n in names if n.startswith((f"{language}/", *shared))}
        for language in languages
    }
    (site / "offline.json").write_text(json.dumps(listings, separators=(",", ":")))
