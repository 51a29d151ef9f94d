"""Runs the commands that the manual shows, in one shell: follow-manual.py PAGE...

A command must exit with 0, unless its comment says "exits with". Each line of a
`text` block must be in the output of the `sh` block before it, and "..." stands for
the start of a line.
"""

import re
import shlex
import subprocess
import sys

script = ["set -u"]
for page in sys.argv[1:]:
    text = open(page).read()
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M):
        if language == "sh":
            script.append(': > "$OUTPUT"')
            for command in block.replace("\\\n", "").splitlines():
                claim = re.search(r"# exits with (.*)", command)
                statuses = claim[1].replace(" or ", "|") if claim else "0"
                script += [
                    f'{{ {command}\n}} >> "$OUTPUT" 2>&1',
                    f"case $? in {statuses}) ;; *) fail {shlex.quote(command)} ;; esac",
                ]
        elif language == "text":
            for line in block.splitlines():
                line = shlex.quote(line.removeprefix("..."))
                script.append(f'grep -qF -e {line} "$OUTPUT" || fail {line}')

assert len(script) > 1, "the pages show no command"
start = (
    'OUTPUT=$PWD/output.txt; fail() { cat "$OUTPUT"; echo "not as shown: $1"; exit 1; }'
)
sys.exit(subprocess.run(["bash", "-c", "\n".join([start, *script])]).returncode)
