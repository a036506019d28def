"""Every teacher's lesson, in any engine, with its time:

python -m tests.browser.whole_course ENGINE SITE [LESSON …]
"""

import json
import re
import sys
import time
from pathlib import Path

from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons
from tests.browser.engines import opened
from tests.browser.site import hosted

RUN_ALL = (
    "void jupyterapp.commands.execute('notebook:run-all-cells').then(() => window.hasRun = true)"
)


def every_lesson():
    """The languages take turns."""
    sources = [lessons(NOTEBOOKS / each / folder) for each, folder in TEACHER_FOLDERS.items()]
    for number, twins in enumerate(zip(*sources)):
        yield twins[number % len(twins)].relative_to(NOTEBOOKS).as_posix()


def run(pupil, url, path):
    start = time.monotonic()
    pupil.open(url, path)
    pupil.say_who("Ana")
    pupil.wait_for_python()
    ready = time.monotonic()
    pupil.value(RUN_ALL)
    pupil.until("window.hasRun", seconds=900)
    print(f"{path}: {ready - start:.0f} s to start, {time.monotonic() - ready:.0f} s to run")

    cells = pupil.cells()
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    sources = ["".join(cell["source"]) if "outputs" in cell else "" for cell in cells]
    verdicts = re.findall(r"cellsim-verdict cellsim-(\w+)", json.dumps(outputs))
    assert verdicts == ["right"] * sum("\ncheck(" in source for source in sources)
    if labs := [place for place, source in enumerate(sources) if "play=True" in source]:
        pupil.cell(labs[0])
        pupil.see_a_lab_move(f'.jp-Cell[data-windowed-list-index="{labs[0]}"]')
    else:
        pupil.cell(next(place for place, source in enumerate(sources) if "interact(" in source))
        pupil.see(".widget-interact img")


if __name__ == "__main__":
    engine, folder, *paths = sys.argv[1:]
    with hosted(Path(folder)) as server, opened(engine) as pupil:
        for path in paths or every_lesson():
            run(pupil, server.url, path)
