"""Serving a site to a class: compressed, with the right media types on any system."""

import asyncio
import errno
import gzip
import logging
import socket
from functools import lru_cache
from ipaddress import ip_address
from mimetypes import MimeTypes
from pathlib import Path

import psutil
from tornado.iostream import StreamClosedError
from tornado.web import Application, HTTPError, RequestHandler

from cellsim.language import _

# Python's own table. Its functions would add the system's, which on Windows is often wrong.
_TYPES = MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".ipynb": "application/json",
    ".woff2": "font/woff2",
}
_ALREADY_SMALL = {".whl", ".zip", ".bin", ".png", ".jpg", ".gif", ".woff", ".woff2"}
_CHUNK = 1 << 18  # Sent a piece at a time, thirty visits hold no thirty copies of a file.


@lru_cache(maxsize=1024)
def _body(path: Path, _version: str, compressed: bool) -> bytes:
    return gzip.compress(path.read_bytes(), 6) if compressed else path.read_bytes()


class _Files(RequestHandler):
    def initialize(self, root: Path) -> None:
        self._root = root

    def _file(self, name: str) -> Path:
        try:
            path = (self._root / name).resolve()
            path = (path / "index.html").resolve() if path.is_dir() else path
            is_hidden = any(part[0] == "." for part in path.relative_to(self._root).parts)
            if path.is_file() and not is_hidden:
                return path
        except (ValueError, OSError):  # outside the folder, or no name at all
            pass
        raise HTTPError(404)

    async def get(self, name: str) -> None:
        if any(mark in name for mark in ("\\", ":")) or name.startswith("/"):
            raise HTTPError(404)  # Windows would go and look for another drive or computer.
        path = self._file(name)
        if name and not name.endswith("/") and (self._root / name).is_dir():
            return self.redirect(f"{self.request.path}/")
        compressed = "gzip" in self.request.headers.get("Accept-Encoding", "")
        compressed &= path.suffix not in _ALREADY_SMALL
        version = f"{path.stat().st_mtime_ns}-{path.stat().st_size}-{compressed:d}"
        self.set_header("Etag", f'"{version}"')
        self.set_header("Cache-Control", "no-cache")  # Kept, but checked: a rebuilt site shows.
        self.set_header("Vary", "Accept-Encoding")
        if self.check_etag_header():
            return self.set_status(304)
        body = _body(path, version, compressed)
        self.set_header("Content-Type", _TYPES.get(path.suffix.lower(), "application/octet-stream"))
        self.set_header("Content-Length", len(body))
        if compressed:
            self.set_header("Content-Encoding", "gzip")
        try:
            for start in range(0, len(body) if self.request.method == "GET" else 0, _CHUNK):
                self.write(body[start : start + _CHUNK])
                await self.flush()
        except StreamClosedError:  # The pupil has left the page.
            return

    head = get


def serve(folder: Path, port: int, host: str = "") -> None:
    """Serve until Ctrl-C, on one address of this computer, or by default on them all."""
    root = folder.resolve()
    if not (root / "index.html").is_file() or not (root / "pyodide").is_dir():
        raise ValueError(_("{path} is not a site. Build one with cellsim site.", path=folder))
    logging.getLogger("tornado.access").disabled = True

    async def listen() -> None:
        try:
            Application([("/(.*)", _Files, {"root": root})]).listen(port, host, backlog=512)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
            words = _("Port {port} is in use, or is not allowed. Choose another with --port.")
            raise ValueError(words.format(port=port)) from None
        print(_("Write this address on the board:"))
        for address in [host] if host else _addresses():
            print(f"    http://{address}:{port}")
        print(_("Pupils' work is tied to it, so keep it the same. Ctrl-C stops."), flush=True)
        await asyncio.Event().wait()

    try:
        asyncio.run(listen())
    except KeyboardInterrupt:
        return


def _addresses() -> list[str]:
    """This computer's, on each network that it is joined to."""
    working = [name for name, state in psutil.net_if_stats().items() if state.isup]
    found = [
        ip_address(each.address)
        for name in working
        for each in psutil.net_if_addrs().get(name, ())
        if each.family == socket.AF_INET
    ]
    return [str(a) for a in found if not (a.is_loopback or a.is_link_local)] or ["localhost"]
