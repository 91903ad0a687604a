"""What a crash of the game process costs its players, and what the journal takes of the disk."""

import contextlib
import json
import os
import signal
import statistics
import time

from ..targets import Row, Target
from .comparison import PIPELINED, PLAYTEST

JOIN = 6
SNAPSHOT = 4
RESUMED = 9105
KILLS = 5
RECORDER_MB = 256


def journal_mb(running):
    size = 0
    for file in (running.data / "journal").rglob("*"):
        with contextlib.suppress(FileNotFoundError):
            size += file.stat().st_size
    return size / 2**20


def seconds_to_snapshot(running, client):
    """Kills the game, and reads until the first snapshot after the notice that it goes on."""
    game = next(process["pid"] for process in running.status()["processes"] if process["role"] == "game")
    killed = time.monotonic()
    os.kill(game, signal.SIGKILL)
    while json.loads(client.receive())["retCode"] != RESUMED:
        pass
    while client.id_of(client.receive()) != SNAPSHOT:
        pass
    return time.monotonic() - killed


def recovery(load, played):
    def measure(trial):
        seconds, most_mb = [], 0
        with trial.serving() as running, trial.under_load(load):
            for kill in range(KILLS):
                # Unlike lengths of play, so that the kills fall at different distances from a checkpoint.
                until = time.monotonic() + (played(trial.options) if kill == 0 else 3 + 1.3 * kill)
                while time.monotonic() < until:
                    most_mb = max(most_mb, journal_mb(running))
                    time.sleep(0.05)
                with running.client(f"witness{kill}") as client:
                    client.send(client.frame(JOIN))
                    while client.id_of(client.receive()) != SNAPSHOT:
                        pass
                    seconds.append(seconds_to_snapshot(running, client))
        return {"median_s": statistics.median(seconds), "worst_s": max(seconds), "journal_mb": most_mb}

    return measure


ROWS = [
    Row(
        "recovery",
        f"From `kill -9` of the game to a player's next snapshot, {KILLS} times under the load of `lan`, the first "
        "after a long play; and the most that the journal had on disk.",
        recovery(PLAYTEST, lambda options: options.long),
        [Target("worst_s", "under", 3)],
    ),
    Row(
        "recovery-busy",
        "The same under the load of `pipelined`.",
        recovery(PIPELINED, lambda options: options.warmup),
        [Target("worst_s", "under", 6), Target("journal_mb", "at most", RECORDER_MB)],
    ),
]
