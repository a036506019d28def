"""Print what is in docs/paper: `uv run --dev python -m docs.handouts`."""

from pathlib import Path

from nbconvert.filters.markdown_mistune import markdown2html_mistune

from cellsim.teacher.lessons import NOTEBOOKS
from tests.browser.driver import chromium

SOURCES = Path(__file__).parent / "paper"
FOLDERS = {
    "resumo": "pt",
    "prova": "pt/professor/privado",
    "prova_b": "pt/professor/privado",
    "gabarito": "pt/professor/privado",
    "synthese": "fr",
    "devoir": "fr/professeur/prive",
    "devoir_b": "fr/professeur/prive",
    "corrige": "fr/professeur/prive",
}
STYLE = """
@page { size: A4; margin: 14mm 16mm }
body { font: 9.8pt/1.35 "DejaVu Sans", sans-serif; margin: 0 }
h1 { font-size: 16pt; margin: 0 } h2 { font-size: 12pt; margin: .8em 0 .3em }
.anchor-link { display: none }
ol { padding-left: 2em; margin: 0 } li { margin: .3em 0 }
table { border-collapse: collapse; width: 100% } thead { display: none }
td { border-top: 1px solid #bbb; padding: 2px 6px }
td:first-child { font-weight: bold; white-space: nowrap }
body > pre:not(:has(code)) { font: 17pt/1.1 "DejaVu Sans Mono", monospace; margin: .3em 1em }
pre code { font-size: 8.6pt } li pre, body > pre { margin: .4em 0 }
hr { border: 0; border-bottom: 1px solid #999; height: 6.8mm; margin: 0 }
p { margin: .55em 0 }
.page { break-after: page }
"""

if __name__ == "__main__":
    with chromium() as browser:
        page = browser.new_page()
        for name, folder in FOLDERS.items():
            body = markdown2html_mistune((SOURCES / f"{name}.md").read_text("utf-8"))
            page.set_content(
                f'<!doctype html><html lang="{folder[:2]}"><style>{STYLE}</style>{body}'
            )
            path = NOTEBOOKS / folder / f"{name}.pdf"
            page.pdf(path=path, prefer_css_page_size=True, print_background=True)
