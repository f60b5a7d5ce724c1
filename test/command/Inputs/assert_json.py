"""assert_json.py FILE EXPRESSION...: each must be true of the report's members.

`run` maps each format to its run.
"""
import json
import sys
from pathlib import Path

report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
assert report["version"] == 1
names = dict(report, run={run["format"]: run for run in report.get("runs", [])})
for expression in sys.argv[2:]:
    if not eval(expression, names):
        sys.exit(f"false: {expression}\n{json.dumps(report, indent=1)}")
