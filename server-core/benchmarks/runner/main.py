"""One run: build, leave the network, measure round by round, report."""

import ctypes
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from . import machine, report, tools
from .lanyard import Lanyard
from .options import parse
from .peers import PEERS
from .processes import Failed
from .results import Results
from .trial import Trial

CLONE_NEWNET = 0x40000000


def main():
    options = parse()
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("The benchmarks need Linux, and root to make a network namespace (try `unshare --map-root-user`).")
    # As an exception, so that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory(prefix="lanyard-benchmarks-") as scratch:
            return run(options, Path(scratch))
    except Failed as failure:
        sys.exit(f"Nothing was measured: {failure}")
    except KeyboardInterrupt:
        return 130


def run(options, scratch):
    lanyards = [Lanyard(name, [*options.set, *words], scratch) for name, words in [("lanyard", []), *options.server]]
    peers = [PEERS[name](scratch) for name in options.peers if any(name in row.peers for row in options.rows)]
    tools.compile_c(scratch, "wireload", (tools.HERE / "wireload").glob("*.c"))
    for server in [*peers, *lanyards]:
        say(f"Building {server.name}.")
        server.build()
    facts = machine.describe([*lanyards, *peers], options)
    isolate()

    logs = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=tools.cache("logs")))
    say(f"The servers' output is in {logs}.")
    results = Results()
    for number in range(1, options.rounds + 1):
        for row in options.rows:
            for server in [*(peer for peer in peers if peer.name in row.peers), *lanyards]:
                started = time.monotonic()
                trial = Trial(server, options, scratch, logs / f"{row.name}-{server.name}-{number}.log")
                outcome = measure(row, trial)
                results.add(row.name, server.name, outcome)
                say(f"{number}/{options.rounds} {row.name} {server.name} ({time.monotonic() - started:.0f} s): "
                    + report.brief(outcome))  # fmt: skip
                if options.json:
                    options.json.write_text(json.dumps({"setup": facts, "rounds": results.rounds}, indent=1))
    print(report.markdown(facts, options.rows, [lanyard.name for lanyard in lanyards], results))
    return 1 if results.any_failed() else 0


def measure(row, trial):
    try:
        return row.measure(trial)
    except Failed as failure:
        return {"error": str(failure)}
    except Exception as failure:  # One broken row must not cost an hour of others.
        return {"error": f"{type(failure).__name__}: {failure}"}


def isolate():
    """Moves this process, and all that it starts from now on, into a network that has only loopback."""
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET) != 0:
        raise Failed(f"cannot make a network namespace: {os.strerror(ctypes.get_errno())}")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


def say(text):
    print(text, file=sys.stderr, flush=True)
