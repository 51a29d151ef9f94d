"""Reads the JSON that plumb-bench writes."""

import json
import statistics
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Key(NamedTuple):
    workload: str
    size: int
    contender: str


@dataclass
class Result:
    """All the repetitions of one benchmark."""

    runs: list[dict[str, Any]] = field(default_factory=list)

    def values(self, name: str = "real_time") -> list[float]:
        return [float(run[name]) for run in self.runs if name in run]

    def median(self, name: str = "real_time") -> float:
        return statistics.median(self.values(name))

    def best(self) -> float:
        """The shortest time. Whatever else runs on a machine only adds to it."""
        return min(self.values())

    def spread(self) -> float:
        """How far the median time lies above the best, as a share of that."""
        return self.median() / self.best() - 1


class BadResults(Exception):
    """A file that plumb-bench did not write, or not to its end."""


def load(path: Path) -> dict[Key, Result]:
    results: dict[Key, Result] = {}
    try:
        runs = json.loads(path.read_text(encoding="utf-8-sig"))["benchmarks"]
        for run in sorted(runs, key=lambda run: int(run["family_index"])):
            if run["run_type"] == "iteration" and not run.get("error_occurred"):
                workload, contender, size, _ = run["run_name"].rsplit("/", 3)
                key = Key(workload, int(size), contender)
                results.setdefault(key, Result()).runs.append(run)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BadResults(f"{path}: not a run of plumb-bench: {error}") from error
    return results
