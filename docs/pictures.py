"""Remake the course's pictures: `uv run --dev python -m docs.pictures`."""

import base64
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from matplotlib.figure import Figure
from nbclient import NotebookClient
from PIL import Image, ImageOps

from cellsim import labs, life, particles, plots
from cellsim.language import LANGUAGES
from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load, to_bytes
from tests.browser.driver import Lab, Notebook, chromium, jupyterlab
from tests.lessons.by_hand import Lesson

IMAGES = Path(__file__).parent / "img"
# For each notebook, a word from the code cell whose picture stands for it.
THUMBNAILS = (
    "zoom=2",
    "labs.crystal",
    "life.resolve(",
    "indices=True",
    "numbers=",
    "sliding_filter",
    "imshow(",
    "np.block",
    "labs.animate(",
    "turn=",
    "ax.scatter(",
    "bins=True",
    "(600,",
    "plots.bars",
    "plots.board(",
    "measure=co",
    "labs.animate(",
    '"gray_r", sliders',
)


def last_picture(cell):
    png = [o.data["image/png"] for o in cell.outputs if "image/png" in o.get("data", ())][-1]
    return Image.open(BytesIO(base64.b64decode(png))).convert("RGB")


def thumbnails(folder):
    for language, teacher in TEACHER_FOLDERS.items():
        for path, word in zip(lessons(NOTEBOOKS / language / teacher), THUMBNAILS, strict=True):
            notebook = load(path)
            last = next(
                i
                for i, c in enumerate(notebook.cells)
                if c.cell_type == "code" and word in c.source
            )
            del notebook.cells[last + 1 :]
            NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
            picture = last_picture(notebook.cells[-1])
            images = path.parent / LANGUAGES[language].private / "img"
            twins = [each for each in lessons(path.parent) if each.name[:2] == path.name[:2]]
            is_first = path == next(p for p in twins if LANGUAGES[language].warm_up not in p.name)
            small = ImageOps.pad(picture, (180, 120), Image.Resampling.LANCZOS, "white")
            small.quantize(64).save(
                images / f"{path.name[:2] if is_first else path.stem}.png", optimize=True
            )


def film(folder):
    """The gun beside the particles, each as its lab saves it."""
    world = particles.run(particles.random_world(1200, seed=1), 40)
    films = []
    for lab in (labs.life(life.pattern("gun").advance(60), zoom=2), labs.particles(world=world)):
        lab.save_gif(path := folder / f"{len(films)}.gif", 90)
        films.append(Image.open(path))
    frames = [Image.new("RGB", (1040, 424), "white") for _frame in range(90)]
    for number, frame in enumerate(frames):
        for each in films:
            each.seek(number)
        frame.paste(films[0].convert("RGB").crop((0, 0, 604, 404)), (0, 10))
        frame.paste(films[1].convert("RGB").crop((0, 0, 424, 424)), (616, 0))
    first, *rest = (frame.quantize(16, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "course.gif", save_all=True, append_images=rest, duration=70, loop=0)


def creatures(_folder):
    """The films in lessons 00 and 13. Orbium is laid on its side, to give away no prediction."""
    lenia = Lesson("13_lenia").run_all("c13-03", "c13-06", "c13-35", "c13-08", "c13-10", "c13-12")
    board, world = lenia.names["comeco"]()[:, 8:-8].T, particles.random_world(500, seed=2)
    world = particles.run(world, 240)
    orbium, both = [], []
    for step in range(140):
        board = lenia.names["passo"](board)
        if step >= 60 and step % 4 == 0:
            grey = Image.fromarray(np.uint8(255 - 255 * board))
            orbium.append(ImageOps.expand(grey.resize((192, 192), Image.Resampling.NEAREST), 1))
            figure = Figure((2.4, 2.4), dpi=80)
            plots.world(world := particles.run(world, 4), ax=figure.add_axes((0, 0, 1, 1)))
            figure.savefig(file := BytesIO(), format="png")
            both.append(Image.new("RGB", (410, 194), "white"))
            both[-1].paste(Image.open(file), (0, 0))
            both[-1].paste(orbium[-1], (216, 0))
    for number, cell, name, frames in (
        ("00", "c00-73", "creatures.gif", both),
        ("13", "c13-01", "orbium.gif", orbium),
    ):
        first, *rest = (
            each.convert("RGB").quantize(24, dither=Image.Dither.NONE) for each in frames
        )
        first.save(
            file := BytesIO(), "gif", save_all=True, append_images=rest, duration=150, loop=0
        )
        for language, teacher in TEACHER_FOLDERS.items():
            (path,) = (NOTEBOOKS / language / teacher).glob(f"{number}_*")
            notebook = load(path)
            target = next(each for each in notebook.cells if each.id == cell)
            target.attachments = {name: {"image/gif": base64.b64encode(file.getvalue()).decode()}}
            path.write_bytes(to_bytes(notebook))


def screenshot(folder):
    shutil.copytree(NOTEBOOKS / "pt", folder / "pt")
    with jupyterlab(folder) as url, chromium() as browser:
        notebook = Notebook(browser, url, "pt/07_particulas.ipynb")
        notebook.page.set_viewport_size({"width": 1366, "height": 940})
        notebook.command("notebook:run-all-cells")
        panel = notebook.page.locator(".jp-WindowedPanel-outer")
        panel.evaluate("panel => panel.scrollTop = 0")
        lab = Lab(notebook.page.locator(".cellsim-player").first)
        panel.evaluate("panel => panel.scrollTop = 0")
        lab.until("time > 150")
        notebook.page.screenshot(path=IMAGES / "lesson.png")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for make in (creatures, film, screenshot, thumbnails):
            make(Path(temporary))
