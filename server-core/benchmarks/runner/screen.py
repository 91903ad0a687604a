"""The real panel on a screen that nobody sees."""

import contextlib
import socket

from .processes import Failed, background, wait_for

DISPLAY = 97


@contextlib.contextmanager
def panel(trial, game="arena", settings=()):
    # That leaves X only its abstract socket, which belongs to the run's own network namespace.
    private = ["-nolock", "-nolisten", "tcp", "-nolisten", "unix"]
    with background(["Xvfb", f":{DISPLAY}", "-screen", "0", "1920x1080x24", *private], trial.log):
        wait_for(f"Xvfb; see {trial.log}", _is_open)
        with trial.serving(game, settings, display=f":{DISPLAY}") as running:
            if "No window can open" in trial.log.read_text():
                raise Failed(f"the panel could not open; see {trial.log}")
            try:
                yield running
            finally:
                # The panel prints no log, and its data folder is about to go.
                with trial.log.open("ab") as log:
                    log.write((running.data / "logs/lanyard.log").read_bytes()[-100_000:])


def _is_open():
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(f"\0/tmp/.X11-unix/X{DISPLAY}") == 0
