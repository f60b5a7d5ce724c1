"""Runs `fpnarrow sweep` on a program whose output in each format is given."""
import json
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# A program with dynamic code, which the test has built. It answers the handshake.
DYNAMIC = shlex.quote(str(Path("dynamic").resolve()))

Report = dict[str, Any]


def call(script: str, options: list[str], folder: str = ".") -> subprocess.CompletedProcess[str]:
    command = ["fpnarrow", "sweep", "--json", "-", *options, "--", "sh", "-c",
               f"{DYNAMIC} 1 >/dev/null; {script}"]
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                          encoding="utf-8", errors="replace", check=False)


def replay(reference: str, output: str, options: str,
           second: str | None = None) -> subprocess.CompletedProcess[str]:
    """The fp64 runs print `reference` and then `second`, and the bf16 run prints `output`."""
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
        for name, text in [("fp64", reference), ("second", second or reference), ("bf16", output)]:
            Path(folder, name).write_bytes(text.encode(errors="surrogateescape"))
        script = (f'cd {shlex.quote(folder)}; cat "$FPNARROW_FORMAT" && '
                  "{ ! test -e second || mv second fp64; }")
        return call(script, ["--formats", "bf16", "--no-search", *shlex.split(options)], folder)


def compare(reference: str, output: str, options: str = "", second: str | None = None) -> Report:
    """The bf16 run, with the report's notes and what it left out."""
    result = replay(reference, output, options, second)
    assert result.returncode in (0, 1), result.stderr
    report = json.loads(result.stdout)
    run: Report = report["runs"][0]
    assert result.returncode == (run["holds"] is False)
    return dict(run, notes=" ".join(report["notes"]), left_out=report["left_out"])


def refusal(reference: str, options: str = "", second: str | None = None) -> str:
    result = replay(reference, reference, options, second)
    assert result.returncode == 2 and not result.stdout, result.stdout
    return result.stderr


def expect(run: Report, digits: float | None = None, worst: str | None = None,
           **members: Any) -> None:
    assert digits is None or abs(run["digits"] - digits) < 0.02, run
    assert worst is None or run["worst"]["name"] == worst, run
    assert all(run[name] == value for name, value in members.items()), run
