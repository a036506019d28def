"""Opening JupyterLab at the first lesson, with its menus in the lesson's language."""

import json
import os
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory
from urllib.parse import quote

from cellsim.language import LOCALES, N_, translated

# JupyterLab's Portuguese language pack leaves the menu bar itself in English.
_MENUS = (
    N_("File"),
    N_("Edit"),
    N_("View"),
    N_("Run"),
    N_("Kernel"),
    N_("Tabs"),
    N_("Settings"),
    N_("Help"),
)
_ON_A_CELL = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) :focus"
_ON_PROSE = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) .jp-MarkdownCell:focus"
_ON_AN_ANSWER_BOX = ".jp-Notebook.jp-mod-commandMode .jp-Cell.jp-RawCell:focus"
_IN_AN_ANSWER_BOX = ".jp-Notebook.jp-mod-editMode .jp-RawCell .cm-content"
# Outside an editor, Jupyter takes these keys for commands, so that a sentence typed there would
# add, cut, merge and fold cells. "D,D" is two presses.
_ASTRAY = {
    _ON_A_CELL: "A;B;C;D,D;J;K;M;R;V;X;Y;Z;Shift A;Shift B;Shift J;Shift K;Shift L;Shift M;"
    "Shift R;Shift Z;Ctrl Backspace;Ctrl Shift M;ArrowLeft;Ctrl Shift ArrowLeft;"
    "Ctrl Shift ArrowUp;Ctrl Shift ArrowDown",
    _ON_PROSE: "1;2;3;4;5;6",
    ".jp-Notebook.jp-mod-editMode": "Ctrl Shift -",
}


def _shortcuts() -> list[object]:
    """No stray key harms the lesson; an answer box takes typing, and Shift+Enter as a new line."""
    removed = [
        {"command": "", "keys": keys.split(","), "selector": place, "disabled": True}
        for place, listed in _ASTRAY.items()
        for keys in listed.split(";")
    ]
    typing = [
        {
            "command": "apputils:run-all-enabled",
            "args": {
                "commands": ["notebook:enter-edit-mode", "notebook:replace-selection"],
                "args": {"text": letter},
            },
            "keys": [f"Shift {letter}" if letter.isupper() else letter.upper()],
            "selector": _ON_AN_ANSWER_BOX,
        }
        for letter in ascii_letters
    ]
    new_line = {
        "command": "notebook:replace-selection",
        "args": {"text": "\n"},
        "keys": ["Shift Enter"],
        "selector": _IN_AN_ANSWER_BOX,
    }
    return [*removed, *typing, new_line]


def settings(language: str) -> dict[str, object]:
    """Jupyter's settings for a class: its language, safe keys, and no offer of news in English."""
    menus = [
        {"id": f"jp-mainmenu-{name.lower()}", "label": translated(language, name)}
        for name in _MENUS
    ]
    return {
        "@jupyterlab/translation-extension:plugin": {"locale": LOCALES[language]},
        "@jupyterlab/mainmenu-extension:plugin": {"menus": menus},
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
        "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": _shortcuts()},
    }


def open_lab(folder: Path, language: str, first: str, options: list[str]) -> None:
    """Serve the folder until JupyterLab is stopped. The user's settings are not touched."""
    from jupyterlab.labapp import LabApp  # Slow to load, and the site does without.

    with TemporaryDirectory() as config:
        defaults = Path(config, "labconfig", "default_setting_overrides.json")
        defaults.parent.mkdir()
        defaults.write_text(json.dumps(settings(language)))
        paths = [config, os.environ.get("JUPYTER_CONFIG_PATH")]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
        os.chdir(folder)
        LabApp.launch_instance(
            [f"--LabApp.default_url=/lab/tree/{language}/{quote(first)}", *options]
        )
