"""The hardware, versions and durations that a run's figures belong to."""

import os
import platform
import re
import time
from pathlib import Path


def describe(servers, options):
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    cores = len(os.sched_getaffinity(0))
    return {
        "Date": time.strftime("%Y-%m-%d"),
        "Hardware": f"{model[1] if model else platform.machine()}, {cores} cores that the server and the load share, "
        f"{gigabytes:.0f} GB",
        "System": f"{platform.freedesktop_os_release()['PRETTY_NAME']}, Linux {platform.release()}",
        **{server.name: server.version() for server in servers},
        "Rounds": f"{options.rounds}, of which the figures are medians",
        "Durations": f"{options.warmup} s of warm-up and {options.seconds} s measured; {options.long} s in long rows",
    }
