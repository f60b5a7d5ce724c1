"""Prints one IR module with subjects (subject.h) for many static formats.

usage: markers.py LANES[,LANES...] FORMAT...

A compiler run for each format would take minutes, so this writes what the first stage would: the
calls that `fpnarrow-rewrite` leaves. `opt -passes='fpnarrow<fp64>'` then expands them.
"""
import sys

# The first shapes of subject.h. Each is a list of operations, of which %r is the one before.
SHAPES = [["add a b"], ["sub a b"], ["mul a b"], ["div a b"], ["sqrt a"], ["fma a b c"],
          ["mul a b", "add r c"]]


def kernel(spec: str, lanes: int) -> list[str]:
    kind, suffix = ("double", "f64") if lanes == 1 else (f"<{lanes} x double>", f"v{lanes}f64")
    cases = " ".join(f"i32 {i}, label %shape{i}" for i in range(len(SHAPES)))
    lines = [f'define internal void @"{spec}.{lanes}"(i32 %shape, ptr %out, ptr %pa, ptr %pb, '
             "ptr %pc, i32 %count) {", f"switch i32 %shape, label %shape0 [{cases}]"]
    declarations = set()
    for i, steps in enumerate(SHAPES):
        lines.append(f"shape{i}:")
        lines += [f"%{x}{i} = load {kind}, ptr %p{x}, align 8" for x in "abc"]
        for step in steps:
            operation, *operands = step.split()
            callee = f'{kind} @"fpnarrow.{operation}.{spec}.{suffix}"'
            declarations.add(f"declare {callee}({', '.join(kind for _ in operands)})")
            arguments = ", ".join(f"{kind} %{x}{i}" for x in operands)
            result = "result" if step == steps[-1] else "r"
            lines.append(f"%{result}{i} = call {callee}({arguments})")
        lines += [f"store {kind} %result{i}, ptr %out, align 8", "ret void"]
    return [*lines, "}", *sorted(declarations)]


def main() -> None:
    widths = [int(lanes) for lanes in sys.argv[1].split(",")]
    subjects = []
    print('@label = private constant [8 x i8] c"markers\\00"')
    for spec in sys.argv[2:]:
        print(f'@"{spec}" = private constant [{len(spec) + 1} x i8] c"{spec}\\00"')
        for lanes in widths:
            print("\n".join(kernel(spec, lanes)))
            subjects.append(f'%subject {{ptr @"{spec}", ptr @label, i32 {len(SHAPES)}, '
                            f'i32 {lanes}, ptr @"{spec}.{lanes}"}}')
    print(f"""%subject = type {{ptr, ptr, i32, i32, ptr}}
@subjects = private constant [{len(subjects)} x %subject] [{", ".join(subjects)}]
@llvm.global_ctors = appending global [1 x {{i32, ptr, ptr}}]
  [{{i32, ptr, ptr}} {{i32 65535, ptr @announce, ptr null}}]
declare void @add_subjects(ptr, i32)
define internal void @announce() {{
  call void @add_subjects(ptr @subjects, i32 {len(subjects)})
  ret void
}}""")


main()
