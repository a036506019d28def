"""The engines against one another and against Golly, with results checked equal.

Times are the best of several runs. `--chart FILE` also draws Life's speeds.
"""

import argparse
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from cellsim import life, particles
from cellsim.life.engines import run_in_bytes
from cellsim.life.formats import rle


def best(job, repeat):
    """The shortest time that the job takes, and its result."""
    times = []
    for _run in range(repeat):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


def ours(board, generations, engine, rule="B3/S23", repeat=7):
    life.step([[1]], engine=engine)  # Importing and compiling are left out; packing is not.
    board = board.astype(np.uint8)
    return best(lambda: run_in_bytes(board, generations, rule, "wrap", engine), repeat)


def golly(board, generations, rule="B3/S23", torus=True, algorithm="QuickLife", step=None):
    """Golly's time, less that of only loading the file, and the population that it reaches."""
    rows, columns = board.shape
    rule += f":T{columns},{rows}" if torus else ""
    text = rle.write(np.argwhere(board) - (rows // 2, columns // 2), rule, "")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "soup.rle")).write_text(text)

        def run(generations):
            stride = ["-i", str(step or max(generations, 1))]
            command = ["bgolly", "-a", algorithm, "-m", str(generations), *stride, path]
            return subprocess.run(command, capture_output=True, text=True, check=True).stdout

        (loading, _text), (total, text) = (best(lambda n=n: run(n), 2) for n in (0, generations))
    return total - loading, int(text.split()[-1].replace(",", ""))


def report(what, value, target=""):
    print(f"{what:<62}{value:>9.1f}   {target}", flush=True)


def measure_life():
    speeds = {}
    for side, generations in ((1024, 1000), (4096, 200)):
        board = life.random_board((side, side), seed=0)
        times = {}
        times["bgolly, torus"], population = golly(board, generations)
        times["bits"], expected = ours(board, generations, "bits", repeat=3)
        times["compiled"], result = ours(board, generations, "compiled", repeat=15)
        assert np.array_equal(result, expected) and result.sum() == population
        report(
            f"compiled / bgolly, same torus, {side}²",
            times["bgolly, torus"] / times["compiled"],
            "≥ 50",
        )
        whole = best(partial(life.run, board, generations, engine="compiled"), 7)[0]
        report("  the same through life.run, from and to int64", times["bgolly, torus"] / whole)
        if side == 1024:
            for engine, repeat in (("convolution", 1), ("slices", 3)):
                times[engine], result = ours(board, generations, engine, repeat=repeat)
                assert np.array_equal(result, expected)
            times["loop"] = generations * ours(board, 1, "loop", repeat=1)[0]
            report("slices / convolve2d, 1024²", times["convolution"] / times["slices"], "≥ 40")
            report("bits / convolve2d, 1024²", times["convolution"] / times["bits"], "≥ 100")
            report(
                "bits / bgolly, same torus, 1024²", times["bgolly, torus"] / times["bits"], "≥ 4"
            )
            theirs, population = golly(board, generations, "B3678/S34678")
            for engine in ("bits", "compiled"):
                seconds, result = ours(board, generations, engine, "B3678/S34678")
                assert result.sum() == population
                report(f"{engine} / bgolly, same torus, 1024², Day & Night", theirs / seconds)
            speeds = {name: side * side * generations / t / 1e6 for name, t in times.items()}
        else:
            # QuickLife in one stride, with no count on the way. Hashlife is far slower on a soup.
            plane, population = golly(board, generations, torus=False)
            assert life.run(np.pad(board, generations), generations).sum() == population
            report("compiled / bgolly, open plane, 4096²", plane / times["compiled"], "≥ 10")
    gun = life.pattern("gun")
    seconds, population = best(lambda: life.population(gun, 3 * 10**12), 1)
    assert population == 500_000_000_036
    report("the gun at generation 3 × 10¹², in ms", 1000 * seconds, "< 2000")
    acorn = life.pattern("acorn")
    theirs, population = golly(acorn.to_board(), 10**5, torus=False, algorithm="HashLife")
    seconds, result = best(lambda: life.population(acorn, 10**5), 1)
    assert result == population
    report("bgolly's Hashlife / population, the acorn at 100,000", seconds / theirs)
    for name in ("R-pentomino", "acorn"):
        seconds, _found = best(lambda name=name: life.identify(life.pattern(name)), 1)
        report(f"identifying the {name}, in s", seconds, "< 5")
    return dict(sorted(speeds.items(), key=lambda item: item[1]))


def step_time(world, engine, steps, warm):
    """Seconds a step, the world after the steps, and this process's peak memory in MB."""
    if warm:  # Once it has freed a large block, glibc keeps its pages for the next ones.
        np.ones(4_000_000)
    particles.step(particles.random_world(1), engine=engine)
    seconds, result = best(lambda: particles.run(world, steps, engine=engine), 3)
    peak = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in line
    )
    return seconds / steps, result, int(peak.split()[1]) / 1024


def in_turn(*jobs, warm=False):
    """The best `step_time` of each job, over three rounds, so that a busy spell hits them alike.

    Each runs in a fresh process, so that the memory is that engine's own.
    """
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        rounds = [[pool.submit(step_time, *job, warm).result() for job in jobs] for _ in range(3)]
    return [min(runs, key=lambda run: run[0]) for runs in zip(*rounds)]


def measure_particles():
    small, medium, large = (
        particles.run(particles.random_world(n, seed=0), 500, engine="compiled")
        for n in (10_000, 100_000, 1_000_000)
    )
    for warm, label, target in ((True, "warm allocator", ""), (False, "fresh process", "≥ 150")):
        pairs, tree = in_turn((small, "pairs", 1), (small, "tree", 20), warm=warm)
        assert pairs[1] == particles.step(small, engine="tree")
        report(f"tree / pairs, 10,000 particles, {label}", pairs[0] / tree[0], target)
    bigger, compiled, million = in_turn(
        (medium, "tree", 20), (medium, "compiled", 20), (large, "compiled", 20)
    )
    assert np.allclose(bigger[1].positions, compiled[1].positions, rtol=0, atol=1e-9)
    report("tree's time, 100,000 / 10,000", bigger[0] / tree[0], "≤ 20")
    report("tree's memory at 100,000, in MB", bigger[2], "< 500")
    report("compiled / tree, 100,000", bigger[0] / compiled[0], "≥ 8")
    report("compiled's time, 1,000,000 / 100,000", million[0] / compiled[0], "≤ 13")
    report("compiled's memory at 1,000,000, in MB", million[2], "< 1000")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["life", "particles"])
    parser.add_argument("--chart", metavar="FILE")
    arguments = parser.parse_args()
    if arguments.only != "particles":
        speeds = measure_life()
        if arguments.chart:
            import matplotlib.pyplot as plt

            from cellsim import plots

            plots.bars(speeds, "millions of cells a second, on a torus of 1024 × 1024", log=True)
            plt.savefig(arguments.chart)
    if arguments.only != "life":
        measure_particles()
