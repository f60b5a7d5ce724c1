#include "support/bitcode.h"

#include <llvm-c/BitReader.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MODULES(X) \
  X(reduce)        \
  X(complex)       \
  X(device)        \
  X(process_32) X(process_64) X(firmware_32) X(firmware_64) X(pair) X(pair_fma) X(pair_seeds)

#define EMBED_FILE(name, file)                                                                   \
  __asm__(".pushsection .rodata\n.balign 8\n" #name "_start: .incbin \"" BITCODE_FOLDER "/" file \
          "\"\n" #name "_end: .byte 0\n.popsection");                                            \
  __attribute__((visibility("hidden"))) extern const char name##_start[], name##_end[];
#define EMBED(name) EMBED_FILE(name, #name ".bc")
MODULES(EMBED)
EMBED_FILE(assembly, "x86.s")

const char *precompiled_assembly(void) {
  return assembly_start;
}

LLVMModuleRef load_bitcode(LLVMContextRef context, const char *name) {
  static const struct {
    const char *name, *start, *end;
  } modules[] = {
#define X(name) {#name, name##_start, name##_end},
      MODULES(X)
#undef X
  };
  size_t i = 0;
  while (strcmp(modules[i].name, name) != 0)
    i++;
  const size_t size = (uintptr_t)modules[i].end - (uintptr_t)modules[i].start;
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(modules[i].start, size, name, false);
  LLVMModuleRef module;
  LLVMGetBitcodeModuleInContext2(context, buffer, &module);
  return module;
}
