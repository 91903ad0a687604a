"""The pipelined workload on the other protocol and transports."""

from ..targets import Baseline, Row, Target
from .comparison import PIPELINED

LIKE_JSON_OVER_TCP = [Target("replies_per_s", "at least", 0.8, Baseline(row="pipelined"))]


def protobuf(trial):
    with trial.serving(trial.server.game("protobuf")) as running:
        return trial.load(running, PIPELINED, "protobuf")


def websocket(trial):
    with trial.serving() as running:
        return trial.load(running, PIPELINED, "websocket")


def nio(trial):
    with trial.serving(settings=["network.transport=nio"]) as running:
        return trial.load(running, PIPELINED)


ROWS = [
    Row("protobuf", "`pipelined`, on a protobuf game with the arena's input and answer.", protobuf, LIKE_JSON_OVER_TCP),
    Row("websocket", "`pipelined`, as JSON over WebSocket.", websocket, LIKE_JSON_OVER_TCP),
    Row(
        "nio",
        "`pipelined`, on the NIO transport that Windows gets.",
        nio,
        [Target("replies_per_s", "at least", 5, Baseline(("colyseus",), row="pipelined"))],
    ),
]
