"""What a lab gives the player: states, a picture of them, and controls that act on them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import ipywidgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cellsim.language import _

if TYPE_CHECKING:  # The plots load the simulations, which a player does without.
    from cellsim.plots.live_curves import LiveCurves

State = TypeVar("State")


@dataclass(frozen=True)
class Touch:
    """The pointer, pressed or dragged, in the coordinates of the scene's touchable axes."""

    x: float
    y: float
    dragged: bool = False

    @property
    def square(self) -> tuple[int, int]:
        return round(self.y), round(self.x)


@dataclass(frozen=True)
class Outcome(Generic[State]):
    """What an action returns when the next state is not all. To refuse, it raises ValueError."""

    state: State
    # The player pauses, and shows it until anything else happens. A function is given the time.
    message: str | Callable[[int], str] = ""
    pause: bool = False
    restart: bool = False  # whether the clock goes back to zero
    elapsed: int = 0
    download: tuple[str, bytes] | None = None  # a file's name and content


@dataclass
class Binding:
    """A control, what its use does to a state, and what it shows of one."""

    control: ipywidgets.Widget
    action: Callable[[Any, Any], Any] | None  # from a state and the control's value
    read: Callable[[Any], object] | None = None
    trait: str = "value"
    known: object = None  # the control's value when last set or used

    def has_been_moved(self) -> bool:
        """Whether the user has changed the control, since it was last set or asked."""
        before, self.known = self.known, self.control.value
        return not _same(before, self.known)

    def match(self, state: object) -> None:
        """Make the control show this state."""
        if self.read and not _same(value := self.read(state), self.known):
            self.known = value
            setattr(self.control, self.trait, value)


def _same(a: object, b: object) -> bool:
    """Equality that holds for any control's value, which may be an array."""
    return a is b or (not isinstance(a, np.ndarray) and bool(np.all(a == b)))


class Scene(ABC, Generic[State]):
    """A simulation and its picture. States are never changed: the player keeps old ones."""

    description = ""  # of the picture, for a screen reader
    colours: Sequence[str] | None = ()  # besides black, white and grey; None allows any, slowly
    speed: float = 30  # frames a second, at first
    touchable: Axes | None = None
    is_drawn_on = False  # whether touches make a drawing: it pauses, and a new start replaces it
    stride = 1.0  # how far an arrow key moves the keyboard's pointer
    curve: LiveCurves | None = None  # shows the past of what `measure` gives
    film_frames = 60  # in an exported page

    def __init__(self, width: int, height: int) -> None:
        self.figure = Figure((width / 100, height / 100), dpi=100, facecolor="white")
        self.moving: list[Artist] = []  # redrawn at each frame, in this order
        self.controls: list[ipywidgets.Widget] = []
        self.rare_controls: list[ipywidgets.Widget] = []  # folded away until asked for
        self.notice = ""  # shown when there is nothing else to say
        self.bindings: list[Binding] = []

    @abstractmethod
    def start(self) -> State:
        """The first state."""

    @abstractmethod
    def advance(self, state: State) -> State | Outcome[State] | None:
        """The state one frame later, or None at the end of the run."""

    @abstractmethod
    def show(self, state: State, time: int) -> str:
        """Update the moving artists, and return the rest of the status line."""

    def reset(self, state: State, first: State) -> State:
        """The state after Reset. `first` is the last one that stood at time zero."""
        return self.start()

    def clock(self, state: State, time: int) -> str:
        """The start of the status line."""
        return _("Generation {n}", n=time)

    def note(self, state: State, time: int) -> str:
        """What to say about this state, unless an action has something to say."""
        return self.notice

    def measure(self, state: State) -> Sequence[float]:
        """A value for each line of the curve."""
        return ()

    def duration(self) -> int:
        """How much time an `advance` covers, unless its outcome says."""
        return 1

    def touch(self, state: State, touch: Touch) -> State | Outcome[State]:
        """The state after the pointer has acted on it."""
        return state

    def film(self, state: State) -> Sequence[int]:
        """Which frames from this state on an exported page shows. None, if they would be blank."""
        return range(self.film_frames)

    def expose(self, state: State) -> object:
        """What users get as the player's `state`."""
        return state

    def bind(
        self,
        control: ipywidgets.Widget,
        read: Callable[[State], object] | None,
        action: Callable[[State, Any], State | Outcome[State]],
    ) -> ipywidgets.Widget:
        """The control, which now shows `read(state)`, and whose use is `action(state, value)`."""
        self.bindings.append(Binding(control, action, read))
        return control

    def bind_button(
        self, button: ipywidgets.Widget, action: Callable[[State], State | Outcome[State]]
    ) -> ipywidgets.Widget:
        return self.bind(button, None, lambda state, _value: action(state))
