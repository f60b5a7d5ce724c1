"""Runs a page's `$` commands, and checks the lines below each. `...` stands for any text."""
import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1])
text = page.read_text(encoding="utf-8")
steps = re.findall(r"^    \$ (.*)\n((?:    (?!\$ ).*\n)*)", text, re.MULTILINE)
for command, shown in steps:
    output = subprocess.run(command, shell=True, check=True, text=True, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT).stdout
    for line in shown.splitlines():
        pattern = ".*".join(map(re.escape, line[4:].split("...")))
        assert re.search(f"^{pattern}$", output, re.MULTILINE), (command, line, output)
print(f"{page.name}: {len(steps)} commands")
