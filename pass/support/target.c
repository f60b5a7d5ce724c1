#include "support/target.h"

#include <llvm-c/Target.h>
#include <string.h>

static Arch arch_of(const char *triple) {
  static const struct {
    const char *prefix;
    Arch arch;
  } known[] = {{"x86_64", ARCH_X86},  {"aarch64", ARCH_AARCH64}, {"arm64", ARCH_AARCH64},
               {"arm", ARCH_ARM},     {"thumb", ARCH_ARM},       {"riscv", ARCH_RISCV},
               {"nvptx", ARCH_NVPTX}, {"amdgcn", ARCH_AMDGPU},   {"spir", ARCH_SPIRV}};
  for (size_t i = 0; i < COUNT(known); i++)
    if (starts_with(triple, known[i].prefix))
      return known[i].arch;
  return ARCH_OTHER;
}

static System system_of(const char *triple, Arch arch) {
  if (arch == ARCH_NVPTX || arch == ARCH_AMDGPU || arch == ARCH_SPIRV)
    return SYSTEM_DEVICE;
  // IR without a triple is compiled for the machine at hand.
  if (!*triple || strstr(triple, "-linux") || strstr(triple, "bsd"))
    return SYSTEM_PROCESS;
  const bool bare =
      strstr(triple, "-none") || strstr(triple, "-elf") || strstr(triple, "-unknown-unknown");
  return bare ? SYSTEM_FIRMWARE : SYSTEM_OTHER;
}

Target target_of(LLVMModuleRef module) {
  const char *triple = LLVMGetTarget(module);
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(module);
  const Arch arch = arch_of(triple);
  const System system = system_of(triple, arch);
  return (Target){.arch = arch,
                  .system = system,
                  .pointer_bits = 8 * LLVMPointerSize(layout),
                  .returns_in_x87 = triple[0] == 'i' && strstr(triple, "86-") == triple + 2,
                  .big_endian = LLVMByteOrder(layout) == LLVMBigEndian,
                  .has_simd = arch == ARCH_X86 || arch == ARCH_AARCH64,
                  .has_comdat = system == SYSTEM_PROCESS || system == SYSTEM_FIRMWARE};
}

bool has_feature(Value function, const char *feature) {
  const char *features = string_attribute(function, "target-features");
  const size_t length = strlen(feature);
  for (const char *at = features; at && (at = strchr(at, '+')); at++)
    if (strncmp(at + 1, feature, length) == 0 && (!at[length + 1] || at[length + 1] == ','))
      return true;
  return false;
}

bool has_float_fma(Target target, Value function) {
  switch (target.arch) {
  case ARCH_X86: return has_feature(function, "fma");
  case ARCH_ARM: return has_feature(function, "vfp4d16sp");
  case ARCH_RISCV: return has_feature(function, "f") || has_feature(function, "zfinx");
  case ARCH_OTHER: return false;
  default: return true;
  }
}
