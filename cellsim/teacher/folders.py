"""Writing into a folder that may hold the user's own files: whole, or not at all."""

import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from cellsim.common import interrupts
from cellsim.language import _
from cellsim.teacher import older

RECORD = ".cellsim.json"
_STAGING = ".cellsim-new"
Contents = Mapping[str, bytes | Path]  # by path within the folder; a Path is a file to copy


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that programs leave about."""
    return name.startswith(".") or name in ("Thumbs.db", "desktop.ini", "__pycache__", "__MACOSX")


def names_in(folder: Path) -> list[str]:
    """The paths of its files, at any depth, without litter."""
    found = []
    for parent, inner, names in os.walk(folder, followlinks=True):
        inner[:] = [name for name in inner if not is_litter(name)]
        found += [Path(parent, name).relative_to(folder) for name in names if not is_litter(name)]
    return sorted(path.as_posix() for path in found)


def hashed(content: bytes | Path) -> str:
    return sha256(content.read_bytes() if isinstance(content, Path) else content).hexdigest()


class Folder:
    """A folder, and its record of what we wrote there and where that came from."""

    def __init__(self, path: Path) -> None:
        if path.is_file():
            raise ValueError(_("{path} is a file. Choose a new or empty folder.", path=path))
        self.path = path
        self.origins: dict[str, Any] = {}
        # A file has two hashes only while it is being replaced.
        self._hashes = {name: [own] for name, own in older.files_of_ours(path).items()}
        if (path / RECORD).exists():
            try:
                record = json.loads((path / RECORD).read_bytes())
                self._hashes, self.origins = dict(record["files"]), dict(record["origins"])
            except (ValueError, LookupError, TypeError):
                raise ValueError(_("{path} is damaged. Delete it.", path=path / RECORD)) from None

    def names(self) -> list[str]:
        """The files that we wrote, and that are still there."""
        inside = (n for n in self._hashes if not {"..", "/"} & set(PurePosixPath(n).parts))
        return [name for name in inside if (self.path / name).is_file()]

    def was_given(self, name: str, content: bytes) -> bool:
        return hashed(content) in self._hashes.get(name, ())

    def is_as_written(self, name: str) -> bool:
        path = self.path / name
        return path.is_file() and hashed(path) in self._hashes.get(name, ())

    def refuse_to_lose(self, names: Collection[str]) -> None:
        """Refuse if any of these files, or of ours, is there and is not as we wrote it."""
        if self.origins:
            raise ValueError(
                _("{path} holds lessons. Choose a new or empty folder.", path=self.path)
            )
        for name in sorted({*names, *self.names()}):
            if (self.path / name).exists() and not self.is_as_written(name):
                raise ValueError(
                    _(
                        "{path} was added or changed by hand, and would be lost. "
                        "Move it, or choose a new or empty folder.",
                        path=self.path / name,
                    )
                )

    def replace(self, contents: Contents) -> None:
        """Put these files in the place of all that we wrote before."""
        self.refuse_to_lose(contents)
        self.write(contents, remove=[name for name in self.names() if name not in contents])

    def write(self, contents: Contents, remove: Collection[str] = ()) -> None:
        """All is first written aside, so a full disk changes nothing. Then Ctrl-C has to wait."""
        staging, is_new = self.path / _STAGING, not self.path.exists()
        new = {name: [hashed(content)] for name, content in contents.items()}
        either = {name: self._hashes.get(name, []) + own for name, own in new.items()}
        after = {name: own for name, own in (self._hashes | new).items() if name not in remove}
        steps = [
            (RECORD, self._record(self._hashes | either)),
            *contents.items(),
            (RECORD, self._record(after)),
        ]
        try:
            for place, (name, content) in enumerate(steps):
                _stage(staging / str(place), content, self.path / name)
            with interrupts.ignored():
                for place, (name, _content) in enumerate(steps):
                    if place == len(steps) - 1:
                        self._remove(remove)
                    (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                    (staging / str(place)).replace(self.path / name)
            self._hashes = after
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            with suppress(OSError):
                if is_new:
                    self.path.rmdir()  # only if nothing came of it

    def _record(self, hashes: Mapping[str, list[str]]) -> bytes:
        return json.dumps({"files": hashes, "origins": self.origins}).encode()

    def _remove(self, names: Collection[str]) -> None:
        for name in names:
            (self.path / name).unlink(missing_ok=True)
            with suppress(OSError):  # It stops at the first folder that is not empty.
                os.removedirs((self.path / name).parent)


def _stage(draft: Path, content: bytes | Path, target: Path) -> None:
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.read_bytes() if isinstance(content, Path) else content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
