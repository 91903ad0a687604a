"""Every row, in the order of a round."""

from . import bodies, comparison, fanout, idle, panel, ticks, transports, views, waits

_WIDE = [row for module in (transports, bodies, fanout, idle, ticks, panel, waits, views) for row in module.ROWS]

ROWS = {row.name: row for row in comparison.ROWS + _WIDE}
GROUPS = {
    "all": list(ROWS),
    "comparison": [row.name for row in comparison.ROWS],
    "wide": [row.name for row in _WIDE],
}
