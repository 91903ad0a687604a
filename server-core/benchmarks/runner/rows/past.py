"""Looking into half an hour of play, beside a running game."""

import json
import time

from .. import tools
from ..processes import output
from ..targets import Row, Target
from .comparison import PLAYTEST
from .panel import build_agent


def past(trial):
    server = trial.server
    app = server.checkout / "target/app"
    folder = server.new_folder()
    recording = folder / "long.lanyard"
    # The panel has the class archive from its launcher, and passes it on to the replay process.
    archive = [f"-XX:SharedArchiveFile={app}/lanyard.jsa", f"-Dlanyard.archive={app}/lanyard.jsa", "-Xlog:disable"]
    java = [tools.jdk("java"), "-XX:+UseSerialGC", *archive, "-cp", f"{app}/lib/*:{build_agent(server)}"]

    def probe(name, *arguments):
        return output([*java, f"dev.lanyard.benchmarks.probe.{name}", *arguments], timeout=500, env=server.environment)

    probe("LongPlay", app / "games/arena.jar", folder, recording)
    with trial.serving(server.game("json")) as running, trial.under_load(PLAYTEST):
        time.sleep(trial.options.warmup)
        figures = json.loads(probe("LookBack", recording, running.data))
        return figures | json.loads(running.ctl("lateness", trial.options.warmup))


ROWS = [
    Row(
        "past",
        "The panel's replay process on a recording of 30 minutes of the arena, which is made faster than real time by "
        "30 players who send what its bots do, with random aim. It opens it, seeks to 30 random times and steps back "
        "20 ticks from each, with the state and 200 rows every time, and finds every change of one unit's life. Then it "
        "follows the journal of the game of `ticks`, which runs all the while and whose lateness is measured.",
        past,
        [
            Target("open_s", "under", 2),
            Target("seek_p50_ms", "under", 300),
            Target("seek_worst_ms", "under", 300),
            Target("step_back_p50_ms", "under", 100),
            Target("step_back_worst_ms", "under", 100),
            Target("history_s", "under", 10),
            Target("late_p99_ms", "under", 2),
        ],
    )
]
