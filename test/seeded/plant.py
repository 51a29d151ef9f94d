#!/usr/bin/env python3
"""Copies the engine's source, with the faults of faults.toml planted in it."""

import argparse
import re
import sys
import tomllib
from pathlib import Path


def plant(text: str, original: str, code: str, faulty: str) -> str:
    """Raises ValueError unless the original holds the code exactly once."""
    pattern = re.compile(r"\s*".join(map(re.escape, re.findall(r"\w+|\S", code))))
    if len(pattern.findall(original)) != 1 or not pattern.search(text):
        raise ValueError(f"'{code}' must occur once, and overlap no other fault")
    return pattern.sub(lambda found: faulty.replace("@", found[0]), text, count=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", type=Path)
    parser.add_argument("engine", type=Path)
    parser.add_argument("copy", type=Path)
    parser.add_argument("listing", type=Path, help="gets a line for each fault")
    args = parser.parse_args()

    originals = {
        path.relative_to(args.engine).as_posix(): path.read_text()
        for path in args.engine.rglob("*")
        if path.suffix in (".cpp", ".h")
    }
    texts = dict(originals)
    faults = tomllib.loads(args.faults.read_text())
    for name, fault in faults.items():
        for file, code, faulty in fault["edits"]:
            switched = faulty.replace("FAULT", f'PLUMB_SEEDED("{name}")')
            try:
                texts[file] = plant(texts[file], originals[file], code, switched)
            except ValueError as error:
                sys.exit(f"{args.faults}: {name}: in {file}, {error}")

    for file, text in texts.items():
        (args.copy / file).parent.mkdir(parents=True, exist_ok=True)
        (args.copy / file).write_text(text)
    args.listing.write_text(
        "".join(f"{name} {fault['about']}\n" for name, fault in faults.items())
    )


if __name__ == "__main__":
    main()
