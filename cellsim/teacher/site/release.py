"""Fetching the files that the site needs from one Pyodide release, each checked by its hash."""

import json
import re
import ssl
from collections.abc import Iterable, Mapping
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import truststore

from cellsim.language import _, progress

VERSION = "314.0.3"
# Pyodide's makers publish the runtime as an npm package, whose lock file lists the wheels.
RUNTIME_URL = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}"
WHEELS_URL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
LOCK = "pyodide-lock.json"
LOCK_HASH = "c963d22858f6bcb8f41586a2142f03905ab370c88ea22a86a2736e95fac2a8f3"
RUNTIME = {
    "pyodide.mjs": "5cfc46f5dcbaf2a16f26e2363f441873eb424762609cc03db00d6a2ace4d00e5",
    "pyodide.asm.mjs": "1a9775427ef6e8abaa7db88ece0515422d1886915ae5c9093776410c865dfd8d",
    "pyodide.asm.wasm": "e7f8fac36f8bf11085309cbc5c829b3ec3057c18bf1d73b05a6741612d63cdbf",
    "python_stdlib.zip": "444c770dfd75a32097fc0a7d5c1413fd3140601f49c3a1f2e9af0376fcd124b4",
}
WANTED = ["beautifulsoup4", "ipython", "matplotlib", "pillow", "python-sat", "scipy", "tqdm"]
_UNNEEDED = {"jedi", "pytz"}  # IPython completes without jedi, and no plot has dates.


def fetch(folder: Path, source: str | None = None) -> dict[str, Any]:
    """Fill the folder, and return its lock file. `source` is a copy of the release."""
    if source and not re.match("https?://", source):
        source = Path(source).expanduser().resolve().as_uri()
    runtime_url, wheels_url = source or RUNTIME_URL, source or WHEELS_URL
    # Whoever names a copy vouches for its lock file.
    text = _download(runtime_url, LOCK, None if source else LOCK_HASH)
    try:
        lock: dict[str, Any] = json.loads(text)
        lock["packages"] = _with_dependencies(WANTED, lock["packages"])
    except (ValueError, LookupError, TypeError):
        raise _not_the_release(f"{runtime_url}/{LOCK}") from None

    downloads = [(runtime_url, name, digest) for name, digest in RUNTIME.items()]
    downloads += [(wheels_url, p["file_name"], p["sha256"]) for p in lock["packages"].values()]
    folder.mkdir()
    for url, name, digest in progress(downloads, f"Pyodide {VERSION}"):
        (folder / Path(name).name).write_bytes(_download(url, name, digest))
    (folder / LOCK).write_text(json.dumps(lock), "utf-8")
    return lock


def _with_dependencies(names: Iterable[str], packages: Mapping[str, Any]) -> dict[str, Any]:
    found = {}
    for name in sorted({name.lower().replace("_", "-") for name in names} - _UNNEEDED):
        found[name] = packages[name]
        found |= _with_dependencies(packages[name]["depends"], packages)
    return found


def _download(base: str, name: str, digest: str | None) -> bytes:
    url = f"{base.rstrip('/')}/{name}"
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the system's, as a proxy needs
    try:
        with urlopen(url, timeout=60, context=trusted) as response:
            content: bytes = response.read()
    except (OSError, HTTPException) as error:
        words = _("Cannot get {url}: {cause}. --pyodide names another copy of Pyodide.")
        raise ValueError(words.format(url=url, cause=error)) from error
    if digest and sha256(content).hexdigest() != digest:
        raise _not_the_release(url)
    return content


def _not_the_release(url: str) -> ValueError:
    return ValueError(
        _(
            "{url} is not the file of Pyodide {version}. It is damaged, or of another version, "
            "or a filter has replaced it.",
            url=url,
            version=VERSION,
        )
    )
