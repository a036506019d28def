"""A notebook's written answers: all that was typed from a question to the lesson's next cell."""

from typing import Any

from cellsim.teacher import lessons, stamps
from cellsim.teacher.stamps import Question

_MOST_ADDED = 5  # cells, between a question and its box
_LONGEST_QUESTION = 5000  # letters


def answers_in(cells: list[Any], questions: list[Question]) -> dict[str, str]:
    """By the id of their box; or by their number, in a lesson that had no ids."""
    texts = list(map(lessons.text, cells))
    digests = [*map(stamps.blank, texts), stamps.END]
    tagged = [place for place, cell in enumerate(cells) if "answer" in lessons.tags(cell)]
    answers, earliest = {}, 0
    for number, question in enumerate(questions):
        # Editors may strip ids and tags, so a box is found by its id; or else by the cell above
        # it; or else as the one that is tagged in its turn.
        by_id = [place for place, cell in enumerate(cells) if cell.get("id") == question["cell"]]
        by_above = [place + 1 for place, each in enumerate(digests) if each == question["above"]]
        places = by_id or [each for each in by_above if each > earliest] or tagged[number:]
        pieces: list[str] = []
        if places:
            box = earliest = places[0]
            has_end = question["below"] in digests[box:]
            end = digests.index(question["below"], box) if has_end else box + 1
            pieces = [*_above(cells[:box], question["above"]), *texts[box:end]]
        words = "\n".join(filter(str.strip, pieces)).replace(question["prompt"], "")
        answers[str(question["cell"] or number)] = words.strip()
    return answers


def _above(cells: list[Any], digest: str) -> list[str]:
    """What was typed at either end of the question's cell, and in cells added under it."""
    added: list[str] = []
    for cell in cells[::-1][: _MOST_ADDED + 1]:
        text = lessons.text(cell)
        if stamps.blank(text) == digest:
            return added
        for cut in range(min(len(text), _LONGEST_QUESTION) if cell["cell_type"] != "code" else 0):
            for question, typed in ((text[:cut], text[cut:]), (text[cut:], text[:cut])):
                if cut and stamps.blank(question) == digest:
                    return [typed.strip(), *added]
        added.insert(0, text)
    return []
