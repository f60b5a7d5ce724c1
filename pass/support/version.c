// In another release of LLVM the plugin would crash as it registers its options. This runs first.
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor(101))) static void check_llvm_version(void) {
  unsigned major, minor, patch;
  LLVMGetVersion(&major, &minor, &patch);
  if (major == LLVM_VERSION_MAJOR)
    return;
  (void)fprintf(stderr,
                "fpnarrow: this plugin was built for LLVM %d, and the compiler is LLVM %u: use "
                "fpnarrow-cc, which picks the right clang, or build the plugin for this one\n",
                LLVM_VERSION_MAJOR, major);
  _Exit(1);
}
