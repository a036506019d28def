"""The site's Python: the needed files of one Pyodide release, and wheels of what it lacks."""

import json
import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from http.client import HTTPException
from importlib.metadata import version
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.request import urlopen
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cellsim.language import LOCALES, _, progress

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
FOR_THE_KERNEL = ["micropip", "ipython"]
FOR_THE_COURSE = ["beautifulsoup4", "matplotlib", "pillow", "python-sat", "scipy", "tqdm"]
# Packed from this installation, so that each widget's two halves are of one version.
PACKED = ["anywidget", "babel", "cellsim", "comm", "ipywidgets", "psygnal"]
# Asked for, and 2 MB that nothing needs: IPython completes without jedi, and no plot has dates.
_EMPTY = ["jedi", "pytz"]
# Babel knows a thousand locales, in 10 MB. It needs ours, and those that they inherit from.
_LOCALE_DATA = {"root", "en_001", *LOCALES, *LOCALES.values()}


def assemble(folder: Path, source: str | None = None) -> list[str]:
    """Fill the folder, and return the packages to load. `source` is a copy of the release."""
    if source and not re.match("https?://", source):
        source = Path(source).expanduser().resolve().as_uri()
    runtime_url, wheels_url = source or RUNTIME_URL, source or WHEELS_URL
    # Whoever names a copy vouches for its lock file.
    text = _fetch(runtime_url, LOCK, None if source else LOCK_HASH)
    try:
        lock = json.loads(text)
        released = _with_dependencies(FOR_THE_KERNEL + FOR_THE_COURSE, lock["packages"])
    except (ValueError, LookupError, TypeError):
        raise _not_the_release(f"{runtime_url}/{LOCK}") from None

    downloads = [(runtime_url, name, digest) for name, digest in RUNTIME.items()]
    downloads += [(wheels_url, each["file_name"], each["sha256"]) for each in released.values()]
    folder.mkdir()
    for url, name, digest in progress(downloads, f"Pyodide {VERSION}"):
        (folder / Path(name).name).write_bytes(_fetch(url, name, digest))
    lock["packages"] = released | {name: _pack(name, folder) for name in PACKED}
    lock["packages"] |= {name: _wheel(name, "0", {}, folder) for name in _EMPTY}
    (folder / LOCK).write_text(json.dumps(lock), "utf-8")
    return list(lock["packages"])


def _with_dependencies(names: Iterable[str], packages: Mapping[str, Any]) -> dict[str, Any]:
    found = {}
    for name in sorted({name.lower().replace("_", "-") for name in names} - set(_EMPTY)):
        found[name] = packages[name]
        found |= _with_dependencies(packages[name]["depends"], packages)
    return found


def _fetch(base: str, name: str, digest: str | None) -> bytes:
    url = f"{base.rstrip('/')}/{name}"
    try:
        with urlopen(url, timeout=60) as response:
            content: bytes = response.read()
    except (OSError, HTTPException) as error:
        raise ValueError(_("Cannot get {url}: {cause}", url=url, cause=error)) from error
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


def _pack(name: str, folder: Path) -> dict[str, Any]:
    """Write a wheel of an installed package, and return its entry in the lock file."""
    root = Path(str(files(name)))
    number = version("cellsim-course" if name == "cellsim" else name)
    paths = sorted(path.relative_to(root.parent) for path in root.rglob("*") if path.is_file())
    contents = {p.as_posix(): (root.parent / p).read_bytes() for p in paths if _is_needed(p)}
    return _wheel(name, number, contents, folder)


def _wheel(name: str, number: str, contents: dict[str, bytes], folder: Path) -> dict[str, Any]:
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n"
    contents[f"{name}-{number}.dist-info/METADATA"] = metadata.encode()
    with ZipFile(wheel := BytesIO(), "w") as archive:
        for path, content in contents.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    # The hash is in the name, so that no browser takes an older wheel from its cache.
    digest = sha256(wheel.getvalue()).hexdigest()
    file_name = f"{name}-{number}-0{digest[:8]}-py3-none-any.whl"
    (folder / file_name).write_bytes(wheel.getvalue())
    return {
        "name": name,
        "version": number,
        "file_name": file_name,
        "sha256": digest,
        "imports": [name],
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }


def _is_needed(path: Path) -> bool:
    """Machine code is of no use in a browser, and our own wheel's notebooks hold the solutions."""
    if path.parent.name == "locale-data":
        return path.stem in _LOCALE_DATA
    unused = {"notebooks", "course", "tests", "nbextension"}
    return path.suffix not in (".pyc", ".so", ".pyd") and not unused & set(path.parts)
