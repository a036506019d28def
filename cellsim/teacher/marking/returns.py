"""The files that pupils handed back: notebooks, and zips within zips.

Zips are read in memory, so no name in one can lead to a write anywhere.
"""

import json
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import SEEK_END, BytesIO
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from cellsim.language import N_, _

MAX_UNPACKED, MAX_FILES, MAX_FILE, MAX_DEPTH = 4_000_000_000, 100_000, 200_000_000, 4
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"}
_LITTER |= {".ipynb_checkpoints", ".virtual_documents", ".git"}
_DOCUMENTS = {".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp"}  # which are zips inside
_NAME_IS_UTF8 = 0x800  # a zip's flag
_NO_NOTEBOOK = N_("it is not a notebook")


@dataclass(frozen=True)
class Returned:
    name: str
    notebook: Any = None  # as plain JSON, which is much quicker than nbformat
    trouble: Callable[[], str] | None = None  # why there is none, in the language yet to be chosen

    @classmethod
    def refused_for(cls, name: str, cause: str) -> "Returned":
        return cls(name, trouble=lambda: cause)

    @property
    def was_meant_as_a_notebook(self) -> bool:
        return self.notebook is not None or ".ipynb" in PurePosixPath(self.name).name.lower()


class Reader:
    def __init__(self) -> None:
        self._bytes = self._files = 0

    def read(self, name: str, file: IO[bytes], is_alone: bool = False) -> Iterator[Returned]:
        """What a file holds. If it is all that came back, a zip's name starts no path."""
        if not is_litter(name):
            size = file.seek(0, SEEK_END)
            file.seek(0)
            yield from self._file(unicodedata.normalize("NFC", name), file, size, int(not is_alone))

    def _file(self, name: str, file: IO[bytes], size: int, depth: int) -> Iterator[Returned]:
        with file:
            start = file.read(64)
            if start.startswith(b"PK") and PurePosixPath(name).suffix.lower() not in _DOCUMENTS:
                whole = file if depth <= 1 else BytesIO(start + file.read())
                yield from self._zip(name, whole, depth)
            elif b"{" not in start and ".ipynb" not in name.lower():
                is_packed = start.startswith((b"Rar!", b"7z"))
                yield _refused(
                    name, N_("unpack it: only zips are read") if is_packed else _NO_NOTEBOOK
                )
            elif size > MAX_FILE:
                yield _refused(name, N_("too large to read"))
            else:
                yield _as_notebook(name, start + file.read())

    def _zip(self, name: str, file: IO[bytes], depth: int) -> Iterator[Returned]:
        if depth > MAX_DEPTH:
            yield _refused(name, N_("it lies inside too many zips"))
            return
        try:
            archive = ZipFile(file)
        except BadZipFile:
            yield _refused(name, N_("the zip is damaged"))
            return
        members = [each for each in archive.infolist() if not each.is_dir()]
        totals = self._bytes + sum(each.file_size for each in members), self._files + len(members)
        if totals[0] > MAX_UNPACKED or totals[1] > MAX_FILES:
            words = N_("unpacked, it would pass the limit of {n} GB or {files} files")
            yield _refused(name, words, n=MAX_UNPACKED // 10**9, files=MAX_FILES)
            return
        self._bytes, self._files = totals
        for member in sorted(members, key=lambda each: each.filename):
            encoding = "utf-8" if member.flag_bits & _NAME_IS_UTF8 else "cp437"
            inner = typed(member.filename.encode(encoding)).replace("\\", "/")
            inner = f"{name}/{inner}" if depth else inner
            if is_litter(inner):
                continue
            try:
                if member.file_size > MAX_FILE:
                    yield _refused(inner, N_("too large to read"))
                else:
                    yield from self._file(inner, archive.open(member), 0, max(depth, 1) + 1)
            except (BadZipFile, RuntimeError, EOFError, zlib.error):
                yield _refused(inner, N_("it is damaged in its zip, or has a password"))


def _refused(name: str, reason: str, **values: object) -> Returned:
    return Returned(name, trouble=partial(_, reason, **values))


def _as_notebook(name: str, content: bytes) -> Returned:
    try:
        notebook = json.loads(content)
        if isinstance(notebook["cells"], list):
            return Returned(name, notebook)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    is_damaged = ".ipynb" in name.lower() or b'"cells"' in content[:200]
    return _refused(name, N_("not a readable notebook") if is_damaged else _NO_NOTEBOOK)


def is_litter(name: str) -> bool:
    is_a_record = name.endswith(".cellsim.json")
    return is_a_record or any(part in _LITTER or part.startswith("._") for part in name.split("/"))


def typed(name: bytes) -> str:
    """A name as its owner typed it. A zip does not say: a Mac's is in UTF-8, Windows's in cp850."""
    try:
        return unicodedata.normalize("NFC", name.decode())
    except UnicodeDecodeError:
        return name.decode("cp850")
