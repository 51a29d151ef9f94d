#!/usr/bin/env python3
"""Writes the tables of docs/faults-found.md from the headers of the corpus's cases.

A header has the lines "// Pass:", "// Pattern:" and "// Cause:". It may have these:

  // Upstream: URL       where the fault has been reported
  // Confirmed: HOW      for a wrong result, what shows it apart from our interpreter
  // Newer: shows|gone   what `replay --newer-opt` says of it in jaxlib
  // Same-as: CASE       the case that stands for its cause
  // Unusual: REASON     why no compiler would make the input
  // Uncounted: REASON   why it is not confirmed

With --check, this only fails if the page is out of date.
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/faults-found.md"
MARKER = "<!-- scripts/faults-page.py writes the rest of this page. -->\n"


RESULTS = {
    "same-result": "wrong result",
    "memory": "memory error",
    "crash": "crash",
    "hang": "hang",
    "dangling-use": "invalid IR",
    "dominance": "invalid IR",
    "valid": "invalid IR",
    "legal": "invalid IR",
    "deterministic": "output varies",
    "round-trip": "invalid IR",
}
NEWER = {"shows": " It still shows in jaxlib.", "gone": " **It is gone in jaxlib.**"}
COUNTED = ("Wrong results", "Crashes, hangs and memory errors", "Invalid IR")
APART = (
    "Shown by our interpreter alone",
    "In test passes",
    "On unusual input",
    "Repeats of a cause",
    "Not confirmed",
)


@dataclass
class Fault:
    path: Path
    header: dict[str, str]

    @property
    def result(self) -> str:
        failed = self.header["PLUMB-EXPECT"].split("stock=")[1].split(",")
        effects = [RESULTS[name] for name in failed if name in RESULTS]
        return effects[0] if effects else "broken contract"

    @property
    def section(self) -> str:
        if "Same-as" in self.header:
            return "Repeats of a cause"
        if "Uncounted" in self.header:
            return "Not confirmed"
        if self.result == "wrong result" and not (
            self.header.keys() & {"Confirmed", "Upstream"}
        ):
            return "Shown by our interpreter alone"
        if self.header["Pass"].startswith("test-"):
            return "In test passes"
        if "Unusual" in self.header:
            return "On unusual input"
        return {"wrong result": "Wrong results", "invalid IR": "Invalid IR"}.get(
            self.result, "Crashes, hangs and memory errors"
        )

    def row(self) -> str:
        cause = " ".join(
            self.header[field]
            for field in ("Cause", "Confirmed", "Unusual", "Uncounted")
            if field in self.header
        )
        cause = re.sub(r"([<|*_])", r"\\\1", cause.strip())
        if other := self.header.get("Same-as"):
            cause += f" It counts with {other}."
        if newer := self.header.get("Newer"):
            cause += NEWER[newer]
        if url := self.header.get("Upstream"):
            cause += f" [Reported upstream]({url})."
        pattern = self.header["Pattern"]
        cells = [
            f"`{self.header['Pass']}`",
            "" if pattern == "none" else f"`{pattern}`",
            self.result,
            cause,
            f"[{self.path.stem}](../{self.path.relative_to(ROOT)})",
        ]
        return "| " + " | ".join(cells) + " |\n"


def read_fault(path: Path) -> Fault:
    text = path.read_text().replace("\n//   ", " ")
    header = dict(re.findall(r"^// ([\w-]+): (.*)$", text, re.MULTILINE))
    for field in ("PLUMB-EXPECT", "Pass", "Pattern", "Cause"):
        if field not in header:
            sys.exit(f"{path}: the header has no line '// {field}:'")
    return Fault(path, header)


def tables_of(faults: list[Fault]) -> str:
    counted = [fault for fault in faults if fault.section in COUNTED]
    wrong = sum(fault.result == "wrong result" for fault in counted)
    upstream = sum("Upstream" in fault.header for fault in counted)
    newer = [fault.header["Newer"] for fault in faults if "Newer" in fault.header]
    text = (
        f"\n## The count\n\nThere are {len(counted)} confirmed faults. Of those,"
        f" {wrong} give wrong results, and {upstream} are known to have been"
        f" reported upstream. The other {len(faults) - len(counted)} cases on this"
        f" page are not counted. jaxlib can run {len(newer)} of MLIR's cases, and"
        f" {newer.count('gone')} of those faults are gone there.\n"
    )
    for section in COUNTED + APART:
        text += f"\n## {section}\n\n| pass | pattern | result | cause | case |\n"
        text += "|---|---|---|---|---|\n"
        text += "".join(sorted(one.row() for one in faults if one.section == section))
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    faults = [
        read_fault(path)
        for folder in ("passes", "flang", "circt", "jax")
        for path in (ROOT / "corpus" / folder).glob("*.mlir")
    ]
    names = {fault.path.stem for fault in faults}
    for fault in faults:
        if fault.header.get("Same-as", fault.path.stem) not in names:
            sys.exit(f"{fault.path}: there is no case {fault.header['Same-as']}")
    old = PAGE.read_text()
    new = old.partition(MARKER)[0] + MARKER + tables_of(faults)
    if not arguments.check:
        PAGE.write_text(new)
    elif new != old:
        sys.exit(f"{PAGE} is out of date; run scripts/faults-page.py")


if __name__ == "__main__":
    main()
