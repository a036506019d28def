"""A scene's run as a GIF: in a file, or in a page that has no kernel."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from io import BytesIO
from itertools import islice

from PIL import Image

from cellsim.language import _
from cellsim.widgets import history
from cellsim.widgets.frames import Painter


def _images(painter: Painter, start: history.Moment, count: int) -> Iterator[Image.Image]:
    for moment in islice(history.run(painter.scene, start), count):
        history.show(painter.scene, moment)
        yield painter.image()


def gif(painter: Painter, start: history.Moment, frames: int, speed: float) -> bytes:
    """So many frames from this moment on, or as many as the run has."""
    images, file = _images(painter, start, frames), BytesIO()
    next(images).save(
        file, "gif", save_all=True, append_images=images, duration=1000 / speed, loop=0
    )
    return file.getvalue()


def as_html(painter: Painter, start: history.Moment, playing: bool) -> str:
    """The film. A paused lab shows its first picture and folds the rest, to spoil no guess."""
    scene = painter.scene

    def image(frames: int) -> str:
        data = b64encode(gif(painter, start, frames, min(scene.speed, 15))).decode()
        return f'<img alt="{escape(scene.description)}" src="data:image/gif;base64,{data}">'

    film = image(scene.film_frames)
    return film if playing else f"{image(1)}<details><summary>{_('Play')}</summary>{film}</details>"
