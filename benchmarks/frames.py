"""Frames painted in Chromium: the labs against ipywidgets' Play with plt.show, in one run."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.driver import Notebook, chromium, jupyterlab, scratch_notebook

PLAIN = """
import ipywidgets, matplotlib.pyplot as plt
state = {start}
def frame(n):
    global state
    state = {step}
    plt.figure(figsize=(6, 4)); {draw}; plt.show()
play = ipywidgets.Play(max=10**6, interval=33)
display(play, ipywidgets.interactive_output(frame, dict(n=play)))
"""
CONTESTS = {
    "Life, 120 × 80": (
        "labs.life(play=True)",
        PLAIN.format(
            start="life.random_board((80, 120))",
            step="life.step(state)",
            draw="plt.imshow(state, cmap='binary')",
        ),
    ),
    "5,000 particles": (
        "labs.particles(world=world, play=True)",
        PLAIN.format(
            start="world", step="particles.step(state)", draw="plt.plot(*state.positions.T, '.')"
        ),
    ),
}
CROWD = """
particle_plots._MOST_DOTS = {}
crowd = particles.step(particles.random_world(100_000, seed=1), engine=particles.ENGINES[-1])
labs.particles(world=crowd, play=True)
"""
OWN_GRID = """
import random
def start():
    return [[random.randint(0, 2) for j in range(60)] for i in range(40)]
def step(grid):
    return [[(grid[i][j] + grid[i - 1][j - 1]) % 3 for j in range(60)] for i in range(40)]
labs.animate(start, step, colours=["white", "green", "red"], speed=30, play=True)
"""
OWN_DRAW = """
import random
def step(points):
    return [((x + random.random()) % 100, y) for x, y in points]
def draw(points, ax):
    ax.scatter([x for x, y in points], [y for x, y in points])
    ax.set(xlim=(0, 100), ylim=(0, 200))
labs.animate([(0, y) for y in range(200)], step, draw=draw, speed=30, play=True)
"""
ALONE = {
    "100,000 particles as dots": CROWD.format(10**6),
    "100,000 particles as pixels": CROWD.format(30_000),
    "animate, a 60 × 40 grid of lists": OWN_GRID,
    "animate, a draw of 200 points": OWN_DRAW,
}
SET_UP = """
from cellsim.plots import particle_plots
from cellsim import labs
from cellsim import life
from cellsim import particles
world = particles.run(particles.random_world(5000, seed=0), 300, engine="tree")
"""


def frames_a_second(page, seconds=8):
    """How many different pictures the screen shows each second, in a lab or in a plain output."""
    return page.evaluate(
        """seconds => new Promise(done => {
            let count = 0, last;
            const start = performance.now();
            (function look() {
                const now = document.querySelector(".cellsim-player canvas")?.dataset.frame
                    ?? document.querySelector(".jp-RenderedImage img")?.src;
                if (now && now !== last) count += last !== undefined, last = now;
                if (performance.now() < start + 1000 * seconds) requestAnimationFrame(look);
                else done(count / seconds);
            })();
        })""",
        seconds,
    )


def pause_delay(lab):
    """Milliseconds from a click on Pause to the last frame painted."""
    delay = lab.root.evaluate(
        """root => new Promise(done => {
            const canvas = root.querySelector("canvas"), start = performance.now();
            const observer = new MutationObserver(() => {
                if (canvas.dataset.playing != "false") return;
                observer.disconnect();
                done(performance.now() - start);
            });
            observer.observe(canvas, {attributes: true});
            root.querySelector(".cellsim-play").click();
        })"""
    )
    time = lab.time
    lab.page.wait_for_timeout(400)
    assert lab.time == time
    return delay


def worst_pause(lab, tries):
    delays = []
    for _try in range(tries):
        delays.append(pause_delay(lab))
        lab.play()
        lab.page.wait_for_timeout(800)
    return max(delays)


def rates(notebook):
    """Labs that have nothing to be compared with, or only their own slower way of drawing."""
    notebook.run(SET_UP)
    for name, code in ALONE.items():
        notebook.lab(code).until("time > 10")
        print(f"{name}: {frames_a_second(notebook.page):.1f} frames a second", flush=True)
    notebook.close()


if __name__ == "__main__":
    with TemporaryDirectory() as root, jupyterlab(root) as url, chromium() as browser:
        rates(Notebook(browser, url, scratch_notebook(Path(root))))
        for name, (ours, plain) in CONTESTS.items():
            notebook = Notebook(browser, url, scratch_notebook(Path(root)))
            notebook.run(SET_UP)
            lab = notebook.lab(ours)
            lab.until("time > 30")
            rate, pause = frames_a_second(notebook.page), worst_pause(lab, 8)
            if "particles" in name:
                lab = notebook.lab("labs.particles(play=True)")
                notebook.page.wait_for_timeout(5000)
                print(f"The default particle lab after 5 s: {lab.status.inner_text()}")
            notebook.run(plain)
            notebook.page.locator(".widget-play button").first.click()
            notebook.page.wait_for_timeout(1000)
            theirs = frames_a_second(notebook.page)
            print(
                f"{name}: {rate:.1f} frames a second against {theirs:.1f} ({rate / theirs:.1f}×); "
                f"Pause within {pause:.0f} ms",
                flush=True,
            )
            notebook.close()
