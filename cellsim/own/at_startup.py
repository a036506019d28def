"""IPython runs this file at each start. It acts only in a notebook that cellsim has handed out.

There it sets the lesson's language, so that a pupil who skips the first cell is told so in it.
None of the notebook's own code is run.
"""


def _choose_the_lessons_language() -> None:
    import json
    import os
    from contextlib import suppress
    from pathlib import Path

    with suppress(OSError, ValueError, LookupError, TypeError):  # It is not a lesson.
        notebook = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
        language = notebook["metadata"]["cellsim"]["language"]
        import cellsim

        cellsim.set_language(language)


_choose_the_lessons_language()
del _choose_the_lessons_language
