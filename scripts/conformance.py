#!/usr/bin/env python3
"""Runs each row of a table on the stock driver and on the engine, and compares.

The table is tab-separated, with the columns that docs/engine.md describes.
Exit status: 0 if every row agrees, 1 if not, 2 for bad usage.
"""

import argparse
import csv
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLUMNS = ("file", "flags")


@dataclass(frozen=True)
class Run:
    status: int | None
    output: str
    diagnostics: str


@dataclass(frozen=True)
class Runner:
    opt: Path
    engine: Path
    folder: Path
    extra_flags: list[str]
    timeout: float
    allowed: list[dict[str, str]]

    def run(self, row: dict[str, str], on_engine: bool) -> Run:
        environment = dict(os.environ)
        if on_engine:
            # LD_PRELOAD cannot hold a path with a space in it.
            environment["LD_PRELOAD"] = self.engine.name
            environment["LD_LIBRARY_PATH"] = str(self.engine.parent)
        # Stock orders some casts by address, so addresses are held still.
        command = ["setarch", "-R", str(self.opt), row["file"]]
        command += shlex.split(row["flags"]) + self.extra_flags
        if not any("disable-threading" in word for word in command):
            command.append("--mlir-disable-threading")
        try:
            done = subprocess.run(
                command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=self.timeout,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Run(None, "", "")
        return Run(done.returncode, done.stdout, done.stderr)

    def check_file(self, row: dict[str, str], run: Run) -> str:
        """FileCheck's complaint about a run; empty if it has none."""
        command = [str(self.opt.parent / "FileCheck"), row["file"]]
        command.append("-enable-var-scope")
        if row.get("filecheck_args", "-") != "-":
            command += shlex.split(row["filecheck_args"])
        text = (run.diagnostics if row.get("stderr") == "yes" else "") + run.output
        done = subprocess.run(
            command,
            cwd=self.folder,
            input=text,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        return done.stderr if done.returncode else ""


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def excuse(lines: list[str], rule: dict[str, str]) -> list[str]:
    """The lines, without the difference that the rule allows."""
    regex, treatment = re.compile(rule["lines"]), rule.get("treatment") or "drop"
    others = [x for x in lines if not regex.search(x)]
    if treatment == "drop":
        return others
    if treatment == "any order":
        return others + sorted(x for x in lines if regex.search(x))
    return [regex.sub(treatment, x) for x in lines]


def difference(stock: Run, engine: Run, allowed: list[dict[str, str]]) -> list[str]:
    def lines(run: Run) -> list[str]:
        # Stock orders some diagnostics by address.
        diagnostics = sorted("stderr: " + x for x in run.diagnostics.splitlines())
        every = []
        for part in [*map(str.splitlines, run.output.split("// -----")), diagnostics]:
            for rule in allowed:
                if re.search(rule.get("part") or "", "\n".join(part)):
                    part = excuse(part, rule)
            every += [*part, "// -----"]
        return every

    return list(
        difflib.unified_diff(
            lines(stock), lines(engine), "stock", "engine", lineterm="", n=2
        )
    )


def compare(runner: Runner, row: dict[str, str]) -> list[str]:
    """How the engine departs from stock on one row; empty if it does not."""
    stock = runner.run(row, on_engine=False)
    engine = runner.run(row, on_engine=True)
    if engine.status is None:
        return ["the engine timed out"]
    report = []
    if stock.status != engine.status:
        report.append(f"status: stock {stock.status}, engine {engine.status}")
    allowed = [x for x in runner.allowed if re.search(x["file"], row["file"])]
    report += difference(stock, engine, allowed)
    if row.get("filecheck") == "yes" and not runner.extra_flags:
        report += runner.check_file(row, engine).splitlines()
    return report


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--only", default="", help="a regex for the file column")
    parser.add_argument("--opt", default="mlir-opt-22")
    parser.add_argument(
        "--engine", type=Path, default=ROOT / "build/lib/libplumb-engine.so"
    )
    parser.add_argument(
        "--allowed", type=Path, default=ROOT / "test/allowed-differences.tsv"
    )
    parser.add_argument("--flags", default="", help="added to every row's")
    parser.add_argument("--timeout", type=float, default=120, help="in seconds")
    parser.add_argument("--lines", type=int, default=40, help="shown for each row")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    opt = shutil.which(arguments.opt)
    files = (arguments.table, arguments.allowed, arguments.engine, opt or arguments.opt)
    for name in files:
        if not Path(name).is_file():
            print(f"error: {name}: no such file", file=sys.stderr)
            return 2
    rows = read_table(arguments.table)
    if not rows or not all(row.get(name) for row in rows for name in COLUMNS):
        print(f"error: {arguments.table}: needs {COLUMNS} in each row", file=sys.stderr)
        return 2
    rows = [row for row in rows if re.search(arguments.only, row["file"])]
    runner = Runner(
        Path(opt or "").resolve(),
        arguments.engine.resolve(),
        arguments.table.parent,
        shlex.split(arguments.flags),
        arguments.timeout,
        read_table(arguments.allowed),
    )

    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = pool.map(lambda row: compare(runner, row), rows)
        for row, report in zip(rows, reports, strict=True):
            if report:
                failed += 1
                print(f"DIFFERS: {row['file']} {row['flags']}")
                for line in report[: arguments.lines]:
                    print(f"    {line}")
    print(f"conformance: {len(rows) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
