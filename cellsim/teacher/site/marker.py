"""The Python of the teacher's page: the marking, and the few libraries that it uses, as one zip."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cellsim.teacher import older
from cellsim.teacher.site import bundle

_INSTALLED = ("babel", "jinja2", "markupsafe", "segno")
_FROM_PYODIDE = ("beautifulsoup4", "soupsieve", "typing-extensions")
_PACKAGE = Path(__file__).parents[2]
_OURS = (
    "__init__.py",
    "language.py",
    "locale/*.po",
    "common/*.py",
    "checker/__init__.py",
    "checker/scores.py",
    "teacher/*.py",
    "teacher/marking/*.py",
    "teacher/web/*.html",
)


def write(folder: Path, release: Path, lock: Mapping[str, Any]) -> str:
    """Write it in the folder, and return its name."""
    paths = [path for pattern in _OURS for path in _PACKAGE.glob(pattern)]
    contents = {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    contents["cellsim/teacher/released.json"] = older.with_todays_lessons()
    for name in _INSTALLED:
        contents |= bundle.installed(name)
    for name in _FROM_PYODIDE:
        contents |= bundle.unzipped(release / Path(lock["packages"][name]["file_name"]).name)
    return bundle.save(folder, "marker.zip", bundle.zipped(contents))
