import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cellsim import life

digits = st.sets(st.sampled_from("012345678")).map(lambda chosen: "".join(sorted(chosen)))
rules = st.just("B3/S23") | st.builds("B{}/S{}".format, digits, digits)
edges = st.sampled_from(["wrap", "dead"])


@pytest.mark.parametrize("engine", [*life.ENGINES[1:], "auto"])
@given(
    rows=st.integers(1, 7),
    columns=st.integers(1, 7) | st.sampled_from([63, 64, 65, 127, 128, 130]),
    seed=st.integers(0, 99),
    generations=st.integers(0, 5),
    rule=rules,
    edges=edges,
)
def test_engines_equal_the_loop(engine, rows, columns, seed, generations, rule, edges):
    board = life.random_board((rows, columns), seed=seed)
    before = board.copy()
    result = life.run(board, generations, rule=rule, edges=edges, engine=engine)
    assert np.array_equal(
        result, life.run(board, generations, rule=rule, edges=edges, engine="loop")
    )
    assert result.dtype == np.int64 and not np.shares_memory(result, board)
    assert np.array_equal(board, before)


@pytest.mark.parametrize("engine", life.ENGINES[3:])
@pytest.mark.parametrize("edges", ["wrap", "dead"])
@pytest.mark.parametrize("rule", ["B3/S23", "B0368/S125"])
def test_several_bands_threads_and_rounds(engine, edges, rule):
    board = np.asfortranarray(life.random_board((1030, 300), seed=1))
    expected = life.run(board, 70, rule=rule, edges=edges, engine="slices")
    assert np.array_equal(life.run(board, 70, rule=rule, edges=edges, engine=engine), expected)


@pytest.mark.parametrize(("side", "population"), [(50, 68), (100, 183), (200, 142)])
def test_r_pentomino_on_tori(side, population):
    assert life.run(life.pattern("R-pentomino").to_board((side, side)), 1103).sum() == population


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B3/S12345"])
@pytest.mark.parametrize(("edges", "grid"), [("wrap", "T"), ("dead", "P")])
def test_against_golly(golly, rule, edges, grid):
    board = life.random_board((30, 44), seed=2)
    body = life.Pattern.from_board(board).to_rle().partition("\n")[2]
    rle = golly(f"#CXRLE Pos=-22,-15\nx = 44, y = 30, rule = {rule}:{grid}44,30\n{body}", 40)
    ours = life.Pattern.from_board(life.run(board, 40, rule=rule, edges=edges))
    assert np.array_equal(ours.to_board(), life.parse(rle.partition("\n")[2]).to_board())


@pytest.mark.parametrize(
    "board", [[[0, 1], [1, 1]], [[False, True], [True, True]], ((0.0, 1.0), (1.0, 1.0))]
)
def test_lists_booleans_and_floats_are_boards(board):
    assert life.step(board, edges="dead").tolist() == [[1, 1], [1, 1]]


@pytest.mark.parametrize("rule", ["b3/s23", "B3S23", "S23/B3", "23/3", "Life", " B3 / S32 "])
def test_spellings_of_a_rule(rule):
    assert life.Pattern([], rule).rule == "B3/S23"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: life.step([[0, 1], [1]]), "ragged"),
        (lambda: life.step(np.zeros((2, 2, 2))), "2 dimensions.*has 3"),
        (lambda: life.step([[0, 255]]), "column 1 holds 255"),
        (lambda: life.step([[0, -1]]), "holds -1"),
        (lambda: life.step([[0.5, np.nan]]), "holds 0.5"),
        (lambda: life.step([["a"]]), "holds 'a'"),
        (lambda: life.step([[]]), "at least 1"),
        (lambda: life.step(life.pattern("glider")), "to_board"),
        (lambda: life.run([[1]], -1), "generations must be at least 0"),
        (lambda: life.run([[1]], 1.5), "whole number"),
        (lambda: life.step([[1]], rule="Lief"), "'Life'"),
        (lambda: life.step([[1]], rule="B9/S23"), "digits from 0 to 8"),
        (lambda: life.step([[1]], edges="warp"), "ones: 'wrap'"),
        (lambda: life.step([[1]], engine="slice"), "ones: 'slices'"),
        (lambda: life.pattern("glidr"), "ones: 'glider'"),
        (lambda: life.random_board((10**6, 10**6)), "too large"),
        (lambda: life.random_board((2, 2), density=2), "density must be from 0 to 1"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@given(seed=st.integers(0, 999), edges=edges)
def test_counters_make_a_generation(seed, edges):
    board = life.random_board((5, 8), seed=seed)
    counters = life.mark(board, edges=edges)
    assert np.array_equal(np.isin(counters, (life.BLACK, life.STACK)), board)
    assert np.array_equal(life.resolve(counters), life.step(board, edges=edges, engine="loop"))


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=100)


def test_small_jobs_load_no_compiler_and_no_display():
    done = python(
        "import sys; from cellsim import life, particles, automata\n"
        "life.run(life.random_board((80, 120)), 100)\n"
        "particles.run(particles.random_world(500), 10)\n"
        "print(sorted({'numba', 'matplotlib', 'ipywidgets'} & set(sys.modules)))"
    )
    assert done.stdout.strip() == "[]", done.stderr


def test_without_numba():
    done = python(
        "import sys; sys.modules['numba'] = None; from cellsim import life, particles\n"
        "print(life.ENGINES[-1], particles.ENGINES[-1]); life.step([[1]], engine='compiled')"
    )
    assert done.stdout.split() == ["bits", "tree"] and "needs numba" in done.stderr


def test_with_a_numba_that_cannot_be_imported(tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('no MSVCP140.dll')")
    done = python(
        f"import sys; sys.path.insert(0, {str(tmp_path)!r}); from cellsim import life\n"
        "from cellsim.common import compiler\n"
        "compiler._WORTH_COMPILING = 0\n"
        "print(life.run([[1, 1], [1, 1]], 9, edges='dead').sum(), life.ENGINES[-1])\n"
        "life.step([[1]], engine='compiled')"
    )
    assert done.stdout.split() == ["4", "bits"] and "(no MSVCP140.dll)" in done.stderr


@pytest.mark.parametrize(
    "job",
    [
        "life.run(life.random_board((2000, 2000)), 10**9, engine=life.ENGINES[-1])",
        "particles.run(particles.random_world(50_000), 10**9, engine=particles.ENGINES[-1])",
        "life.find_parent(life.random_board((50, 50), 0.45, seed=0))",
    ],
)
def test_interrupt_ends_a_long_run(job):
    done = python(
        "import _thread, signal, threading; from cellsim import life, particles\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # A background job ignores it.
        "life.step([[1]], engine=life.ENGINES[-1])\n"
        "particles.step(particles.random_world(1), engine=particles.ENGINES[-1])\n"
        f"threading.Timer(1, _thread.interrupt_main).start(); {job}"
    )
    assert done.stderr.strip().endswith("KeyboardInterrupt")
