"""The two languages, and the two copies of each, must stay one course."""

import ast
import json
import re
import sys
from collections import Counter

import matplotlib.pyplot as plt
import pytest

from cellsim.exercises import EXERCISES
from cellsim.language import LANGUAGES
from cellsim.teacher.handout.pupil_copies import pupil_copy
from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load, tags, to_bytes
from tests.lessons import budget

SOURCES = {each: lessons(NOTEBOOKS / each / folder) for each, folder in TEACHER_FOLDERS.items()}
ALL = [(language, path) for language, paths in SOURCES.items() for path in paths]
WORLDS = ("11_tres_mundos", "11_trois_mondes")  # for the project, and no lesson
WHOLE_PROGRAMS = [(language, path) for language, path in ALL if "_program" in path.stem]
LIBRARIES = {"numpy", "scipy", "matplotlib", "ipywidgets", "IPython"}
each_pair = pytest.mark.parametrize("number", range(len(SOURCES["pt"])))
each_source = pytest.mark.parametrize(("language", "path"), ALL, ids=[p.stem for _, p in ALL])


def paired_cells(number, kind, pupil=False):
    books = [
        pupil_copy(p[number], each) if pupil else load(p[number]) for each, p in SOURCES.items()
    ]
    return [cells for cells in zip(*(book.cells for book in books)) if cells[0].cell_type == kind]


def masked(source, names):
    """The syntax tree without its strings, and with the notebook's own names numbered."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            node.names = []
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) in names and not isinstance(node, ast.alias):
                setattr(node, field, "own")
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


def own_names(cells):
    nodes = [node for cell in cells for node in ast.walk(ast.parse(cell.source))]
    return (
        {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        | {n.arg for n in nodes if isinstance(n, ast.arg)}
        | {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    )


def numbers(prose):
    prose = re.sub(r"(?<=\d)[. \u00a0\u202f](?=\d{3}\b)", "", prose)
    return Counter(re.findall(r"(?<![\w,])\d+(?:,\d+)?", prose))


def test_every_language_has_the_same_lessons():
    for paths in SOURCES.values():
        assert [int(path.name[:2]) for path in paths] == sorted([*range(14), 3, 4, 7, 11])


@each_pair
def test_same_cells_and_tags(number):
    first, *others = (
        [(cell.id, cell.cell_type, cell.metadata) for cell in load(paths[number]).cells]
        for paths in SOURCES.values()
    )
    assert all(other == first for other in others)


@each_pair
@pytest.mark.parametrize("pupil", [False, True])
def test_same_code(number, pupil):
    pairs = paired_cells(number, "code", pupil)
    # A name that one language defines may be a library's keyword argument in the other.
    names = set().union(*(own_names(cells) for cells in zip(*paired_cells(number, "code"))))
    for cells in pairs:
        assert len({masked(cell.source, names) for cell in cells}) == 1, cells[0].id
        asked = {tuple(re.findall(r'(?:check|working)\(\s*"(\w+)"', cell.source)) for cell in cells}
        assert len(asked) == 1, cells[0].id


@each_pair
def test_same_numbers_in_the_prose(number):
    for first, *others in paired_cells(number, "markdown"):
        assert all(numbers(other.source) == numbers(first.source) for other in others), first.id


@each_source
def test_pupil_copy_is_freshly_derived(language, path):
    committed = (NOTEBOOKS / language / path.name).read_bytes().replace(b"\r\n", b"\n")
    assert committed == to_bytes(pupil_copy(path, language)), "Run: uv run cellsim derive"
    assert b"SOLUTION" not in committed and b'"teacher"' not in committed


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


@each_source
def test_shape_of_a_lesson(language, path):
    notebook = load(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(not cell.outputs and cell.execution_count is None for cell in code)
    assert any("teacher" in tags(cell) for cell in notebook.cells)
    if (language, path) in WHOLE_PROGRAMS:
        return
    *imports, last = ast.parse(code[0].source).body
    assert all(isinstance(line, ast.Import | ast.ImportFrom) for line in imports)
    assert ast.unparse(last) == f"set_language('{language}')"
    if path.stem not in WORLDS:
        has_a_film = ".gif" in notebook.cells[0].source
        assert has_a_film or "play=True" in code[1].source + code[2].source
        answers = [cell for cell in budget.core(notebook) if "answer" in tags(cell)]
        assert answers and all((cell.cell_type, cell.source) == ("raw", "") for cell in answers)
        assert any("score(" in cell.source for cell in code)
    has_practice = any("practice" in tags(cell) for cell in notebook.cells)
    is_warm_up = LANGUAGES[language].warm_up in path.name
    assert has_practice == (int(path.name[:2]) in (3, 4, 5, 6, 7, 8, 10, 13) and not is_warm_up)


@each_source
def test_the_core_is_within_its_budget(language, path):
    assert budget.words(pupil_copy(path, language)) <= budget.MOST_WORDS


@pytest.mark.parametrize(("language", "path"), WHOLE_PROGRAMS)
def test_a_whole_program_needs_only_the_usual_libraries(language, path):
    code = "\n".join(cell.source for cell in load(path).cells if cell.cell_type == "code")
    imported = set(re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE))
    assert imported - sys.stdlib_module_names <= LIBRARIES
    first = next(cell.source for cell in load(path).cells if "import ipywidgets" in cell.source)
    assert "Slider(" in first  # All that is above it runs where there is no ipywidgets.


def test_lessons_02_and_03_ask_for_no_numpy():
    for paths in SOURCES.values():
        code = [c.source for p in paths[2:5] for c in load(p).cells if c.cell_type == "code"]
        assert not re.search(r"numpy|\bnp\.", "\n".join(code))


def test_every_exercise_is_in_a_lesson():
    code = "\n".join(cell.source for path in SOURCES["pt"] for cell in load(path).cells)
    in_the_releases_lessons_only = {"neighbour_counts", "nearest_offset", "division_size"}
    asked = set(re.findall(r'check\("(\w+)"', code))
    assert asked == set(EXERCISES) - in_the_releases_lessons_only


def test_every_exercise_of_format_3_is_still_known():
    released = json.loads((NOTEBOOKS.parent / "cellsim/teacher/released.json").read_bytes())
    code = "\n".join(cell.source for path in SOURCES["pt"] for cell in load(path).cells)
    own = {"glider_and", *re.findall(r'Exercise\(\s*"(\w+)"', code)}  # They come with their lesson.
    asked = {
        t["name"] for each in released["lessons"] if each["format"] == 3 for t in each["tasks"]
    }
    assert asked <= set(EXERCISES) | own and not set(released["retired"]) & set(EXERCISES)


COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
NEVER_EXPLAINED = (
    *(ast.Lambda, ast.Starred, ast.IfExp, ast.JoinedStr, ast.NamedExpr),
    *(ast.SetComp, ast.DictComp, ast.GeneratorExp),
)
EXPLAINED_IN = {ast.ListComp: 3, ast.Dict: 4}


def unexplained(source, lesson):
    for node in ast.walk(ast.parse(source)):
        fors = sum(isinstance(inner, ast.comprehension) for inner in ast.walk(node))
        if (
            isinstance(node, NEVER_EXPLAINED)
            or lesson < EXPLAINED_IN.get(type(node), 0)
            or getattr(node, "id", "") in ("map", "filter", "partial", "zip", "enumerate")
            or (isinstance(node, COMPREHENSIONS) and fors > 1)
            or (isinstance(node, ast.keyword) and node.arg is None)
        ):
            yield ast.unparse(node)


@each_source
def test_open_cells_use_only_python_that_has_been_explained(language, path):
    for cell in pupil_copy(path, language).cells:
        assert not re.search("inutile de lire|preciso ler", cell.source), cell.id
        if is_folded(cell):  # It only draws or times, and says which.
            assert cell.source.startswith("# ") and "\ncheck(" not in cell.source, cell.id
        elif cell.cell_type == "code":
            assert not list(unexplained(cell.source, int(path.name[:2]))), cell.id


@pytest.mark.parametrize("page", ["pt/nomes.md", "fr/noms.md"])
def test_the_page_of_names_runs_and_has_all_that_open_cells_use(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (NOTEBOOKS / page).read_text("utf-8")
    examples = re.findall(r"^\| `(.*?)` \|", text, re.MULTILINE)
    exec("\n".join([re.search("```python(.*?)```", text, re.DOTALL)[1], *examples]), {})
    plt.close("all")
    cells = [cell for path in lessons(NOTEBOOKS / page[:2]) for cell in load(path).cells]
    code = "\n".join(c.source for c in cells if c.cell_type == "code" and not is_folded(c))
    for module, name in re.findall(r"\b(life|automata|particles|plots|labs)\.(\w+)[(.]", code):
        assert f"{module}.{name}" in text or f"`{name}`" in text
