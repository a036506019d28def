"""A scene's run as a GIF: in a file, or in a page that has no kernel."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import islice

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont, ImageOps

from cellsim.language import _
from cellsim.widgets import history
from cellsim.widgets.frames import Painter

_CAPTION = 34  # pixels


def _images(painter: Painter, moments: Iterable[history.Moment]) -> Iterator[Image.Image]:
    """Each picture, under the clock, which the player would show beside it."""
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 20)
    for moment in moments:
        history.show(painter.scene, moment)
        image = ImageOps.expand(painter.image(), (0, _CAPTION, 0, 0), "white")
        clock = painter.scene.clock(moment.state, moment.time)
        ImageDraw.Draw(image).text((4, 4), clock, "black", font)
        yield image


def gif(painter: Painter, moments: Iterable[history.Moment], speed: float) -> bytes:
    images, file = _images(painter, moments), BytesIO()
    next(images).save(
        file, "gif", save_all=True, append_images=images, duration=1000 / speed, loop=0
    )
    return file.getvalue()


def as_html(painter: Painter, start: history.Moment, playing: bool) -> str:
    """The film. A paused lab shows its first picture and folds the rest, to spoil no guess."""
    scene = painter.scene

    frames = scene.film(start.state)
    if not frames:
        return f"<p><i>{escape(_('In the live course, a lab stands here.'))}</i></p>"

    def image(frames: Sequence[int]) -> str:
        run = enumerate(islice(history.run(scene, start), frames[-1] + 1))
        moments = (moment for place, moment in run if place in frames)
        data = b64encode(gif(painter, moments, min(scene.speed, 15))).decode()
        return f'<img alt="{escape(scene.description)}" src="data:image/gif;base64,{data}">'

    film = image(frames)
    return (
        film if playing else f"{image([0])}<details><summary>{_('Play')}</summary>{film}</details>"
    )
