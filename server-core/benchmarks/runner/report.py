"""The results as Markdown."""

from .results import Missing


def markdown(facts, rows, lanyards, results):
    verdicts = [_verdict(row, target, name, results) for row in rows for target in row.targets for name in lanyards]
    parts = [
        "## Setup",
        "\n".join(f"- {name}: {fact}" for name, fact in facts.items()),
        "## Targets",
        _table(["Row", "Figure", "Server", "Target", "Measured", "Compared with", "Ratio", "Met"], verdicts),
        "## Figures",
    ]
    for row in rows:
        parts += [f"### {row.name}", row.method, *_figures(row, results)]
    return "\n\n".join(parts)


def brief(outcome):
    if "error" in outcome:
        return f"FAILED: {outcome['error']}"
    return " ".join(f"{figure}={_number(value)}" for figure, value in outcome.items())


def _verdict(row, target, server, results):
    wanted = f"{target.comparison} {_number(target.limit)}{'x' if target.baseline else ''}"
    cells = [row.name, target.figure, server, wanted]
    if results.error(row.name, server):
        return [*cells, "", "", "", "**failed**"]
    value = results.medians(row.name, server)[target.figure]
    cells.append(_number(value))
    if not target.baseline:
        return [*cells, "", "", _met(target, value)]
    try:
        name, base = target.baseline.find(results, row.name, server, target.figure)
    except Missing as missing:
        return [*cells, str(missing), "", "**unknown**"]
    if base == 0:
        return [*cells, f"{name}: 0", "", "**unknown**"]
    return [*cells, f"{name}: {_number(base)}", f"{_number(value / base)}x", _met(target, value / base)]


def _met(target, value):
    return "yes" if target.is_met_by(value) else "**no**"


def _figures(row, results):
    errors = {server: results.error(row.name, server) for server in results.rounds[row.name]}
    medians = {server: results.medians(row.name, server) for server, error in errors.items() if not error}
    if medians:
        figures = next(iter(medians.values()))
        yield _table(["", *medians], [[name, *(_number(of[name]) for of in medians.values())] for name in figures])
    yield from (f"**{server} failed:** {error}" for server, error in errors.items() if error)


def _table(head, lines):
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [head, ["---"] * len(head), *lines])


def _number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
