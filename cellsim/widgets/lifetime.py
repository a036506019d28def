"""Freeing the labs that nobody sees.

ipywidgets keeps every open widget for ever, and IPython keeps every cell's result, so each run of
a lab's cell would leave a whole lab in memory. A lab with no view on the page is therefore closed.
That is put off until a few more have lost theirs, since moving a cell only remakes its view.
"""

from collections.abc import Iterator
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

BORROWED = "cellsim-borrowed"  # the CSS class of a user's own widget, which may serve other labs
_MOST_UNSEEN = 3
_unseen: list["Lifetime"] = []  # from the one that has been so for longest


class Lifetime:
    """Counts the views of a player, whose widgets all hang from `root`."""

    def __init__(self, player: object, root: ipywidgets.Widget) -> None:
        self._player, self._root = player, root
        self._views: set[float] = set()
        self._queue_for_closing()

    def will_be_shown(self) -> None:
        """Leave the queue, and open the widgets again if they were closed."""
        if self in _unseen:
            _unseen.remove(self)
        for widget in _with_its_parts(self._root):
            if widget.comm is None:
                vars(widget).pop("_repr_mimebundle_", None)  # Closing had set it to None.
                widget.open()

    def add_view(self, view: float) -> None:
        self._views.add(view)
        self.will_be_shown()

    def remove_view(self, view: float) -> None:
        self._views.discard(view)
        if not self._views and self not in _unseen:
            self._queue_for_closing()

    def _queue_for_closing(self) -> None:
        _unseen.append(self)
        if len(_unseen) > _MOST_UNSEEN:
            _unseen.pop(0)._close()

    def _close(self) -> None:
        for widget in list(_with_its_parts(self._root)):
            widget.close()
        shell: Any = get_ipython()
        results = shell.user_ns.get("_oh", {}) if shell else {}  # IPython's Out
        for count in [count for count, result in results.items() if result is self._player]:
            shell.drop_by_id({f"_{count}": results.pop(count)})


def _with_its_parts(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    """The parts come first, because a widget cannot open before those that it refers to."""
    if BORROWED in getattr(widget, "_dom_classes", ()):
        return
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*parts, *getattr(widget, "children", ())]:
        if part is not None:
            yield from _with_its_parts(part)
    yield widget
