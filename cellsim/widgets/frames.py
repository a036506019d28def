"""Turning a scene's figure into small PNG frames, quickly."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from PIL import Image

from cellsim.widgets.scene import Scene

_TOO_CLOSE = 12 / 255


class Painter:
    """Draws the background once, and only the moving artists at each frame."""

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self._canvas = FigureCanvasAgg(scene.figure)
        self._backgrounds: dict[float, object] = {}

    def png(self, scale: float = 1) -> bytes:
        """The picture as it stands, with `scale` pixels to a CSS pixel."""
        image = self.image(scale)
        image.save(file := BytesIO(), "png", compress_level=4 if image.mode == "P" else 1)
        return file.getvalue()

    def image(self, scale: float = 1) -> Image.Image:
        figure = self.scene.figure
        for artist in self.scene.moving:
            artist.set_animated(True)
        # Animated artists never make their figure stale, so this means the background changed.
        if figure.stale or len(self._backgrounds) > 2:
            self._backgrounds.clear()
        figure.set_dpi(100 * scale)
        if scale in self._backgrounds:
            self._canvas.get_renderer().restore_region(self._backgrounds[scale])
        else:
            self._canvas.draw()
            self._backgrounds[scale] = self._canvas.copy_from_bbox(figure.bbox)
        for artist in self.scene.moving:
            figure.draw_artist(artist)
        pixels = self._canvas.buffer_rgba()
        image = Image.frombytes("RGB", (pixels.shape[1], pixels.shape[0]), pixels, "raw", "RGBX")
        figure.set_dpi(100)
        figure.stale = False
        if self.scene.colours is None:
            return image
        palette = _palette(tuple(self.scene.colours))
        return image.quantize(palette=palette, dither=Image.Dither.NONE)


@lru_cache(maxsize=32)
def _palette(colours: Sequence[str]) -> Image.Image:
    """Each colour, with the tints that smooth its edges. Being fixed, it keeps white white."""
    true = np.array([to_rgb(colour) for colour in ("white", "black", *colours)])
    greys = np.linspace(true[1], 1, 7, endpoint=False)
    tints = np.vstack([greys, *np.linspace(true[2:], 1, 3, endpoint=False)])
    # Pillow matches colours roughly, and could take a tint for the true colour beside it.
    apart = np.abs(tints[:, None] - true).max(axis=2).min(axis=1) > _TOO_CLOSE
    image = Image.new("P", (1, 1))
    image.putpalette(np.rint(255 * np.vstack([true, tints[apart]])).astype(np.uint8).tobytes())
    return image
