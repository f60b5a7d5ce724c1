"""check_portable.py RUNTIME FOLDER FLAGS...: checks the IR of the float-float runtime."""
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

NEUTRAL = ("--target=riscv32-unknown-elf -march=rv32imafd -mabi=ilp32d -std=c11 -ffreestanding -O2 "
           "-ffp-contract=off -fno-math-errno -fno-vectorize -fno-slp-vectorize -fno-jump-tables")
SMALL_TARGETS = ["-mtriple=thumbv7em-none-eabihf -mcpu=cortex-m4",
                 "-mtriple=riscv32 -mattr=+m,+f -target-abi=ilp32f"]
SEEDS = {"fpn_seed_reciprocal", "fpn_seed_rsqrt"}

ONE_BLOCK = re.compile(r".*_(hot|holds|quick|fast)|fpn_(lane_)?is_plain|fpn_are_.*"
                       r"|fpn_bits_(less|less_equal|equal|unordered)")
FORBIDDEN = {
    "binary64 or wider": r"\b(double|fp128|i128)\b",
    "an odd integer width": r"\bi(?!(1|8|16|32|64)\b)\d+\b",
    "a vector": r"<\d+ x ",
    "memory that changes": r"\b(alloca|store|global)\b",
    "a pointer argument": r"^define .*\bptr\b",
    "64-bit division": r"\b[su](div|rem) (exact )?i64",
    "a conversion between float and i64": r"[su]itofp (nneg )?i64|fpto[su]i .* to i64",
    "an operation that may be fused": r"fmuladd|\bcontract\b",
}


def output_of(*command: str | Path, text: str | None = None) -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def linked_module(runtime: Path, folder: Path, flags: list[str]) -> str:
    parts = []
    for source in [*runtime.glob("pair/*.c"), *runtime.glob("math/*.c")]:
        parts.append(folder / f"{source.parent.name}-{source.stem}.bc")
        output_of("clang", *NEUTRAL.split(), *flags, f"-I{runtime}", "-emit-llvm", "-c", source,
                  "-o", parts[-1])
    return output_of("llvm-link", "-S", *parts)


def faults_of_functions(module: str, headers: str) -> list[str]:
    bodies = dict(re.findall(r"^define [^@]*@([\w.]+)(.*?)^}", module, re.M | re.S))
    callees = {name: set(re.findall(r"call [^@\n]*@(?!llvm\.)([\w.]+)", body)) - SEEDS
               for name, body in bodies.items()}
    TopologicalSorter(callees).prepare()  # Raises on recursion.
    promised = set(re.findall(r"\b(fpn_\w+)\(", headers)) - SEEDS
    faults = [f"{name} is not defined" for name in promised.union(*callees.values()) - set(bodies)]
    for name in filter(ONE_BLOCK.fullmatch, bodies):
        if callees[name] or re.search(r"\b(br|switch|load)\b", bodies[name]):
            faults.append(f"{name} is not one block free of calls and loads")
    return faults


def library_calls(module: str, folder: Path) -> list[str]:
    bare = re.sub(r"^(target|attributes|!llvm\.module\.flags) .*| #\d+", "", module, flags=re.M)
    faults = []
    for target in SMALL_TARGETS:
        code = folder / "runtime.o"
        output_of("llc", *target.split(), "-filetype=obj", "-o", code, text=bare)
        needed = set(output_of("llvm-nm", "--undefined-only", "-j", code).split()) - SEEDS
        faults += [f"{target} calls {name}" for name in needed if "unwind" not in name]
    return faults


def main() -> int:
    runtime, folder = Path(sys.argv[1]), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    module = linked_module(runtime, folder, sys.argv[3:])
    headers = [runtime / "pair/pair.h", *runtime.glob("math/pair_math.h")]
    faults = [f"{what}: {line}" for what, pattern in FORBIDDEN.items()
              for line in module.splitlines() if re.search(pattern, line)]
    faults += faults_of_functions(module, "".join(header.read_text() for header in headers))
    faults += library_calls(module, folder)
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
