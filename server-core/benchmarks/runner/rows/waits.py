"""How long a developer waits: for a start, a reload and a replay."""

import json
import re
import statistics
import time

from ..processes import Failed, wait_for
from ..targets import Row, Target
from .comparison import PLAYTEST

INPUT = 3
REFUSAL = "Join a room first."
RELOADS = 4


def arena_folder(lanyard):
    folder = lanyard.new_folder() / "arena"
    lanyard.command("new", folder, "--from", "arena")
    return folder


def start(trial):
    folder = arena_folder(trial.server)
    figures = {}
    for figure, game in [("arena_s", "arena"), ("folder_to_compile_s", folder), ("folder_unchanged_s", folder)]:
        with trial.serving(game) as running:
            figures[figure] = running.start_seconds
    return figures


def reload(trial):
    folder = arena_folder(trial.server)
    # Compiled beforehand, as on most days, so that the start does not warm the compiler up for the first reload.
    trial.server.command("gen", folder)
    source = next(folder.rglob("Lobby.java"))
    original = source.read_text()
    if REFUSAL not in original:
        raise Failed(f"the arena's Lobby no longer says {REFUSAL!r}")

    def seconds_to_hear(client, text):
        def heard():
            client.send(client.frame(INPUT))
            return json.loads(client.receive())["reason"] == text

        saved = time.monotonic()
        source.write_text(original.replace(REFUSAL, text))
        wait_for("the new code", heard, seconds=25)
        seconds = time.monotonic() - saved
        time.sleep(0.5)
        return seconds

    with trial.serving(folder) as running, trial.under_load(PLAYTEST):
        time.sleep(trial.options.warmup)
        with running.client("author") as client:
            first, *later = [seconds_to_hear(client, f"Edit {number}.") for number in range(RELOADS)]
    return {"first_s": first, "later_s": statistics.median(later)}


def replay(trial):
    recording = trial.server.new_folder() / "playtest.lanyard"
    with trial.serving() as running:
        played = trial.load(running, PLAYTEST, warmup=0, seconds=trial.options.long)
        running.ctl("bug", recording)
    started = time.monotonic()
    said = trial.server.command("replay", recording)
    seconds = time.monotonic() - started
    events = int(re.search(r"([\d,]+) events", said)[1].replace(",", ""))
    if events < played["replies_per_s"] * trial.options.long:
        raise Failed(f"the recording has only {events} events, which is not the whole playtest")
    return {"replay_s": seconds, "recorded_s": trial.options.long, "events": events}


ROWS = [
    Row(
        "start",
        "From running the launcher to the answer to a login, with a new data folder: for the bundled arena, and for a "
        "game folder made from it.",
        start,
        [Target("arena_s", "at most", 1), Target("folder_unchanged_s", "at most", 1)],
    ),
    Row(
        "reload",
        "From saving a source file of the arena to the first answer from the new code, under the load of `lan`.",
        reload,
        [Target("first_s", "at most", 1), Target("later_s", "at most", 1)],
    ),
    Row(
        "replay",
        "`lanyard replay` of a recording of `lan`, from start to exit. The target is for 60 s of play.",
        replay,
        [Target("replay_s", "at most", 2)],
    ),
]
