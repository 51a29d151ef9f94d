"""Compares two saved runs of plumb-bench. The status is 1 on a slowdown."""

import argparse
import statistics
import sys
from pathlib import Path

from results import BadResults, load

# Repetitions within one run can be closer together than two runs are.
LEAST_NOISE = 0.10
# A count of instructions changes a little with the addresses of a run.
INSTRUCTION_NOISE = 0.02


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench compare", description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    args = parser.parse_args()
    try:
        old, new = load(args.old), load(args.new)
    except BadResults as error:
        parser.error(str(error))

    ratios = {key: new[key].best() / old[key].best() for key in old if key in new}
    # Stock is the same in both runs, so it shows how the machine has changed.
    stock = {key for key in ratios if key.contender.startswith("stock")}
    ours = [key for key in ratios if key not in stock and key.contender != "floor"]
    if not ours:
        parser.error(f"{args.old} and {args.new} share no benchmark of the engine")
    drift = statistics.median([ratios[key] for key in stock] or [1.0])

    slowdowns = 0
    for key in ours:
        change = ratios[key] / drift - 1
        noise = max(LEAST_NOISE, old[key].spread() + new[key].spread())
        changes = [(change, noise)]
        text = f"{change:+5.0%}  noise {noise:3.0%}"
        if old[key].values("instructions") and new[key].values("instructions"):
            more = new[key].median("instructions") / old[key].median("instructions") - 1
            changes.append((more, INSTRUCTION_NOISE))
            text += f"  instructions {more:+.1%}"
        slower = any(by > limit for by, limit in changes)
        faster = any(by < -limit for by, limit in changes)
        slowdowns += slower
        verdict = "SLOWER" if slower else "faster" if faster else ""
        name = f"{key.workload}/{key.contender}/{key.size}"
        print(f"{name:<56} {text}  {verdict}".rstrip())
    print(f"{slowdowns} of {len(ours)} slower; stock changed by {drift - 1:+.0%}")
    return 1 if slowdowns else 0


if __name__ == "__main__":
    sys.exit(main())
