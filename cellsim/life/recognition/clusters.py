"""Cutting a pattern into clusters that leave one another alone, and telling where each goes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cellsim.life import plane
from cellsim.life.rules import Rule

_REACH = 2  # Cells further apart have no neighbour in common.


@dataclass(frozen=True)
class Clusters:
    """One row for each cluster. A steady one comes back whole, in its place or further on."""

    low: plane.Cells  # the corners of the box that it sweeps
    high: plane.Cells
    velocity: NDArray[np.float64]  # rows and columns a generation
    steady: NDArray[np.bool_]
    restless: plane.Cells  # the cells of all the others

    def meets(self, low: plane.Cells, high: plane.Cells, velocity: object) -> NDArray[np.bool_]:
        """Which clusters will come within reach of a moving box, among those of another pace."""
        closing = np.asarray(velocity) - self.velocity
        near, far = self.low - high - _REACH - 0.5, self.high - low + _REACH + 0.5
        with np.errstate(divide="ignore"):  # Standing still, it overlaps for ever or never.
            enters, leaves = np.sort([near / closing, far / closing], axis=0)
        meeting = np.maximum(enters.max(axis=1), 0) < leaves.min(axis=1)
        return np.asarray(meeting & closing.any(axis=1))

    def run_into(self, keys: plane.Keys) -> bool:
        """Whether any of these cells, standing still, lies ahead of a ship and in its lane."""
        cells = plane.to_cells(keys)
        for low, high, velocity in zip(self.low, self.high, self.velocity):
            across = np.array([velocity[1], -velocity[0]]) / np.abs(velocity).max()
            offsets = cells - (low + high) / 2
            half_lane = np.abs(across) @ ((high - low) / 2 + _REACH)
            if ((offsets @ velocity > 0) & (np.abs(offsets @ across) <= half_lane)).any():
                return True
        return False

    def will_collide(self) -> bool:
        ships = np.flatnonzero(self.steady & self.velocity.any(axis=1))
        return any(
            (self.meets(self.low[i], self.high[i], self.velocity[i]) & self.steady).any()
            for i in ships
        )


def clusters(keys: plane.Keys, rule: Rule, period: int) -> Clusters:
    """The clusters over the next `period` generations."""
    from scipy.sparse import coo_array, csgraph  # Slow to load, and few lessons need them.
    from scipy.spatial import cKDTree

    later = swept = keys
    for _generation in range(period):
        later = plane.step(later, rule)
        swept = np.union1d(swept, later)
    cells = plane.to_cells(swept)
    i, j = cKDTree(cells).query_pairs(_REACH, p=np.inf, output_type="ndarray").T
    links = coo_array((np.ones(len(i), bool), (i, j)), shape=(len(cells), len(cells)))
    count, labels = csgraph.connected_components(links, directed=False)

    def grouped(some: plane.Keys) -> list[plane.Keys]:
        own = labels[np.searchsorted(swept, some)]
        ends = np.cumsum(np.bincount(own, minlength=count))
        return np.split(some[np.argsort(own, kind="stable")], ends[:-1])

    shifts = [shift(old, new) for old, new in zip(grouped(keys), grouped(later))]
    steady = np.array([each is not None for each in shifts])
    low, high = np.full((count, 2), cells.max()), np.full((count, 2), cells.min())
    np.minimum.at(low, labels, cells)
    np.maximum.at(high, labels, cells)
    velocity = np.array([each or (0, 0) for each in shifts]) / period
    restless = keys[~steady[labels[np.searchsorted(swept, keys)]]]
    return Clusters(low, high, velocity, steady, plane.to_cells(restless))


def shift(old: plane.Keys, new: plane.Keys) -> tuple[int, int] | None:
    """By how many rows and columns the cells have moved, if that is all that they have done."""
    if len(old) != len(new) or not len(old) or (new - old != new[0] - old[0]).any():
        return None
    rows, columns = plane.to_cells(new[:1] - old[:1])[0].tolist()
    return rows, columns
