"""What a row is, and how its figures are judged."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from .results import Missing

COMPARISONS = {
    "at least": operator.ge,
    "at most": operator.le,
    "under": operator.lt,
    "exactly": operator.eq,
}


@dataclass(frozen=True)
class Baseline:
    """What a figure is divided by: the highest of the peers', or with no peers the same server's own.

    It is the same figure of the same row, unless another is named.
    """

    peers: tuple[str, ...] = ()
    row: str | None = None
    figure: str | None = None

    def find(self, results, row, server, figure):
        """Returns its name and its value."""
        row, figure = self.row or row, self.figure or figure
        if not self.peers:
            return f"own {self.row or figure}", results.medians(row, server)[figure]
        run = [peer for peer in self.peers if peer in results.rounds[row]]
        if not run:
            raise Missing(f"{' or '.join(self.peers)} was not run")
        return max(((peer, results.medians(row, peer)[figure]) for peer in run), key=operator.itemgetter(1))


@dataclass(frozen=True)
class Target:
    """A limit on a figure, or with a baseline on its ratio to that."""

    figure: str
    comparison: str
    limit: float
    baseline: Baseline | None = None

    def is_met_by(self, value):
        return COMPARISONS[self.comparison](value, self.limit)


@dataclass(frozen=True)
class Row:
    """`measure` takes a Trial and returns figures by name. `needs` names the rows that its baselines are in."""

    name: str
    method: str
    measure: Callable
    targets: list[Target]
    peers: tuple[str, ...] = ()

    @property
    def needs(self):
        return {target.baseline.row for target in self.targets if target.baseline and target.baseline.row}
