"""Times `check` or `watch` against the same work without mlir-plumb.

Findings are accepted into a known list first, as a team's CI would have them.
"""

import argparse
import ctypes
import json
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

PR_SET_CHILD_SUBREAPER = 36

Work = Callable[[], object]


class Cost(NamedTuple):
    cpu: float
    kernel: float
    clock: float


def used_so_far() -> resource.struct_rusage:
    # A process counts only once it has been waited for, and some lose their parent.
    try:
        while True:
            os.wait()
    except ChildProcessError:
        return resource.getrusage(resource.RUSAGE_CHILDREN)


def measure(work: Work) -> Cost:
    before, start = used_so_far(), time.monotonic()
    work()
    clock, after = time.monotonic() - start, used_so_far()
    kernel = after.ru_stime - before.ru_stime
    return Cost(after.ru_utime - before.ru_utime + kernel, kernel, clock)


def run(command: list[str], folder: Path | None = None) -> None:
    nothing = subprocess.DEVNULL
    subprocess.call(command, cwd=folder, stdin=nothing, stdout=nothing, stderr=nothing)


def run_lines(file: Path, tool: str, checks: bool) -> Iterator[str]:
    """The commands that start with the tool, up to FileCheck unless it `checks`."""
    text = file.read_text(encoding="utf-8", errors="replace")
    joined = "\n".join(re.findall(r"RUN:(.*?)\s*$", text, re.M)).replace("\\\n", "")
    paths = {"%s": file, "%S": file.parent, "%p": file.parent, "%t": Path(file.name)}
    for line in joined.splitlines():
        if re.match(rf"\s*(not\s+)?{re.escape(tool)}\s", line):
            line = line if checks else re.split(r"\|\s*FileCheck", line)[0]
            yield re.sub("%[sSpt]", lambda x: shlex.quote(str(paths[x[0]])), line)


def plain_tests(args: argparse.Namespace, scratch: Path) -> Work:
    paths = [Path(word).resolve() for word in args.words]
    files = [x for path in paths for x in [path, *path.rglob("*")] if x.is_file()]
    scripts = [
        "\n".join(run_lines(file, args.opt.name, not args.tool_alone))
        for file in files
    ]
    if not any(scripts):
        print(f"error: no RUN line starts with {args.opt.name}", file=sys.stderr)
        raise SystemExit(2)

    def work() -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for script in filter(None, scripts):
                pool.submit(run, ["bash", "-c", script], scratch)

    return work


def contenders(args: argparse.Namespace, scratch: Path) -> dict[str, Work]:
    out, known = scratch / "out", scratch / "known.txt"
    own = [args.program, args.command, f"--out={out}", "--known=bundled"]
    own += [f"--known={known}", f"--driver={args.driver}"]
    if args.command == "check":
        rest = [f"--opt={args.opt}", *args.words]
    else:
        rest = ["--", *args.words]
    accepted = subprocess.run(
        [*own, "--update-known", "--json", *rest], capture_output=True, check=False
    )
    cases = json.loads(accepted.stdout or "{}").get("cases")
    if not cases or (args.command == "watch" and accepted.returncode != 0):
        sys.stderr.buffer.write(accepted.stderr or accepted.stdout)
        raise SystemExit(2)
    print(f"{cases} cases")

    def afresh() -> None:
        shutil.rmtree(out, ignore_errors=True)
        run(own + rest)

    if args.command == "watch":
        return {"plain": lambda: run(args.words), "watch": afresh}
    return {
        "plain": plain_tests(args, scratch),
        "check": afresh,
        "again": lambda: run(own + rest),
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("command", choices=["check", "watch"])
    parser.add_argument("words", nargs="+", metavar="PATH-OR-COMMAND")
    parser.add_argument("--opt", default="mlir-opt-22")
    parser.add_argument("--driver", default="stock")
    parser.add_argument("--tool-alone", action="store_true", help="omit FileCheck")
    parser.add_argument("--repetitions", type=int, default=3)
    args = parser.parse_intermixed_args()
    opt = shutil.which(args.opt)
    if not opt or args.repetitions < 1:
        parser.error(f"needs the tool {args.opt} and at least one repetition")
    args.opt = Path(opt).resolve()
    os.environ["PATH"] = f"{args.opt.parent}:{os.environ['PATH']}"
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    with tempfile.TemporaryDirectory() as scratch:
        works = contenders(args, Path(scratch))
        rounds = [list(map(measure, works.values())) for _ in range(args.repetitions)]
    costs = [
        min(each)._replace(clock=min(cost.clock for cost in each))
        for each in zip(*rounds, strict=True)
    ]
    print(f"{'':8}{'CPU s':>9}{'kernel':>9}{'x plain':>9}{'clock s':>9}{'x plain':>9}")
    for name, cost in zip(works, costs, strict=True):
        print(
            f"{name:8}{cost.cpu:9.2f}{cost.kernel / cost.cpu:9.0%}"
            f"{cost.cpu / costs[0].cpu:9.2f}{cost.clock:9.2f}"
            f"{cost.clock / costs[0].clock:9.2f}"
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
