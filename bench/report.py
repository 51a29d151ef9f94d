"""Runs plumb-bench with its contenders interleaved, and gives a table and plots.

Other options go to plumb-bench: see build/bin/plumb-bench --help.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from plots import draw_suite
from results import BadResults, Key, Result, load

# Later ones win, so the user's can override these.
DEFAULTS = [
    "--max-ops=100000",
    "--count-ops=10000",
    "--benchmark_repetitions=5",
    "--benchmark_min_time=0.02",
    "--benchmark_enable_random_interleaving=true",
]
COLUMNS = {
    "M instr": ("instructions", 1e-6, ".1f"),
    "peak MB": ("peak_bytes", 1e-6, ".0f"),
    "ops out": ("ops_in_output", 1, ".0f"),
    "built": ("casts_built", 1, ".0f"),
    "reused": ("casts_reused", 1, ".0f"),
    "in output": ("casts_in_output", 1, ".0f"),
    "inverting": ("inverting_share", 1, ".1%"),
    "searching": ("searching_share", 1, ".1%"),
    "casting": ("casting_share", 1, ".1%"),
}
HARNESS = ["cases_per_second", "ops", "generate_us", "parse_us", "convert_us"]


def print_table(results: dict[Key, Result]) -> None:
    for workload, size in sorted({key[:2] for key in results}):
        group = {
            k.contender: v for k, v in results.items() if k[:2] == (workload, size)
        }
        print(f"\n{workload}, size {size}")
        if workload.startswith("harness/"):
            (result,) = group.values()
            for name in filter(result.values, HARNESS):
                low, high = min(result.values(name)), max(result.values(name))
                print(f"  {name:<17}{low:7.0f} to {high:.0f}")
            continue
        titles = ["best ms", "median", "x stock", *COLUMNS]
        print(" " * 14 + "".join(f"{title:>10}" for title in titles))
        for contender, result in group.items():
            stock = group.get("stock")
            cells = [
                f"{result.best():.1f}",
                f"+{result.spread():.0%}",
                f"{stock.best() / result.best():.2f}" if stock else "",
            ] + [
                format(result.median(name) * by, style) if result.values(name) else ""
                for name, by, style in COLUMNS.values()
            ]
            print(f"  {contender:<12}{''.join(f'{c:>10}' for c in cells)}".rstrip())


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--out", type=Path, default=Path("plumb-out/bench"))
    program, *words = sys.argv[1:]
    dashes = words.index("--") if "--" in words else len(words)
    args, theirs = parser.parse_known_args(words[:dashes])

    # A run that fails or is interrupted must not replace the last good one.
    saved, partial = args.out / "results.json", args.out / "partial.json"
    try:
        args.out.mkdir(parents=True, exist_ok=True)
        command = [program, *DEFAULTS, f"--benchmark_out={partial}", *theirs]
        if subprocess.call(command + words[dashes:], stdout=sys.stderr) != 0:
            return 2
        results = load(partial)
        partial.replace(saved)
    except (OSError, BadResults) as error:
        parser.error(str(error))

    print_table(results)
    print(f"\nsaved: {saved}")
    for suite in sorted({key.workload.split("/")[0] for key in results} - {"harness"}):
        own = {k: v for k, v in results.items() if k.workload.startswith(suite + "/")}
        draw_suite(own, args.out / f"{suite}.svg")
        print(f"saved: {args.out / suite}.svg")
    return 0


if __name__ == "__main__":
    sys.exit(main())
