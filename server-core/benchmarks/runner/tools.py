"""Where things are, and the compilers."""

import os
import shutil
from pathlib import Path

from .processes import Failed, output

HERE = Path(__file__).resolve().parent.parent
CHECKOUT = HERE.parent.parent


def cache(name):
    """A folder that outlasts the run."""
    folder = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "lanyard-benchmarks", name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def jdk(program):
    """A program of the JDK that the launcher uses."""
    java = shutil.which(Path(os.environ["JAVA_HOME"], "bin/java") if os.environ.get("JAVA_HOME") else "java")
    if not java:
        raise Failed("there is no JDK on the PATH or in JAVA_HOME")
    return Path(java).resolve().with_name(program)


def java_version(java):
    return output([java, "--version"]).splitlines()[0]


def compile_c(folder, name, sources):
    output(["gcc", "-O2", "-flto", "-o", folder / name, *sources])
