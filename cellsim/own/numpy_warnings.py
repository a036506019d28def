"""NumPy's warnings about a pupil's arithmetic, printed in their language, beside their prints."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cellsim.language import N_, _

_CAUSES = {
    "overflow": N_("a number is too large or too small for its type, so the result is wrong"),
    "divide by zero": N_("it divides by zero"),
    "invalid value": N_("an operation has no result, as with 0 / 0"),
    "Mean of empty": N_("that list is empty"),
}


@contextmanager
def warnings_in_one_line() -> Iterator[None]:
    """Jupyter would hide them between cells, where labs run."""
    with warnings.catch_warnings():
        show_as_usual, said = warnings.showwarning, set()

        def show(message: Any, category: Any, *place: Any) -> None:
            cause = next((ours for words, ours in _CAUSES.items() if words in str(message)), None)
            if not cause:
                show_as_usual(message, category, *place)
            elif cause not in said:
                said.add(cause)
                print(_("NumPy warns: {cause}.", cause=_(cause)))

        warnings.simplefilter("always", RuntimeWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield
