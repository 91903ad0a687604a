"""What doing nothing costs."""

import contextlib
import time

from .. import screen, usage
from ..processes import Failed
from ..targets import Row, Target

CONNECTIONS = 10_000


def connections(trial):
    # Idle players send nothing, not even heartbeats.
    settings = ["limits.idleSeconds=3600", f"limits.connectionsPerAddress={CONNECTIONS + 1}"]
    with trial.serving(settings=settings) as running, contextlib.ExitStack() as clients:
        pids = usage.family(running.pids)
        # Reading the heap takes memory, so each reading of the processes comes after one of the heap.
        heap, pss = usage.live_heap_kb(pids), usage.pss_kb(pids)
        for number in range(CONNECTIONS):
            clients.enter_context(running.client(f"idle{number}"))
        time.sleep(trial.options.warmup / 4)
        figures = {
            "cpu_percent": percent_of_core(trial.options.seconds / 2, pids)[0],
            "pss_kb_each": (usage.pss_kb(pids) - pss) / CONNECTIONS,
            "live_heap_kb_each": (usage.live_heap_kb(pids) - heap) / CONNECTIONS,
        }
        if (players := running.status()["traffic"]["players"]) != CONNECTIONS:
            raise Failed(f"{players} players were connected at the end")
        return figures


def idle_server(trial):
    with trial.serving() as running:
        time.sleep(trial.options.warmup)
        return {"cpu_percent": percent_of_core(trial.options.seconds, usage.family(running.pids))[0]}


def idle_panel(trial):
    with screen.panel(trial) as running:
        time.sleep(trial.options.warmup)
        alone, together = percent_of_core(trial.options.seconds, running.pids[:1], usage.family(running.pids))
        return {"panel_cpu_percent": alone, "with_server_cpu_percent": together}


def percent_of_core(seconds, *groups):
    before = [usage.cpu_seconds(pids) for pids in groups]
    time.sleep(seconds)
    return [100 * (usage.cpu_seconds(pids) - used) / seconds for pids, used in zip(groups, before, strict=True)]


ROWS = [
    Row(
        "connections",
        f"The growth of all processes' memory (PSS), and of their live heaps, with {CONNECTIONS:,} silent players "
        "logged in. The kernel's socket memory is in neither.",
        connections,
        [Target("pss_kb_each", "under", 10), Target("live_heap_kb_each", "under", 10)],
    ),
    Row(
        "idle",
        "The share of a core that all processes of `serve` take with no players.",
        idle_server,
        [Target("cpu_percent", "under", 2)],
    ),
    Row(
        "idle-panel",
        "The same for the panel's process, on its Overview page, drawn in software on Xvfb.",
        idle_panel,
        [Target("panel_cpu_percent", "under", 5)],
    ),
]
