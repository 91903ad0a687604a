"""The figures of every round, and their medians."""

import statistics


class Missing(Exception):
    """A figure is not there, for the reason given."""


class Results:
    def __init__(self):
        # By row and server, each round's figures, or its {"error": why}.
        self.rounds = {}

    def add(self, row, server, outcome):
        self.rounds.setdefault(row, {}).setdefault(server, []).append(outcome)

    def error(self, row, server):
        """One failed round fails the measurement: a median of the others would flatter it."""
        return next((outcome["error"] for outcome in self.rounds[row][server] if "error" in outcome), None)

    def any_failed(self):
        return any(self.error(row, server) for row, servers in self.rounds.items() for server in servers)

    def medians(self, row, server):
        if server not in self.rounds[row]:
            raise Missing(f"{server} was not run")
        if self.error(row, server):
            raise Missing(f"{server} failed on {row}")
        rounds = self.rounds[row][server]
        return {figure: statistics.median(outcome[figure] for outcome in rounds) for figure in rounds[0]}
