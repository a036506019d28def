"""The `cellsim` command. Each command imports what it needs, since much of that is slow to load."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import Path

from cellsim.common import files
from cellsim.language import _, set_language
from cellsim.teacher import lessons
from cellsim.teacher.handout import copying, deriving, links
from cellsim.teacher.handout.sources import Choice, Handout, gather


def main(argv: list[str] | None = None) -> None:
    parser = _parser()
    arguments, others = parser.parse_known_args(argv)
    if others and arguments.run is not _lab:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.others = others
    set_language(getattr(arguments, "language", None) or _language_of_the_lessons(arguments))
    for stream in (sys.stdout, sys.stderr):  # Piped on Windows, they know few characters.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        arguments.run(arguments)
    except ValueError as error:
        sys.exit(f"cellsim: {error}")
    except OSError as error:
        sys.exit(f"cellsim: {files.explained(error)}")
    except KeyboardInterrupt:
        sys.exit(f"cellsim: {_('Interrupted.')}")


def _language_of_the_lessons(arguments: Namespace) -> str:
    """English, where they are in several. A report finds its own, in the notebooks."""
    own = arguments.folder if arguments.run in (_copy, _derive, _serve) else None
    root = Choice(source=getattr(arguments, "source", None) or own).root
    found = [each for each in lessons.TEACHER_FOLDERS if (root / each).is_dir()]
    return found[0] if len(found) == 1 else "en"


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cellsim", description="The cellsim course, in Portuguese and French."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[Namespace], object], words: str, folder: str = "") -> ArgumentParser:
        added = commands.add_parser(run.__name__.lstrip("_"), help=words, description=words)
        added.set_defaults(run=run)
        if run is not _links:
            added.add_argument(
                "folder",
                metavar="FOLDER",
                type=_path,
                nargs="?" if folder else None,
                default=folder,
            )
        return added

    lab = command(
        _lab,
        "copy the lessons and open JupyterLab, which gets any other --option=value",
        "cellsim-course",
    )
    copy = command(_copy, "copy the lessons, never over a notebook that has been edited")
    site = command(_site, "build the live course as static files, which run in a browser")
    serve = command(_serve, "serve a site to the class, from this computer")
    export = command(_export, "run the lessons and write them as HTML pages")
    report = command(
        _report, "mark a folder, a zip or a notebook, by its saved verdicts, which can be forged"
    )
    derive = command(_derive, "rewrite the pupils' copies from the teacher's", "notebooks")
    link = command(_links, "list the site's and Binder's links, and write them into the READMEs")

    for each in (lab, copy, site, serve, export, report, derive):
        choices = list(lessons.TEACHER_FOLDERS)
        each.add_argument("--language", choices=choices, type=_language, required=each is lab)
    for each in (lab, copy, site, export):
        each.add_argument("--teacher", action="store_true", help="add the solutions and plans")
        each.add_argument(
            "--from",
            dest="source",
            metavar="FOLDER",
            type=_path,
            help="your own lessons, as copy --teacher lays them out",
        )
        each.add_argument("--lessons", type=_numbers, help="such as 1,2,3,7 or 0-3")
    for each in (lab, copy):
        each.add_argument(
            "--update",
            action="store_true",
            help="replace untouched copies, and put a new version beside an edited one",
        )
    site.add_argument(
        "--pyodide", metavar="FOLDER_OR_URL", help="a copy of Pyodide; default: from its makers"
    )
    export.add_argument(
        "--live", metavar="URL", help="the site's address, for the pages to link to"
    )
    report.add_argument("--output", metavar="FILE.csv", type=_path, help="a row to a notebook")
    report.add_argument("--grades", metavar="FILE.csv", type=_path, help="a row to a pupil")
    report.add_argument(
        "--class",
        dest="class_file",
        metavar="FILE",
        type=_path,
        help="a class file from the teacher's page, or a list of names as text or CSV",
    )
    report.add_argument(
        "--feedback", metavar="FOLDER", type=_path, help="write the class page, and slips"
    )
    report.add_argument(
        "--from",
        dest="source",
        metavar="FOLDER",
        type=_path,
        help="with --run, your own lessons, for their data files",
    )
    report.add_argument(
        "--run",
        dest="afresh",
        action="store_true",
        help="run each notebook afresh. This runs the pupils' code with your rights, in up to 2 GB",
    )
    report.add_argument(
        "--seconds", type=int, default=30, help="with --run, a cell's limit; default: 30"
    )
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    serve.add_argument("--host", default="", help="the address to listen on; default: all")
    link.add_argument("address", metavar="ADDRESS", nargs="?", help="default: git's origin")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _language(text: str) -> str:
    return text.lower().replace("_", "-").partition("-")[0]


def _numbers(text: str) -> list[str]:
    spans = [
        re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", part) for part in re.findall(r"[^,; ]+", text)
    ]
    numbers = [
        n for span in spans if span for n in range(int(span[1]), int(span[2] or span[1]) + 1)
    ]
    if not numbers or not all(spans):
        raise ArgumentTypeError("give the lessons' numbers, such as 1,2,3,7 or 0-3")
    return [f"{number:02d}" for number in numbers]


def _choice(arguments: Namespace) -> Choice:
    return Choice(arguments.language, arguments.teacher, arguments.source, arguments.lessons)


def _handout(arguments: Namespace) -> Handout:
    choice = _choice(arguments)
    choice.refuse_unknown_numbers()
    handout = gather(choice)
    for note in handout.notes():
        print(note)
    return handout


def _copy(arguments: Namespace) -> None:
    delivery = copying.copy(arguments.folder, _choice(arguments), arguments.update)
    words = _(
        "Files copied to {path}: {written}. Already there, and left as they are: {kept}.",
        path=arguments.folder,
        written=len(delivery.written),
        kept=delivery.kept,
    )
    print(*delivery.notes, words, sep="\n")


def _lab(arguments: Namespace) -> None:
    from cellsim.teacher.handout.launch import open_lab

    _copy(arguments)
    there = lessons.lessons(arguments.folder / arguments.language)
    asked = [path for path in there if lessons.number_in(path.name) in (arguments.lessons or ())]
    first = next((path.name for path in [*asked, *there]), "")
    open_lab(arguments.folder, arguments.language, first, arguments.others)


def _site(arguments: Namespace) -> None:
    from cellsim.teacher.site.building import build

    build(arguments.folder, _handout(arguments), arguments.pyodide)
    words = _("The site is ready. Put {path} on a web server, or run: {command}")
    print(words.format(path=arguments.folder, command=f'cellsim serve "{arguments.folder}"'))


def _serve(arguments: Namespace) -> None:
    from cellsim.common.arguments import whole
    from cellsim.teacher.site.serving import serve

    serve(arguments.folder, whole(arguments.port, "--port", 1, 65535), arguments.host)


def _export(arguments: Namespace) -> None:
    from cellsim.teacher.handout.pages import export

    print(export(arguments.folder, _handout(arguments), arguments.live))


def _report(arguments: Namespace) -> None:
    from cellsim.common.arguments import whole
    from cellsim.teacher.reporting import Rerun, Targets, report

    targets = Targets(arguments.output, arguments.feedback, arguments.grades)
    if targets == Targets():
        raise ValueError(_("Say what to write: --output, --grades or --feedback."))
    seconds = whole(arguments.seconds, "--seconds", 1) if arguments.afresh else None
    handed_out = gather(Choice(source=arguments.source)).files if arguments.source else {}
    data = {name.partition("/")[2]: content for name, content in handed_out.items()}
    options = arguments.language, Rerun(seconds, data) if seconds else None, arguments.class_file
    print(*report(arguments.folder, targets, *options), sep="\n")


def _derive(arguments: Namespace) -> None:
    for note in deriving.derive(arguments.folder, arguments.language):
        print(note)


def _links(arguments: Namespace) -> None:
    for link in links.write(Path(), arguments.address):
        print(link)
