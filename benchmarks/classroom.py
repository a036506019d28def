"""One pupil on a real JupyterHub, configured as docs/jupyterhub.md says, on a fast and a slow link.

It needs configurable-http-proxy on the PATH, and `uv run --dev --with jupyterhub`.
"""

import re
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.frames import frames_a_second, worst_pause
from benchmarks.link import Link
from tests.browser import driver
from tests.labs.hands import OURS

SECONDS = 10
FOR_THE_TRIAL = """
c.JupyterHub.ip, c.JupyterHub.port, c.JupyterHub.hub_port = "127.0.0.1", {port}, {hub_port}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api_port}"
c.JupyterHub.authenticator_class, c.JupyterHub.spawner_class = "dummy", "simple"
c.Authenticator.allow_all, c.DummyAuthenticator.password = True, "{password}"
c.SimpleLocalProcessSpawner.home_dir_template = "{root}/home"
c.Spawner.environment["JUPYTERLAB_SETTINGS_DIR"] = "{settings}"
c.Spawner.args = {arguments}
"""


@contextmanager
def hub(root):
    manual = (Path(__file__).parent.parent / "docs/jupyterhub.md").read_text("utf-8")
    ports = {name: driver.free_port() for name in ("port", "hub_port", "api_port")}
    trial = FOR_THE_TRIAL.format(
        root=root,
        password=driver.TOKEN,
        settings=driver.quiet_settings(root / "settings"),
        arguments=["--allow-root", *driver.OFFLINE],
        **ports,
    )
    (root / "jupyterhub_config.py").write_text(
        re.search("```python(.*?)```", manual, re.S)[1] + trial
    )
    url = f"http://127.0.0.1:{ports['port']}/escola/hub/api"
    with driver.serving([sys.executable, "-m", "jupyterhub"], url, cwd=root) as process:
        yield process, ports["port"]


def cost(name, page, server, link):
    """The pupil's server and kernel, with the hub's proxy counted in the CPU."""
    own = [p for p in server.children(recursive=True) if "node" not in p.name()]

    def used():
        return sum(sum(p.cpu_times()[:2]) for p in server.children(recursive=True)), link.bytes_down

    before = used()
    rate = frames_a_second(page, SECONDS)
    cpu, received = ((b - a) / SECONDS for a, b in zip(before, used()))
    memory = sum(p.memory_info().rss for p in own) / 1e6
    print(
        f"{name}: {rate:.0f} frames a second, {cpu:.1%} of a core, "
        f"{8 * received / 1e6:.2f} Mbit/s, {memory:.0f} MB",
        flush=True,
    )


def main(root, server, link, browser):
    start = f"http://127.0.0.1:{link.port}/escola"

    def log_in(page):
        page.goto(start)
        page.fill("#username_input", "pupil")
        page.fill("#password_input", driver.TOKEN)
        page.click("#login_submit")
        page.wait_for_url("**/user/pupil/lab**", timeout=90_000)

    lesson = driver.Notebook(browser, start, log_in=log_in)
    lesson.command("notebook:run-all-cells")
    lesson.page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTop = 0")
    driver.Lab(lesson.page.locator(".cellsim-player")).until("time > 30")
    print("Lesson 00 is alive at", lesson.page.url.partition(str(link.port))[2])
    lesson.close()

    name = driver.scratch_notebook(root / "home")
    notebook = driver.Notebook(browser, f"{start}/user/pupil", name, log_in=log_in)
    notebook.run("from cellsim import labs, particles")
    for name in ("life", "particles"):
        lab = notebook.lab(f"labs.{name}(play=True)")
        cost(f"{name}, playing", notebook.page, server, link)
        for _notch in range(2):
            lab.slider("Speed").press("ArrowLeft")
        cost(f"{name}, speed 8", notebook.page, server, link)
        lab.play(False)
        cost(f"{name}, paused", notebook.page, server, link)

    print("With 100 ms of delay each way, at 2 Mbit/s:")
    link.delay, link.bits_a_second = 0.1, 2e6
    for call in [*(f"{name}()" for name in OURS), "particles(5000)", "particles(100_000)"]:
        lab = notebook.lab(f"labs.{call}")
        lab.slider("Speed").press("End")
        lab.play()
        notebook.page.wait_for_timeout(500 if "crystal" in call else 2000)
        rate = frames_a_second(notebook.page, 0.4 if "crystal" in call else 4)
        pause = worst_pause(lab, 1 if "crystal" in call else 2)
        print(f"{call}: {rate:.0f} frames a second, Pause within {pause:.0f} ms", flush=True)


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        hub(Path(folder)) as (server, port),
        driver.chromium() as browser,
    ):
        main(Path(folder), server, Link(port), browser)
