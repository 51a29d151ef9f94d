"""layers.py ROOT: fails on an include that points the wrong way, or in a circle."""

import graphlib
import re
import sys
from pathlib import Path, PurePath

INSIDE = ["scenario", "semantics", "generators", "properties", "probe", "fuzz/protocol"]
# Plain data and text, which need no MLIR.
DATA = [
    "fuzz/protocol",
    "probe/records",
    "properties/blame",
    "properties/findings",
    "properties/runs",
    "scenario/steps",
    "semantics/refinement/Witness.h",
    "semantics/world/Folding.h",
    "semantics/world/Stimulus.h",
    "semantics/world/Target.h",
]
WRITERS = ["generators/Choices.h", "generators/programs", "generators/scenarios"]

# What each folder may include beside itself. The longest name that fits counts.
MAY_USE = {
    "compat": [],
    "engine": [],
    "expansion": [],
    "scenario": [],
    "semantics": [],
    "generators": ["scenario", "expansion"],
    "generators/grow": [
        "generators/Choices.h",
        "generators/mutate",
        "generators/shrink",
    ],
    "generators/mutate": ["generators/Choices.h", "generators/shrink"],
    "generators/shrink": [],
    "generators/shrink/scenarios": ["generators/shrink", "scenario"],
    "properties": ["scenario", "semantics"],
    "probe": ["properties"],
    "fuzz/protocol": DATA + WRITERS,
    "fuzz/worker": INSIDE,
    "fuzz/libfuzzer": INSIDE + ["fuzz/worker"],
    "fuzz/worker/shim": ["fuzz/protocol/Session.h"],
    "fuzz/supervisor": DATA + WRITERS,
    "tools": ["fuzz/supervisor"],
    "tools/scn-plugin": ["scenario", "generators"],
    "bench": ["fuzz/supervisor", "bench/timer"] + DATA + WRITERS,
    "bench/floor": ["engine"],
    "bench/timer": INSIDE + ["fuzz/worker"],
    "examples": ["expansion", "semantics/include"],
    "plugins": ["semantics/include"],
    "cmake": [],
}
WITHOUT_MLIR = "fuzz/supervisor"


def lies_in(path, folder):
    return PurePath(path).is_relative_to(folder)


def resolve(name):
    if name == "plumb/Semantics.h":
        return "semantics/include/" + name
    return re.sub("^plumb/", "expansion/include/plumb/", name)


def read_includes(root):
    includes = {}
    for top in root.iterdir():
        if top.name != "test" and not top.name.startswith(("build", ".")):
            for file in [*top.glob("**/*.h"), *top.glob("**/*.cpp")]:
                names = re.findall(r'^#\s*include "(.*)"', file.read_text(), re.M)
                includes[str(file.relative_to(root))] = [
                    resolve(x) for x in names
                ]
    return includes


def check_directions(ours):
    for file, names in ours.items():
        layers = [x for x in MAY_USE if lies_in(file, x)]
        if not layers:
            yield f"{file} lies in no known folder"
            continue
        layer = max(layers, key=len)
        for name in names:
            if not any(lies_in(name, x) for x in ["compat", layer, *MAY_USE[layer]]):
                yield f"{file} must not include {name}"


def check_circles(ours):
    """Among the files of each folder, and among its sub-folders."""
    graph = {}
    for file, names in ours.items():
        for name in names:
            parts = (PurePath(x).with_suffix("").parts for x in (file, name))
            user, used = parts
            depth = next((i for i, p in enumerate(zip(user, used)) if p[0] != p[1]), -1)
            if depth >= 0:
                ends = ["/".join(x[: depth + 1]) for x in (user, used)]
                graph.setdefault(ends[0], set()).add(ends[1])
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield "a circle: " + " <- ".join(error.args[1])


def check_supervisor(includes):
    pending = [file for file in includes if lies_in(file, WITHOUT_MLIR)]
    seen = set(pending)
    while pending:
        file = pending.pop()
        for name in includes[file]:
            if name.startswith("mlir/"):
                yield f"{file} brings {name} into the supervisor"
            elif name in includes and name not in seen:
                seen.add(name)
                pending.append(name)


includes = read_includes(Path(sys.argv[1]))
ours = {file: [x for x in names if x in includes] for file, names in includes.items()}
errors = [*check_directions(ours), *check_circles(ours), *check_supervisor(includes)]
print("\n".join(errors) or f"{len(includes)} files keep to their layers")
sys.exit(bool(errors))
