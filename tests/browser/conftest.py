import shutil

import pytest
from playwright.sync_api import sync_playwright

from cellsim.teacher.handout.copying import Choice, copy
from tests.browser import driver, site


@pytest.fixture(scope="module")
def browser(require):
    """One to a module: while Playwright's event loop runs, a lab takes it for a kernel's."""
    require(driver.CHROMIUM, "Chromium")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    """A folder that holds the course, and the URL that serves it."""
    root = tmp_path_factory.mktemp("served")
    copy(root, Choice(teacher=True))
    with driver.jupyterlab(root) as url:
        yield root, url


@pytest.fixture(scope="module")
def shared_notebook(browser, served):
    root, url = served
    notebook = driver.Notebook(browser, url, driver.scratch_notebook(root))
    notebook.run("import numpy as np, time\nfrom cellsim import labs, life, particles")
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """An open notebook. Its kernel is shared within a module, since starting one is slow."""
    yield shared_notebook
    shared_notebook.command("notebook:clear-all-cell-outputs")
    assert not shared_notebook.errors


@pytest.fixture(scope="module")
def playwright(require):
    require(driver.CHROMIUM, "Chromium")
    require(site.PYODIDE, "Pyodide (CELLSIM_PYODIDE)")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def pupils_site(playwright, built_site):
    with site.hosted(built_site) as server:
        yield server


@pytest.fixture(scope="session")
def teachers_site(require, tmp_path_factory):
    require(site.PYODIDE, "Pyodide (CELLSIM_PYODIDE)")
    return site.build(tmp_path_factory.mktemp("www") / "cours", "--teacher")


@pytest.fixture
def chrome(playwright, tmp_path):
    """A browser with storage of its own, for the site."""
    with site.visit(playwright, tmp_path / "profile") as browser:
        yield browser
    shutil.rmtree(tmp_path / "profile")  # Its cache holds the whole site.
