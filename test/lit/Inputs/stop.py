"""stop.py SIGNAL COMMAND...: sends the signal once the command's tools have been busy
for a while, and waits until they are gone. Gives the command's status or its signal."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

MARK = f"STOP={os.getpid()}"
ticks = {}


def living():
    """Also notes the CPU time of each process that has the mark."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if MARK.encode() in (process / "environ").read_bytes().split(b"\0"):
                fields = (process / "stat").read_text().rpartition(")")[2].split()
                ticks[process] = int(fields[11])
                found.append(process)
        except OSError:
            pass
    return found


def wait_until(holds, what):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, f"it never came to be that {what}"
        time.sleep(0.02)


run = subprocess.Popen(sys.argv[2:], env=os.environ | dict([MARK.split("=")]))
busy = 2 * os.sysconf("SC_CLK_TCK")
wait_until(lambda: living() and sum(ticks.values()) > busy, "the tool is busy")
run.send_signal(signal.Signals["SIG" + sys.argv[1]])
status = run.wait(timeout=60)
wait_until(lambda: not living(), "the tools are gone")
sys.exit(abs(status))
