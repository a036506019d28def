"""The `slices` engine: add whole shifted boards, one byte to a cell."""

from cellsim.life.boards import Board, framed
from cellsim.life.rules import Rule


def neighbours(board: Board, edges: str) -> Board:
    """The number of live neighbours of every cell."""
    frame = framed(board, edges)
    threes = frame[:-2] + frame[1:-1]
    threes += frame[2:]
    nines = threes[:, :-2] + threes[:, 1:-1]
    nines += threes[:, 2:]
    nines -= board
    return nines


def run(board: Board, generations: int, rule: Rule, edges: str) -> Board:
    for _generation in range(generations):
        board = rule.apply(board, neighbours(board, edges))
    return board
