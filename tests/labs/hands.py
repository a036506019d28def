"""Working a lab outside a kernel, where a control acts at once, as the browser would."""

from io import BytesIO

import numpy as np
from PIL import Image

from cellsim import labs

OURS = [name for name in labs.__all__ if name != "animate"]


def widgets(widget):
    """Those that are on show."""
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from widgets(child)


def control(lab, label):
    return next(w for w in widgets(lab._root) if getattr(w, "description", "") == label)


def press(lab, label, times=1):
    for _time in range(times):
        control(lab, label).click()


def put(lab, label, value):
    control(lab, label).value = value


def box(lab, label):
    """The text beside a slider."""
    return control(lab, label).children[1]


def click(lab, x, y, *path):
    """Press at a place on the touchable axes, then drag through the others."""
    scene = lab._scene
    shown(lab)
    start, *path = (scene.touchable.transData - scene.figure.transFigure).transform([(x, y), *path])
    lab._hear({"type": "press", "at": start}, [])
    if path:
        lab._hear({"type": "drag", "path": path}, [])


def shown(lab):
    return lab._frame()[0]


def pixels(lab):
    return np.asarray(Image.open(BytesIO(lab._frame()[1])).convert("RGB"))


def colour_at(lab, x, y):
    picture = pixels(lab)
    across, up = lab._scene.figure.axes[0].transData.transform((x, y)).astype(int)
    return "#{:02x}{:02x}{:02x}".format(*picture[-1 - up, across])


def downloaded(lab, button):
    sent = []
    lab._canvas.line.send = lambda _message, buffers: sent.extend(buffers)
    press(lab, button)
    return sent[0]
