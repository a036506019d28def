"""One language's JupyterLite: its one-notebook page, which fits a phone, in the pupil's words."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_core.paths import jupyter_path

from cellsim.language import LOCALES, _, translated
from cellsim.teacher.handout.launch import settings
from cellsim.teacher.site.jupyters_words import COUNTED, WORDS

_UNWANTED_BUTTONS = ("save", "cut", "copy", "paste", "cellType", "kernelName", "kernelStatus")
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
# The kernel installs these at each start, unless it is told that Pyodide has loaded them.
_IN_THE_BUNDLE = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]


def kernel_wheels() -> Path:
    return Path(_extension(_KERNEL), "static", "pypi")


def build(output: Path, files: Mapping[str, bytes], scripts: str) -> None:
    language = output.name
    kernel = {
        "pyodideUrl": f"./{scripts}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": _IN_THE_BUNDLE},
    }
    page: dict[str, Any] = {
        "appName": translated(language, "Life from simple rules"),
        "appUrl": "./notebooks",
        "faviconUrl": "./notebooks/favicon.ico",
        "exposeAppInBrowser": True,
        "disabledExtensions": [
            "@jupyterlab/filebrowser-extension:open-url",
            "@jupyter-notebook/notebook-extension:trusted",
        ],
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        "settingsOverrides": settings(language) | _pared_down(),
    }
    options = {
        "apps": ["notebooks"],
        "contents": ["files"],
        "output_dir": str(output),
        "federated_extensions": [_extension(name) for name in _EXTENSIONS],
        "ignore_sys_prefix": ["federated_extensions"],  # Others may call on other hosts.
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    configuration = {
        "jupyter-lite.json": {"jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": options},
    }
    with TemporaryDirectory() as work:
        for name, content in files.items():
            Path(work, "files", name).parent.mkdir(parents=True, exist_ok=True)
            Path(work, "files", name).write_bytes(content)
        for name, values in configuration.items():
            Path(work, name).write_text(json.dumps(values))
        command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8")
    if done.returncode:
        last_lines = done.stderr.strip().splitlines()[-3:]
        raise ValueError("\n".join(["JupyterLite:", *(line[:200] for line in last_lines)]))
    _complete_language_pack(output / "api" / "translations" / f"{LOCALES[language]}.json", language)


def _pared_down() -> dict[str, object]:
    buttons: list[object] = [{"name": name, "disabled": True} for name in _UNWANTED_BUTTONS]
    buttons.append(
        {
            "name": "delete",
            "command": "notebook:delete-cell",
            "icon": "ui-components:delete",
            "rank": 21,
        }
    )
    return {
        "@jupyterlab/notebook-extension:panel": {"toolbar": buttons},
        "@jupyterlab/notebook-extension:tracker": {
            "codeCellConfig": {"lineWrap": True},
            "showEditorForReadOnlyMarkdown": False,
        },
        "@jupyterlab/application-extension:context-menu": {"disabled": True},
    }


def _complete_language_pack(path: Path, language: str) -> None:
    pack = json.loads(path.read_bytes())
    contexts = ("", "menu\x04", "schema\x04")  # in which Jupyter may ask for a word
    ours = {c + words: [translated(language, words)] for words in WORDS for c in contexts}
    ours |= {words: [translated(language, words)] * 2 for words in COUNTED}
    for domain in ("jupyterlab", "notebook", "jupyterlite"):
        about = pack["data"]["jupyterlab"][""] | {"domain": domain}
        pack["data"][domain] = {"": about} | pack["data"].get(domain, {}) | ours
    path.write_text(json.dumps(pack), "utf-8")


def _extension(name: str) -> str:
    found = [place for place in jupyter_path("labextensions", name) if Path(place).is_dir()]
    if not found:
        raise ValueError(_("Jupyter's extension {name} is not installed.", name=name))
    return found[0]
