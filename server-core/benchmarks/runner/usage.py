"""What processes cost, by /proc and jcmd."""

import contextlib
import ctypes
import re
import time
from pathlib import Path

from . import tools
from .processes import Failed, output


def family(pids):
    """These processes and their descendants."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    found = list(pids)
    for pid in found:
        found += [child for child, parent in parents.items() if parent == pid]
    return found


def cpu_seconds(pids):
    """By the processes' own clocks, which count nanoseconds where /proc counts hundredths."""
    total, clock = 0, ctypes.c_int()
    for pid in pids:
        if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) != 0:
            raise Failed(f"process {pid} has ended")
        total += time.clock_gettime(clock.value)
    return total


def pss_kb(pids):
    return sum(int(re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) for pid in pids)


def jcmd(pid, *words, **popen):
    return output([tools.jdk("jcmd"), pid, *words], **popen)


def live_heap_kb(pids):
    """What the JVMs among these processes hold after a full collection."""
    jvms = [pid for pid in pids if Path(f"/proc/{pid}/exe").resolve().name == "java"]
    return sum(int(jcmd(pid, "GC.class_histogram").split()[-1]) for pid in jvms) / 1024
