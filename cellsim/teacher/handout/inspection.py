"""Looking inside a file for what no pupil may be given, whatever the file is called."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from cellsim.language import N_
from cellsim.teacher.handout.pupil_copies import LOOKS_LIKE_A_MARK

MAX_UNPACKED, MAX_DEPTH = 500_000_000, 4
_SOLUTION = N_("they hold a solution mark. Remove it, to send them")
_NOTEBOOK = N_(
    "they hold a notebook. To send one, put it in the teacher's folder, with a name in .ipynb"
)
_REPORT = N_("they hold pupils' marks. Give each pupil their own slip yourself")
_UNREADABLE = N_("they are archives that cannot be searched. Unpack them, to send their files")
_SIGNS = {
    _SOLUTION: LOOKS_LIKE_A_MARK,
    _NOTEBOOK: re.compile(r'"cell_type"\s*:|class="(jp-Cell|cell border-box-sizing)'),
    _REPORT: re.compile(r'content="cellsim report"|\A\W*notebook\W+(lesson|aula|leçon)\W'),
}
_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")  # RAR, 7-Zip, Zstandard


def reason_to_keep(content: bytes) -> str | None:
    """Why this file must stay with the teacher, in English; or None."""
    unpacked = 0
    try:
        for part in _parts(content, MAX_DEPTH):
            if (unpacked := unpacked + len(part)) > MAX_UNPACKED:
                return _UNREADABLE
            text = part.replace(b"\0", b"").decode(errors="replace")  # so UTF-16 is read too
            for reason, sign in _SIGNS.items():
                if sign.search(text):
                    return reason
    except (BadZipFile, RuntimeError, EOFError, OSError, zlib.error, lzma.LZMAError):
        return _UNREADABLE
    return None


def _parts(content: bytes, depth: int) -> Iterator[bytes]:
    """The file, and all that is packed in it. A tar is searched as it stands."""
    if depth < 0 or content.startswith(_OTHER_ARCHIVES):
        raise BadZipFile
    yield content
    if content.startswith(b"PK\3\4"):
        archive = ZipFile(BytesIO(content))
        for member in archive.infolist():
            yield from _parts(archive.open(member).read(MAX_UNPACKED + 1), depth - 1)
    for start, open_packed in _OPENERS.items():
        if content.startswith(start):
            yield from _parts(open_packed(BytesIO(content)).read(MAX_UNPACKED + 1), depth - 1)
