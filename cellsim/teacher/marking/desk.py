"""What the teacher's page does, in the browser's Python. marker.mjs calls `Desk.act`."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from datetime import datetime
from difflib import get_close_matches
from functools import cache, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from cellsim.common import files
from cellsim.language import _, current_language, number
from cellsim.teacher import templates
from cellsim.teacher.marking import class_files, class_lists, grades, report
from cellsim.teacher.marking.grades import Gradebook
from cellsim.teacher.marking.pupils import READINGS, Reading, Work
from cellsim.teacher.marking.questions import Question
from cellsim.teacher.marking.returns import MAX_FILES, Reader, Returned
from cellsim.teacher.marking.school_class import SchoolClass

_PARTS = ("name", "link", "pupils", "returns", "questions", "answers", "settings", "grades", "back")
_BUFFER = 2**18  # bytes. Each read is a call to the browser.
Outcome = dict[str, object] | None  # a file to download, or pages to show


class Desk:
    """`site` is the site's address. `tell` hears how many files have been read."""

    def __init__(self, site: str, tell: Callable[[int], object]) -> None:
        self._site, self._tell = site, tell
        self._begin(SchoolClass())
        self._stored = self._to_store()

    def _begin(self, school_class: SchoolClass) -> None:
        self._class, self._question, self._news = school_class, "", ""
        self._in_a_file = _digest(class_files.to_bytes(school_class))

    def _to_store(self) -> tuple[str, bytes]:
        """The digest of the class as it was last saved to a file, and the class as it is."""
        return self._in_a_file, class_files.to_bytes(self._class)

    def act(self, request: str) -> str:
        """Do one of the actions below. The request is its name and its values, as JSON."""
        name, *values = json.loads(request)
        try:
            return json.dumps(getattr(self, f"_do_{name}")(*values))
        except ValueError as error:
            return json.dumps({"refusal": str(error)})
        except OSError as error:
            return json.dumps({"refusal": files.cause(error)})

    def view(self) -> str:
        """As JSON: the page's parts, and what the browser must keep, if that has `changed`."""
        book = Gradebook(self._class)
        drawn = partial(
            templates.render,
            "desk.html",
            current_language(),
            book=book,
            school_class=self._class,
            undecided=self._class.undecided(),
            question=self._open_question(book),
            news=self._news,
            link=self._link(),
            likely=self._likely,
            number=number,
            meanings=READINGS,
            parts=grades.PARTS,
            top=grades.top_grade(),
            max_weight=class_files.MAX_WEIGHT,
        )
        before = self._stored
        in_a_file, content = self._stored = self._to_store()
        return json.dumps(
            {
                "parts": {name: drawn(part=name).decode() for name in _PARTS},
                "shared": self._class.shared,
                "isSaved": in_a_file == _digest(content),
                "changed": self._stored != before and f"{in_a_file}\n{content.decode()}",
            }
        )

    def _open_question(self, book: Gradebook) -> Question | None:
        """The one that was chosen, or else the first that has answers to read."""
        chosen = [each for each in book.questions if each.key == self._question]
        found = next(iter(chosen + [q for q in book.questions if q.unread] + book.questions), None)
        self._question = found.key if found else ""
        return found

    def _link(self) -> dict[str, str]:
        chosen = f"&lessons={spans(self._class.shared)}" if self._class.shared else ""
        address = f"{self._site}#{current_language()}{chosen}"
        return {"address": address, "code": _qr_code(address)}

    def _likely(self, work: Work) -> list[str]:
        """The pupils to offer first: a word of their name is like one of the signature or path."""
        clues = class_lists.words_of(work.signature or work.path)
        return [
            name
            for name in self._class.pupils
            if any(get_close_matches(w, clues, 1, 0.8) for w in class_lists.words_of(name) if w[2:])
        ]

    def _work(self, key: str) -> Work:
        found = next((work for work in self._class.works if work.key == key), None)
        if found is None:
            raise ValueError(_("That notebook is no longer in this class."))
        return found

    def _do_look(self) -> None:
        """Nothing: the page only wants the view."""

    def _do_restore(self, stored: str) -> None:
        in_a_file, content = stored.split("\n", 1)
        self._class, self._in_a_file = class_files.read(content.encode()), in_a_file
        self._stored = self._to_store()

    def _do_name(self, name: str) -> None:
        self._class.name = name.strip()

    def _do_share(self, lessons: list[str]) -> None:
        self._class.shared = lessons

    def _do_list(self, text: str) -> None:
        self._class.pupils = class_lists.names_in(text)

    def _do_open_list(self, chosen: list[list[str]]) -> None:
        self._class.pupils = class_lists.read(class_files.content_of(Path(chosen[0][1])))

    def _do_add(self, chosen: list[list[str]]) -> None:
        """Each file is given by its name, and by the place where it can be read."""
        if len(chosen) > MAX_FILES:
            raise ValueError(_("That is more than {n} files.", n=MAX_FILES))
        reader, rows = Reader(), list[report.Row]()
        for name, place in chosen:
            try:
                is_alone = len(chosen) == 1 and "/" not in name
                for each in reader.read(name, open(place, "rb", _BUFFER), is_alone):  # noqa: SIM115
                    rows.append(report.row(each))
                    self._tell(len(rows))
            except OSError as error:
                rows.append(Returned.refused_for(name, files.cause(error)))
        first, *others = dict.fromkeys(name.partition("/")[0] for name, _place in chosen)
        label = f"{datetime.now():%d/%m/%Y %H:%M} · {first}{'…' if others else ''}"
        read, new = sum(isinstance(row, Work) for row in rows), self._class.add(rows, label)
        self._question = ""  # The first that has new answers opens.
        words = _("Notebooks added: {new}. Already here: {known}. Files left out: {others}.")
        self._news = words.format(new=new, known=read - new, others=len(rows) - read)

    def _do_remove(self, delivery: int) -> None:
        self._class.works = [work for work in self._class.works if work.delivery != delivery]
        self._news = ""

    def _do_forget_refused(self) -> None:
        self._class.refused.clear()

    def _do_give(self, key: str, pupil: str) -> None:
        self._class.give(self._work(key), pupil)

    def _do_ask_again(self, key: str) -> None:
        self._class.ask_again(self._work(key))

    def _do_question(self, key: str) -> None:
        self._question = key

    def _do_read(self, key: str, box: str, points: int | None, comment: str) -> None:
        self._class.readings.setdefault(key, {})[box] = Reading(points, comment.strip())

    def _do_count(self, key: str, counts: bool) -> None:
        self._class.counts[key] = counts

    def _do_weigh(self, part: str, weight: float) -> None:
        self._class.weights[part] = float(weight)

    def _do_missing(self, is_zero: bool) -> None:
        self._class.missing_is_zero = is_zero

    def _do_begin_anew(self) -> None:
        self._begin(SchoolClass())

    def _do_open(self, chosen: list[list[str]]) -> None:
        self._begin(class_files.read(class_files.content_of(Path(chosen[0][1]))))

    def _do_save(self) -> Outcome:
        content = class_files.to_bytes(self._class)
        self._in_a_file = _digest(content)
        return self._download(f"{_('class')} {datetime.now():%Y-%m-%d %Hh%M}.json", content)

    def _do_grades(self) -> Outcome:
        return self._download(f"{_('grades')}.csv", Gradebook(self._class).spreadsheet())

    def _do_marks(self) -> Outcome:
        return self._download(f"{_('exercises')}.csv", report.of_class(self._class).spreadsheet)

    def _do_slips(self) -> Outcome:
        with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, page in report.of_class(self._class).pages.items():
                archive.writestr(name, page)
        return self._download(f"{_('slips')}.zip", file.getvalue())

    def _do_pages(self, lesson: list[str], which: str) -> Outcome:
        """Those of one lesson, so that last week's slips are not printed again."""
        works = [work for work in self._class.attributed() if list(work.lesson) == lesson]
        pages = report.report(works, names=self._class.pupils).pages
        return {"pages": {name: page.decode() for name, page in pages.items()}, "which": which}

    def _download(self, name: str, content: bytes) -> Outcome:
        whose = "-".join(re.findall(r"\w+", self._class.name))[:60]
        return {"name": f"{whose} {name}".strip(), "base64": b64encode(content).decode()}


def spans(lessons: list[str]) -> str:
    """The lessons as an address gives them.

    >>> spans(["00", "01", "02", "07", "mon essai"])
    '0-2,7,mon%20essai'
    """
    numbers = {int(each) for each in lessons if each.isdecimal()}
    firsts = sorted(n for n in numbers if n - 1 not in numbers)
    lasts = sorted(n for n in numbers if n + 1 not in numbers)
    runs = [f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts)]
    return ",".join([*runs, *(quote(each, safe="") for each in lessons if not each.isdecimal())])


@cache  # Every key press asks for the view.
def _qr_code(address: str) -> str:
    import segno  # Only the site's build installs it.

    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
