"""Every row, in the order of a round."""

from . import comparison, transports

_WIDE = [row for module in (transports,) for row in module.ROWS]

ROWS = {row.name: row for row in comparison.ROWS + _WIDE}
GROUPS = {
    "all": list(ROWS),
    "comparison": [row.name for row in comparison.ROWS],
    "wide": [row.name for row in _WIDE],
}
