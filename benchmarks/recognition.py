"""`identify` on the Life Lexicon and on Golly's guns and puffers, against Golly's own runs.

It reads both from Debian's `golly`, and prints a line for each pattern that grows or is not named.
"""

import re
import subprocess
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from cellsim import life

GOLLY = Path("/usr/share/golly")
FAR = 2**14  # periods


def corpus():
    for page in sorted(GOLLY.glob("Help/Lexicon/lex_*.htm")):
        for entry in page.read_text("latin-1").split("<p><a name=")[1:]:
            for picture in re.findall(r'"lexpatt:">\s*([.O\n]+)</a>', entry.replace("$", "")):
                yield re.search("<b>(.*?)</b>", entry)[1], life.parse(picture)
    for folder in ("Guns", "Puffers"):
        for path in sorted((GOLLY / "Patterns/Life" / folder).iterdir()):
            with suppress(ValueError):
                yield path.name, life.read(path)


def golly(pattern, last, every=1):
    """The populations at generations 0, every, 2 · every..."""
    with NamedTemporaryFile("w", suffix=".rle") as file:
        file.write(pattern.to_rle())
        file.flush()
        algorithm = "QuickLife" if every == 1 else "HashLife"
        command = ["bgolly", "-a", algorithm, "-m", str(last), "-i", str(every), file.name]
        text = subprocess.run(command, capture_output=True, text=True, timeout=100).stdout
    counts = re.findall(r"^[\d,]+: ([\d,]+)$", text, re.MULTILINE)
    return np.array([int(count.replace(",", "")) for count in counts])


def confirmed(pattern, found):
    """Whether Golly's populations bear the answer out, far past where `identify` stopped."""
    if found.lifespan is not None:
        counts = golly(pattern, found.lifespan + 3000)
        counts = np.pad(counts, (0, found.lifespan + 3001 - len(counts)))
        late = counts[-1500:]
        period = next((p for p in range(1, 750) if (late[p:] == late[:-p]).all()), 1)
        changes = np.flatnonzero(counts[period:] != counts[:-period])
        lifespan = changes[-1] + 1 if len(changes) else 0
        return (lifespan, counts[lifespan]) == (found.lifespan, found.population)
    if found.kind == "spacefiller":
        counts = golly(pattern, 2 * FAR, FAR)
        return 3.8 < counts[2] / counts[1] < 4.2
    if found.kind in ("gun", "puffer"):
        gains = np.diff(golly(pattern, 3 * FAR * found.period, FAR * found.period))[1:]
        return gains[0] > 0 and abs(gains[1] / gains[0] - 1) < 0.01
    counts = golly(pattern, 3 * found.period)
    return (counts[found.period :] == counts[: -found.period]).all()


def judged(entry):
    """As drawn; turned, a generation on; and mirrored, seven on. The worst outcome counts."""
    name, pattern = entry
    turned, mirrored = pattern.to_array()[:, ::-1] * (1, -1), pattern.to_array() * (-1, 1)
    others = [
        life.Pattern(cells, pattern.rule).advance(n) for cells, n in ((turned, 1), (mirrored, 7))
    ]
    first = life.identify(pattern)
    if first.kind == "unknown":
        return name, "unknown", "unknown"
    answers = [(pattern, first), *((each, life.identify(each)) for each in others)]
    named = [(each, found) for each, found in answers if found.kind != "unknown"]
    growing = {(f.kind, f.period) for _each, f in named if f.kind in ("gun", "puffer")}
    try:
        is_right = len(growing) <= 1 and all(
            confirmed(*each) for each in named if each[0].population
        )
    except subprocess.TimeoutExpired:
        return name, "unchecked", first.kind
    outcome = "wrong" if not is_right else "named" if len(named) == 3 else "unknown"
    return name, outcome, " / ".join(f"{f.kind} {f.period or f.lifespan}" for _each, f in answers)


if __name__ == "__main__":
    tally = Counter()
    with ProcessPoolExecutor(2) as pool:
        for name, outcome, answers in pool.map(judged, corpus()):
            tally[outcome] += 1
            if outcome != "named" or re.search("gun|puffer|filler", answers):
                print(f"{outcome}: {name}: {answers}", flush=True)
    print(dict(tally))
