"""Every row, in the order of a round."""

from . import bodies, comparison, fanout, idle, panel, past, recovery, ticks, transports, views, waits

_MODULES = (transports, bodies, fanout, idle, ticks, panel, waits, recovery, past, views)
_WIDE = [row for module in _MODULES for row in module.ROWS]

ROWS = {row.name: row for row in comparison.ROWS + _WIDE}
GROUPS = {
    "all": list(ROWS),
    "comparison": [row.name for row in comparison.ROWS],
    "wide": [row.name for row in _WIDE],
}
