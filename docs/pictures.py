"""Remake the course's pictures: `uv run python -m docs.pictures`."""

import base64
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from PIL import Image, ImageOps

from cellsim import labs, life, particles
from cellsim.course.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load, to_bytes
from tests.browser.driver import Lab, Notebook, chromium, jupyterlab

IMAGES = Path(__file__).parent / "img"
# For each lesson, a word from the code cell whose picture stands for it.
THUMBNAILS = (
    "zoom=2",
    "labs.crystal",
    "life.resolve(",
    "numbers=",
    "sliding_filter",
    "np.block",
    "(90,",
    "a == b",
    "bins=True",
    "curve_fit(",
    "plots.bars",
    "(0.04, 0, 300)",
)
# For each of lesson 11's briefs, the cell that shows it, and the teacher's cell that draws it.
BRIEFS = {"A": (19, 22), "B": (23, 26), "C": (27, 30), "D": (31, 34), "E": (35, 38)}


def last_picture(cell):
    png = [o.data["image/png"] for o in cell.outputs if "image/png" in o.get("data", ())][-1]
    return Image.open(BytesIO(base64.b64decode(png))).convert("RGB")


def briefs(folder):
    for language, teacher in TEACHER_FOLDERS.items():
        path = lessons(NOTEBOOKS / language / teacher)[11]
        notebook, run = load(path), load(path)
        NotebookClient(run, resources={"metadata": {"path": folder}}).execute()
        cells, drawn = ({cell.id: cell for cell in each.cells} for each in (notebook, run))
        for letter, (shown_in, drawn_by) in BRIEFS.items():
            cell = drawn[f"c11-{drawn_by}"]
            # A lab is shown at once, and pyplot's figures only once its cell has ended.
            lab = [o for o in cell.outputs if any("widget" in kind for kind in o.get("data", ()))]
            cell.outputs = lab or cell.outputs
            picture = ImageOps.contain(last_picture(cell), (440, 280), Image.Resampling.LANCZOS)
            picture.quantize(24).save(png := BytesIO(), "png", optimize=True)
            data = {"image/png": base64.b64encode(png.getvalue()).decode()}
            cells[f"c11-{shown_in}"].attachments = {f"{letter}.png": data}
        path.write_bytes(to_bytes(notebook))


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
            (path.parent / "img").mkdir(exist_ok=True)
            small = ImageOps.pad(picture, (180, 120), Image.Resampling.LANCZOS, "white")
            small.quantize(64).save(path.parent / "img" / f"{path.name[:2]}.png", optimize=True)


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


def screenshot(folder):
    shutil.copytree(NOTEBOOKS / "pt", folder / "pt")
    with jupyterlab(folder) as url, chromium() as browser:
        notebook = Notebook(browser, url, "pt/03_lacos.ipynb")
        notebook.page.set_viewport_size({"width": 1366, "height": 940})
        notebook.command("notebook:run-all-cells")
        panel = notebook.page.locator(".jp-WindowedPanel-outer")
        panel.evaluate("panel => panel.scrollTop = 0")
        lab = Lab(notebook.page.locator(".cellsim-player").first)
        panel.evaluate("panel => panel.scrollTop = 0")
        lab.until("time > 70")
        notebook.page.screenshot(path=IMAGES / "lesson.png")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for make in (film, screenshot, thumbnails, briefs):
            make(Path(temporary))
