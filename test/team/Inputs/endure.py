"""endure.py TRIAL COMMAND...: holds a nightly run, with --state=state, to a promise."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

STATE = Path("state/state.json")
MARK = f"ENDURE={os.getpid()}"


def start(command, duration="1h"):
    return subprocess.Popen(
        [*command, "--state=state", f"--time={duration}"],
        env=os.environ | dict([MARK.split("=")]),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def wait_until(holds, what):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, f"it never came to be that {what}"
        time.sleep(0.02)


def findings():
    records = json.loads(STATE.read_text())["findings"] if STATE.exists() else []
    return {(r["property"], r["kind"], r["site"], r["status"]) for r in records}


def any_worker_lives():
    for environment in Path("/proc").glob("[0-9]*/environ"):
        try:
            if MARK.encode() in environment.read_bytes().split(b"\0"):
                return True
        except OSError:
            pass
    return False


def reports_the_crash(run):
    assert "new [crash]" in run.communicate(timeout=60)[0] and run.returncode == 1


def kills(command):
    moments = random.Random(1)
    recorded = set()
    for _ in range(50):
        run = start(command)
        time.sleep(moments.choice([0.2, 0.2, 0.5, 2]) * moments.random())
        assert run.poll() is None, run.stdout.read()
        run.kill()
        run.wait()
        wait_until(lambda: not any_worker_lives(), "the workers are gone")
        assert recorded <= findings()
        recorded = findings()
    run = start(command, "1s")
    reports_the_crash(run)
    assert recorded <= findings()
    assert not [path for path in Path("state").rglob("*.unfinished*")]


def interrupt(command):
    run = start(command)
    wait_until(findings, "something is found")
    second = start(command)
    assert "another nightly run" in second.communicate()[0] and second.returncode == 2
    run.send_signal(signal.SIGINT)
    reports_the_crash(run)
    assert "new [crash]" in Path("state/report.html").read_text()
    wait_until(lambda: not any_worker_lives(), "the workers are gone")


def full_disk(command):
    """The folder `state` is on a small disk of its own."""
    run = start(command)
    wait_until(findings, "something is found")
    recorded = findings()
    subprocess.run("cat /dev/zero > state/filler", shell=True, capture_output=True)
    assert "No space left" in run.communicate(timeout=60)[0] and run.returncode == 2
    assert recorded <= findings()
    os.remove("state/filler")
    run = start(command, "1s")
    reports_the_crash(run)


{"kills": kills, "interrupt": interrupt, "full-disk": full_disk}[sys.argv[1]](
    sys.argv[2:]
)
