"""A progress bar with no words of its own, so that it suits every language."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str = "") -> Iterator[Item]:
    """The items one by one, under a bar that shows the time spent and the time left."""
    from tqdm.auto import tqdm  # It loads ipywidgets, which simulations do without.

    tqdm.monitor_interval = 0  # Its monitor is a thread, and the browser has none.
    layout = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed} < {remaining}]"
    return iter(tqdm(items, desc=label, bar_format=layout))
