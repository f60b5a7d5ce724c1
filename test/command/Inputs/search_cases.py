"""The search for a verdict, on programs whose error in each format is given by a formula."""
import json

from scripted import Report, call

SIZES = """
case $FPNARROW_FORMAT in
  fp64*) e=11 m=52;; fp32*) e=8 m=23;; tf32*) e=8 m=10;; bf16*) e=8 m=7;; fp16*) e=5 m=10;;
  *) e=${FPNARROW_FORMAT#e}; m=${e#*m}; e=${e%%m*}; m=${m%%[!0-9]*};;
esac
case $FPNARROW_FORMAT in *:ieee) ieee=1;; *) ieee=0;; esac
"""


def search(holds: str, jobs: int = 1) -> Report:
    """`holds` is shell arithmetic in e, m and ieee."""
    result = call(f"{SIZES} echo x 1.$(( {holds} ? 0 : 5 ))", ["--digits", "3", f"-j{jobs}"])
    assert result.returncode == 0, result.stderr
    report: Report = json.loads(result.stdout)
    return report


def expect(report: Report, *answer: object, note: str = "") -> None:
    found = tuple(report["verdict"][name] for name in ["exponent", "mantissa", "limit", "hardware"])
    assert found == answer, found
    assert note in " ".join(report["notes"]), report["notes"]


expect(search("m >= 20 && e >= 6"), 6, 20, "mantissa", "fp32")
expect(search("m >= 5 && e >= 7"), 7, 5, "exponent", "bf16")
expect(search("m >= 9 && e >= 4"), 4, 9, "mantissa", "fp16")
expect(search("m >= 4 && e >= 9"), 9, 4, "exponent", "fp64")
expect(search("m >= 52 && e >= 11"), 11, 52, "both", "fp64")
expect(search("m >= 1"), 2, 1, "neither", "e4m3fn")
# The bisection lands on 12, which holds by luck.
expect(search("m >= 12 && m != 14"), 2, 15, "mantissa", "fp32", note="12 mantissa bits hold")
expect(search("m >= 20 && e >= 6 && m + e > 27"), 7, 21, "mantissa", "fp32", note="not together")
expect(search("m >= 9 && e >= 5 && !(ieee && e == 5)"), 5, 9, "mantissa", "tf32",
       note="fp16:ieee has the bits")

serial, parallel = search("m >= 31 && e >= 7"), search("m >= 31 && e >= 7", jobs=4)
assert [run["format"] for run in serial["runs"]] == [run["format"] for run in parallel["runs"]]
