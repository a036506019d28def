"""`experiment` against the loop that lesson 11 writes by hand, on that lesson's forest."""

import random
import time

from cellsim import experiment
from cellsim.teacher.lessons import NOTEBOOKS, load

DENSITIES, REPEATS = [0.4, 0.5, 0.6, 0.7], 15


def forest():
    names = {"__name__": "lesson"}
    wanted = (
        "set_language(",
        "def plantar",
        "def destino",
        "def estrago",
        "def queimar",
        "def apagou",
    )
    for cell in load(NOTEBOOKS / "pt/professor/11_projeto.ipynb").cells:
        if cell.cell_type == "code" and any(f"\n{each}" in f"\n{cell.source}" for each in wanted):
            exec(cell.source.split("\ncheck(")[0].split("\nfor semente")[0], names)
    return [names[name] for name in ("plantar", "queimar", "estrago", "apagou")]


def by_hand(start, step, measure, until):
    results = []
    for density in DENSITIES:
        for seed in range(REPEATS):
            random.seed(seed)
            state = start(density)
            while not until(state):
                state = step(state)
            results.append(measure(state))
    return results


def by_the_tool(start, step, measure, until):
    vary = {"densidade": DENSITIES}
    results = experiment(start, step, measure, steps=999, until=until, vary=vary, repeats=REPEATS)
    return [row["estrago"] for row in results.rows]


if __name__ == "__main__":
    functions, seconds, results = forest(), {by_hand: [], by_the_tool: []}, []
    for _round in range(9):
        for way, taken in seconds.items():
            start = time.process_time()
            results.append(way(*functions))
            taken.append(time.process_time() - start)
    assert all(each == results[0] for each in results)
    print(f"experiment takes {min(seconds[by_the_tool]) / min(seconds[by_hand]):.3f} times as long")
