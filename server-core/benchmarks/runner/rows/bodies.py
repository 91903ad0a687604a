"""What a message costs the server by its size."""

import itertools
import time

from .. import usage
from ..processes import Failed
from ..targets import Baseline, Row, Target

ECHO = 10
GAMES = ("json", "protobuf")
SIZES = {"20b": 20, "1kb": 1_000, "500kb": 500_000}
# 20 bytes of UTF-8 each. The second has characters of every length, and 500 KB of it still fits a message in JSON's
# escapes.
ALPHABETS = {"ascii": "lorem ipsum dolor si", "unicode": "lorem é 한글 😀"}
PIECE_BYTES = 32
# Long enough for the server to read each piece by itself.
PIECE_SECONDS = 20e-6
BYTES_IN_FLIGHT = 32_000


def whole(client, frame):
    """Small messages go several at a time, or their cost would be all in waking the server."""
    count = min(64, max(1, BYTES_IN_FLIGHT // len(frame)))
    client.send(frame * count)
    return [client.receive() for _ in range(count)]


def trickled(client, frame):
    for start in range(0, len(frame), PIECE_BYTES):
        client.send(frame[start : start + PIECE_BYTES])
        time.sleep(PIECE_SECONDS)
    return [client.receive()]


def nanos_per_byte(client, pids, deliver, text, seconds):
    frame = client.text_frame(ECHO, text)
    right, count = None, 0
    before, end = usage.cpu_seconds(pids), time.monotonic() + seconds
    while not count or time.monotonic() < end:
        for reply in deliver(client, frame):
            if reply != right and (client.id_of(reply) != ECHO or client.text_of(reply) != text):
                raise Failed("a body came back changed")
            right, count = reply, count + 1
    return (usage.cpu_seconds(pids) - before) * 1e9 / (count * len(text.encode()))


def bodies(trial):
    figures = {}
    for game in GAMES:
        with trial.serving(trial.server.game(game)) as running, running.client("echo") as client:
            pids = usage.family(running.pids)
            cases = list(itertools.product(DELIVERIES, ALPHABETS, SIZES))
            # The first pass is the warm-up, and the second replaces its figures.
            for seconds in (trial.options.warmup / len(cases), trial.options.seconds / 8):
                for deliver, alphabet, size in cases:
                    text = ALPHABETS[alphabet] * (SIZES[size] // 20)
                    figures[figure(game, deliver, alphabet, size)] = nanos_per_byte(
                        client, pids, deliver, text, seconds
                    )
    return figures


def figure(game, deliver, alphabet, size):
    return f"{game}_{deliver.__name__}_{alphabet}_{size}_ns_per_byte"


DELIVERIES = (whole, trickled)

ROWS = [
    Row(
        "bodies",
        f"The server's CPU time per byte of a text that it echoes, sent whole or in pieces of {PIECE_BYTES} bytes. "
        "The cost counts as linear if a byte of 500 KB costs at most twice as much as a byte of 1 KB.",
        bodies,
        [
            Target(figure(*case, "500kb"), "at most", 2, Baseline(figure=figure(*case, "1kb")))
            for case in itertools.product(GAMES, DELIVERIES, ALPHABETS)
        ],
    )
]
