"""Running a notebook in a fresh kernel, in a scratch folder."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import psutil
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from cellsim.common import interrupts
from cellsim.teacher import lessons, older
from cellsim.teacher.check_calls import checked_in

MAX_MEMORY = 2_000_000_000  # bytes, for a kernel and whatever it starts
# On the main thread, nbclient would catch Ctrl-C, and report it as a kernel that died.
_RUNNER = ThreadPoolExecutor(1)


class _Client(NotebookClient):
    """It interrupts a cell that is out of time, and gives up if the cell runs on even so."""

    _interrupted: object = None

    async def _async_handle_timeout(self, timeout: int, cell: Any = None) -> Any:
        self.interrupt_on_timeout, self._interrupted = cell is not self._interrupted, cell
        return await super()._async_handle_timeout(timeout, cell)

    def processes(self) -> list[psutil.Process]:
        pid = getattr(self.km and self.km.provisioner, "pid", None)
        return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)] if pid else []

    def kill_if_over(self, size: int) -> None:
        with suppress(psutil.Error):  # It may end at any moment.
            if sum(each.memory_info().rss for each in self.processes()) > size:
                for each in self.processes():
                    each.kill()

    def execute_within_bounds(self) -> None:
        run = _RUNNER.submit(self.execute)
        try:
            while wait([run], timeout=0.05).not_done:
                self.kill_if_over(MAX_MEMORY)
        finally:
            with interrupts.ignored():
                while wait([run], timeout=0.05).not_done:
                    self.kill_if_over(0)
        run.result()


def execute(
    notebook: Any,
    seconds: int,
    allow_errors: bool = False,
    data: Mapping[str, bytes] | None = None,
    within: str = "",
) -> None:
    """Fill in the outputs, with so many seconds to a cell, in a folder `within` the data files."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, content in {f"{within or '.'}/.keep": b"", **(data or {})}.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        client = _Client(
            notebook,
            timeout=seconds,
            allow_errors=allow_errors,
            kernel_name="python3",  # whichever the notebook was saved with
            store_widget_state=False,
            shutdown_kernel="immediate",
            extra_arguments=["--IPKernelApp.log_level=ERROR"],  # Its warnings break a progress bar.
            resources={"metadata": {"path": Path(scratch, within)}},
        )
        client.comm_open_handlers = {}  # So what `interact` shows goes to its cell.
        client.log = client.log.getChild("quiet")
        client.log.setLevel("CRITICAL")
        client.execute_within_bounds()


def afresh(saved: Any, seconds: int, data: Mapping[str, bytes]) -> bool:
    """Replace the outputs by those of a new run. Returns whether it ran to its end."""
    code = [cell for cell in saved["cells"] if cell["cell_type"] == "code"]
    cells = [nbformat.v4.new_code_cell(lessons.text(cell)) for cell in code]
    notebook, has_ended = nbformat.v4.new_notebook(cells=cells), True
    try:
        execute(notebook, seconds, allow_errors=True, data=data)
    except (CellTimeoutError, DeadKernelError):
        has_ended = False
    for old, new, checked in zip(code, notebook.cells, checked_in(map(lessons.text, code))):
        if not any(map(older.is_retired, checked)):  # Nothing could check those again.
            old["outputs"] = new.outputs
    return has_ended
