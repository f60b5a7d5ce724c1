"""Compiles a CUDA file to objects for stand_in.c, with its device IR retargeted to the host.

usage: on_host.py SOURCE OUTPUT_PREFIX COMPILER_COMMAND...
"""
import re
import subprocess
import sys
from pathlib import Path

source, prefix, *compiler = sys.argv[1:]
file = Path(source).name


def run(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def string(number, text):
    return f'@stand_in.{number} = constant [{len(text) + 1} x i8] c"{text}\\00"\n'


def launcher(name, parameters):
    """A function that calls the kernel with the arguments of cudaLaunchKernel."""
    types = re.findall(r"(?:^|, )(ptr|i\d+|double|float)\b", parameters)
    loads = "".join(f"  %slot{i} = getelementptr ptr, ptr %all, i32 {i}\n"
                    f"  %place{i} = load ptr, ptr %slot{i}\n"
                    f"  %value{i} = load {kind}, ptr %place{i}\n" for i, kind in enumerate(types))
    arguments = ", ".join(f"{kind} %value{i}" for i, kind in enumerate(types))
    return (f"define void @launch.{name}(ptr %all) {{\n{loads}"
            f"  call void @{name}({arguments})\n  ret void\n}}\n")


def announcement(symbols):
    calls = "".join("  call void @stand_in_define(ptr @stand_in.file, "
                    f"ptr @stand_in.{i}, {address})\n"
                    for i, address in enumerate(symbols.values()))
    return (string("file", file) + "".join(string(i, name) for i, name in enumerate(symbols)) +
            "declare void @stand_in_define(ptr, ptr, ptr)\n"
            f"define void @announce() {{\n{calls}  ret void\n}}\n"
            "@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] "
            "[{i32, ptr, ptr} {i32 101, ptr @announce, ptr null}]\n")


device = run(*compiler, "--cuda-device-only", "-S", "-emit-llvm", source, "-o", "-")
kernels = re.findall(r"^define .*ptx_kernel void @(\w+)\((.*)\) .*{$", device, re.M)
variables = re.findall(r"^@(\w+) = .*externally_initialized", device, re.M)
for pattern, replacement in [(r"^target .*|ptx_kernel| addrspace\(\d\)", ""),
                             (r'"target-(cpu|features)"="[^"]*"', ""),
                             (r"addrspacecast", "bitcast"), (r"@llvm\.nvvm\.", "@nvvm."),
                             (r"= weak_odr", "= internal"),
                             (r'"=l,0"', '"=r,0"'), (r", comdat\b| comdat\b", "")]:
    device = re.sub(pattern, replacement, device, flags=re.M)
device += "".join(launcher(*kernel) for kernel in kernels)
device += announcement({name: f"ptr @launch.{name}" for name, _ in kernels} |
                       {name: f"ptr @{name}" for name in variables})

flags = ["-w", "-O1", "-fPIC", "-ffp-contract=off"]
run("clang", *flags, "-emit-llvm", "-c", str(Path(__file__).with_name("intrinsics.c")),
    "-o", f"{prefix}.bc")
device = run("llvm-link", "-S", "--suppress-warnings", f"{prefix}.bc", "-", text=device)
device = run("opt", "-S", "-passes=internalize,globaldce", text=device)
run("clang", *flags, "-c", "-x", "ir", "-", "-o", f"{prefix}.device.o", text=device)

Path(f"{prefix}.name").write_text(file)
run(*compiler, "--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
    f"{prefix}.name", "-fPIC", "-c", source, "-o", f"{prefix}.host.o")
