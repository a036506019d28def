"""The site in each engine, with no network but loopback."""

import pytest

from tests.browser import engines


@pytest.mark.parametrize("engine", ["webkit", "firefox", "firefox-115"])
def test_a_pupil_goes_through_a_lesson(engine, require, built_site):
    require(engines.PROGRAMS[engine], engine)
    done = engines.isolated("tests.browser.journey", engine, built_site)
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize("engine", ["chromium", "webkit", "firefox"])
def test_a_teacher_takes_a_class_to_its_grades(engine, require, built_site):
    require(engines.PROGRAMS[engine], engine)
    done = engines.isolated("tests.browser.marking_journey", engine, built_site)
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.whole_site
@pytest.mark.parametrize("engine", ["webkit", "firefox", "chromium"])
def test_every_lesson_runs(engine, require, teachers_site):
    require(engines.PROGRAMS[engine], engine)
    done = engines.isolated("tests.browser.whole_course", engine, teachers_site, seconds=3600)
    print(done.stdout)
    assert done.returncode == 0, done.stderr[-3000:]
