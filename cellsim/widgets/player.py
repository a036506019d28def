"""The player: it runs a scene, keeps its past, and answers the buttons and keys."""

import base64
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from os import PathLike
from typing import Any, Generic

import ipywidgets

from cellsim import files
from cellsim.arguments import whole
from cellsim.language import _
from cellsim.mishaps import Tail
from cellsim.widgets import controls, films, lifetime
from cellsim.widgets.canvas import Canvas
from cellsim.widgets.frames import Painter
from cellsim.widgets.guard import attempt
from cellsim.widgets.pointer import Pointer
from cellsim.widgets.scene import Scene, State
from cellsim.widgets.stream import Frame, Stream

SPEEDS = (1, 2, 4, 8, 15, 30)
MAX_GIF_FRAMES = 300  # the writer holds them all, at about 1.3 MB each
_PAST_STATES, _PAST_BYTES = 300, 16_000_000


class Player(Generic[State]):
    """A live lab. Display it to play it; `state` and `save_gif` work without a browser too."""

    def __init__(self, scene: Scene[State], play: bool = False) -> None:
        scene.player = self
        self._scene, self._painter, self._pointer = scene, Painter(scene), Pointer(scene)
        self._past: deque[tuple[State, int]] = deque(maxlen=_PAST_STATES)
        self._views: set[float] = set()
        self._error, self._printed, self._status = "", Tail(), ""
        self._playing = self._step_is_due = False
        self._scale = 1
        self.current, self.time = scene.start(), 0
        self._build()
        self.set_playing(play)
        lifetime.release(self, self._root)

    @property
    def state(self) -> Any:
        """What the lab shows now: a board, a pattern, a world."""
        return self._scene.expose(self.current)

    def save_gif(self, path: str | PathLike[str], frames: int = 100) -> files.Saved:
        """Save so many frames, from the present state on. The player stays where it is."""
        frames = whole(frames, "frames", 1, MAX_GIF_FRAMES)
        target = files.destination(path, ".gif")
        run = islice(films.shown(self._scene, self.current, self.time), frames)
        films.save(self._scene, run, target, int(self._speed.value))
        return files.Saved(target)

    def restart(self, state: State | None = None) -> None:
        """Go back to time zero, in this state or else in the scene's first."""
        self.current, self.time = self._scene.start() if state is None else state, 0
        self._past.clear()
        self._printed = Tail()

    def move_to(self, state: State, duration: int = 0) -> None:
        """Go on to a state, from which "back" returns to the present one."""
        self._past.append((self.current, self.time))
        self.current, self.time = state, self.time + duration
        while len(self._past) > max(1, _PAST_BYTES // max(1, getattr(state, "nbytes", 1))):
            self._past.popleft()

    def set_playing(self, playing: bool) -> None:
        self._playing = bool(playing)
        self._play.description = _("Pause") if playing else _("Play")
        self._play.icon = "pause" if playing else "play"

    def download(self, name: str, text: str) -> None:
        """Have the browser save a text file."""
        self._canvas.send({"type": "download", "name": name, "text": text})

    def _build(self) -> None:
        scene = self._scene
        width, height = scene.figure.canvas.get_width_height()
        self._canvas = Canvas(
            width=width, height=height, label=scene.description, touchable=bool(scene.touchable)
        )
        self._stream = Stream(self._canvas, self._frame)
        self._canvas.on_msg(lambda _w, sent, _b: self._stream.hand_over(partial(self._hear, sent)))
        self._play = controls.button("", tooltip=_("Play or pause (Space)"))
        self._play.add_class("cellsim-play").button_style = "primary"
        back = controls.button(_("Back"), "step-backward", _("One step back"))
        step = controls.button(_("Step"), "step-forward", _("One step forward"))
        reset = controls.button(_("Reset"), "refresh", _("Start again (R)"))
        self._speed = controls.slider(_("Speed"), SPEEDS, scene.speed, "/s")
        scene.on(self._toggle, self._play)
        scene.on(self._back, back)
        scene.on(self._step, step)
        scene.on(self.restart, reset)
        scene.redraw_on(self._speed)
        for control, action in scene.bindings:
            self._bind(control, action)
        bar = controls.row(self._play, back, step, reset, self._speed)
        stage = ipywidgets.VBox([bar, self._canvas]).add_class("cellsim-stage")
        side = ipywidgets.VBox(scene.controls).add_class("cellsim-controls")
        self._root = ipywidgets.Box([stage, side]).add_class("cellsim-player")

    def _bind(self, control: ipywidgets.Widget, action: Callable[[], object]) -> None:
        def used(_event: object) -> None:
            if not self._scene.setting:
                self._stream.hand_over(partial(self._act, action))

        if isinstance(control, ipywidgets.Button):
            control.on_click(used)
        else:
            control.observe(used, "value")

    def _hear(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "credit":
                self._stream.grant(message["until"])
            case "hello":
                self._views.add(message["view"])
                lifetime.keep(self, self._root)
            case "seen":
                self._scale = 2 if message["scale"] > 1 else 1
                self._stream.grant()
                self._stream.want()
            case "gone":
                self._views.discard(message["view"])
                if not self._views:
                    self._past.clear()
                    lifetime.release(self, self._root)
            case "toggle":
                self._act(self._toggle)
            case "reset":
                self._act(self.restart)
            case _:
                self._act(partial(self._touch, message))

    def _act(self, action: Callable[[], object]) -> None:
        """Do what the user asked, and show the result."""
        self._error = ""
        self._attempt(action)
        self._step_is_due = self._playing and self._speed.value >= 15
        self._stream.want()

    def _attempt(self, action: Callable[[], object]) -> None:
        if error := attempt(action, self._printed):
            self._error = error
            self.set_playing(False)

    def _toggle(self) -> None:
        self.set_playing(not self._playing)

    def _step(self) -> None:
        self.set_playing(False)
        self._advance()

    def _advance(self) -> None:
        state = self._scene.advance(self.current)
        if state is None:
            self.set_playing(False)
        else:
            self.move_to(state, self._scene.duration())

    def _back(self) -> None:
        self.set_playing(False)
        if self._past:
            self.current, self.time = self._past.pop()

    def _touch(self, message: dict[str, Any]) -> None:
        for touch in self._pointer.touches(message):
            state = self._scene.touch(self.current, touch)
            if touch.dragged:  # A whole stroke is undone at once.
                self.current = state
            elif state is not self.current:
                self.move_to(state)

    def _show(self) -> None:
        scene = self._scene
        parts = scene.clock(self.current, self.time), scene.show(self.current, self.time)
        self._status = " · ".join(filter(None, parts))

    def _frame(self) -> Frame:
        if self._playing and self._step_is_due:
            self._attempt(self._advance)
        self._attempt(self._show)
        # Four times the pixels are worth their cost only while the picture stands still.
        png = self._painter.png(1 if self._playing else self._scale)
        self._step_is_due = self._playing
        if self._playing:
            self._stream.want(1 / self._speed.value)
        fields = {
            "time": self.time,
            "playing": self._playing,
            "status": self._status,
            "notice": self._scene.notice,
            "error": self._error,
            "printed": str(self._printed),
            "cursor": self._pointer.cursor,
        }
        return fields, png

    def _repr_mimebundle_(self, **_options: object) -> dict[str, Any]:
        lifetime.keep(self, self._root)
        self._show()
        return {
            **self._root._repr_mimebundle_(),
            "text/plain": self._scene.description,
            "image/png": base64.b64encode(self._painter.png()).decode(),
        }

    def _repr_film_(self) -> str:
        run = films.shown(self._scene, self.current, self.time)
        return films.as_html(self._scene, run, self._playing)
