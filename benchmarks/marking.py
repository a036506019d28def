"""Marking 300 notebooks from a zip, with feedback, against merely reading them with nbformat."""

import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from cellsim.teacher import lessons, running
from cellsim.teacher.reporting import report

ANSWERS = (
    "soma = soma + tabuleiro[i][j]",
    "soma += tabuleiro[i % linhas][j % colunas]",
    "return 1",
)


def worked(answer):
    notebook = lessons.load(lessons.NOTEBOOKS / "pt/03_lacos.ipynb")
    for cell in notebook.cells:
        if "def contar_vizinhas" in cell.source:
            cell.source = cell.source.replace("raise NotImplementedError", answer)
        if "answer" in lessons.tags(cell):
            cell.source = "Porque nascem células de um lado e morrem do outro."
    running.execute(notebook, 60, allow_errors=True)
    return nbformat.writes(notebook)


if __name__ == "__main__":
    texts = list(map(worked, ANSWERS)) * 100
    with TemporaryDirectory() as root:
        with zipfile.ZipFile(returned := Path(root, "a.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
            for number, text in enumerate(texts):
                archive.writestr(f"{number}/03.ipynb", text)
        start = time.perf_counter()
        report(returned, Path(root, "marks.csv"), pages=Path(root, "pages"))
        ours, start = time.perf_counter() - start, time.perf_counter()
        for text in texts:
            nbformat.reads(text, 4)
        reading = time.perf_counter() - start
    print(f"{len(texts)} notebooks, {sum(map(len, texts)) / 1e6:.0f} MB: {ours:.1f} s, ", end="")
    print(f"or {ours / reading:.1f} times as long as nbformat takes to read them")
