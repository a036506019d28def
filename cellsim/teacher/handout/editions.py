"""What has become of a notebook since it was handed out."""

from pathlib import Path

from cellsim.teacher import lessons, older


def is_readable(path: Path) -> bool:
    return lessons.load_if_readable(path) is not None


def edition(path: Path) -> str | None:
    """Its fingerprint when it was handed out, if that is known."""
    return older.edition(notebook) if (notebook := lessons.load_if_readable(path)) else None


def is_unedited(path: Path) -> bool:
    if not (notebook := lessons.load_if_readable(path)):
        return False
    return older.edition(notebook) in (lessons.fingerprint(notebook), older.fingerprint(notebook))


def is_untouched(path: Path) -> bool:
    """Neither edited nor run. Nor opened, for then it may hold work that is not yet saved."""
    checkpoint = path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb"
    if checkpoint.exists() or not is_unedited(path):
        return False
    return not any(
        cell.get("outputs") or cell.get("execution_count")
        for cell in lessons.load_if_readable(path).cells
    )
