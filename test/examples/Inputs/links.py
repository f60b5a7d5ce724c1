"""Checks the manual's links, and the `tools/dev` commands and benchmarks that it names."""
import re
import subprocess
import sys
from pathlib import Path

root = Path(sys.argv[1])
usage = subprocess.check_output([root / "tools/dev", "help"], text=True)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


links = 0
for page in [root / "README.md", *root.glob("docs/*.md")]:
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (page, path, anchor)
        links += 1
    for command, name in re.findall(r"tools/dev (\w+)(?: (\w+))?", text):
        assert f"\n  {command} " in usage, (page, command)
        assert command != "bench" or not name or (root / "test/bench" / name).exists(), (page, name)
print(f"{links} links")
