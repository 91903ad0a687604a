"""How punctual ticks are."""

import json

from ..targets import Row, Target
from .comparison import PLAYTEST


def ticks(trial):
    with trial.serving(trial.server.game("json")) as running:
        trial.load(running, PLAYTEST, seconds=trial.options.long)
        return json.loads(running.ctl("lateness", trial.options.warmup))


ROWS = [
    Row(
        "ticks",
        "How long after its place on a 40 ms grid each tick starts, under the load of `lan` with the recorder on. The "
        "grid passes through each room's most punctual tick. A run of a minute includes a checkpoint.",
        ticks,
        [Target("late_p99_ms", "under", 2)],
    )
]
