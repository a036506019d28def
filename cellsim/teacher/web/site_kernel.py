"""The course's Python on the site, where it has no thread, no signal and no installer.

The site's python.mjs calls `start`, and gives it the module `site_start`.
"""

import gc
import json
import py_compile
import sys
import sysconfig
import types
from contextlib import suppress
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from pkgutil import walk_packages
from zipfile import ZipFile

import site_output
import site_start

import cellsim
from cellsim.language import _

_IN_EVERY_LESSON = ("cellsim.labs.life_lab", "cellsim.exercises.answers", "cellsim.own.cell_errors")


class _OnDemand:
    """The last of Python's finders. It fetches a heavy package when that is first imported."""

    wheels: dict[str, str] = json.loads(site_start.onDemand)

    @classmethod
    def find_spec(cls, name: str, *_where: object) -> ModuleSpec | None:
        if name not in cls.wheels:
            return None
        try:
            wheel = site_start.fetchWheel(cls.wheels[name]).to_bytes()
        except Exception:  # JavaScript's
            words = _(
                "{name} could not be fetched. Check the connection, and try again.", name=name
            )
            raise ImportError(words) from None
        ZipFile(BytesIO(wheel)).extractall(sysconfig.get_path("purelib"))
        invalidate_caches()
        return PathFinder.find_spec(name)


def start() -> None:
    """Start the kernel, and load what every lesson needs, while the page loads Jupyter."""
    gc.disable()  # Loading makes no garbage, and looking for it takes a tenth of the time.
    sys.dont_write_bytecode = True
    sys.meta_path.append(_OnDemand)
    # IPython would load its terminal, which a notebook has no use for.
    terminal = sys.modules["IPython.terminal.embed"] = types.ModuleType("embed")
    vars(terminal)["embed"] = None
    kernel = import_module("pyodide_kernel")
    shell = kernel.ipython_shell
    shell.Completer.use_jedi = False
    site_output.limit(kernel)
    # The pupil's folder goes last: each look into it is a request to the page.
    sys.path.sort(key=lambda folder: not folder)
    for name in _IN_EVERY_LESSON:
        import_module(name)
    gc.freeze()
    gc.enable()


def run_first_cell(imports: str, language: str, marks: str) -> None:
    """If it fails, the pupil will see why on running it. `marks` are the notebook's, as JSON."""
    import_module("cellsim.exercises.answers").saved_marks.update(json.loads(marks))
    shell = import_module("pyodide_kernel").ipython_shell
    with shell.builtin_trap, suppress(Exception):  # as in a cell
        cellsim.set_language(language)
        exec(imports, shell.user_ns)


def write_bytecode(target: str) -> None:
    """For the build: do what lessons do first, then compile every module that this has loaded."""
    import matplotlib.pyplot as plt

    sys.stderr, sys.excepthook = sys.__stderr__, sys.__excepthook__  # The build shows any error.
    import_module("pyodide_kernel").ipython_shell.send_comm = lambda *_message: None  # no page
    cellsim.set_language("fr")
    cellsim.labs.life()._repr_mimebundle_()
    cellsim.plots.curves([0, 1], {cellsim.number(0.5): [0, 1]})
    plt.savefig(BytesIO())
    for name in ("cellsim.own.experiments", "tqdm", "matplotlib_inline.backend_inline"):
        import_module(name)
    for package in (cellsim.labs, import_module("cellsim.exercises")):
        for each in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(each.name)
    with ZipFile(target, "w") as archive:
        for module in list(sys.modules.values()):
            about = getattr(module, "__dict__", {})
            path, loader = about.get("__file__"), about.get("__loader__")
            if str(path).endswith(".py") and hasattr(loader, "get_data"):
                Path("/tmp/source").write_bytes(loader.get_data(path))  # type: ignore[union-attr]
                unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile("/tmp/source", "/tmp/code", path, True, 0, unchecked)
                archive.write("/tmp/code", str(path).lstrip("/"))
