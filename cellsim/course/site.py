"""The live course as a folder of static files: a front page, and a JupyterLite to each language."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2
from babel import Locale
from jupyter_core.paths import jupyter_path

from cellsim import life
from cellsim.course import handouts, lessons, pyodide
from cellsim.course.launch import settings
from cellsim.language import LOCALES, N_, _, progress, translated

MANIFEST = ".cellsim-site.json"  # the hash of each file built, which tells a site from other files
_STAGING = ".cellsim-site-new"
_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}
_APPS = ("notebooks", "tree", "edit")
_EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
# What a pupil meets in Jupyter's own words, and its language packs lack.
_JUPYTERS_WORDS = (
    N_("New"),
    N_("Open…"),
    N_("Rename…"),
    N_("Duplicate"),
    N_("Download"),
    N_("Upload"),
    N_("Last Checkpoint: %1"),
    N_("Revert %1 to Checkpoint…"),
    N_("Close and Shut Down Notebook…"),
    N_("Run Selected Cell"),
    N_("Clear Browser Data"),
)
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("cellsim.course", "web"), autoescape=True, trim_blocks=True
)
_TEMPLATES.globals["translated"] = translated


def build(folder: Path, choice: handouts.Choice, source: str | None = None) -> None:
    """Build the site, in place of an earlier one. If it fails, the folder stays as it was."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise ValueError(
            _(
                "The site needs JupyterLite. In the course's folder, run "
                'pip install ".[site]", or start this command with uv run --extra site.'
            )
        )
    _refuse_other_files(folder)
    with TemporaryDirectory() as temporary:
        work, site = Path(temporary), Path(temporary, "site")
        site.mkdir()
        handouts.copy(work / "lessons", choice)
        languages = list(choice.sources())
        packages = pyodide.assemble(site / "pyodide", source)
        for language in progress(languages, "JupyterLite"):
            _jupyterlite(site / language, work / "lessons" / language, packages, work / language)
        _front_page(site, languages, choice.teacher)
        (site / MANIFEST).write_text(json.dumps(_hashes(site)), "utf-8")
        _refuse_other_files(folder)
        _replace(folder, site)


def _hashes(folder: Path) -> dict[str, str]:
    return {name: sha256((folder / name).read_bytes()).hexdigest() for name in _names(folder)}


def _names(folder: Path) -> list[str]:
    paths = [path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()]
    disposable = {MANIFEST, _STAGING, *_LEFT_BY_FILE_MANAGERS}
    return [path.as_posix() for path in paths if not disposable & set(path.parts)]


def _refuse_other_files(folder: Path) -> None:
    if folder.is_file():
        raise ValueError(_("{path} is a file. Choose a new or empty folder.", path=folder))
    manifest = folder / MANIFEST
    built = json.loads(manifest.read_bytes()) if manifest.exists() else {}
    others = [name for name in _names(folder) if name not in built]
    others = others or [name for name, digest in _hashes(folder).items() if digest != built[name]]
    if others:
        raise ValueError(
            _(
                "{path} was added or changed by hand, and would be lost. "
                "Move it, or choose a new or empty folder.",
                path=folder / others[0],
            )
        )


def _replace(folder: Path, site: Path) -> None:
    """The old site goes only once the new one is whole on the same disk."""
    staging = folder / _STAGING
    try:
        shutil.rmtree(staging, ignore_errors=True)
        shutil.copytree(site, staging)
        for old in set(folder.iterdir()) - {staging}:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        for new in list(staging.iterdir()):
            new.rename(folder / new.name)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _jupyterlite(output: Path, notebooks: Path, packages: list[str], work: Path) -> None:
    """Jupyter's one-notebook pages: they fit a tablet, and closing a tab ends its kernel."""
    language = output.name
    kernel = {
        "pyodideUrl": "./../pyodide/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages},  # while the pupil reads the first lines
    }
    page: dict[str, Any] = {
        "appName": translated(language, "Life from simple rules"),
        "appUrl": "./tree",
        "faviconUrl": "./notebooks/favicon.ico",
        "exposeAppInBrowser": True,
        "disabledExtensions": [
            "@jupyterlab/filebrowser-extension:open-url",
            "@jupyter-notebook/notebook-extension:trusted",
        ],
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": settings(language)
        | {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2}},
    }
    options = {
        "apps": _APPS,
        "contents": [str(notebooks)],
        "output_dir": str(output),
        "federated_extensions": [_extension(name) for name in _EXTENSIONS],
        "ignore_sys_prefix": ["federated_extensions"],  # Others may call on other hosts.
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    work.mkdir()
    (work / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": page}))
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ValueError(f"JupyterLite: {done.stderr[-2000:]}")
    _complete_language_pack(output / "api" / "translations" / f"{LOCALES[language]}.json", language)

    lesson_page = output / "notebooks" / "index.html"
    banner = _TEMPLATES.get_template("banner.html").render(language=language)
    html = lesson_page.read_text("utf-8").replace("</body>", f"{banner}</body>")
    lesson_page.write_text(html, "utf-8")


def _complete_language_pack(path: Path, language: str) -> None:
    pack = json.loads(path.read_bytes())
    ours = {words: [translated(language, words)] for words in _JUPYTERS_WORDS}
    for domain in ("jupyterlab", "notebook", "jupyterlite"):
        about = pack["data"]["jupyterlab"][""] | {"domain": domain}
        pack["data"][domain] = {"": about} | ours | pack["data"].get(domain, {})
    path.write_text(json.dumps(pack), "utf-8")


def _extension(name: str) -> str:
    found = [place for place in jupyter_path("labextensions", name) if Path(place).is_dir()]
    if not found:
        raise ValueError(_("Jupyter's extension {name} is not installed.", name=name))
    return found[0]


def _front_page(site: Path, languages: Sequence[str], teacher: bool) -> None:
    courses = [
        {
            "language": language,
            "name": Locale(language).display_name,
            "solutions": lessons.TEACHER_FOLDERS[language] if teacher else None,
            "cards": [_card(path, site) for path in lessons.lessons(site / language / "files")],
        }
        for language in languages
    ]
    gun = life.pattern("gun").to_array().tolist()
    page = _TEMPLATES.get_template("front.html").render(courses=courses, gun=gun)
    (site / "index.html").write_text(page, "utf-8")


def _card(path: Path, site: Path) -> dict[str, str]:
    """A lesson's heading, its opening question, and its picture, which is copied to the site."""
    language, number = path.parent.parent.name, lessons.number_in(path.name)
    notebook = lessons.load(path)
    question = re.search(r"\*\*(.+?)\*\*", "".join(cell.source for cell in notebook.cells[:1]))
    pictures = lessons.NOTEBOOKS / language / lessons.TEACHER_FOLDERS[language] / "img"
    picture = f"{number}.png" if (pictures / f"{number}.png").exists() else "00.png"
    shutil.copyfile(pictures / picture, site / language / picture)
    return {
        "file": path.name,
        "number": number,
        "title": lessons.title(notebook).removeprefix(f"{number} · ") or path.stem,
        "question": question[1] if question else "",
        "picture": f"{language}/{picture}",
    }
