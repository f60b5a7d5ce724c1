"""Usage: expect.py FILE SCAN_ARGUMENTS...

Scans FILE, and passes only if each line has exactly the findings that its `// finds:` comment
lists. Every other line must stay quiet.
"""
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def main() -> int:
    expected: Counter[tuple[int, str]] = Counter()
    for number, line in enumerate(Path(sys.argv[1]).read_text().splitlines(), 1):
        expected.update((number, kind) for kind in line.partition("// finds:")[2].split())
    output = subprocess.check_output(["fpnarrow", "scan", *sys.argv[1:]], text=True)
    warnings = re.findall(r"^.*:(\d+):\d+: warning: .* \[([a-z-]+)\]$", output, re.MULTILINE)
    found = Counter((int(number), kind) for number, kind in warnings)
    print(output)
    for label, findings in ("missed", expected - found), ("unexpected", found - expected):
        for number, kind in sorted(findings.elements()):
            print(f"line {number}: {label} {kind}", file=sys.stderr)
    return found != expected


if __name__ == "__main__":
    sys.exit(main())
