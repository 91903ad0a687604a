"""Messages that go to many players."""

from ..targets import Row, Target


def relay(players, senders, hz):
    def measure(trial):
        with trial.serving(trial.server.game("json")) as running:
            figures = trial.load(running, f"-c {players} -s {senders} -r {hz}", "relay")
            return {
                "encodings_per_send": float(running.ctl("encodings")),
                "server_cpu_us_per_recipient": figures["server_cpu_us_per_reply"],
                "deliveries_per_s": figures["replies_per_s"],
                "delivered_percent": 100 * figures["replies_per_s"] / (players * senders * hz),
                **{name: figures[name] for name in ("p50_us", "p99_us", "server_cores")},
            }

    return measure


ENCODED_ONCE = Target("encodings_per_send", "exactly", 1)

ROWS = [
    Row(
        "broadcast",
        "One message to 1,000 players, 25 times a second. It holds a list that counts how often an encoder reads it.",
        relay(players=1000, senders=1, hz=25),
        [ENCODED_ONCE],
    ),
    Row(
        "all-to-all",
        "32 players who each send 60 messages a second to all 32, timed from the planned send to each arrival.",
        relay(players=32, senders=32, hz=60),
        [ENCODED_ONCE, Target("p99_us", "under", 5000)],
    ),
]
