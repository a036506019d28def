"""Writing the links to the site and to Binder into the READMEs, for an address on GitHub."""

import re
import subprocess
from pathlib import Path

from babel import Locale

from cellsim.language import N_, _, translated
from cellsim.teacher.lessons import TEACHER_FOLDERS, lessons

_ADDRESS = re.compile(
    r"(?:(?:\w+://)?(?:[^@/]+@)?(?:www\.)?github\.com[:/])?"
    r"(?P<owner>[a-z\d][a-z\d-]*)/(?P<name>[\w.-]+?)(?:\.git)?(?:/(?:tree/.*)?)?",
    re.IGNORECASE | re.ASCII,
)
_PLACE = re.compile(rb"(<!-- binder:(\w+) -->).*?(<!-- /binder -->)", re.DOTALL)
_OPEN = N_("Open the course in your browser")


def write(root: Path, address: str | None = None) -> list[str]:
    """Fill the marked places in a checkout's READMEs, and list the links in Markdown."""
    found = _ADDRESS.fullmatch((address or _remote(root)).strip())
    if not found:
        raise ValueError(_("Give a GitHub address, such as https://github.com/OWNER/REPO."))
    readmes = [
        root / "README.md",
        *(root / "notebooks" / each / "README.md" for each in TEACHER_FOLDERS),
    ]
    firsts = {each: lessons(root / "notebooks" / each)[:1] for each in TEACHER_FOLDERS}
    if not all(path.is_file() for path in readmes) or not all(firsts.values()):
        raise ValueError(_("Run this command at the root of the course's repository."))
    owner, name = found["owner"], found["name"]
    host = f"{owner.lower()}.github.io"
    site = f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"
    binder = f"https://mybinder.org/v2/gh/{owner}/{name}/HEAD?urlpath=lab/tree/notebooks"
    binders = {each: f"{binder}/{each}/{first.name}" for each, (first,) in firsts.items()}

    def filled(place: re.Match[bytes]) -> bytes:
        language = place[2].decode()
        links = (
            f"**[{translated(language, _OPEN)}]({site}#{language})** "
            f"[![Binder](https://mybinder.org/badge_logo.svg)]({binders[language]})"
        )
        return place[1] + links.encode() + place[3]

    for readme in readmes:
        readme.write_bytes(_PLACE.sub(filled, readme.read_bytes()))
    return [line for each, binder in binders.items() for line in _listed(each, site, binder)]


def _listed(language: str, site: str, binder: str) -> list[str]:
    links = {
        N_("The site, for pupils"): f"{site}#{language}",
        N_("Teacher's page"): f"{site}{language}/teacher.html",
        N_("Binder, which shows the solutions too"): binder,
    }
    items = [f"- {translated(language, words)} · <{address}>" for words, address in links.items()]
    return [f"### {Locale(language).display_name}", *items, ""]


def _remote(root: Path) -> str:
    command = ["git", "remote", "get-url", "origin"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
