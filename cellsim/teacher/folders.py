"""Writing into a folder that may hold the user's own files: whole, or not at all."""

import errno
import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import gettempdir
from typing import Any

from filelock import FileLock

from cellsim.common import files, interrupts
from cellsim.language import _
from cellsim.teacher import older

RECORD = ".cellsim.json"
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


@contextmanager
def opened(path: Path, record: str = RECORD) -> Iterator["Folder"]:
    """The folder, once no other command of this user's is using its record."""
    key = hashed(os.fsencode(f"{Path.home()} {(path / record).resolve()}"))[:16]
    with FileLock(Path(gettempdir(), f"cellsim-{key}.lock")):
        yield Folder(path, record)


class Folder:
    """A folder, and its record of what we wrote there and where that came from."""

    def __init__(self, path: Path, record: str) -> None:
        if path.is_file():
            raise ValueError(_("{path} is a file. Choose a new or empty folder.", path=path))
        self.path, self._record = path, path / record
        self.origins: dict[str, Any] = {}
        self._hashes: dict[str, str] = {}
        if self._record.exists():
            self._read_record()
        elif record == RECORD:
            self._hashes = older.files_of_ours(path)

    def _read_record(self) -> None:
        """A command that was killed has left two hashes for a file: the old, then the new."""
        try:
            record = json.loads(self._record.read_bytes())
            self.origins = dict(record["origins"])
            for name, (old, *new) in record["files"].items():
                was_replaced = new and self._holds(name, new[-1])
                self._hashes[name] = new[-1] if was_replaced else old
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(_("{path} is damaged. Delete it.", path=self._record)) from None

    def _holds(self, name: str, digest: str | None) -> bool:
        return (self.path / name).is_file() and hashed(self.path / name) == digest

    def names(self) -> list[str]:
        """The files that we wrote, and that are still there."""
        inside = (n for n in self._hashes if not {"..", "/"} & set(PurePosixPath(n).parts))
        return [name for name in inside if (self.path / name).is_file()]

    def ever_written(self, suffix: str) -> list[str]:
        """Those of this kind, with any that have been deleted since."""
        return [name for name in self._hashes if name.endswith(suffix)]

    def was_given(self, name: str, content: bytes) -> bool:
        return hashed(content) == self._hashes.get(name)

    def is_as_written(self, name: str) -> bool:
        return self._holds(name, self._hashes.get(name))

    def refuse_to_lose(self, names: Collection[str], own_origin: str = "") -> None:
        """Refuse if any of these files, or of ours, is there and is not as we wrote it."""
        if set(self.origins) - {own_origin}:
            words = _("{path} holds lessons or marks. Choose a new or empty folder.")
            raise ValueError(words.format(path=self.path))
        for name in sorted({*names, *self.names()}):
            path = self.path / name
            if path.exists() and not self.is_as_written(name):
                words = _(
                    "{path} was added or changed by hand, and would be lost. "
                    "Move it, or choose another name."
                )
                raise ValueError(words.format(path=path))
            if path.exists() and not path.stat().st_mode & 0o200:
                raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))

    def replace(self, contents: Contents) -> None:
        """Put these files in the place of all that we wrote before."""
        with self.replacing(contents):
            pass

    @contextmanager
    def replacing(self, contents: Contents, own_origin: str = "") -> Iterator[None]:
        self.refuse_to_lose(contents, own_origin)
        with self.writing(contents, [name for name in self.names() if name not in contents]):
            yield

    @contextmanager
    def writing(self, contents: Contents, remove: Collection[str] = ()) -> Iterator[None]:
        """Write and remove files. If any of it fails, or the block does, all of it is undone."""
        staging = self._record.with_suffix(".new")
        new = {name: hashed(content) for name, content in contents.items()}
        after = {name: own for name, own in (self._hashes | new).items() if name not in remove}
        with ExitStack() as undo:
            _make_folder(self.path, undo)
            undo.callback(shutil.rmtree, staging, ignore_errors=True)
            drafts = {name: staging / str(place) for place, name in enumerate([*new, *remove])}
            for name, content in contents.items():
                _stage(drafts[name], content, self.path / name)
            with interrupts.ignored():
                self._write_record(undo, self._hashes, new)
                staging.mkdir(exist_ok=True)
                for name, draft in drafts.items():
                    _swap(self.path / name, draft if name in new else None, f"{draft}.old", undo)
                self._write_record(undo, after)
                yield
                undo.pop_all()
                self._hashes = after
                shutil.rmtree(staging, ignore_errors=True)
        for name in remove:
            with suppress(OSError):  # It stops at the first folder that is not empty.
                os.removedirs((self.path / name).parent)

    def _write_record(self, undo: ExitStack, *versions: Mapping[str, str]) -> None:
        names = sorted({name for each in versions for name in each})
        hashes = {name: [each[name] for each in versions if name in each] for name in names}
        before = self._record.read_bytes() if self._record.exists() else None
        files.write(self._record, json.dumps({"files": hashes, "origins": self.origins}).encode())
        undo.callback(
            lambda: files.write(self._record, before) if before else self._record.unlink()
        )


def _make_folder(path: Path, undo: ExitStack) -> None:
    if not path.is_dir():
        _make_folder(path.parent, undo)
        path.mkdir()
        undo.callback(path.rmdir)


def _stage(draft: Path, content: bytes | Path, target: Path) -> None:
    with files.blamed_on(target):
        draft.parent.mkdir(exist_ok=True)
        draft.write_bytes(content.read_bytes() if isinstance(content, Path) else content)


def _swap(target: Path, draft: Path | None, aside: str, undo: ExitStack) -> None:
    """Move the target aside, and the draft, if there is one, into its place."""
    with files.blamed_on(target):
        if target.is_file():
            undo.callback(target.replace(aside).replace, target)
        if draft:
            _make_folder(target.parent, undo)
            undo.callback(draft.replace(target).unlink)
