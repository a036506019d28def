"""Running a notebook in a fresh kernel, in a scratch folder."""

from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from cellsim.language import _


class _Client(NotebookClient):
    """It interrupts a cell that is out of time, and gives up if the cell runs on even so."""

    _interrupted: object = None

    async def _async_handle_timeout(self, timeout: int, cell: Any = None) -> Any:
        self.interrupt_on_timeout, self._interrupted = cell is not self._interrupted, cell
        return await super()._async_handle_timeout(timeout, cell)


def execute(notebook: Any, seconds: int, allow_errors: bool = False) -> None:
    """Fill in the notebook's outputs, with so many seconds to a cell."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        client = _Client(
            notebook,
            timeout=seconds,
            allow_errors=allow_errors,
            kernel_name="python3",  # whichever the notebook was saved with
            store_widget_state=False,
            shutdown_kernel="immediate",
            extra_arguments=["--IPKernelApp.log_level=ERROR"],  # Its warnings break a progress bar.
            resources={"metadata": {"path": scratch}},
        )
        client.log = client.log.getChild("quiet")
        client.log.setLevel("CRITICAL")
        client.execute()


def afresh(saved: Any, seconds: int) -> tuple[Any, str]:
    """The notebook with only new outputs, and what cut its run short, if anything."""
    cells = [
        nbformat.v4.new_code_cell("".join(cell["source"])) | {"id": str(cell.get("id", place))}
        for place, cell in enumerate(saved["cells"])
        if cell["cell_type"] == "code"
    ]
    notebook, trouble = nbformat.v4.new_notebook(), ""
    notebook.cells = list(map(nbformat.from_dict, cells))
    try:
        execute(notebook, seconds, allow_errors=True)
    except (CellTimeoutError, DeadKernelError):
        trouble = _("Python stopped or froze before the end")
    return {**notebook, "metadata": saved.get("metadata", {})}, trouble
