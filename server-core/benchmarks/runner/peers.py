"""The servers that Lanyard is compared with. Each is installed once, from the package registries."""

import contextlib
import json
import os
import shutil
import time
from pathlib import Path
from xml.etree import ElementTree

from . import tools
from .processes import PORT, Failed, await_port, background, output, wait_for


class Peer:
    def __init__(self, scratch):
        self.scratch = scratch
        self.pids = []

    @contextlib.contextmanager
    def serving(self, log):
        with background([*self.command(), PORT], log) as process:
            await_port(process, log)
            self.settle()
            self.pids = [process.pid]
            yield self

    def settle(self):
        time.sleep(0.5)

    def install(self, product, command, **popen):
        """Builds a copy of the peer's folder in the cache, unless the same sources have been built there."""
        source, folder = tools.HERE / "peers" / self.name, tools.cache(self.name)
        copies = {file: folder / file.relative_to(source) for file in source.rglob("*") if file.is_file()}
        same = all(copy.exists() and copy.read_bytes() == file.read_bytes() for file, copy in copies.items())
        if not same or not (folder / product).exists():
            shutil.rmtree(folder)
            shutil.copytree(source, folder)
            output(command, timeout=900, cwd=folder, **popen)
        return folder


class Floor(Peer):
    name = "floor"
    protocol = "json"

    def build(self):
        tools.compile_c(self.scratch, "floor", [tools.HERE / "peers/floor.c"])

    def command(self):
        return [self.scratch / "floor"]

    def version(self):
        return output(["gcc", "--version"]).splitlines()[0]


class Colyseus(Peer):
    name = protocol = "colyseus"

    def build(self):
        self.folder = self.install("node_modules/.bin/node", ["npm", "install", "--no-audit", "--no-fund"])
        self.node = self.folder / "node_modules/.bin/node"

    def command(self):
        return ["env", "NODE_ENV=production", self.node, self.folder / "server.js"]

    def version(self):
        core = json.loads((self.folder / "node_modules/@colyseus/core/package.json").read_text())
        return f"{core['version']} on Node {output([self.node, '--version']).strip()}"


class IoGame(Peer):
    name = protocol = "iogame"

    def build(self):
        home = os.environ.get("IOGAME_JAVA_HOME") or min(Path("/usr/lib/jvm").glob("*2[1-9]*"), default=None)
        if not home:
            raise Failed("ioGame needs a JDK 21 or newer: set IOGAME_JAVA_HOME, or leave it out of --peers")
        self.java = Path(home, "bin/java")
        pom = tools.cache(self.name) / "pom.xml"
        maven = [tools.CHECKOUT / "mvnw", "-B", "-q", "-f", pom, "compile", "dependency:copy-dependencies"]
        self.folder = self.install("target/dependency", maven, env=os.environ | {"JAVA_HOME": str(home)})

    def settle(self):
        """It listens before its logic has registered."""

        def answers():
            with contextlib.suppress(Failed):
                return output([self.scratch / "wireload", *f"-P iogame -p {PORT} -c 1 -r 10 -W 0 -d 1".split()])

        time.sleep(4)
        wait_for("ioGame's logic", answers, pause=0.5)

    def command(self):
        return [self.java, "-cp", f"{self.folder}/target/classes:{self.folder}/target/dependency/*", "peer.Peer"]

    def version(self):
        version = ElementTree.parse(self.folder / "pom.xml").findtext(".//{*}dependency/{*}version")
        return f"{version} on {tools.java_version(self.java)}"


PEERS = {peer.name: peer for peer in (Floor, Colyseus, IoGame)}
