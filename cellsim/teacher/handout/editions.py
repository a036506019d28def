"""What has become of a notebook since it was handed out."""

from pathlib import Path
from typing import Any

from cellsim.teacher import lessons, older, stamps


def edition(path: Path) -> str | None:
    """Its fingerprint when it was handed out, if that is known."""
    return older.edition(notebook) if (notebook := lessons.load_if_readable(path)) else None


def is_unedited(notebook: Any) -> bool:
    """Whether its text is as it was handed out."""
    return older.edition(notebook) in (lessons.fingerprint(notebook), older.fingerprint(notebook))


def is_open(path: Path) -> bool:
    """Whether Jupyter has opened it, so that it may hold work that is not yet saved."""
    return (path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb").exists()


def is_untouched(path: Path) -> bool:
    """Whether nothing at all in it has changed: no text, output, setting or kind of cell."""
    if not (notebook := lessons.load_if_readable(path)):
        return False
    if seal := notebook.metadata.get("cellsim", {}).get("seal"):
        return bool(seal == stamps.seal(notebook))
    return is_unedited(notebook) and older.has_only_text(notebook)
