"""The player: it runs a scene, and alone keeps the clock, the past and the messages.

Whatever the user does goes through `_act`, which ends by asking the stream for a frame. The
stream calls `_frame` once the browser is ready for one, and that takes a step if the lab plays.
"""

import base64
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import partial
from html import escape
from itertools import chain, islice
from os import PathLike
from typing import Any, Generic, TextIO, cast

import ipywidgets
from IPython.display import display

from cellsim import own
from cellsim.common import files, interrupts
from cellsim.common.arguments import whole
from cellsim.language import _
from cellsim.own.errors import arose_in_their_code
from cellsim.own.watchdog import memory
from cellsim.widgets import controls, films, history
from cellsim.widgets.canvas import MAX_UPLOAD, Canvas, Frame, Stream
from cellsim.widgets.frames import Painter
from cellsim.widgets.lifetime import Lifetime
from cellsim.widgets.pointer import Pointer
from cellsim.widgets.scene import Binding, Outcome, Scene, State

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the same in ipywidgets 7 and 8
SPEEDS = (1, 2, 4, 8, 15, 30)
_FAST = 15  # From this speed on, a step right after an action is not seen as a jump.
MAX_GIF_FRAMES = 300  # the writer holds them all, at about 0.3 MB each
_RUN_BYTES = 500e6
_LEAST_FRAMES = 100  # in the button's GIF
# The line that stands in for a lab that is not there, and hides Jupyter's "model not found".
# canvas.js hides it once the lab is there.
_ASLEEP = """<p class="cellsim-asleep">▶ {words}</p><style>
.jp-OutputArea-child:has(.cellsim-asleep) + :not(:has(.cellsim-player, img)) {{ display: none }}
</style>"""


class Player(Generic[State]):
    """A live lab. Display it to play it; `state` and `save_gif` work without a browser too."""

    def __init__(self, scene: Scene[State], play: bool = False) -> None:
        self._scene, self._painter, self._pointer = scene, Painter(scene), Pointer(scene)
        self._now, self._past = history.opening(scene, scene.start()), history.Past()
        self._stroke: history.Moment | None = None  # where the pointer's stroke has led so far
        self._drawn_at: int | None = None  # the time of the last stroke, since the last new start
        self._error, self._message, self._printed = "", "", own.Printed()
        self._playing = self._step_is_due = False
        self._memory_before = memory()  # at the user's last action
        self._scales = {"playing": 1.0, "still": 1.0}
        self._build()
        self.set_playing(play)
        self._lifetime = Lifetime(self, self._root)

    @property
    def state(self) -> Any:
        """What the lab shows now: a board, a pattern, a world."""
        return self._scene.expose(self.current)

    @property
    def current(self) -> State:
        """The scene's own state."""
        return cast(State, self._now.state)

    @property
    def time(self) -> int:
        return self._now.time

    def save_gif(self, path: str | PathLike[str], frames: int = 100) -> files.Saved:
        """Save so many frames, from the present state on. The player stays where it is.

        If another file has that name, it stays, and this one is called "name (2).gif".
        """
        frames, target = whole(frames, "frames", 1, MAX_GIF_FRAMES), files.destination(path, ".gif")
        gif = self._gif(islice(history.run(self._scene, self._now), frames))
        return files.Saved(files.write_beside(target, gif))

    def _restart(self) -> None:
        self._apply(Outcome(self._scene.reset(self.current, self._now.first), restart=True))
        self._warn_of_lost_drawing(unless_at=0)  # What is drawn at time zero is the start.
        self._printed = own.Printed()

    def set_playing(self, playing: bool) -> None:
        self._playing = bool(playing)
        self._play.description = _("Pause") if playing else _("Play")
        self._play.icon = "pause" if playing else "play"

    def download(self, name: str, text: str | bytes) -> None:
        """Have the browser save a file. It answers once it has, and only then is that said."""
        content = text.encode() if isinstance(text, str) else text
        self._canvas.line.send({"type": "download", "name": name}, [content])

    def _build(self) -> None:
        scene = self._scene
        width, height = scene.figure.canvas.get_width_height()
        words = {
            "picture": scene.description,
            "busy": _("Python is busy. The lab will answer as soon as it is done."),
            "stopped": _("Python has stopped. Run the code cells again, from the first."),
            "too large": _("That is too large to open: the limit is {n} MB.", n=MAX_UPLOAD / 1e6),
        }
        self._canvas = Canvas(
            width=width, height=height, words=words, touchable=bool(scene.touchable)
        )
        self._stream = Stream(self._canvas.line, self._frame)
        self._canvas.line.on_msg(
            lambda _line, sent, buffers: self._stream.hand_over(partial(self._hear, sent, buffers))
        )
        self._play = self._button(self._toggle, "", "", _("Play or pause (Space)"))
        self._play.add_class("cellsim-play").button_style = "primary"
        self._speed = controls.Slider(_("Speed"), SPEEDS, scene.speed, "/s")
        bar = controls.row(
            self._play,
            self._button(self._back, _("Back"), "step-backward", _("Undo a step or a change")),
            self._button(self._step, _("Step"), "step-forward", _("One step forward")),
            self._button(self._restart, _("Reset"), "refresh", _("Start again (R)")),
            self._speed,
        )
        gif = controls.slow(controls.button(_("Save a GIF"), "film", _("A film of this run")))
        self._on_click(gif, self._offer_gif)
        extras = controls.row(
            controls.button(_("Full screen"), "expand").add_class("cellsim-full-screen"),
            controls.button(_("More controls"), "sliders").add_class("cellsim-more"),
        )
        rare = controls.column(*scene.rare_controls, controls.row(gif)).add_class("cellsim-rare")
        for binding in (*scene.bindings, Binding(self._speed, lambda _state, _speed: None)):
            self._listen(binding)
        self._match_controls()
        waiting = controls.text(
            _("No picture? Wait for the cells that are running, or run this one again.")
        ).add_class("cellsim-waiting")
        stage = controls.column(bar, waiting, self._canvas).add_class("cellsim-stage")
        side = controls.column(*scene.controls, extras, rare).add_class("cellsim-controls")
        self._root = ipywidgets.Box([stage, side]).add_class("cellsim-player")

    def _button(self, action: Callable[[], object], *look: str) -> ipywidgets.Widget:
        button = controls.button(*look)
        self._on_click(button, action)
        return button

    def _on_click(self, button: ipywidgets.Widget, action: Callable[[], object]) -> None:
        work = controls.as_long_work(button, action) if controls.is_slow(button) else action
        button.on_click(lambda _button: self._later(work))

    def _listen(self, binding: Binding) -> None:
        control = binding.control
        binding.known = getattr(control, binding.trait, None)

        def moved() -> None:
            if binding.has_been_moved():  # and not merely set by the player
                self._act(partial(self._use, binding, control.value))

        def refuse(error: ValueError) -> None:
            raise error

        if isinstance(control, controls.Slider):  # It refuses what is typed and is no number.
            control.observe(lambda change: self._later(partial(refuse, change.new)), "refusal")
        if binding.action is None or isinstance(control, controls.Upload):
            return  # A file comes as a message from the canvas.
        if isinstance(control, ipywidgets.Button):
            self._on_click(control, partial(self._use, binding, None))
        else:
            control.observe(lambda _change: self._stream.hand_over(moved), "value")

    def _match_controls(self) -> None:
        for binding in self._scene.bindings:
            binding.match(self.current)

    def _hear(self, message: dict[str, Any], buffers: list[Any]) -> None:
        """Answer a message from canvas.js."""
        match message["type"]:
            case "credit":  # It is ready for the frames up to this one.
                self._stream.grant(message["until"])
            case "hello":
                self._lifetime.add_view(message["view"])
            case "gone":
                self._lifetime.remove_view(message["view"])
            case "seen":  # It has come on screen, or changed size.
                self._scales = message["scales"]
                self._stream.grant()
                self._stream.want()
            case "saved":
                self._message = _("{name} is among your browser's downloads.", name=message["name"])
                self._stream.want()
            case "play":  # Not a toggle: a Pause that had to wait must still be a Pause.
                self._act(partial(self.set_playing, message["playing"]), forget=message["playing"])
            case "reset":
                self._act(self._restart)
            case "upload":
                for binding in self._scene.bindings:
                    if isinstance(binding.control, controls.Upload):
                        self._act(partial(self._use, binding, bytes(buffers[0])))
            case _:
                self._act(partial(self._touch, message))

    def _later(self, action: Callable[[], object]) -> None:
        """Act, once the kernel's main loop is free."""
        self._stream.hand_over(partial(self._act, action))

    def _act(self, action: Callable[[], object], forget: bool = True) -> None:
        """Do what the user asked, and show the result. The last message goes, if `forget`."""
        if forget:
            self._error = self._message = ""
            self._memory_before = memory()
        self._attempt(action)
        self._match_controls()
        # At a low speed, the user first sees what they did; the step comes with the next frame.
        self._step_is_due = self._playing and self._speed.value >= _FAST
        self._stream.want()

    def _attempt(self, action: Callable[[], object]) -> None:
        """Between cells Jupyter hides errors, so the lab shows them. exit() is one too."""
        try:
            with (
                interrupts.allowed(),
                redirect_stdout(cast(TextIO, self._printed)),
                own.warnings_in_one_line(),
            ):
                action()
        except BaseException as error:
            self._error = _explained(error)
            self.set_playing(False)

    def _use(self, binding: Binding, value: object) -> None:
        assert binding.action
        result = binding.action(self.current, value)
        self._apply(result)
        if isinstance(result, Outcome) and result.restart:
            self._warn_of_lost_drawing()

    def _warn_of_lost_drawing(self, unless_at: int | None = None) -> None:
        """Say so if a new start has replaced a drawing, unless it was made at this time."""
        if self._scene.is_drawn_on and self._drawn_at not in (None, unless_at):
            words = _("Your drawing has been replaced. Back brings it back.")
            self._message, self._drawn_at = f"{self._message} {words}".strip(), None
            self.set_playing(False)

    def _apply(self, result: Any, undoable: bool = True) -> None:
        """Go on to what an action returned: a state, an outcome, or None for no change."""
        if result is None:
            return
        outcome = result if isinstance(result, Outcome) else Outcome(result)
        changes_something = outcome.state is not self.current or outcome.restart or outcome.elapsed
        if changes_something:
            before = self._now
            self._now = history.after(self._scene, before, outcome)
            if undoable:
                self._past.push(before, by_step=False)
        self._message = outcome.message(self.time) if callable(outcome.message) else outcome.message
        if outcome.pause or outcome.message or outcome.download:
            self.set_playing(False)
        if outcome.download:
            self.download(*outcome.download)

    def _toggle(self) -> None:
        self.set_playing(not self._playing)

    def _step(self) -> None:
        self.set_playing(False)
        self._advance()

    def _advance(self) -> None:
        self._message = ""
        self._refuse_if_memory_fills()
        if following := history.advanced(self._scene, self._now):
            self._past.push(self._now, by_step=True)
            self._now = following
        else:
            self.set_playing(False)

    def _refuse_if_memory_fills(self) -> None:
        """The watchdog weighs one call, and a run is many."""
        if memory() - self._memory_before > _RUN_BYTES:
            words = _("This run keeps filling the memory. Does some list only ever grow?")
            raise own.Unusable(words)

    def _back(self) -> None:
        self.set_playing(False)
        self._now = self._past.pop() or self._now

    def _offer_gif(self) -> None:
        """The run since the last change, and its future if that is short."""
        self.set_playing(False)
        past = self._past.steps()[1 - MAX_GIF_FRAMES :]
        future = islice(history.run(self._scene, self._now), max(1, _LEAST_FRAMES - len(past)))
        if not past and history.advanced(self._scene, self._now) is None:
            raise ValueError(_("This run is over, so nothing would move. Press Reset first."))
        self.download("cellsim.gif", self._gif(chain(past, future)))

    def _gif(self, moments: Iterable[history.Moment]) -> bytes:
        def watched() -> Iterator[history.Moment]:
            self._memory_before = memory()
            for moment in moments:
                self._refuse_if_memory_fills()
                yield moment

        return films.gif(self._painter, watched(), self._speed.value)

    def _touch(self, message: dict[str, Any]) -> None:
        if message["type"] != "drag":
            self._stroke = None
        for touch in self._pointer.touches(message):
            before = self._now
            starts_a_stroke = before is not self._stroke  # Back undoes a whole stroke at once.
            self._apply(self._scene.touch(self.current, touch), undoable=starts_a_stroke)
            if self._now is not before:
                self._stroke, self._drawn_at = self._now, self.time
                if self._scene.is_drawn_on:  # Or each cell would die before the next is drawn.
                    self.set_playing(False)

    def _frame(self) -> Frame:
        """Take a step if one is due, paint, and if the lab plays, ask for the next frame."""
        if self._playing and self._step_is_due:
            self._attempt(self._advance)
            self._match_controls()
        fields: dict[str, Any] = {"status": "", "png": b""}

        def paint() -> None:
            fields["status"] = history.show(self._scene, self._now)
            fields["png"] = self._painter.png(self._scales["playing" if self._playing else "still"])

        self._attempt(paint)
        self._step_is_due = self._playing
        if self._playing:
            self._stream.want(1 / self._speed.value)
        notice = self._message or self._scene.note(self.current, self.time)
        fields |= {
            "time": self.time,
            "playing": self._playing,
            "notice": "" if self._error else notice,
            "error": self._error,
            "news": bool(self._error or notice != self._scene.notice),  # worth scrolling to
            "printed": str(self._printed),
            "cursor": self._pointer.cursor,
        }
        return fields, fields.pop("png")

    def _repr_mimebundle_(self, **_options: object) -> dict[str, Any]:
        self._lifetime.will_be_shown()
        history.show(self._scene, self._now)
        return {
            _WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self._root.model_id},
            "text/plain": self._scene.description,
            "image/png": base64.b64encode(self._painter.png()).decode(),
        }

    def _ipython_display_(self) -> None:
        words = _("To bring this lab to life, run the code cells from the first to this one.")
        asleep = {"text/html": _ASLEEP.format(words=escape(words)), "text/plain": ""}
        display(asleep, self._repr_mimebundle_(), raw=True)

    def _display_film_(self) -> None:
        display({"text/html": films.as_html(self._painter, self._now, self._playing)}, raw=True)


def _explained(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return _("Interrupted.")
    mend = _("Once it is mended, run its code cell again, and then this lab's.")
    if isinstance(error, own.Unusable):
        return f"{error} {mend}"
    if arose_in_their_code(error):
        return f"{own.one_line(error)} {mend}"
    return str(error) if isinstance(error, ValueError) else own.one_line(error)
