#!/usr/bin/env python3
"""Writes the tables of docs/faults-found.md from the headers of the corpus's cases.

A header has the lines "// Pass:", "// Pattern:" and "// Cause:". It may have
"// Upstream: URL", and "// Uncounted: REASON" if the fault is not confirmed.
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
}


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
        if "Uncounted" in self.header:
            return "Not counted"
        if self.path.parent.name == "flang":
            return "Flang"
        return {"wrong result": "Wrong results", "invalid IR": "Invalid IR"}.get(
            self.result, "Crashes, hangs and memory errors"
        )

    def row(self) -> str:
        cause = self.header["Cause"] + " " + self.header.get("Uncounted", "")
        cause = re.sub(r"([<|*_])", r"\\\1", cause.strip())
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
    counted = [fault for fault in faults if fault.section != "Not counted"]
    wrong = sum(fault.result == "wrong result" for fault in counted)
    flang = sum(fault.section == "Flang" for fault in counted)
    upstream = sum("Upstream" in fault.header for fault in counted)
    text = (
        f"\n## The count\n\nThere are {len(counted)} confirmed faults. Of those,"
        f" {wrong} give wrong results, {flang} are in Flang, and {upstream} are"
        " known to have been reported upstream.\n"
    )
    for section in (
        "Wrong results",
        "Crashes, hangs and memory errors",
        "Invalid IR",
        "Flang",
        "Not counted",
    ):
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
        for folder in ("passes", "flang")
        for path in (ROOT / "corpus" / folder).glob("*.mlir")
    ]
    old = PAGE.read_text()
    new = old.partition(MARKER)[0] + MARKER + tables_of(faults)
    if not arguments.check:
        PAGE.write_text(new)
    elif new != old:
        sys.exit(f"{PAGE} is out of date; run scripts/faults-page.py")


if __name__ == "__main__":
    main()
