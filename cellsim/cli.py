"""The `cellsim` command."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cellsim.course import lessons, links, pupil_copies
from cellsim.language import _, set_language


def main(argv: list[str] | None = None) -> None:
    parser = _parser()
    arguments, others = parser.parse_known_args(argv)
    if others and arguments.run is not _lab:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.others = others
    set_language(getattr(arguments, "language", None) or "en")
    try:
        arguments.run(arguments)
    except (ValueError, OSError) as error:
        sys.exit(f"cellsim: {error}")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cellsim", description="The cellsim course, in Portuguese and French."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, run, words in (
        ("lab", _lab, "copy the lessons and open JupyterLab, which gets any other --option=value"),
        ("copy", _copy, "copy the lessons, never over a file that exists"),
        ("site", _site, "build the live course as static files, which run in a browser"),
        ("export", _export, "run the lessons and write them as HTML pages"),
    ):
        command = commands.add_parser(name, help=words, description=words)
        command.set_defaults(run=run)
        optional = {"nargs": "?", "default": "cellsim-course"} if run is _lab else {}
        command.add_argument("folder", metavar="FOLDER", type=_folder, **optional)  # type: ignore[arg-type]
        command.add_argument(
            "--language",
            choices=list(lessons.TEACHER_FOLDERS),
            type=lambda text: text.lower().replace("_", "-").partition("-")[0],
            required=run is _lab,
            help=None if run is _lab else "default: both",
        )
        command.add_argument("--teacher", action="store_true", help="add the solutions and plans")
    commands.choices["site"].add_argument(
        "--pyodide", metavar="FOLDER_OR_URL", help="a copy of Pyodide; default: from its makers"
    )
    derive = commands.add_parser("derive", help="rewrite the pupils' copies from the teacher's")
    derive.add_argument("folder", metavar="FOLDER", type=_folder, nargs="?", default="notebooks")
    derive.set_defaults(run=_derive)
    link = commands.add_parser("links", help="write the site's and Binder's links into the READMEs")
    link.add_argument("address", metavar="ADDRESS", nargs="?", help="default: git's origin")
    link.set_defaults(run=_links)
    return parser


def _folder(text: str) -> Path:
    return Path(text).expanduser()


def _languages(arguments: Namespace) -> list[str]:
    return [arguments.language] if arguments.language else list(lessons.TEACHER_FOLDERS)


def _copy(arguments: Namespace) -> None:
    written, kept = lessons.copy(arguments.folder, _languages(arguments), arguments.teacher)
    print(
        _(
            "Files copied to {path}: {written}. Already there, and left as they are: {kept}.",
            path=arguments.folder,
            written=written,
            kept=kept,
        )
    )


def _lab(arguments: Namespace) -> None:
    from cellsim.course.launch import open_lab  # Slow to load, like the exporter.

    _copy(arguments)
    open_lab(arguments.folder, arguments.language, arguments.others)


def _site(arguments: Namespace) -> None:
    from cellsim.course.site import build

    build(arguments.folder, _languages(arguments), arguments.teacher, arguments.pyodide)
    print(
        _(
            "The site is ready. Put {path} on a web server, or try it here: run "
            'python -m http.server -d "{path}" and open http://localhost:8000',
            path=arguments.folder,
        )
    )


def _export(arguments: Namespace) -> None:
    from cellsim.course.pages import export

    print(export(arguments.folder, _languages(arguments), arguments.teacher))


def _derive(arguments: Namespace) -> None:
    for path in pupil_copies.derive(arguments.folder):
        print(path)


def _links(arguments: Namespace) -> None:
    for link in links.write(Path(), arguments.address):
        print(link)
