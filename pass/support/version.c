// In another release of LLVM the plugin would crash as it registers its options. This runs first.
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <stdlib.h>

// LLVM 16 brought it, and Debian 12's plain `clang` is older.
#pragma weak LLVMGetVersion

__attribute__((constructor(101))) static void check_llvm_version(void) {
  unsigned major = 0, minor, patch;
  if (LLVMGetVersion)
    LLVMGetVersion(&major, &minor, &patch);
  if (major == LLVM_VERSION_MAJOR)
    return;
  (void)fprintf(stderr,
                "fpnarrow: this plugin was built for LLVM %d, and the compiler is LLVM %u%s: use "
                "clang-%d, or fpnarrow-cc, which picks it\n",
                LLVM_VERSION_MAJOR, major ? major : 15, major ? "" : " or older",
                LLVM_VERSION_MAJOR);
  _Exit(1);
}
