"""Opening JupyterLab at the first lesson, with its menus in the lesson's language."""

import json
import os
from pathlib import Path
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


def settings(language: str) -> dict[str, object]:
    """Jupyter's settings for a class: its language, and no offer of news in English."""
    menus = [
        {"id": f"jp-mainmenu-{name.lower()}", "label": translated(language, name)}
        for name in _MENUS
    ]
    return {
        "@jupyterlab/translation-extension:plugin": {"locale": LOCALES[language]},
        "@jupyterlab/mainmenu-extension:plugin": {"menus": menus},
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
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
