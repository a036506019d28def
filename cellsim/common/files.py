"""Writing a file whole or not at all, and offering it to the pupil."""

import errno
import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from itertools import chain, count
from pathlib import Path

from cellsim.language import N_, _

_CAUSES = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EACCES: N_("access is denied, or the file is open in another program"),
    errno.EROFS: N_("the disk is read-only"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EFBIG: N_("there is no room for a file so large"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENOTDIR: N_("a file is in the place of a folder"),
    errno.EEXIST: N_("a file is in the place of a folder"),
}


def cause(error: OSError) -> str:
    """The system's complaint, in the current language."""
    return _(_CAUSES.get(error.errno or 0, error.strerror or str(error)))


def explained(error: OSError) -> str:
    words = cause(error)
    return _("{name}: {n}", name=error.filename, n=words) if error.filename else words


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """An error within the block names this file, and not a draft that the user never sees."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def decoded(content: bytes) -> str:
    """The text of a file that a person has saved, with an editor or a spreadsheet."""
    from bs4 import UnicodeDammit  # Slow to load, and only files need it.

    return UnicodeDammit(content or b" ", user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def write(path: Path, content: bytes) -> None:
    """If the disk fills up, the path keeps what it held."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with blamed_on(path):
            draft.write_bytes(content)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_beside(path: Path, content: bytes) -> Path:
    """Write to the path, or as "name (2)" if it holds something else. Returns where."""
    others = (path.with_stem(f"{path.stem} ({n})") for n in count(2))
    free = next(p for p in chain([path], others) if not p.exists() or p.read_bytes() == content)
    write(free, content)
    return free


def destination(path: str | os.PathLike[str], suffix: str) -> Path:
    """The path, if a file of this kind can be saved there."""
    target = Path(path).expanduser()
    if target.suffix.lower() != suffix or not target.parent.is_dir():
        raise ValueError(
            _("{path} must end in {suffix}, in a folder that exists.", path=path, suffix=suffix)
        )
    return target


@dataclass(frozen=True, repr=False)
class Saved:
    """A file just written. A notebook shows a link that downloads it, wherever Python runs."""

    path: Path

    def __repr__(self) -> str:
        return _("Saved as {name}.", name=self.path)

    def _repr_html_(self) -> str:
        data = b64encode(self.path.read_bytes()).decode()
        return (
            f'{escape(repr(self))} <a download="{escape(self.path.name)}" '
            f'href="data:application/octet-stream;base64,{data}">{_("Download")}</a>'
        )
