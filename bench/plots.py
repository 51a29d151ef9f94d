"""Draws each suite of plumb-bench as one SVG file."""

import math
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from results import Key, Result

COLUMNS = 3


def draw_panel(axes: Axes, results: dict[Key, Result]) -> None:
    """Lines if there are several sizes, else bars. Whiskers end at the median."""
    contenders = list(dict.fromkeys(key.contender for key in results))
    scales = len({key.size for key in results}) > 1
    for index, contender in enumerate(contenders):
        own = sorted(item for item in results.items() if item[0].contender == contender)
        ops = [result.median("ops") for _, result in own]
        units = [1000 / count if scales else 1 for count in ops]
        rows = [(result, unit) for (_, result), unit in zip(own, units)]
        times = [result.best() * unit for result, unit in rows]
        errors = [
            [0.0] * len(rows),
            [(result.median() - result.best()) * unit for result, unit in rows],
        ]
        if scales:
            axes.errorbar(ops, times, errors, marker=".", label=contender)
        else:
            axes.barh(contender, times, xerr=errors, color=f"C{index}")
    if scales:
        axes.set(xscale="log", xlabel="ops", ylabel="µs per op", ylim=0)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.xaxis.set_minor_formatter("")
        axes.legend(fontsize="small", frameon=False)
    else:
        axes.set(xlabel="ms")
        axes.invert_yaxis()


def draw_suite(results: dict[Key, Result], path: Path) -> None:
    # Text stays text, and the same results give the same file.
    matplotlib.rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False}
    )
    workloads = list(dict.fromkeys(key.workload for key in results))
    columns = min(COLUMNS, len(workloads))
    rows = math.ceil(len(workloads) / columns)
    figure = Figure(figsize=(3.6 * columns, 2.4 * rows), layout="constrained")
    for index, workload in enumerate(workloads, start=1):
        axes = figure.add_subplot(rows, columns, index, title=workload.split("/", 1)[1])
        draw_panel(axes, {k: v for k, v in results.items() if k.workload == workload})
    figure.savefig(path, metadata={"Date": None, "Creator": None})
