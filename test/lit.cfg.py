# flake8: noqa: F821 (lit provides `config`)
import ctypes.util
import os
import platform
import shlex
import shutil
from pathlib import Path

import lit.formats

source, build = Path(config.source_root), Path(config.build_root)

config.name = "fpnarrow"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".cl", ".f90", ".ll", ".test"]
config.excludes = ["Inputs", "bench"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

# `tools/dev` keeps the programs that Debian lacks here.
extra_tools = Path(os.environ.get("FPNARROW_TEST_TOOLS", build / "test-tools"))
cuda = Path(os.environ.get("CUDA_PATH", "/usr/local/cuda"))
folders = [build / "bin", config.llvm_bin, cuda / "bin", os.environ["PATH"], extra_tools / "bin"]
path = config.environment["PATH"] = os.pathsep.join(map(str, folders))

plugin = shlex.quote(str(build / "lib/fpnarrow.so"))
with_plugin = f"-fpass-plugin={plugin} -I{shlex.quote(str(build / 'include'))}"
if int(config.llvm_major) < 22:
    # Older releases read -mllvm options before they load a pass plugin.
    with_plugin += f" -fplugin={plugin}"

# In the output of llvm-objdump, for grep -E.
x86_double = (
    r"'[[:space:]]v?((add|sub|mul|div|sqrt|min|max|round|rndscale|dp|hadd|hsub|addsub|u?comi|cmp[a-z_]*"
    r"|fn?m[a-z]+[123]+)[ps]d|cvtt?[ps]d2[a-z]+)[[:space:]]'"
)

# lit replaces in this order, so a name comes before any that it starts with.
config.substitutions += [
    ("%aarch64", "--target=aarch64-linux-gnu -static -fuse-ld=lld -Qunused-arguments"),
    ("%x86_double_instruction", x86_double),
    ("%clangxx", "clang++"),
    ("%clang", "clang"),
    ("%cc", f"clang {with_plugin}"),
    ("%cxx", f"clang++ {with_plugin}"),
    ("%format", "-mllvm -fpnarrow-format"),
    ("%opt", f"opt -load-pass-plugin={plugin} -verify-each"),
    ("%plugin", plugin),
    ("%runtime", shlex.quote(str(source / "runtime"))),
    ("%examples", shlex.quote(str(source / "examples"))),
    ("%root", shlex.quote(str(source))),
    ("%build", shlex.quote(str(build))),
    ("%cuda", shlex.quote(str(cuda))),
    ("%extra_tools", shlex.quote(str(extra_tools))),
]

# A test that lacks one of these is listed as unsupported, with the feature's name.
features = config.available_features
features.update([platform.machine(), f"llvm-{config.llvm_major}"])
features.update({"fma", "avx2", "avx512f"} & set(Path("/proc/cpuinfo").read_text().split()))
programs = ["arm-none-eabi-gcc", "autoconf", "ccache", "clang-14", "cmake", "dpkg-deb", "git",
            "groff", "llvm-config-19", "llvm-config-22", "make", "mpicc.mpich", "mpirun.mpich",
            "ptxas", "qemu-aarch64", "qemu-system-arm", "sollya"]
features.update(program for program in programs if shutil.which(program, path=path))
if any(shutil.which(name, path=config.llvm_bin) for name in ["flang", "flang-new"]):
    features.add("flang")
if ctypes.util.find_library("omp"):
    features.add("openmp")
