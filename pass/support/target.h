// What the pass needs to know of the machine that a module is compiled for.
#ifndef FPN_TARGET_H
#define FPN_TARGET_H

#include "support/ir.h"

typedef enum {
  ARCH_X86,
  ARCH_AARCH64,
  ARCH_ARM,
  ARCH_RISCV,
  ARCH_NVPTX,
  ARCH_AMDGPU,
  ARCH_SPIRV,
  ARCH_OTHER
} Arch;

typedef enum {
  SYSTEM_PROCESS,  // ELF, with an environment and a dynamic loader
  SYSTEM_FIRMWARE, // one image and no environment
  SYSTEM_DEVICE,   // a GPU
  SYSTEM_OTHER,    // one that the start-up code does not know
} System;

typedef struct {
  Arch arch;
  System system;
  unsigned pointer_bits;
  bool big_endian;
  // 32-bit x86, where floats pass through the x87 unit.
  bool returns_in_x87;
  // Fast doubles in vector registers, which also do integer work.
  bool has_simd;
  bool has_comdat;
} Target;

// The bits of the control register that make the processor flush subnormals.
enum { X86_FLUSH_BITS = 0x8040, AARCH64_FLUSH_BIT = 1 << 24 };

Target target_of(LLVMModuleRef module);
// Whether `function` may use an instruction set extension, such as "fma".
bool has_feature(Value function, const char *feature);

bool has_float_fma(Target target, Value function);

#endif
