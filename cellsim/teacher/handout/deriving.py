"""Keeping the pupils' copies in a course's own folder in step with the teacher's."""

import json
from pathlib import Path

from cellsim.common import files
from cellsim.language import LANGUAGES, _
from cellsim.teacher import lessons
from cellsim.teacher.handout import editions
from cellsim.teacher.handout.copying import BESIDE, versions
from cellsim.teacher.handout.pupil_copies import pupil_copy
from cellsim.teacher.handout.sources import EDITED_COPY, Choice


def derive(root: Path, language: str | None = None) -> list[str]:
    """Bring the pupils' copies up to date with the teacher's beside them. Returns what to say."""
    choice, notes = Choice(language, source=root), []
    copies = {
        (f"{each}/{source.name}", source): lessons.to_bytes(pupil_copy(source, each))
        for each in choice.languages()
        for source in lessons.lessons(choice.root / each / LANGUAGES[each].teacher)
    }
    if not copies:
        raise ValueError(_("There are no teacher's copies under {path}.", path=root))
    for (name, source), content in copies.items():
        paths = [choice.root / each for each in versions(choice.root, name)]
        new_edition = json.loads(content)["metadata"]["cellsim"]["edition"]
        path = next(each for each in paths if not each.exists() or editions.is_untouched(each))
        changed = paths[: paths.index(path)]
        notes += [_(EDITED_COPY, path=each, source=source) for each in changed]
        is_worked_on = any(editions.edition(each) == new_edition for each in changed)
        if not is_worked_on and (not path.exists() or path.read_bytes() != content):
            files.write(path, content)
            notes.append(_(BESIDE, path=path) if changed else str(path))
    return notes
