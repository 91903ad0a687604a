"""What keeping views in step costs."""

import contextlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from ..processes import Failed
from ..targets import Row, Target

PLAYERS = 12
VIEW_UPDATE = -7
# By name, the game and its room type.
CASES = {
    "map": ("json", "AsMap"),
    "list": ("json", "AsList"),
    "per_player": ("json", "PerPlayer"),
    "protobuf_map": ("protobuf", "AsMap"),
    "protobuf_list": ("protobuf", "AsList"),
}


def views(trial):
    return {f"{name}_{figure}": value for name, case in CASES.items() for figure, value in sync(trial, *case).items()}


def sync(trial, game, room_type):
    with trial.serving(trial.server.game(game)) as running, contextlib.ExitStack() as stack:
        clients = [stack.enter_context(running.client(f"viewer{n}", sync=True)) for n in range(PLAYERS)]
        for client in clients:
            enter(client, room_type)
        done = threading.Event()
        watching = stack.enter_context(ThreadPoolExecutor(1)).submit(watch, clients, done)
        stack.callback(done.set)
        time.sleep(trial.options.warmup)
        before = running.status()["loop"]
        time.sleep(trial.options.seconds / 2)
        after = running.status()["loop"]
        done.set()
        patch_bytes = watching.result()
        # Last, so that the things have moved and their numbers are as long as those in the patches.
        whole_bytes = enter(stack.enter_context(running.client("latecomer", sync=True)), room_type)
    if after["rooms"] != 1:
        raise Failed(f"the players were in {after['rooms']} rooms")
    return {
        "tick_ms": (after["tickNanos"] - before["tickNanos"]) / (after["ticks"] - before["ticks"]) / 1e6,
        "bytes_percent": 100 * patch_bytes / whole_bytes,
        "whole_bytes": whole_bytes,
    }


def enter(client, room_type):
    """Returns the size of the whole view."""
    client.send(client.room_request(room_type))
    return len(next_update(client))


def next_update(client):
    while client.id_of(frame := client.receive()) != VIEW_UPDATE:
        pass
    return frame


def watch(clients, done):
    """Returns the mean size of an update. Every tick changes the view, so that is what a tick sends a player."""
    sizes = []
    while not done.is_set():
        sizes += [len(next_update(client)) for client in clients]
    return sum(sizes) / len(sizes)


ROWS = [
    Row(
        "views",
        f"{PLAYERS} players see 1,000 things, of which 10 move in each tick. Bytes are an update's against the whole "
        "view's, on the wire. The time is the server's own mean for a tick with its sync.",
        views,
        [
            Target(f"{name}_{figure}", "under", limit)
            for name in CASES
            for figure, limit in [("bytes_percent", 3), ("tick_ms", 1)]
        ],
    )
]
