"""Freeing players that nobody sees.

ipywidgets keeps every open widget for ever, and IPython keeps every cell's result. A player whose
last view has gone waits here a while, since moving a cell removes its view only to make another.
"""

from collections.abc import Iterator
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

BORROWED = "cellsim-borrowed"  # a CSS class
_WAITING = 3
_unseen: dict[object, ipywidgets.Widget] = {}


def keep(player: object, root: ipywidgets.Widget) -> None:
    """The player is being shown: open its widgets again if they were closed."""
    _unseen.pop(player, None)
    for widget in _tree(root):
        if widget.comm is None:
            vars(widget).pop("_repr_mimebundle_", None)
            widget.open()


def release(player: object, root: ipywidgets.Widget) -> None:
    """The player has no view. Close the one that has been without for longest."""
    _unseen[player] = root
    if len(_unseen) > _WAITING:
        oldest = next(iter(_unseen))
        for widget in list(_tree(_unseen.pop(oldest))):
            widget.close()
        _forget_result(oldest)


def _tree(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    """The widget, after all that it refers to. One that the user made may serve other labs."""
    if BORROWED in getattr(widget, "_dom_classes", ()):
        return
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*parts, *getattr(widget, "children", ())]:
        if part is not None:
            yield from _tree(part)
    yield widget


def _forget_result(player: object) -> None:
    shell: Any = get_ipython()
    results = shell.user_ns.get("_oh", {}) if shell else {}
    for count in [count for count, result in results.items() if result is player]:
        shell.drop_by_id({f"_{count}": results.pop(count)})
