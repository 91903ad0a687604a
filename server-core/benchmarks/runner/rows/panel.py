"""The panel under more than any playtest gives it."""

import contextlib
import json

from .. import screen, tools, usage
from ..processes import Failed, output, wait_for
from ..targets import Baseline, Row, Target

PLAYERS = 2000
# Each load generator logs its players in one after another, which is slow beside a busy panel.
LOADS = 8
LINES_PER_SECOND = 50_000


def panel(trial):
    agent = build_agent(trial.server)
    # The first players are silent until the last have logged in.
    window = screen.panel(trial, trial.server.game("json"), ["limits.idleSeconds=120"])
    with window as running, contextlib.ExitStack() as loads:
        for _ in range(LOADS):
            loads.enter_context(trial.under_load(f"-c {PLAYERS // LOADS} -r 1"))
        wait_for(f"{PLAYERS} players", lambda: running.status()["traffic"]["players"] == PLAYERS, pause=2)
        running.ctl("flood", LINES_PER_SECOND)
        process = running.pids[:1]
        first_visits = tour(running, agent, trial.options.warmup)
        early = {"live_heap_early_mb": usage.live_heap_kb(process) / 1024, "pss_early_mb": usage.pss_kb(process) / 1024}
        stalls = tour(running, agent, trial.options.long // 2)
        late = {"live_heap_late_mb": usage.live_heap_kb(process) / 1024, "pss_late_mb": usage.pss_kb(process) / 1024}
        return {
            "worst_stall_ms": max(stalls.values()),
            **{f"{page}_stall_ms": millis for page, millis in stalls.items()},
            "first_visit_stall_ms": max(first_visits.values()),
            **early,
            **late,
            "lines_logged_per_s": float(running.ctl("rate")),
            "lines_dropped": running.status()["droppedLogLines"],
        }


def build_agent(lanyard):
    folder = lanyard.new_folder()
    libraries = ":".join(map(str, (lanyard.checkout / "target/app/lib").glob("*.jar")))
    sources = (tools.HERE / "probe").rglob("*.java")
    output([tools.jdk("javac"), "-proc:none", "-cp", libraries, "-d", folder / "classes", *sources])
    (folder / "manifest").write_text("Agent-Class: dev.lanyard.benchmarks.probe.PageTour\n")
    output([tools.jdk("jar"), "cfm", "agent.jar", "manifest", "-C", "classes", "."], cwd=folder)
    return folder / "agent.jar"


def tour(running, agent, seconds):
    """Each page's longest stall. The agent runs only during this call, so it never sees a reading of the heap."""
    result = running.lanyard.new_folder() / "stalls.json"
    said = usage.jcmd(running.pids[0], "JVMTI.agent_load", agent, f"{seconds}:{result}", timeout=seconds + 120)
    if not result.exists():
        raise Failed(f"the tour of the pages did not finish: {' '.join(said.split())}")
    return json.loads(result.read_text())


ROWS = [
    Row(
        "panel",
        f"The panel on Xvfb with {PLAYERS:,} players and {LINES_PER_SECOND:,} log lines a second. An agent opens each "
        "live page in turn, in the warm-up and again afterwards, and every 5 ms times a wait for the JavaFX thread. "
        "Memory counts as flat if the panel's live heap grows by at most a tenth during the second tour.",
        panel,
        [
            Target("worst_stall_ms", "at most", 100),
            Target("first_visit_stall_ms", "at most", 100),
            Target("live_heap_late_mb", "at most", 1.1, Baseline(figure="live_heap_early_mb")),
        ],
    )
]
